//! `embedder WORK` does that work with waxen as a library.

#[path = "../work.rs"]
mod work;

use waxen::run::{Caller, Engine, Instance, Linker, Module, Store, TypedFunc};
use work::{Library, Result};

/// The guest's `add`, for the host to call back.
type Data = Option<TypedFunc<(i32, i32), i32>>;

struct Waxen(Engine, Module, Linker<Data>);

impl Library for Waxen {
    type Instance = (Store<Data>, Instance);

    fn assemble(text: &str) -> Result<Vec<u8>> {
        Ok(waxen::assemble(text)?)
    }

    fn compile(binary: &[u8]) -> Result<Self> {
        let (engine, mut linker) = (Engine::default(), Linker::new());
        linker.func_wrap("host", "mix", |_: Caller<Data>, sum, n| work::mix(sum, n));
        linker.func_wrap("host", "call_back", |mut caller: Caller<Data>, n: i32| {
            caller.data().expect("the guest is instantiated").call(&mut caller, (n, 1))
        });
        let module = Module::new(&engine, binary)?;
        Ok(Self(engine, module, linker))
    }

    fn instantiate(&self) -> Result<Self::Instance> {
        let Self(engine, module, linker) = self;
        let mut store = Store::new(engine, None);
        let instance = linker.instantiate(&mut store, module)?;
        *store.data_mut() = Some(instance.get_typed_func(&store, "add")?);
        Ok((store, instance))
    }

    fn unary(
        (store, instance): &mut Self::Instance,
        name: &str,
    ) -> Result<impl FnMut(i32) -> Result<i32>> {
        let function = instance.get_typed_func(store, name)?;
        Ok(move |n| Ok(function.call(store, n)?))
    }

    fn add((store, _): &mut Self::Instance) -> Result<impl FnMut(i32, i32) -> Result<i32>> {
        let add = store.data().ok_or("no `add`")?;
        Ok(move |a, b| Ok(add.call(store, (a, b))?))
    }
}

fn main() -> Result<()> {
    work::main::<Waxen>()
}
