//! Runaways are stopped.

use waxen_interp::*;

use crate::{Guest, compile};

const RUNAWAYS: &str = r#"(module
    (type $f (func)) (type $k (cont $f)) (type $bytes (array (mut i8))) (type $cell (struct (field anyref)))
    (memory 1 2 shared) (memory $growing 0) (table 0 funcref)
    (func (export "loop") (loop (br 0)))
    (func $tail (export "tail") (return_call $tail))
    (func $recurse (export "recurse") (call $recurse))
    (func $nest (export "nest") (resume $k (cont.new $k (ref.func $nest))))
    (func (export "wait") (drop (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const -1))))
    (func (export "fill") (memory.fill (i32.const 0) (i32.const 1) (i32.const 64_000)))
    (func (export "hoard") (local anyref) (loop (local.set 0 (struct.new $cell (local.get 0))) (br 0)))
    (func (export "array") (param i32) (drop (array.new_default $bytes (local.get 0))))
    (func (export "grow memory") (param i32) (result i32) (memory.grow $growing (local.get 0)))
    (func (export "grow table") (param i32) (result i32) (table.grow (ref.null func) (local.get 0)))
    (func (export "count") (param i32) (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))))"#;

#[test]
fn endless_recursion_is_a_trap() {
    let mut guest = Guest::new(RUNAWAYS);
    assert_eq!(["recurse", "nest"].map(|name| guest.trap(name)), [Trap::StackExhausted; 2]);
    guest.call::<i32, ()>("count", 1);
}

#[test]
fn a_frame_larger_than_the_stack_is_a_trap() {
    let text = format!(
        r#"(module (func $many (result {}) unreachable) (func (export "run") {} unreachable))"#,
        "v128 ".repeat(1000),
        "call $many ".repeat(4200),
    );
    assert_eq!(Guest::new(&text).trap("run"), Trap::StackExhausted);
}

#[test]
fn fuel_is_used_by_the_instruction() {
    let mut guest = Guest::configured(Config { fuel: true, ..Config::default() }, RUNAWAYS);
    for name in ["loop", "tail", "recurse", "fill", "wait"] {
        guest.store.set_fuel(1000);
        assert_eq!(guest.trap(name), Trap::OutOfFuel);
    }
    guest.store.set_fuel(1000);
    guest.call::<i32, ()>("count", 100);
    assert_eq!(1000 - guest.store.fuel(), 1 + 100 * 7);
    guest.store.set_fuel(1000);
    guest.call::<i32, ()>("array", 1600);
    assert_eq!(1000 - guest.store.fuel(), 4 + 1600 / 16);
}

#[test]
fn another_thread_can_interrupt() {
    let mut guest =
        Guest::configured(Config { interruptible: true, ..Config::default() }, RUNAWAYS);
    for name in ["loop", "tail", "wait"] {
        let handle = guest.store.interrupt_handle();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            handle.interrupt();
        });
        assert_eq!(guest.trap(name), Trap::Interrupted);
        guest.call::<i32, ()>("count", 10);
    }
}

#[test]
fn memory_can_be_limited() {
    let mut guest = Guest::new(RUNAWAYS);
    guest.store.set_max_memory(1 << 20);
    assert_eq!([100, 4].map(|pages| guest.call::<i32, i32>("grow memory", pages)), [-1, 0]);
    assert_eq!([1 << 20, 4].map(|size| guest.call::<i32, i32>("grow table", size)), [-1, 0]);
    assert_eq!(guest.trap("hoard"), Trap::OutOfMemory);
    assert_eq!(
        guest.try_call::<i32, ()>("array", 1 << 20).unwrap_err().trap(),
        Some(Trap::OutOfMemory)
    );
    (0..10).for_each(|_| guest.call::<i32, ()>("array", 1 << 19));
    assert_eq!(guest.call::<i32, i32>("grow memory", 8), 4, "garbage is not in the way");
}

#[test]
fn impossible_sizes_fail_without_a_limit() {
    let mut guest = Guest::new(RUNAWAYS);
    assert_eq!(["grow memory", "grow table"].map(|name| guest.call::<i32, i32>(name, -1)), [-1; 2]);
    assert_eq!(guest.try_call::<i32, ()>("array", -1).unwrap_err().trap(), Some(Trap::OutOfMemory));
    for text in ["(module (memory i64 0x1_0000_0000_0000))", "(module (table 0xffff_ffff funcref))"]
    {
        let module = compile(guest.store.engine(), text);
        assert!(matches!(Instance::new(&mut guest.store, &module, &[]), Err(Error::Limit(_))));
    }
}

#[test]
fn a_limit_on_memory_bounds_recursion() {
    let mut guest = Guest::new(
        r#"(module (func $down (export "down") (param i32)
            (if (local.get 0) (then (call $down (i32.sub (local.get 0) (i32.const 1)))))))"#,
    );
    guest.call::<i32, ()>("down", 100_000);
    guest.store.set_max_memory(1 << 20);
    guest.call::<i32, ()>("down", 10_000);
    assert_eq!(
        guest.try_call::<i32, ()>("down", 100_000).unwrap_err().trap(),
        Some(Trap::StackExhausted)
    );
}
