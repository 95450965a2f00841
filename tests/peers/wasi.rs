//! C programs that work on files.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use tempfile::TempDir;

use crate::run;

/// A folder with the program as text, a file `private`, and `inside/old`.
fn compiled(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let binary = folder.path().join("program.wasm");
    let arguments = ["--target=wasm32-wasi", "-O1", "-xc", "-", "-o", binary.to_str().unwrap()];
    assert!(run("clang", &arguments, source.as_bytes()).status.success());
    let text = waxen::print(fs::read(binary).unwrap()).unwrap();
    fs::create_dir(folder.path().join("inside")).unwrap();
    for (name, text) in [("program.wat", &*text), ("private", "private"), ("inside/old", "old")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn printed(folder: &TempDir, options: &[&str], arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_waxen"));
    command.arg("run").args(options).arg("program.wat").args(arguments).current_dir(folder);
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

/// `files.out` is what `wasmi --dir .` 2.0 prints in the folder `inside`, on Linux.
#[test]
#[ignore = "needs clang and wasi-libc"]
fn files_behave_as_under_wasmi() {
    let folder = compiled(include_str!("files.c"));
    assert_eq!(printed(&folder, &["--dir", "inside::."], &[]), include_str!("files.out"));
}

#[test]
#[ignore = "needs clang and wasi-libc"]
fn a_program_opens_only_what_is_under_its_folders() {
    let folder = compiled(
        r#"#include <stdio.h>
        int main(int count, char **path) { while (*++path) putchar(fopen(*path, "r+") ? 'y' : 'n'); }"#,
    );
    symlink("../private", folder.path().join("inside/link")).unwrap();
    let absolute = folder.path().join("private");
    let paths = ["/in/old", "/in/../private", "/in/link", "private", absolute.to_str().unwrap()];
    assert_eq!(printed(&folder, &["--dir", "inside::/in"], &paths), "ynnnn");
    assert_eq!(printed(&folder, &[], &paths), "nnnnn");
}
