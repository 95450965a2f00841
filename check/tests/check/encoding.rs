//! Standard text gives the bytes that the `wat` crate gives.

use waxen_check::{Options, Stage};

use crate::{assemble, defining, parse, strict};

#[track_caller]
fn agrees(text: &str) {
    assert_eq!(assemble(text, &Options::default()), wat::parse_str(text).unwrap());
}

#[test]
fn inline_signatures_reuse_only_plain_types_and_are_added_in_order() {
    agrees(
        "(type (sub (func))) (rec (type (func))) (table 1 funcref)
         (func (param i64) (local.get 0) (block (param i64) drop) (call_indirect (i32.const 0)))
         (func (param f32)) (func (type 4)) (type (func (param f32)))",
    );
}

#[test]
fn every_kind_of_name_is_written() {
    agrees(
        r#"(module $m (type $s (struct (field i8) (field $f i8))) (type $t (func (param $p i32)))
         (func $f (@name "f()") (type $t) (local $l i32) (block (loop $again))) (table $t 0 funcref)
         (memory $m 0) (global $g i32 (i32.const 0)) (elem $e func) (data $d) (tag $x (param $v i32)))"#,
    );
}

#[test]
fn inline_exports_and_segments_belong_to_their_owner() {
    agrees(
        r#"(func (export "i") (import "m" "i")) (func (export "a") (export "b"))
         (table 0 funcref) (table (export "t") funcref (elem 1))
         (memory (data "first")) (memory (export "m") (data "second"))"#,
    );
}

#[test]
fn custom_sections_and_hints_stand_in_their_places() {
    agrees(
        r#"(@custom "last" "") (@custom "a" (before code) "") (@custom "b" (after elem) "")
         (@custom "first" (before first) "") (@producers (sdk "s" "1") (language "l" "2"))
         (@dylink.0 (mem-info (memory 1 2)) (export-info "a" tls) (export-info "b" 0))
         (import "m" "f" (func)) (data "")
         (func (local i32 i32) (data.drop 0)
           (@metadata.code.branch_hint "\01") (br_if 0 (i32.const 0)))"#,
    );
}

#[test]
fn parallel_batches_join_in_order() {
    let function =
        |n: usize| format!("(func $f{n} (param {}) (block $l (call $f0)))\n", "i32 ".repeat(n % 9));
    agrees(&(0..20_000).map(function).collect::<String>());
}

#[test]
fn lenient_text_means_its_standard_form() {
    let lenient = r#"(func $own (drop (ref.func $own)) (call 0)) (import "m" "f" (func))"#;
    let standard =
        r#"(import "m" "f" (func)) (func (drop (ref.func 1)) (call 0)) (elem declare func 1)"#;
    assert_eq!(assemble(lenient, &defining(&[])), assemble(standard, &strict()));
}

#[test]
fn malformed_is_told_from_invalid() {
    let stage = |text| waxen_check::assemble(&parse(text), &strict()).unwrap_err().stage;
    assert_eq!(stage("(func (call $missing))"), Stage::Malformed);
    assert_eq!(stage("(func (call 1))"), Stage::Invalid);
    assert_eq!(stage("(func (type 7) (param i32))"), Stage::Malformed);
    assert_eq!(stage("(func (type 7))"), Stage::Invalid);
    assert_eq!(stage(r#"(func (@metadata.code.branch_hint "\01") nop)"#), Stage::Invalid);
}
