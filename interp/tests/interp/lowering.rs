//! Functions of shapes that compilers seldom give.

use waxen_interp::{Engine, Module};

use crate::Guest;

fn run(locals: &str, body: &str) -> i32 {
    Guest::new(&format!(
        r#"(module (func (export "run") (param i32) (result i32) {locals} {body}))"#
    ))
    .call("run", 1)
}

#[test]
fn a_frame_may_be_huge() {
    let locals = format!("(local {})", "v128 ".repeat(49_000));
    let body = "(local.set 49000 (i32x4.splat (local.get 0)))
        (i32x4.extract_lane 3 (i32x4.add (local.get 49000) (local.get 48999)))";
    assert_eq!(run(&locals, body), 1);
}

#[test]
fn the_operand_stack_may_be_deep() {
    let push = "local.get 0 (local.set 0 (i32.add (local.get 0) (i32.const 1)))";
    assert_eq!(run("", &(push.repeat(20_000) + &"i32.add ".repeat(19_999))), 10_000 * 20_001);
    let overwrite = "(local.set 0 (i32.const 0))";
    assert_eq!(run("", &("local.get 0 ".repeat(100) + overwrite + &"i32.add ".repeat(99))), 100);
}

#[test]
fn blocks_may_be_deep() {
    let body = "block (result i32) ".repeat(10_000)
        + "i32.const 7 local.get 0 br_if 9999 "
        + &"end ".repeat(10_000);
    assert_eq!(run("", &body), 7);
}

#[test]
fn a_local_is_zero_on_the_paths_that_do_not_write_it() {
    let text = r#"(module (tag $tag)
        (func $dirty (local i64 i64 i64 i64)
            (local.set 0 (local.tee 1 (local.tee 2 (local.tee 3 (i64.const -1))))))
        (func $throw (throw $tag))
        (func $paths (param $no i32) (result i32) (local $if i32) (local $block i32) (local $try i32)
            (if (local.get $no) (then (local.set $if (i32.const 1))))
            (block (br_if 0 (i32.eqz (local.get $no))) (local.set $block (i32.const 2)))
            (block (try_table (catch_all 0) (call $throw) (local.set $try (i32.const 4))))
            (i32.or (local.get $if) (i32.or (local.get $block) (local.get $try))))
        (func (export "run") (result i32) (call $dirty) (call $paths (i32.const 0))))"#;
    assert_eq!(Guest::new(text).call::<(), i32>("run", ()), 0);
}

#[test]
fn tail_calls_may_change_the_number_of_parameters() {
    let text = r#"(module
        (func $few (export "run") (param i32) (result i32 i64)
            (return_call $many (local.get 0) (v128.const i64x2 0 5) (f64.const 1) (i64.const 2)))
        (func $many (param i32 v128 f64 i64) (result i32 i64)
            (if (local.get 0) (then (return_call $few (i32.sub (local.get 0) (i32.const 1)))))
            (i32.trunc_f64_s (local.get 2)) (i64.add (i64x2.extract_lane 1 (local.get 1)) (local.get 3))))"#;
    assert_eq!(Guest::new(text).call::<i32, (i32, i64)>("run", 100_000), (1, 7));
}

#[test]
fn values_change_places_on_their_way_out_of_a_frame() {
    let text = r#"(module (type $t (func (param i32 v128 f64 (ref $t) i32) (result i32 f64 i32)))
        (type $u (func (param f64 i32 i32 v128 (ref $t)) (result i32 f64 i32))) (elem declare func $a $end)
        (func $end (type $t)
            (i32x4.extract_lane 3 (local.get 1)) (local.get 2) (local.get 0) (br_if 0 (local.get 4)) unreachable)
        (func $a (type $t)
            (return_call $b (local.get 2) (local.get 4) (local.get 0) (local.get 1) (local.get 3)))
        (func $b (type $u)
            (return_call_ref $t (i32.add (local.get 1) (local.get 2)) (local.get 3) (local.get 0) (ref.func $a)
                (local.get 1) (local.get 4)))
        (func (export "run") (result i32 f64 i32)
            (call $a (i32.const 1) (v128.const i32x4 2 3 4 5) (f64.const 6) (ref.func $end) (i32.const 7))))"#;
    assert_eq!(Guest::new(text).call::<(), (i32, f64, i32)>("run", ()), (5, 6.0, 8));
}

