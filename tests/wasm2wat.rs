//! What `wasm2wat` promises to the scripts that call it.

use std::fs;
use std::process::{Command, Output};

fn run(binary: &[u8], flags: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.wasm"), binary).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wasm2wat"));
    command.arg("in.wasm").args(flags.split_whitespace());
    command.current_dir(&folder).env_remove("FORCE_COLOR").output().unwrap()
}

#[track_caller]
fn text(source: &str, flags: &str) -> String {
    let output = run(&wat::parse_str(source).unwrap(), flags);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn failure(binary: &[u8], flags: &str) -> String {
    let output = run(binary, flags);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
}

const SAMPLE: &str = r#"
    (import "e" "f" (func (param i32) (result i32)))
    (memory 1)
    (global (mut f32) (f32.const 1.5))
    (func $a (export "a") (param $x i32) (result i32) (local $y i32) (local f32 f32)
      (block (result i32) (br 0 (local.get $x))))
    (data (i32.const 8) "a\n\"")"#;

#[test]
fn the_layout_is_wabts() {
    let expected = r#"(module
  (type (;0;) (func (param i32) (result i32)))
  (import "e" "f" (func (;0;) (type 0)))
  (func $a (type 0) (param $x i32) (result i32)
    (local $y i32) (local f32 f32)
    block (result i32)  ;; label = @1
      local.get $x
      br 0 (;@1;)
    end)
  (memory (;0;) 1)
  (global (;0;) (mut f32) (f32.const 0x1.8p+0 (;=1.5;)))
  (export "a" (func $a))
  (data (;0;) (i32.const 8) "a\0a\22"))
"#;
    assert_eq!(text(SAMPLE, ""), expected);
    assert_eq!(text(SAMPLE, "-o -"), expected);
    assert_eq!(text("(module)", ""), "(module)\n");
}

#[test]
fn flags_fold_name_and_inline() {
    let expected = r#"(module
  (type $t0 (func (param i32) (result i32)))
  (func $e.f (import "e" "f") (type $t0) (param i32) (result i32))
  (func $a (export "a") (type $t0) (param $p0 i32) (result i32)
    (local $l1 i32) (local $l2 f32) (local $l3 f32)
    (block $B0 (result i32)
      (br $B0
        (local.get $p0))))
  (memory $M0 1)
  (global $g0 (mut f32) (f32.const 0x1.8p+0 (;=1.5;)))
  (data $d0 (i32.const 8) "a\0a\22"))
"#;
    let flags = "--fold-expr --generate-names --inline-exports --inline-imports --no-debug-names";
    assert_eq!(text(SAMPLE, flags), expected);
}

#[test]
fn floats_are_hexadecimal_with_six_digits_in_a_comment() {
    for (literal, expected) in [
        ("f64.const 123456789", "0x1.d6f3454p+26 (;=1.23457e+08;)"),
        ("f64.const 1200.0000001", "0x1.2c0000006b5fdp+10 (;=1200;)"),
        ("f64.const 12.5", "0x1.9p+3 (;=12.5;)"),
        ("f64.const 1e6", "0x1.e848p+19 (;=1e+06;)"),
        ("f64.const -0", "-0x0p+0 (;=-0;)"),
        ("f64.const 0.0001", "0x1.a36e2eb1c432dp-14 (;=0.0001;)"),
        ("f64.const 0x3p-1074", "0x1.8p-1073 (;=1.4822e-323;)"),
        ("f32.const 0x1p-149", "0x1.p-149 (;=1.4013e-45;)"),
        ("f32.const -nan:0x1", "-nan:0x1 (;=-nan;)"),
        ("f32.const inf", "inf (;=inf;)"),
    ] {
        let printed = text(&format!("(func {literal} drop)"), "");
        assert!(printed.contains(&format!(".const {expected}\n")), "{printed}");
    }
}

#[test]
fn what_wabt_prints_wrongly_keeps_its_meaning() {
    let zeros = "(i32.const 0) (i32.const 0) (i32.const 0)";
    for source in [
        "(global i32 (i32.add (i32.const 1) (i32.const 2)))",
        "(memory 1) (data (offset (i32.add (i32.const 1) (i32.const 2))))",
        &format!("(memory 1) (memory 1) (data) (func (memory.init 1 0 {zeros}))"),
        "(table 1 funcref) (table 1 funcref) (func (return_call_indirect 1 (i32.const 0)))",
        "(memory 1) (memory 1) (func (drop (v128.load8_splat 1 (i32.const 0))))",
        "(memory 1) (memory 1) (func (drop (i32.atomic.load 1 (i32.const 0))))",
        "(table 1 (ref func) (ref.func 0)) (func)",
        r#"(func (@metadata.code.branch_hint "\01") (if (i32.const 0) (then)))"#,
    ] {
        for flags in ["--enable-code-metadata", "--enable-code-metadata -f"] {
            let printed = text(source, flags);
            assert_eq!(
                wat::parse_str(&printed).unwrap(),
                wat::parse_str(source).unwrap(),
                "{printed}"
            );
        }
    }
}

#[test]
fn ids_are_always_valid_and_distinct() {
    let source = r#"(func $"a b" (local $"x y" i32)) (func $a_b) (func (export ""))"#;
    let printed = text(source, "--generate-names");
    for expected in ["(func $a_b ", "(local $x_y i32)", "(func $a_b.1 ", "(func $f2 "] {
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn custom_sections_are_named_when_left_out_and_never_an_error() {
    let binary = wat::parse_str(r#"(@custom "c" "x") (@custom "name" "\01\7f")"#).unwrap();
    let output = run(&binary, "");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"(module)\n"[..]));
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "in.wasm: warning: left out the custom sections \"c\"; `waxen print` keeps them\n"
    );
    let output = run(&binary, "--enable-annotations");
    assert_eq!(
        output.stdout,
        b"(module\n  (@custom \"c\" \"x\")\n  (@custom \"name\" \"\\01\\7f\"))\n"
    );
    assert_eq!(output.stderr, b"");
}

#[test]
fn errors_start_as_wabts_do() {
    let invalid = wat::parse_str("(func i32.add)").unwrap();
    assert!(failure(&invalid, "").starts_with("in.wasm:0000017: error: "));
    assert!(failure(&invalid, "--generate-names").starts_with("in.wasm:0000017: error: "));
    assert!(run(&invalid, "--no-check").status.success());

    let mut damaged = invalid;
    damaged[0x17] = 0xff;
    assert!(failure(&damaged, "").starts_with("0000017: error: "));
    assert!(failure(b"(module)", "").contains("error: "));

    let vectors = wat::parse_str("(func (param v128))").unwrap();
    assert!(failure(&vectors, "--disable-simd").contains("`--disable-simd`"));
}
