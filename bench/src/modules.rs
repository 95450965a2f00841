//! Large real modules for the text commands, from six compilers.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::{programs, registry, run, tools};

enum Origin {
    /// A package, and a file in it.
    Npm(&'static str, &'static str),
    /// A Dart program of ours with the libraries that it uses: GC types and instructions.
    Dart(&'static str),
}

const MODULES: &[(&str, Origin)] = &[
    ("ghostty", Origin::Npm("ghostty-web@0.4.0", "ghostty-vt.wasm")), // Zig
    ("sqlite", Origin::Npm("sql.js@1.17.0", "dist/sql-wasm.wasm")),   // C
    ("dart", Origin::Dart("dart.dart")),
    ("canvaskit", Origin::Npm("canvaskit-wasm@0.42.0", "bin/profiling/canvaskit.wasm")), // C++, with names
    ("esbuild", Origin::Npm("esbuild-wasm@0.28.2", "esbuild.wasm")),                     // Go
    ("swc", Origin::Npm("@swc/wasm@1.16.18", "wasm_bg.wasm")),                           // Rust
];

pub fn names() -> Vec<&'static str> {
    MODULES.iter().map(|(name, _)| *name).collect()
}

/// The module `name`, kept in the cache as `file`.
pub fn get(cache: &Cache, name: &str, file: &str) -> Result<PathBuf> {
    let (_, origin) = MODULES
        .iter()
        .find(|module| module.0 == name)
        .with_context(|| format!("no module {name}"))?;
    cache.entry(file, |out| match origin {
        Origin::Npm(package, path) => {
            Ok(fs::copy(registry::npm_files(cache, package)?.join(path), out).map(drop)?)
        }
        Origin::Dart(source) => {
            let mut dart = Command::new(tools::find(cache, "dart")?);
            run(dart
                .args(["compile", "wasm", "-O0", "-o"])
                .arg(out)
                .arg(programs::sources().join(source)))
        }
    })
}

/// Copies a module's printed text, with a trap in place of each imported function and with a new
/// export `first` that returns at once, so that any engine can start it.
pub fn close(text: &Path, closed: &Path) -> Result<()> {
    let mut out = BufWriter::new(File::create(closed)?);
    for line in BufReader::new(File::open(text)?).lines() {
        let line = line?;
        let import = line.strip_prefix("  (import ").and_then(|rest| rest.split_once("(func "));
        match import.and_then(|(_, function)| function.strip_suffix("))")) {
            Some(function) => writeln!(out, "(func {function} unreachable)")?,
            None if line == ")" => {
                writeln!(out, r#"(func (export "first") (result i32) i32.const 1))"#)?
            }
            None => writeln!(out, "{line}")?,
        }
    }
    Ok(out.flush()?)
}
