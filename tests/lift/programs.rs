//! A compiler's output, with its C library and its DWARF.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn run(folder: &Path, program: &str, arguments: &str) -> Output {
    let output =
        Command::new(program).args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{program} {arguments}: {output:?}");
    output
}

#[test]
#[ignore = "needs clang for WASI"]
fn a_c_program_prints_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let waxen = |arguments| run(folder.path(), env!("CARGO_BIN_EXE_waxen"), arguments);
    fs::write(folder.path().join("p.c"), include_str!("program.c")).unwrap();
    for flags in ["-O0", "-O2", "-O3 -msimd128"] {
        run(folder.path(), "clang", &format!("--target=wasm32-wasi -g {flags} p.c -o p.wasm"));
        let warning = waxen("print p.wasm -o p.wax").stderr;
        assert!(String::from_utf8(warning).unwrap().contains(".debug_info"));
        let expected = waxen("run p.wasm").stdout;
        assert!(expected.ends_with(b"done\n"));
        assert_eq!(waxen("run p.wax").stdout, expected);
    }
}
