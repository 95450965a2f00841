//! `submilli FILE` prints what the export `run` of a binary returns.

use submilli_wasm::{Config, Engine, Linker, Module, Result, Store};

fn main() -> Result<()> {
    let bytes = std::fs::read(std::env::args_os().nth(1).unwrap_or_default())?;
    let engine = Engine::new(Config::new().wasm_gc(true).wasm_exceptions(true))?;
    let mut store = Store::new(&engine, ());
    let instance = Linker::new(&engine).instantiate(&mut store, &Module::new(&engine, bytes)?)?;
    println!("{}", instance.get_typed_func::<(), i32>(&mut store, "run")?.call(&mut store, ())?);
    Ok(())
}
