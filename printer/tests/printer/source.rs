//! Modules that were parsed from text, with all that only text has.

use waxen_ast::{Comment, Module, Span, Text};
use waxen_printer::Options;

use crate::{FLAT, FOLDED};

fn print(module: &Module<Text>, options: Options) -> String {
    let mut text = Vec::new();
    waxen_printer::print(module, options, &mut text, &mut Vec::new()).unwrap();
    String::from_utf8(text).unwrap()
}

fn parse(source: &str) -> Module<Text> {
    waxen_parser::text::parse(source.as_bytes()).unwrap()
}

/// Checks that `text` is its own folded print, also by way of the flat one.
#[track_caller]
fn assert_stable(text: &str) {
    assert_eq!(print(&parse(text), FOLDED), text);
    assert_eq!(print(&parse(&print(&parse(text), FLAT)), FOLDED), text);
}

#[test]
fn abbreviations_stay_as_written() {
    assert_stable(
        r#"(module
  (func $f (;0;) (export "a") (export "b") (import "m" "f") (param i32))
  (import "m"
    (item "g" (global $g (;0;) i32))
    (item "h" (func (;1;))))
  (import "m"
    (item "i" (;1;))
    (item "j" (;2;))
    (global i64))
  (type $point (;0;) (struct (field $x f32) (field $y f32)))
  (type $box (;1;) (struct
    (field $left f32)
    (field $top f32)
    (field f32)
    (field (mut i8))))
  (table $t (;0;) i64 funcref (elem $f 1))
  (memory (;0;) (export "m") (data "ab"))
)
"#,
    );
}

#[test]
fn the_whole_dialect_is_printed() {
    assert_stable(
        r#"(module
  (@feature "custom-descriptors")
  (@type $word i32)
  (@string $s "é")
  (@if (and $a (not (>= $version (5 3 0))) (or (<> $mode "x")))
    (@then
      (func $f (param (@type $word))))
    (@else
      (func $f (param i32 i32))))
  (func $g
    (@metadata.code.compilation_priority (priority 1) (run_once))
    (drop
      (@char "x"))
    (@if $a
      (@then
        (drop
          (@string "text"))))
    (i32.const 1)
    call $f
    (@metadata.code.instr_freq (freq 0.25)) (@metadata.code.call_targets (target $g 0.73)) (call_indirect
      (@metadata.code.instr_freq (never_opt)) (i32.const 0))
  )
  (data "ab" (i16 -1 2) (f32 0.5) (v128 i32x4 0x00000001 0x00000002 0x00000003 0x00000004))
)
"#,
    );
}

#[test]
fn comments_go_before_what_follows_them() {
    let source = "  (func  nop  )  ";
    let mut module = parse(source);
    let comment = |(at, text): (usize, &str)| Comment { text: text.into(), span: Span::at(at) };
    module.comments = [(0, "a"), (8, " b"), (13, "c"), (16, "d")].map(comment).into();
    let expected = "(module\n  ;; a\n  (func (;0;)\n    ;; b\n    nop\n    ;; c\n  )\n  ;; d\n)\n";
    assert_eq!(print(&module, FLAT), expected);
    assert_eq!(print(&module, FOLDED), expected.replace("nop", "(nop)"));
}
