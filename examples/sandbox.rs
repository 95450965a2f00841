//! Runs a WASI program on an input of ours, with bounds on its work and its memory.

use waxen::run::wasi::{self, Wasi};
use waxen::run::{Config, Engine, Linker, Module, Store, Trap};

/// Echoes its input, and then never ends.
const GUEST: &str = r#"
    (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
    (memory (export "memory") 1)
    (data (i32.const 0) (i32 16 1000))
    (func $spin (loop $again (br $again)))
    (func (export "_start")
      (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 4)))
      (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 4)))
      (call $spin))"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let engine = Engine::with_config(Config { fuel: true, ..Config::default() });
    let module = Module::new(&engine, GUEST)?;
    let mut linker = Linker::new();
    wasi::add_to_linker(&mut linker, |wasi| wasi);

    let mut store =
        Store::new(&engine, Wasi::new().stdin(&b"hello\n"[..]).stdout(std::io::stdout()));
    store.set_fuel(100_000);
    store.set_max_memory(1 << 20);
    let instance = linker.instantiate(&mut store, &module)?;
    let start = instance.get_typed_func::<(), ()>(&store, "_start")?;

    let error = start.call(&mut store, ()).unwrap_err();
    assert_eq!(error.trap(), Some(Trap::OutOfFuel));
    let innermost = error.backtrace().and_then(|trace| trace.frames()[0].func_name());
    println!("{error} in {}", innermost.unwrap_or("an unnamed function"));
    Ok(())
}
