//! Our `wasm2wat` against wabt's.

use std::collections::BTreeSet;

use waxen_ast::{Binary, FieldKind, Op, Paired};

use crate::{assert_none, run, spec};

const OURS: &str = env!("CARGO_BIN_EXE_wasm2wat");

const RENAMING: [&str; 3] = ["--generate-names", "--inline-exports", "--inline-imports"];

/// Whether wabt prints the module wrongly. `tests/wasm2wat.rs` has the right text for each case.
fn meets_a_defect(binary: &[u8], flags: &[&str]) -> bool {
    let module = waxen_parser::binary::decode(binary, &mut Vec::new()).into_owned(&mut Vec::new());
    let spoils_field = |kind: &FieldKind<Binary>| match kind {
        FieldKind::Table(table) => table.init.is_some(),
        FieldKind::Export(export) => export.name.is_empty() && flags.contains(&"--generate-names"),
        _ => kind.exprs().any(|expr| expr.len() > 1),
    };
    let spoils_op = |op: &Op<Binary>| match op {
        Op::Paired(Paired::MemoryInit, indices) => indices[0] != 0,
        Op::CallIndirect(call) => call.is_tail && call.table != 0,
        Op::Hint(_) => flags.contains(&"-f"),
        _ => false,
    };
    module.fields.iter().any(|field| spoils_field(&field.kind))
        || module.code.0.iter().flat_map(|body| &body.instrs).any(|instr| spoils_op(&instr.op))
}

/// Nothing if wabt refuses the module, and else how our text differs, if it does.
fn compare(binary: &[u8], flags: &[&str]) -> Option<Option<String>> {
    let arguments = [flags, &["-"]].concat();
    let theirs = Some(run("wasm2wat", &arguments, binary)).filter(|it| it.status.success())?;
    let ours = run(OURS, &arguments, binary);
    Some((ours.stdout != theirs.stdout).then(|| {
        let [ours, theirs] = [ours, theirs].map(|it| String::from_utf8(it.stdout).unwrap());
        format!("{:?}", ours.lines().zip(theirs.lines()).find(|(left, right)| left != right))
    }))
}

fn compare_spec_modules(flags: &[&str]) {
    let (mut compared, mut seen, mut failures) = (0, BTreeSet::new(), Vec::new());
    for case in spec::well_formed_modules().into_iter().filter(|case| case.is_valid) {
        let module = waxen_parser::text::parse(&case.text).unwrap();
        let Ok(binary) = waxen_check::assemble(&module, &Default::default()) else { continue };
        if !meets_a_defect(&binary, flags)
            && seen.insert(binary.clone())
            && let Some(difference) = compare(&binary, flags)
        {
            compared += 1;
            failures.extend(difference.map(|it| format!("{}: {it}", case.place)));
        }
    }
    assert_none(&failures);
    assert!(compared > 1000, "only {compared} modules were compared");
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_have_wabts_text() {
    compare_spec_modules(&[]);
    compare_spec_modules(&["--enable-all", "--inline-exports", "--no-debug-names"]);
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn spec_modules_have_wabts_folding_and_ids() {
    compare_spec_modules(&["--enable-all", "-f"]);
    compare_spec_modules(&[&RENAMING[..], &["--enable-all", "-f"]].concat());
}

#[test]
#[ignore = "needs the corpus and wabt"]
fn objects_have_the_names_of_their_symbols() {
    let text =
        b"(import \"env\" \"g\" (func $g)) (table $t 1 funcref) (global $x i32 (i32.const 1))
        (func $f (export \"e\") (call $g) (drop (global.get $x))) (func)";
    let object = run("wat2wasm", &["-r", "-", "-o", "-"], text).stdout;
    assert_eq!(compare(&object, &[]), Some(None));
    assert_eq!(compare(&object, &RENAMING), Some(None));
}

#[test]
#[ignore = "needs wabt, and the real modules that the benchmark fetches"]
fn real_modules_have_wabts_text() {
    for name in ["sqlite", "canvaskit"] {
        let binary = crate::real_module(name);
        assert_eq!(compare(&binary, &["--enable-all"]), Some(None), "{name}");
        let flags = [&RENAMING[..], &["--enable-all", "-f"]].concat();
        assert_eq!(compare(&binary, &flags), Some(None), "{name}");
    }
}
