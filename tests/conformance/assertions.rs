//! True assertions pass, false ones fail, and nothing is skipped.

use waxen::script::{self, Summary};
use waxen::{Options, Source};

const PRELUDE: &str = r#"(module $m
  (type $s (struct)) (tag $e) (elem declare func $spin)
  (global (export "global") i64 (i64.const 7))
  (func (export "nothing"))
  (func (export "i32") (param i32) (result i32) (local.get 0))
  (func (export "f32") (param f32) (result f32) (local.get 0))
  (func (export "f64") (param f64) (result f64) (local.get 0))
  (func (export "v128") (param v128) (result v128) (local.get 0))
  (func (export "extern") (param externref) (result externref) (local.get 0))
  (func (export "struct") (result anyref) (struct.new $s))
  (func (export "func") (result funcref) (ref.func $spin))
  (func (export "trap") (unreachable))
  (func (export "throw") (throw $e))
  (func $spin (export "spin") (call $spin)))
(register "m")
"#;

fn run(commands: &str) -> Summary {
    let text = PRELUDE.to_owned() + commands;
    script::run(&Source::new("s.wast", text.as_bytes()).unwrap(), &Options::default())
}

#[test]
fn true_assertions_pass() {
    let commands = r#"(assert_return (get $m "global") (i64.const 7))
        (assert_return (invoke "i32" (i32.const -1)) (either (i32.const 0) (i32.const 0xffffffff)))
        (assert_return (invoke "f32" (f32.const -nan)) (f32.const nan:canonical))
        (assert_return (invoke "f64" (f64.const nan:0x8000000000001)) (f64.const nan:arithmetic))
        (assert_return (invoke "v128" (v128.const i64x2 -1 1)) (v128.const i32x4 -1 -1 1 0))
        (assert_return (invoke "extern" (ref.extern 3)) (ref.extern 3))
        (assert_return (invoke "extern" (ref.null noextern)) (ref.null))
        (assert_return (invoke "struct") (ref.eq))
        (assert_trap (invoke "trap") "unreachable")
        (assert_exception (invoke "throw"))
        (assert_exhaustion (invoke "spin") "call stack exhausted")
        (assert_malformed (module quote "(func (call $f))") "unknown function")
        (assert_malformed (module binary "") "unexpected end")
        (assert_invalid (module (func (drop (ref.func 0)))) "undeclared function reference")
        (assert_unlinkable (module (import "m" "i32" (func))) "incompatible import type")
        (assert_trap (module (func unreachable) (start 0)) "unreachable")
        (module definition $d (import "spectest" "print_i32" (func (param i32))) (export "p" (func 0)))
        (module instance $i $d)
        (invoke $i "p" (i32.const 5))"#;
    let Summary { passed, failed, report, printed } = run(commands);
    assert_eq!(
        (passed, failed, &*printed),
        (2 + commands.lines().count(), 0, "5 : i32\n"),
        "{report}"
    );
}

#[test]
fn false_assertions_fail_at_their_line() {
    let commands = r#"(assert_return (invoke "i32" (i32.const 1)) (i32.const 2))
        (assert_return (invoke "i32" (i32.const 1)) (i64.const 1))
        (assert_return (invoke "i32" (i32.const 1)))
        (assert_return (invoke "i32" (i32.const 1)) (either (i32.const 0) (i32.const 2)))
        (assert_return (invoke "i32") (i32.const 0))
        (assert_return (invoke "nothing") (i32.const 0))
        (assert_return (invoke "f32" (f32.const 0)) (f32.const -0))
        (assert_return (invoke "f32" (f32.const nan:0x400001)) (f32.const nan:canonical))
        (assert_return (invoke "f32" (f32.const nan:0x1)) (f32.const nan:arithmetic))
        (assert_return (invoke "f64" (f64.const inf)) (f64.const nan:arithmetic))
        (assert_return (invoke "f64" (f64.const nan:0x1)) (f64.const nan:0x2))
        (assert_return (invoke "v128" (v128.const i32x4 1 2 3 4)) (v128.const i32x4 1 2 3 5))
        (assert_return (invoke "extern" (ref.extern 1)) (ref.extern 2))
        (assert_return (invoke "extern" (ref.extern 1)) (ref.host 1))
        (assert_return (invoke "extern" (ref.extern 1)) (ref.null))
        (assert_return (invoke "extern" (ref.null extern)) (ref.extern))
        (assert_return (invoke "extern" (ref.null extern)) (ref.null func))
        (assert_return (invoke "extern" (ref.null func)) (ref.null))
        (assert_return (invoke "struct") (ref.array))
        (assert_return (invoke "func") (ref.extern))
        (assert_return (get "global") (i64.const 8))
        (assert_return (invoke "trap"))
        (assert_trap (invoke "nothing") "unreachable")
        (assert_trap (invoke "trap") "integer overflow")
        (assert_trap (invoke "throw") "")
        (assert_trap (invoke "spin") "")
        (assert_trap (invoke "missing") "")
        (assert_exhaustion (invoke "trap") "")
        (assert_suspension (invoke "trap") "")
        (assert_exception (invoke "trap"))
        (assert_malformed (module quote "(func)") "")
        (assert_malformed (module quote "(func i32.add)") "")
        (assert_malformed_custom (module quote "(@custom \"a\" \"\")") "")
        (assert_invalid (module (func)) "")
        (assert_invalid (module (func (call $f))) "")
        (assert_invalid (module quote "(func nap)") "")
        (assert_unlinkable (module (import "m" "nothing" (func))) "")
        (assert_unlinkable (module (import "m" "i32" (func))) "unknown import")
        (assert_unlinkable (module (func unreachable) (start 0)) "")
        (assert_unlinkable (module (func i32.add)) "")
        (assert_trap (module (import "a" "b" (func))) "")
        (assert_trap (module (func unreachable) (start 0)) "out of bounds")
        (assert_trap (module) "")
        (invoke "trap")
        (invoke $nobody "nothing")
        (register "n" $nobody)
        (module (memory 1 1 shared))
        (assert_everything)"#;
    for command in commands.lines() {
        let Summary { passed, failed, report, .. } = run(command);
        assert_eq!((passed, failed), (2, 1), "{command}");
        let line = PRELUDE.lines().count() + 1;
        assert!(report.to_string().starts_with(&format!("s.wast:{line}:")), "{report}");
    }
}

#[test]
fn a_module_that_fails_hides_the_one_before() {
    let summary = run(r#"(module $m (func i32.add)) (invoke "nothing") (invoke $m "nothing")"#);
    assert_eq!(summary.failed, 3);
}

#[test]
fn a_rewrite_takes_the_place_of_each_module() {
    let module = |value| format!(r#"(module (global (export "g") i32 (i32.const {value})))"#);
    let text = module(1) + r#"(assert_return (get "g") (i32.const 2))"#;
    let (source, options) = (Source::new("s.wast", text.as_bytes()).unwrap(), Options::default());
    let rewrite =
        |_: &[u8]| Ok(Source::new("m", module(2).as_bytes())?.assemble(&options)?.to_vec());
    assert_eq!(script::run_rewritten(&source, &options, &rewrite).failed, 0);
}
