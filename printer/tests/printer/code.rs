//! How instructions are laid out.

use crate::{FLAT, FOLDED, assemble, assert_round_trip, print};

/// The lines of the module's last function, without its first and last.
fn body(source: &str, options: waxen_printer::Options) -> String {
    let binary = assemble(source);
    assert_round_trip(&binary);
    let text = print(&binary, options);
    let lines = text.rsplit("\n  (func").next().unwrap().lines().skip(1);
    lines.map_while(|line| line.strip_prefix("    ")).collect::<Vec<_>>().join("\n")
}

const BRANCHES: &str = "(func (param i32) (result i32)
    (block (if (i32.eqz (local.get 0)) (then (br 1)) (else (return (i32.const -1)))))
    (i32.add (i32.load offset=4 align=1 (local.get 0)) (i32.const 1000)))";

#[test]
fn flat_code_names_the_depth_of_each_block() {
    let expected = "\
block ;; label = @1
  local.get 0
  i32.eqz
  if ;; label = @2
    br 1 (;@1;)
  else
    i32.const -1
    return
  end
end
local.get 0
i32.load offset=4 align=1
i32.const 1000
i32.add";
    assert_eq!(body(BRANCHES, FLAT), expected);
}

#[test]
fn folded_code_keeps_leaves_on_their_instructions_line() {
    let expected = "\
(block ;; label = @1
  (if ;; label = @2
    (i32.eqz (local.get 0))
    (then
      (br 1 (;@1;)))
    (else
      (return (i32.const -1)))))
(i32.add
  (i32.load offset=4 align=1 (local.get 0))
  (i32.const 1000))";
    assert_eq!(body(BRANCHES, FOLDED), expected);
}

#[test]
fn several_results_nest_only_under_what_takes_them_all() {
    let source = "(func $two (result i32 i32) unreachable)
        (func call $two i32.sub drop call $two i32.eqz i32.add drop)";
    let expected = "(drop\n  (i32.sub (call $two)))\n(call $two)\n(i32.eqz)\n(i32.add)\n(drop)";
    assert_eq!(body(source, FOLDED), expected);
}

#[test]
fn hints_stay_on_their_instruction() {
    let source = r#"(func i32.const 0 (@metadata.code.branch_hint "\01") br_if 0)"#;
    let hint = r#"(@metadata.code.branch_hint "\01")"#;
    assert_eq!(body(source, FLAT), format!("i32.const 0\n{hint} br_if 0 (;@0;)"));
    assert_eq!(body(source, FOLDED), format!("{hint} (br_if 0 (;@0;)\n  (i32.const 0))"));
}

#[test]
fn floats_are_short_and_exact() {
    for constant in [
        "f32.const 0.1",
        "f32.const -0",
        "f32.const 1e-45",
        "f32.const -nan:0x1",
        "f32.const nan",
        "f64.const 3",
        "f64.const 5e-324",
        "f64.const -inf",
        "f64.const nan:0x4000000000000",
    ] {
        assert_eq!(body(&format!("(func {constant})"), FLAT), constant);
    }
}

#[test]
fn deep_code_needs_no_stack_and_gives_linear_text() {
    const DEPTH: usize = 20_000;
    let blocks =
        "block (result i32) ".repeat(DEPTH) + "i32.const 0 " + &"end i32.eqz ".repeat(DEPTH);
    let binary = assemble(&format!("(func (result i32) {blocks})"));
    let check = move || {
        assert_round_trip(&binary);
        assert!(print(&binary, FOLDED).len() < 200 * DEPTH);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_huge_expression_is_folded_in_parts() {
    let sum = "i32.const 1 i32.add ".repeat(70_000);
    assert_round_trip(&assemble(&format!(
        "(func i32.const 0 if (result i32) i32.const 0 {sum} else i32.const 0 end drop)"
    )));
}

#[test]
fn many_functions_leave_in_order() {
    let func = |index| format!("(func {})", format!("i32.const {index} drop ").repeat(40));
    assert_round_trip(&assemble(&(0..800).map(func).collect::<String>()));
}

#[test]
fn a_long_signature_is_not_repeated_without_end() {
    let source =
        format!("(type (func (param {}))) {}", "i32 ".repeat(1000), "(func (type 0))".repeat(2200));
    let text = print(&assemble(&source), FLAT);
    assert!(
        text.contains("(func (;0;) (type 0) (param i32")
            && text.contains("(func (;2199;) (type 0))")
    );
}
