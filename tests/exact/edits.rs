//! What the annotations look like, and that editing the text around them is safe.

use waxen::Printing;

use crate::{assemble, loss, print};

fn binary(text: &str) -> Vec<u8> {
    assemble(text.as_bytes()).unwrap()
}

fn canonical(text: &str) -> Vec<u8> {
    binary(&print(&binary(text), Printing { canonical: true, ..Printing::default() }))
}

#[test]
fn widths_give_these_bytes() {
    let text = "(@encoding module (size 2)) (@encoding section data (count 2))
        (@encoding (body 2) (locals 1 \"\\7e\" 1))
        (func (local i32 i32) (drop (i32.const -1 (@encoding (const 3)))) call 0 (@encoding (func 5)))";
    let expected = b"\0asm\x01\0\0\0\x01\x84\0\x01\x60\0\0\x03\x82\0\x01\0\
        \x0a\x96\0\x01\x93\0\x03\x01\x7f\0\x7e\x01\x7f\x41\xff\xff\x7f\x1a\x10\x80\x80\x80\x80\0\x0b\
        \x0b\x82\0\x80\0";
    assert_eq!(binary(text), expected);
    assert_eq!(loss("", expected), None);
}

#[test]
fn other_tools_and_canonical_text_see_the_plain_module() {
    let plain = "(memory 1) (func (drop (i32.load (i32.const 0))))";
    let noted = "(@encoding (limit 5)) (memory 1)
        (func (drop (i32.load (@encoding (target 1)) (i32.const 0))))";
    assert_ne!(binary(noted), binary(plain));
    assert_eq!(canonical(noted), binary(plain));
    let printed = print(&binary(noted), Printing::default());
    assert_eq!(wat::parse_str(printed).unwrap(), binary(plain));
}

#[test]
fn a_class_that_is_padded_alike_is_noted_once() {
    let text = "(@encoding module (func 5)) (func call 0 call 0 call 0 call 0 (@encoding (func shortest)))";
    let printed = print(&binary(text), Printing::default());
    let notes: Vec<_> =
        printed.lines().map(str::trim).filter(|it| it.contains("@encoding")).collect();
    assert_eq!(notes, ["(@encoding module (func 5))", "call 0 (@encoding (func shortest))"]);
}

#[test]
fn a_value_that_outgrows_its_width_gets_more() {
    let noted = "(func (result i32) i32.const 0x7fffffff (@encoding (const 2)))";
    assert_eq!(binary(noted), binary("(func (result i32) i32.const 0x7fffffff)"));
}

#[test]
fn groups_that_no_longer_fit_the_locals_are_not_used() {
    for locals in ["i32 i64 i64", "i32", "i32 i32 i32 i32"] {
        let func = format!("(func (local {locals}))");
        assert_eq!(binary(&format!("(@encoding (locals 2 1)) {func}")), binary(&func));
    }
}

#[test]
fn an_odd_name_section_gives_way_when_a_name_changes() {
    let odd = binary(r#"(func) (@custom "name" "\01\04\01\00\01f\02\03\01\00\00")"#);
    assert_eq!(loss("", &odd), None);
    let renamed = print(&odd, Printing::default()).replace("$f", "$g");
    assert_eq!(binary(&renamed), binary("(func $g)"));
}

#[test]
fn a_named_group_of_imports_keeps_its_one_type() {
    let names = r#"(@custom "name" "\07\04\01\01\01g")"#;
    let group = binary(&format!(r#"(import "m" (item "a") (item "b") (global i32)) {names}"#));
    assert!(print(&group, Printing::default()).contains("(global $g"));
    assert_eq!(loss("", &group), None);
}

#[test]
fn legacy_handlers_keep_their_widths() {
    let text =
        "(tag) (func (try (@encoding (type 1)) (do (try (do) (delegate 0 (@encoding (label 2)))))
        (catch 0 (@encoding (tag 5)))))";
    assert_ne!(binary(text), canonical(text));
    assert_eq!(loss("", &binary(text)), None);
}

#[test]
fn a_huge_count_in_a_damaged_body_is_not_followed() {
    let binary =
        b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x0a\x07\x01\x05\xff\xff\xff\xff\x0f";
    assert!(waxen::print(binary).unwrap_err().to_string().contains("function 0"));
}

#[test]
fn the_note_on_a_module_holds_wherever_it_stands() {
    let (note, func) = ("(@encoding module (func 5))", format!("(func {})", "call 0 ".repeat(200)));
    assert_eq!(binary(&format!("{func} {note}")), binary(&format!("{note} {func}")));
    assert_eq!(binary(&format!("{func} {note}")).len(), binary(&func).len() + 4 * 200);
}
