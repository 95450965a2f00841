//! Instructions that are encoded early give the bytes that they would have given later.

use waxen_ast::{Module, Text};
use waxen_check::Options;

use crate::{assemble, defining, parse};

fn encoded_early(text: &str) -> Module<Text> {
    let mut module = parse(text);
    module.code.0.iter_mut().for_each(waxen_encoder::encode_early);
    assert!(module.code.0[0].early.is_some());
    module
}

#[test]
fn whatever_stands_between_them() {
    const CODE: &[&str] = &[
        "nop",
        "i32.const -1 i64.const 300 i64.store offset=200",
        "i32.const 0 i32.load $m drop",
        "i32.const 1 (@encoding (const 3)) drop",
        r#"i32.const 1 (@metadata.code.branch_hint "\01") br_if 0 (@encoding (label 2))"#,
        "block $a loop (result (@type $word)) br 1 br $a end drop end",
        "i32.const 0 if else end",
        "ref.func 0 drop",
        "data.drop 0",
        "call $f call 0",
    ];
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..200 {
        let code = Vec::from_iter((0..16).map(|_| *random.choice(CODE).unwrap())).join(" ");
        let text = format!(
            "(@type $word i32) (memory $m 1) (data) (func $f {code})
             (@if $x (@then (func {code}))) (func (@if $x (@then {code}) (@else nop)) {code})"
        );
        let options = Options { names: true, ..defining(&["x"]) };
        assert_eq!(
            waxen_check::assemble(&encoded_early(&text), &options),
            Ok(assemble(&text, &options))
        );
    }
}

#[test]
fn other_widths_and_spans_are_refused() {
    let (func, options) = (format!("(func {})", "call 0 ".repeat(16)), Options::default());
    let padded = encoded_early(&format!("{func} (@encoding module (func 5))"));
    assert!(waxen_check::assemble(&padded, &options).is_err());
    assert!(waxen_check::assemble_with_spans(&encoded_early(&func), &options).is_err());
}
