//! Our `wat2wasm` against wabt's.

use crate::{assert_none, run, spec};

const OURS: &str = env!("CARGO_BIN_EXE_wat2wasm");

/// All of wabt's features that can be enabled, but for the two that change the bytes.
const LATER_FEATURES: [&str; 11] = [
    "--enable-annotations",
    "--enable-code-metadata",
    "--enable-custom-page-sizes",
    "--enable-exceptions",
    "--enable-extended-const",
    "--enable-memory64",
    "--enable-multi-memory",
    "--enable-relaxed-simd",
    "--enable-tail-call",
    "--enable-threads",
    "--enable-wide-arithmetic",
];

/// The binary, or else the errors.
fn assemble(program: &str, flags: &[&str], text: &[u8]) -> Result<Vec<u8>, String> {
    let output = run(program, &[flags, &["-", "-o", "-"]].concat(), text);
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

fn compare_spec_modules(flags: &[&str]) {
    let (mut compared, mut failures) = (0, Vec::new());
    for case in spec::well_formed_modules() {
        let Ok(theirs) = assemble("wat2wasm", flags, &case.text) else { continue };
        // Where wabt writes an invalid binary, it has nothing for us to match.
        if waxen_check::check_binary(&theirs, Default::default()).is_err() {
            continue;
        }
        compared += 1;
        match assemble(OURS, flags, &case.text) {
            Ok(ours) if ours == theirs => {}
            Ok(_) => failures.push(format!("{}: other bytes", case.place)),
            Err(errors) => failures.push(format!("{}: {errors}", case.place)),
        }
    }
    assert_none(&failures);
    assert!(compared > 1800, "only {compared} modules were compared");
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_have_wabts_bytes() {
    compare_spec_modules(&[]);
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_have_wabts_names_and_padding() {
    compare_spec_modules(
        &[&LATER_FEATURES[..], &["--debug-names", "--no-canonicalize-leb128s"]].concat(),
    );
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_give_wabts_objects() {
    compare_spec_modules(&[&LATER_FEATURES[..], &["--enable-function-references", "-r"]].concat());
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_have_wabts_bytes_with_every_feature() {
    compare_spec_modules(&["--enable-all", "--enable-compact-imports"]);
}
