//! What a host can do, and what it cannot break.

use std::panic::{AssertUnwindSafe, catch_unwind};

use waxen_interp::*;

use crate::{Guest, compile};

fn store<T>(data: T) -> Store<T> {
    Store::new(&Engine::default(), data)
}

const CALLS_HOST: &str = r#"(module
    (import "host" "f" (func $f (param i32) (result i32)))
    (memory (export "memory") 1)
    (func (export "run") (param i32) (result i32) (i32.add (call $f (local.get 0)) (i32.load (i32.const 0))))
    (func (export "tail") (param i32) (result i32) (return_call $f (local.get 0))))"#;

fn calling<T, R>(data: T, f: impl IntoFunc<T, (i32,), R>) -> Guest<T> {
    Guest::linked(store(data), Linker::new().func_wrap("host", "f", f), CALLS_HOST)
}

fn run_again<T>(caller: &mut Caller<T>, argument: i32) -> Result<i32> {
    let run = caller.get_export("run").and_then(Extern::into_func).unwrap();
    run.typed(caller)?.call(caller, argument)
}

#[test]
fn every_type_crosses_in_both_directions() {
    type All = (i32, i64, f32, f64, u128, Option<Func>, Ref);
    let types = "i32 i64 f32 f64 v128 funcref externref";
    let gets: String = (0..7).map(|index| format!("(local.get {index})")).collect();
    let text = format!(
        r#"(module (type (func (param {types}) (result {types})))
            (import "host" "echo" (func (type 0))) (func (export "run") (type 0) (call 0 {gets})))"#
    );
    let echo = |_: Caller<()>, a: i32, b: i64, c: f32, d: f64, e: u128, f: Option<Func>, g: Ref| {
        (a, b, c, d, e, f, g)
    };
    let mut guest = Guest::linked(store(()), Linker::new().func_wrap("host", "echo", echo), &text);
    let object = Ref::Object(Rooted::new(&mut guest.store, "mine"));
    let values: All = (-1, i64::MIN, 0.5, -2.5, 3 << 100, Some(guest.func("run")), object);
    assert_eq!(guest.call::<All, All>("run", values.clone()), values);
}

#[test]
fn a_host_function_can_call_back_and_move_the_memory() {
    let mut guest = calling(0, |mut caller: Caller<i32>, depth: i32| {
        *caller.data_mut() += 1;
        let memory = caller.get_export("memory").and_then(Extern::into_memory).unwrap();
        memory.grow(&mut caller, 1000)?;
        memory.data_mut(&mut caller)[0] = 7;
        if depth == 0 { Ok(0) } else { run_again(&mut caller, depth - 1) }
    });
    assert_eq!(guest.call::<i32, i32>("run", 9), 70);
    assert_eq!(guest.call::<i32, i32>("tail", 0), 0);
    assert_eq!(*guest.store.data(), 11);
}

#[test]
fn endless_recursion_through_the_host_is_a_trap() {
    let mut guest = calling((), |mut caller: Caller<()>, _: i32| run_again(&mut caller, 0));
    assert_eq!(
        guest.try_call::<i32, i32>("run", 0).unwrap_err().trap(),
        Some(Trap::StackExhausted)
    );
}

#[test]
fn a_store_survives_a_panic_of_the_host() {
    let mut guest = calling((), |mut caller: Caller<()>, depth: i32| match depth {
        0 => panic!("on purpose"),
        1..10 => run_again(&mut caller, depth - 1),
        _ => Ok(depth),
    });
    for _ in 0..50 {
        assert!(catch_unwind(AssertUnwindSafe(|| guest.call::<i32, i32>("run", 9))).is_err());
    }
    guest.store.gc();
    assert_eq!(guest.call::<i32, i32>("run", 10), 10);
}

#[test]
fn a_host_function_that_replaces_its_store_ends_the_call() {
    let mut guest = calling((), |mut caller: Caller<()>, _: i32| {
        *caller = store(());
        0
    });
    assert!(matches!(guest.try_call::<i32, i32>("run", 0), Err(Error::Mismatch(_))));
}