#[test]
fn continuations_that_were_made_before_a_function_had_code_share_it() {
    let text = r#"(module (type $f (func (result i32))) (type $k (cont $f)) (tag $pause) (elem declare func $task)
        (func $task (result i32) (suspend $pause) (i32.const 1))
        (func $start (param (ref $k)) (result (ref $k)) (resume $k (on $pause 0) (local.get 0)) unreachable)
        (func (export "run") (result i32) (local (ref $k) (ref $k))
            (local.set 0 (cont.new $k (ref.func $task))) (local.set 1 (cont.new $k (ref.func $task)))
            (local.set 0 (call $start (local.get 0))) (local.set 1 (call $start (local.get 1)))
            (i32.add (resume $k (local.get 0)) (resume $k (local.get 1)))))"#;
    assert_eq!(Guest::new(text).call::<(), i32>("run", ()), 2);
}

#[test]
fn a_jump_through_a_table_reaches_its_case() {
    let body = "(loop $dispatch (block $last (block $two (block $one (block $zero
            (br_table $zero $one $two $last (local.get 0)))
            (local.set 1 (i32.add (local.get 1) (i32.const 1))) (local.set 0 (i32.const 2)) (br $dispatch))
            (local.set 1 (i32.add (local.get 1) (i32.const 10))) (local.set 0 (i32.const 0)) (br $dispatch))
            (local.set 1 (i32.add (local.get 1) (i32.const 100))) (local.set 0 (i32.const -1)) (br $dispatch)))
        (local.get 1)";
    assert_eq!(run("(local i32)", body), 111);
}

#[test]
fn a_wrapped_address_is_that_of_the_time_of_wrapping() {
    let text = r#"(module (memory 1) (func (export "run") (param i64) (result i32 i32)
        (i32.store (i32.wrap_i64 (local.get 0)) (i32.wrap_i64 (local.tee 0 (i64.add (local.get 0) (i64.const 4)))))
        (i32.store (i32.wrap_i64 (local.get 0)) (i32.const 7))
        (i32.load (i32.wrap_i64 (i64.sub (local.get 0) (i64.const 4)))) (i32.load (i32.const 12))))"#;
    assert_eq!(Guest::new(text).call::<i64, (i32, i32)>("run", (5 << 32) + 8), (12, 7));
}

/// Ops keep these numbers in one and two bytes.
#[test]
fn the_most_memories_and_parameters_that_validate_fit() {
    let text = |memories: usize, params: usize| {
        let (last, vectors) = (memories - 1, "(v128.const i32x4 0 0 0 2)".repeat(params));
        format!(
            r#"(module {} (func $many (param {}) (result i32)
                (memory.fill {last} (i32.const 0) (i32.const 5) (i32.const 1))
                (memory.copy 0 {last} (i32.const 0) (i32.const 0) (i32.const 1))
                (i32.add (i32.load (i32.const 0)) (i32x4.extract_lane 3 (local.get 999))))
            (func (export "run") (result i32) (return_call $many {vectors})))"#,
            "(memory 1)".repeat(memories),
            "v128 ".repeat(params),
        )
    };
    assert_eq!(Guest::new(&text(100, 1000)).call::<(), i32>("run", ()), 7);
    for too_many in [text(101, 1000), text(100, 1001)] {
        assert!(Module::new(&Engine::default(), wat::parse_str(too_many).unwrap()).is_err());
    }
}
