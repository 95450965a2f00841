//! Our output against that of other tools.

mod printing;
mod spec;
#[cfg(target_os = "linux")]
mod wasi;
mod wasm2wat;
mod wasm_tools;
mod wat2wasm;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use waxen_testing::assert_none;

/// Runs `program` with `input` on its standard input.
fn run(program: &str, arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    // A tool that refuses its arguments does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

/// One of the modules that the benchmark fetches.
fn real_module(name: &str) -> Vec<u8> {
    let folder = std::env::home_dir().unwrap().join(".cache/waxen/modules");
    std::fs::read(folder.join(name).with_extension("wasm")).unwrap()
}
