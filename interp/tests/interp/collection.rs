//! The collector keeps all that is alive, and only that.

use std::sync::Arc;

use waxen_interp::*;

use crate::Guest;

/// Each export gives 42 from an object that only one kind of root has kept alive through `$churn`.
const ROOTS: &str = r#"(module
    (type $box (struct (field i32)))
    (type $boxes (array (mut (ref null $box))))
    (rec (type $described (descriptor $descriptor) (struct))
         (type $descriptor (describes $described) (struct (field (ref $box)))))
    (type $takes (func (param (ref $box)) (result i32))) (type $taker (cont $takes))
    (type $gives (func (result i32))) (type $giver (cont $gives))
    (tag $thrown (param i64 (ref $box))) (tag $pause)
    (global $global (mut (ref null $box)) (ref.null $box))
    (global $constant (ref $boxes) (array.new_fixed $boxes 2 (struct.new $box (i32.const 42)) (struct.new_default $box)))
    (table $table 1 (ref null $box))
    (elem $segment (ref $box) (item (struct.new $box (i32.const 42))) (item (struct.new_default $box)))
    (elem declare func $pausing $open_late $nesting)
    (func $new (result (ref $box)) (struct.new $box (i32.const 42)))
    (func $churn (drop (struct.new $box (i32.const 1))) (drop (struct.new $box (i32.const 2))))
    (func $open (param (ref null $box)) (result i32) (struct.get $box 0 (local.get 0)))
    (func $open_late (type $takes) (call $churn) (call $open (local.get 0)))
    (func $pausing (result i32) (call $new) (suspend $pause) (call $open))
    (func $nesting (result i32) (call $new) (drop (resume $giver (cont.new $giver (ref.func $pausing)))) (call $open))
    (func $pause (param (ref $gives)) (result i32)
        (block (result (ref $giver)) (resume $giver (on $pause 0) (cont.new $giver (local.get 0))) unreachable)
        (call $churn) (resume $giver))

    (func (export "operand") (result i32) (call $new) (call $churn) (call $open))
    (func (export "parameter") (result i32) (return_call $open_late (call $new)))
    (func (export "unpinned local") (result i32) (local $a i32) (local $b i32) (local $box (ref $box))
        (local.set $box (call $new))
        (loop (local.set $a (local.get $b)) (local.set $b (local.get $a)) (call $churn))
        (call $open (local.get $box)))
    (func (export "overwritten local") (result i32) (local (ref null $box))
        (local.tee 0 (call $new)) (call $churn) (local.set 0 (ref.null $box)) (call $churn) (call $open))
    (func (export "global") (result i32) (global.set $global (call $new)) (call $churn) (call $open (global.get $global)))
    (func (export "constant") (result i32) (call $open (array.get $boxes (global.get $constant) (i32.const 0))))
    (func (export "table") (result i32)
        (table.set (i32.const 0) (call $new)) (call $churn) (call $open (table.get (i32.const 0))))
    (func (export "segment") (result i32)
        (call $open (array.get $boxes (array.new_elem $boxes $segment (i32.const 0) (i32.const 1)) (i32.const 0))))
    (func (export "element") (result i32)
        (array.new $boxes (call $new) (i32.const 100)) (call $churn) (array.get $boxes (i32.const 99)) (call $open))
    (func (export "descriptor") (result i32)
        (struct.new_desc $described (struct.new $descriptor (call $new))) (call $churn)
        (call $open (struct.get $descriptor 0 (ref.get_desc $described))))
    (func (export "exception") (result i32)
        (block (result i64 (ref $box))
            (try_table (catch $thrown 0)
                (block (result exnref) (try_table (catch_all_ref 0) (throw $thrown (i64.const 1) (call $new))) unreachable)
                (call $churn) (throw_ref))
            unreachable)
        (call $churn) (return (call $open)))
    (func (export "legacy exception") (result i32)
        try (result i32)
            try (throw $thrown (i64.const 1) (call $new)) catch_all (call $churn) (rethrow 0) end unreachable
        catch $thrown (return (call $open)) end)
    (func (export "suspended frame") (result i32) (call $pause (ref.func $pausing)))
    (func (export "suspended chain") (result i32) (call $pause (ref.func $nesting)))
    (func (export "bound argument") (result i32)
        (cont.bind $taker $giver (call $new) (cont.new $taker (ref.func $open_late))) (call $churn) (resume $giver)))"#;