#[test]
fn a_host_error_comes_back_with_a_backtrace() {
    let mut guest =
        calling((), |_: Caller<()>, _: i32| Err::<i32, _>(Error::host(std::fmt::Error)));
    let error = guest.try_call::<i32, i32>("run", 0).unwrap_err();
    assert_eq!(error.downcast_ref(), Some(&std::fmt::Error));
    let frames = error.backtrace().unwrap().frames();
    assert_eq!(Vec::from_iter(frames.iter().map(Frame::export_name)), [Some("run")]);
}

#[test]
fn a_trap_names_its_instruction_and_each_call() {
    let mut guest = Guest::new(
        r#"(module (memory 1)
            (func $divide (param i32 i32) (result i32)
                (i32.rem_u (local.get 1) (i32.div_u (i32.load (local.get 0)) (local.get 1))))
            (func $outer (export "run") (param i32 i32) (result i32) (call $divide (local.get 0) (local.get 1))))"#,
    );
    for (arguments, opcode) in [((-1, 1), 0x28), ((0, 0), 0x6e), ((0, 1), 0x70)] {
        let error = guest.try_call::<(i32, i32), i32>("run", arguments).unwrap_err();
        let frames = error.backtrace().unwrap().frames().iter();
        let frames: Vec<_> =
            frames.map(|it| (it.func_name(), it.module.bytes()[it.offset])).collect();
        assert_eq!(frames, [(Some("divide"), opcode), (Some("outer"), 0x10)]);
    }
}

#[test]
fn exceptions_pass_through_the_host() {
    let text = r#"(module
        (import "host" "throw" (func $throw (param i32)))
        (tag $tag (export "tag") (param i32 f64))
        (func (export "catch") (result i32 f64)
            (try_table (catch $tag 0) (call $throw (i32.const 3))) unreachable)
        (func (export "miss") (call $throw (i32.const 4))))"#;
    let throw = |mut caller: Caller<()>, value: i32| -> Result<()> {
        let tag = caller.get_export("tag").and_then(Extern::into_tag).unwrap();
        Err(tag.throw(&mut caller, &[value.into(), 0.5.into()]))
    };
    let mut guest = Guest::linked(store(()), Linker::new().func_wrap("host", "throw", throw), text);
    assert_eq!(guest.call::<(), (i32, f64)>("catch", ()), (3, 0.5));
    let Err(Error::Exception(exception, _)) = guest.try_call::<(), ()>("miss", ()) else {
        panic!()
    };
    let tag = guest.instance.get_tag(&guest.store, "tag").unwrap();
    assert_eq!(exception.as_exception(&mut guest.store), Some((tag, vec![4.into(), 0.5.into()])));
}

#[test]
fn values_of_the_wrong_type_or_store_are_refused() {
    let text = r#"(module (type $point (struct (field i32)))
        (func (export "x") (param (ref $point)) (result i32) (struct.get $point 0 (local.get 0)))
        (func (export "new") (result (ref $point)) (struct.new $point (i32.const 5))))"#;
    let (mut guest, mut other) = (Guest::new(text), Guest::new(text));
    let point = guest.func("new").call(&mut guest.store, &[]).unwrap();
    let foreign = other.func("new").call(&mut other.store, &[]).unwrap();
    let (x, host) = (guest.func("x"), Rooted::new(&mut guest.store, 1));
    assert_eq!(x.call(&mut guest.store, &point).unwrap(), [5.into()]);
    let wrong = [Ref::Null.into(), Ref::I31(8).into(), host.into(), x.into(), 8i64.into()];
    for arguments in wrong.chunks(1).chain([&foreign[..], &[]]) {
        assert!(
            matches!(x.call(&mut guest.store, arguments), Err(Error::Mismatch(_))),
            "{arguments:?}"
        );
    }
    assert!(matches!(x.call(&mut other.store, &foreign), Err(Error::Mismatch(_))));
    assert!(matches!(x.typed::<i64, i32>(&guest.store), Err(Error::Mismatch(_))));
    assert!(catch_unwind(AssertUnwindSafe(|| x.ty(&other.store))).is_err());
}

