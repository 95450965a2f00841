//! Stores on several threads, with one memory.

use std::thread;

use waxen_interp::*;

use crate::Guest;

const TEXT: &str = r#"(module (import "env" "memory" (memory 1 4 shared))
    (func (export "count") (param i32)
        (loop (drop (i32.atomic.rmw.add (i32.const 0) (i32.const 1)))
            (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))
        (drop (memory.grow (i32.const 1))))
    (func (export "wait") (param i32 i64) (result i32) (memory.atomic.wait32 (i32.const 8) (local.get 0) (local.get 1)))
    (func (export "notify") (result i32) (memory.atomic.notify (i32.const 8) (i32.const 1))))"#;

fn shared_memory() -> SharedMemory {
    let mut store = Store::new(&Engine::default(), ());
    let memory =
        Memory::new(&mut store, MemoryType { shared: true, ..MemoryType::new(1, Some(4)) });
    memory.unwrap().shared(&store).unwrap()
}

fn guest(shared: &SharedMemory) -> Guest {
    let mut store = Store::new(&Engine::default(), ());
    let memory = Memory::from_shared(&mut store, shared);
    Guest::linked(store, Linker::new().define("env", "memory", memory), TEXT)
}

#[test]
fn no_update_and_no_growth_is_lost() {
    let shared = shared_memory();
    thread::scope(|scope| {
        for mut guest in [(); 3].map(|()| guest(&shared)) {
            scope.spawn(move || guest.call::<i32, ()>("count", 20_000));
        }
    });
    let mut count = [0; 4];
    shared.read(0, &mut count).unwrap();
    assert_eq!((u32::from_le_bytes(count), shared.data_size()), (60_000, 4 << 16));
}

#[test]
fn a_waiter_is_woken_refused_or_timed_out() {
    let shared = shared_memory();
    let (mut waiter, mut other) = (guest(&shared), guest(&shared));
    let waiting = thread::spawn(move || waiter.call::<(i32, i64), i32>("wait", (0, -1)));
    while other.call::<(), i32>("notify", ()) == 0 {
        thread::yield_now();
    }
    assert_eq!(waiting.join().unwrap(), 0);
    assert_eq!(
        [(5, -1), (0, 1000)].map(|wait| other.call::<(i32, i64), i32>("wait", wait)),
        [1, 2]
    );
}
