//! Our `wat2wasm` against wabt's.

use std::process::Command;

use waxen_check::check_binary;

use crate::{assert_none, run, spec};

const OURS: &str = env!("CARGO_BIN_EXE_wat2wasm");

/// Features that wabt needs a flag for, and that do not change how it writes other things.
const LATER_FEATURES: [&str; 9] = [
    "--enable-annotations",
    "--enable-custom-page-sizes",
    "--enable-extended-const",
    "--enable-memory64",
    "--enable-multi-memory",
    "--enable-relaxed-simd",
    "--enable-tail-call",
    "--enable-threads",
    "--enable-wide-arithmetic",
];

/// wabt puts the hint of a folded instruction on its first operand.
const FOLDED_HINTS: &str = "branch_hint.wast:1";

/// The binary, or else the errors.
fn assemble(program: &str, flags: &[&str], text: &[u8]) -> Result<Vec<u8>, String> {
    let output = run(program, &[flags, &["-", "-o", "-"]].concat(), text);
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

/// `defective` are the places of modules that wabt gets wrong.
fn compare_spec_modules(flags: &[&str], defective: &[&str]) {
    let (mut compared, mut failures) = (0, Vec::new());
    for case in spec::well_formed_modules().into_iter().filter(|case| case.is_valid) {
        let Ok(theirs) = assemble("wat2wasm", flags, &case.text) else { continue };
        // wabt's groups of imports are miscounted.
        if flags.contains(&"--enable-all") && check_binary(&theirs, Default::default()).is_err() {
            continue;
        }
        let is_defective = defective.iter().any(|place| case.place.ends_with(place));
        compared += 1;
        match assemble(OURS, flags, &case.text) {
            Ok(ours) if (ours == theirs) != is_defective => {}
            Ok(_) if is_defective => failures.push(format!("{}: no longer differs", case.place)),
            Ok(_) => failures.push(format!("{}: other bytes", case.place)),
            Err(errors) => failures.push(format!("{}: {errors}", case.place)),
        }
    }
    assert_none(&failures);
    assert!(compared > 1600, "only {compared} modules were compared");
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_have_wabts_bytes() {
    compare_spec_modules(&[], &[]);
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_have_wabts_names_and_padding() {
    compare_spec_modules(
        &[&LATER_FEATURES[..], &["--debug-names", "--no-canonicalize-leb128s"]].concat(),
        &[],
    );
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_give_wabts_objects() {
    compare_spec_modules(
        &[&LATER_FEATURES[..], &["--enable-exceptions", "--enable-function-references", "-r"]]
            .concat(),
        &[],
    );
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_have_wabts_bytes_with_every_feature() {
    compare_spec_modules(&["--enable-all"], &[FOLDED_HINTS]);
}

#[test]
#[ignore = "needs clang, wasi-libc and wabt"]
fn a_compiled_program_has_wabts_bytes() {
    let c = b"#include <stdio.h>
        int main(void) { double x; scanf(\"%lf\", &x); printf(\"%g\", x); }";
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program.wasm").display().to_string();
    assert!(
        run("clang", &["--target=wasm32-wasi", "-xc", "-", "-o", &program], c).status.success()
    );
    compare_text_of(&std::fs::read(program).unwrap(), &["-r", "--no-canonicalize-leb128s"]);
}

#[test]
#[ignore = "needs wabt, and the real modules that the benchmark fetches"]
fn a_real_module_has_wabts_bytes() {
    // wabt makes no object of it, as several of its exported functions have no name.
    compare_text_of(&crate::real_module("sqlite"), &["--no-canonicalize-leb128s"]);
}

fn compare_text_of(binary: &[u8], more_flags: &[&str]) {
    for layout in ["--inline-exports", "--fold-exprs"] {
        let text = run("wasm2wat", &[layout, "-"], binary).stdout;
        assert!(text.len() > 100_000);
        for flags in [&[][..], &["--debug-names"], more_flags] {
            let theirs = assemble("wat2wasm", flags, &text).unwrap();
            assert!(assemble(OURS, flags, &text).unwrap() == theirs, "{layout} {flags:?}");
        }
    }
}

#[test]
#[ignore = "needs clang, wasm-ld and wabt"]
fn an_object_links_with_c_and_runs() {
    let text = br#"(module
        (import "env" "triple" (func $triple (param i32) (result i32)))
        (global $bias (mut i32) (i32.const 2))
        (func $biased (param i32) (result i32) (i32.add (local.get 0) (global.get $bias)))
        (func $scale (param i32) (result i32) (call $triple (call $biased (local.get 0)))))"#;
    let c = b"int scale(int); int triple(int n) { return 3 * n; } int answer(void) { return scale(12); }";
    let folder = tempfile::tempdir().unwrap();
    let compiled = run("clang", &["--target=wasm32", "-xc", "-c", "-", "-o", "-"], c);
    std::fs::write(folder.path().join("c.o"), compiled.stdout).unwrap();
    std::fs::write(folder.path().join("wat.o"), assemble(OURS, &["-r"], text).unwrap()).unwrap();
    let in_folder = |program: &str, arguments: &str| {
        let output =
            Command::new(program).args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    in_folder("wasm-ld", "--no-entry --export=answer c.o wat.o -o linked.wasm");
    assert_eq!(in_folder("wasm-interp", "--run-all-exports linked.wasm"), b"answer() => i32:42\n");
}
