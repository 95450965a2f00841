//! `peer-embedder WORK` does that work with wat and wasmi as libraries.

#[path = "../work.rs"]
mod work;

use wasmi::{Caller, Engine, Instance, Linker, Module, Store, TypedFunc};
use work::{Library, Result};

/// The guest's `add`, for the host to call back.
type Data = Option<TypedFunc<(i32, i32), i32>>;

struct Peers(Module, Linker<Data>);

impl Library for Peers {
    type Instance = (Store<Data>, Instance);

    fn assemble(text: &str) -> Result<Vec<u8>> {
        Ok(wat::parse_str(text)?)
    }

    fn compile(binary: &[u8]) -> Result<Self> {
        let engine = Engine::default();
        let mut linker = Linker::new(&engine);
        linker.func_wrap("host", "mix", work::mix)?;
        linker.func_wrap("host", "call_back", |mut caller: Caller<Data>, n: i32| {
            caller.data().expect("the guest is instantiated").call(&mut caller, (n, 1))
        })?;
        Ok(Self(Module::new(&engine, binary)?, linker))
    }

    fn instantiate(&self) -> Result<Self::Instance> {
        let Self(module, linker) = self;
        let mut store = Store::new(module.engine(), None);
        let instance = linker.instantiate_and_start(&mut store, module)?;
        *store.data_mut() = Some(instance.get_typed_func(&store, "add")?);
        Ok((store, instance))
    }

    fn unary(
        (store, instance): &mut Self::Instance,
        name: &str,
    ) -> Result<impl FnMut(i32) -> Result<i32>> {
        let function = instance.get_typed_func(&*store, name)?;
        Ok(move |n| Ok(function.call(&mut *store, n)?))
    }

    fn add((store, _): &mut Self::Instance) -> Result<impl FnMut(i32, i32) -> Result<i32>> {
        let add = store.data().ok_or("no `add`")?;
        Ok(move |a, b| Ok(add.call(&mut *store, (a, b))?))
    }
}

fn main() -> Result<()> {
    work::main::<Peers>()
}
