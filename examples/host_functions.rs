//! Host functions that keep state, read the caller's memory and call back into it.

use waxen::run::{Caller, Engine, Error, Extern, Linker, Module, Store};

const GUEST: &str = r#"
    (import "host" "log" (func $log (param $text i32) (param $length i32)))
    (import "host" "repeat" (func $repeat (param $times i32)))
    (memory (export "memory") 1)
    (data (i32.const 0) "tick")
    (func (export "tick") (call $log (i32.const 0) (i32.const 4)))
    (func (export "main") (call $repeat (i32.const 3)))"#;

type Log = Vec<String>;

fn log(mut caller: Caller<'_, Log>, text: u32, length: u32) -> Result<(), Error> {
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else {
        return Err(Error::host("the guest exports no memory"));
    };
    let (bytes, log) = memory.data_and_store_mut(&mut caller);
    let text = bytes.get(text as usize..).and_then(|rest| rest.get(..length as usize));
    log.push(String::from_utf8_lossy(text.ok_or(Error::host("no such text"))?).into_owned());
    Ok(())
}

fn repeat(mut caller: Caller<'_, Log>, times: u32) -> Result<(), Error> {
    let Some(Extern::Func(tick)) = caller.get_export("tick") else {
        return Err(Error::host("the guest exports no `tick`"));
    };
    let tick = tick.typed::<(), ()>(&caller)?;
    (0..times).try_for_each(|_| tick.call(&mut caller, ()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let engine = Engine::default();
    let mut linker = Linker::new();
    linker.func_wrap("host", "log", log).func_wrap("host", "repeat", repeat);

    let mut store = Store::new(&engine, Log::new());
    let module = Module::new(&engine, GUEST)?;
    let instance = linker.instantiate(&mut store, &module)?;
    instance.get_typed_func::<(), ()>(&store, "main")?.call(&mut store, ())?;
    assert_eq!(store.data(), &["tick"; 3]);
    println!("{}", store.data().join(" "));
    Ok(())
}
