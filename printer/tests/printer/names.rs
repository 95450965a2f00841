//! Names, and other custom sections.

use crate::{FLAT, assemble, assert_round_trip, print};

#[track_caller]
fn assert_prints(source: &str, expected: &[&str]) {
    let binary = assemble(source);
    assert_round_trip(&binary);
    let text = print(&binary, FLAT);
    assert!(expected.iter().all(|part| text.contains(part)), "{text}");
    assert_eq!(text.contains("@custom"), source.contains("@custom"), "{text}");
}

#[test]
fn every_kind_of_name_becomes_an_id() {
    let source = "(module $m (type $s (struct (field $a i32))) (type $t (func (param $p i32)))
        (table $tab 1 funcref) (memory $mem 1) (tag $tag (param $q i32))
        (global $g i32 (i32.const 0)) (elem $e func) (data $d)
        (func $f (param $x (ref $s)) (local $y i32)
          (block $out (local.set $y (struct.get $s $a (local.get $x))) (br $out))
          (data.drop $d) (elem.drop $e) (throw $tag (global.get $g))))";
    let definitions = ["(module $m", "(param $p i32)", "(param $q i32)", "$tab", "$mem"];
    assert_prints(source, &definitions);
    assert_prints(source, &["struct.get $s $a", "local.set $y", "br $out", "data.drop $d", "$tag"]);
}

#[test]
fn repeated_and_empty_names_are_kept_beside_the_id() {
    let source =
        r#"(func (@name "f") call 1) (func (@name "f")) (func (@name "f#1")) (func (@name ""))"#;
    assert_prints(source, &["call $f#1#", r#"(func $f#1# (@name "f")"#, r#"(func (@name "")"#]);
}

#[test]
fn a_hidden_label_is_reached_by_number() {
    assert_prints("(func (block $l (block $l (br 1) (br 0))))", &["br 1 (;@1;)", "br $l"]);
}

#[test]
fn names_stay_text() {
    let source = r#"(func (@name "é) (\"\1b[2J\u{202e}\n;;") (export "名\u{85}"))"#;
    assert_prints(source, &[r#"$"é) (\22\1b[2J\u{202e}\0a;;""#, r#""名\u{85}""#]);
}

#[test]
fn an_odd_name_section_is_kept_raw_and_still_gives_names() {
    let f = r"\01\04\01\00\01f";
    for content in [
        &format!(r"{f}\00\02\01m"),
        &format!(r"{f}\02\03\01\00\00"),
        &format!(r"{f}\63\01x"),
        &format!(r"{f}\02\7f"),
        &format!(r"{f}\03\06\01\00\01\00\01l"),
        r"\01\07\02\00\01f\09\01g",
    ] {
        let source = format!(r#"(func) (@custom "name" "{content}")"#);
        assert_prints(&source, &["(func $f ", r#"(@custom "name" "#]);
    }
}

#[test]
fn custom_sections_keep_their_places() {
    let source = r#"(@custom "c" (before code) "3") (@custom "d" "4") (func)
        (@custom "b" (after type) "2") (@custom "a" (before first) "1")"#;
    let places =
        [r#""a" (before first)"#, r#""b" (after type)"#, r#""c" (after func)"#, r#""d" "4""#];
    assert_prints(source, &places);
}

#[test]
fn known_custom_sections_are_readable() {
    let source = r#"(@dylink.0 (mem-info (memory 4 2)) (needed "a") (export-info "e" tls 0x1000))
        (@producers (language "C" "11") (processed-by "cc" "1"))"#;
    let entries =
        ["(mem-info (memory 4 2))", r#"(export-info "e" tls 4096)"#, r#"(language "C" "11")"#];
    assert_prints(source, &entries);
}

#[test]
fn a_hint_that_misses_its_instruction_stays_raw() {
    let hints = r#"(@custom "metadata.code.branch_hint" (before code) "\01\00\01\01\01\01")"#;
    assert_prints(&format!("(func nop) {hints}"), &["(@custom \"metadata.code.branch_hint\""]);
}