#[test]
fn every_kind_of_root_is_found() {
    let mut guest = Guest::configured(Config { collect_always: true, ..Config::default() }, ROOTS);
    let module = guest.instance.module(&guest.store).clone();
    for ExportType { name, .. } in module.exports() {
        assert_eq!(guest.call::<(), i32>(name, ()), 42, "{name}");
    }
}

const GARBAGE: &str = r#"(module
    (type $node (struct (field (mut anyref)) (field externref) (field i64 i64 i64 i64 i64 i64)))
    (type $f (func (param externref))) (type $k (cont $f)) (type $g (func)) (type $paused (cont $g))
    (type $many (array (mut (ref null $paused))))
    (tag $pause) (global $kept (mut anyref) (ref.null any)) (global $steps (mut i32) (i32.const 0))
    (elem declare func $task)
    (func $cycle (export "cycle") (param externref) (local $node (ref $node))
        (local.set $node (struct.new $node (ref.null any) (local.get 0)
            (i64.const 0) (i64.const 0) (i64.const 0) (i64.const 0) (i64.const 0) (i64.const 0)))
        (struct.set $node 0 (local.get $node) (local.get $node))
        (global.set $kept (local.get $node)))
    (func (export "churn") (param $count i32)
        (loop (call $cycle (ref.null extern)) (br_if 0 (local.tee $count (i32.sub (local.get $count) (i32.const 1))))))
    (func $task (param externref)
        (suspend $pause) (drop (local.get 0)) (global.set $steps (i32.add (global.get $steps) (i32.const 1))))
    (func $start (param externref) (result (ref $paused))
        (resume $k (on $pause 0) (local.get 0) (cont.new $k (ref.func $task))) unreachable)
    (func (export "abandon") (param externref) (drop (call $start (local.get 0))))
    (func (export "tasks") (param $count i32) (result i32) (local $tasks (ref $many)) (local $i i32)
        (local.set $tasks (array.new_default $many (local.get $count)))
        (loop (array.set $many (local.get $tasks) (local.get $i) (call $start (ref.null extern)))
            (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $count))))
        (loop (resume $paused (array.get $many (local.get $tasks) (local.tee $i (i32.sub (local.get $i) (i32.const 1)))))
            (br_if 0 (local.get $i)))
        (global.get $steps)))"#;

#[test]
fn a_value_of_the_host_is_dropped_once_nothing_reaches_it() {
    let (mut guest, value) = (Guest::new(GARBAGE), Arc::new(()));
    let holders = |guest: &mut Guest| {
        guest.store.gc();
        Arc::strong_count(&value) - 1
    };
    let rooted = Rooted::new(&mut guest.store, value.clone());
    assert_eq!(holders(&mut guest), 1);
    assert!(rooted.data(&guest.store).unwrap().is::<Arc<()>>());
    guest.call::<Ref, ()>("abandon", Ref::Object(rooted.clone()));
    guest.call::<Ref, ()>("cycle", Ref::Object(rooted));
    assert_eq!(holders(&mut guest), 1);
    guest.call::<Ref, ()>("cycle", Ref::Null);
    assert_eq!(holders(&mut guest), 0);
}

#[test]
fn the_heap_stays_small_while_cycles_are_churned() {
    let mut guest = Guest::new(GARBAGE);
    guest.call::<i32, ()>("churn", 300_000);
    assert!(guest.store.heap_size() < 4 << 20, "{}", guest.store.heap_size());
}

#[test]
fn a_hundred_thousand_continuations_are_alive_at_once() {
    let mut guest = Guest::new(GARBAGE);
    guest.store.set_max_memory(100 << 20);
    assert_eq!(guest.call::<i32, i32>("tasks", 100_000), 100_000);
}