#[test]
fn the_results_of_an_untyped_host_function_are_checked() {
    let ty = FuncType::new([ValType::I32], [ValType::I32]);
    let mut linker = Linker::new();
    linker.func_new("host", "f", ty, |_, arguments| match arguments {
        [Val::I32(0)] => Ok(vec![]),
        [Val::I32(1)] => Ok(vec![Val::I64(0)]),
        _ => Ok(arguments.to_vec()),
    });
    let mut guest = Guest::linked(store(()), &linker, CALLS_HOST);
    let outcomes = [0, 1, 2].map(|argument| guest.try_call::<i32, i32>("run", argument));
    assert!(matches!(outcomes, [Err(Error::Mismatch(_)), Err(Error::Mismatch(_)), Ok(2)]));
}

#[test]
fn all_faulty_imports_are_listed() {
    let mut store = store(());
    let memory = Memory::new(&mut store, MemoryType::new(1, None)).unwrap();
    let text = r#"(module (import "a" "f" (func (param i32))) (import "a" "m" (memory 2 3)))"#;
    let module = compile(store.engine(), text);
    let error =
        Linker::new().define("a", "m", memory).instantiate(&mut store, &module).unwrap_err();
    assert_eq!(
        error.to_string(),
        "unknown import \"a\" \"f\": (func (param i32))\n\
         incompatible import type for \"a\" \"m\": expected (memory 2 3), found (memory 1)"
    );
}

#[test]
fn a_tail_call_to_another_instance_returns_to_the_right_memory() {
    let peek = r#"(module (memory 1) (data (i32.const 0) "\01")
        (func (export "peek") (result i32) (i32.load (i32.const 0))))"#;
    let Guest { store, instance } = Guest::new(peek);
    let text = r#"(module (import "other" "peek" (func $peek (result i32)))
        (memory 1) (data (i32.const 0) "\10")
        (func $relay (result i32) (return_call $peek))
        (func (export "run") (result i32) (i32.add (call $relay) (i32.load (i32.const 0)))))"#;
    let mut linker = Linker::new();
    linker.instance(&store, "other", instance);
    assert_eq!(Guest::linked(store, &linker, text).call::<(), i32>("run", ()), 17);
}

#[test]
fn instances_share_code_but_nothing_that_it_names() {
    let engine = Engine::default();
    let module = crate::compile(
        &engine,
        r#"(module (import "env" "step" (global $step i64)) (memory 1) (table funcref (elem $add))
            (global $sum (mut i64) (i64.const 0))
            (func $add (global.set $sum (i64.add (global.get $sum) (global.get $step))))
            (func (export "run") (result i64)
                (call $add) (call_indirect (i32.const 0))
                (memory.copy (i32.const 1) (i32.const 0) (i32.const 2))
                (memory.fill (i32.const 0) (i32.const 1) (i32.const 1))
                (drop (memory.grow (i32.const 4)))
                (i64.add (global.get $sum) (i64.load (i32.const 0)))))"#,
    );
    let mut store = Store::new(&engine, ());
    let [first, second] = [1 << 40, 5].map(|step| {
        let ty = GlobalType { content: ValType::I64, mutable: false };
        let step = Global::new(&mut store, ty, Val::I64(step)).unwrap();
        let instance = Instance::new(&mut store, &module, &[step.into()]).unwrap();
        instance.get_typed_func::<(), i64>(&store, "run").unwrap()
    });
    let results = [first, second, first].map(|run| run.call(&mut store, ()).unwrap());
    assert_eq!(results, [(2 << 40) + 1, 11, (4 << 40) + 0x101]);
}
