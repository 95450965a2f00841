//! Makes the interpreter's list of superinstructions again, from profiles of the training programs.

mod choose;

use std::fs;

use anyhow::{Context, Result};
use waxen_interp::{Engine, Linker, Module, Store};
use waxen_wasi::{Exit, Wasi};

use crate::cache::Cache;
use crate::{programs, workspace};

const LIST: &str = "interp/src/thread/handlers/superinstructions.rs";

/// In `bench/training`, for the instructions that none of the compilers at hand emits.
const WRITTEN_AS_TEXT: [&str; 2] = ["objects", "evaluator"];

pub fn run(cache: &Cache, count: usize) -> Result<()> {
    let compiled = programs::names(programs::TRAINING).into_iter().map(|name| ("programs", name));
    let mut profiles = Vec::new();
    for (folder, name) in compiled.chain(WRITTEN_AS_TEXT.map(|name| ("training", name))) {
        eprintln!("profiling {name}");
        execute(fs::read(cache.input(&format!("{folder}/{name}.wasm"))?)?).context(name)?;
        profiles.push(waxen_interp::take_profile());
    }
    let mut lines: Vec<_> =
        choose::sequences(&profiles, count).iter().map(|steps| steps.join(", ") + ";\n").collect();
    lines.sort();
    let notice = "// Generated as docs/interpreter.md describes. The letters are the places of three sources and a result.";
    Ok(fs::write(
        workspace().join(LIST),
        format!("{notice}\nsuperinstructions! {{\n{}}}\n", lines.concat()),
    )?)
}

fn execute(binary: Vec<u8>) -> Result<()> {
    let mut store = Store::new(&Engine::default(), Wasi::new().args(["program"]));
    let module = Module::new(store.engine(), binary)?;
    let mut linker = Linker::new();
    waxen_wasi::add_to_linker(&mut linker, |wasi| wasi);
    let start =
        linker.instantiate(&mut store, &module)?.get_typed_func::<(), ()>(&store, "_start")?;
    match start.call(&mut store, ()) {
        Err(error) if error.downcast_ref() != Some(&Exit(0)) => Err(error.into()),
        _ => Ok(()),
    }
}
