//! Tests through the public interface. The specification's scripts are run by the root package.

mod collection;
mod differential;
mod embedding;
mod limits;
mod lowering;
mod native_stack;
mod promises;
mod threads;

use waxen_interp::*;

/// An instance of a module that is given as text, with its store.
struct Guest<T = ()> {
    store: Store<T>,
    instance: Instance,
}

fn compile(engine: &Engine, text: &str) -> Module {
    Module::new(engine, wat::parse_str(text).unwrap()).unwrap()
}

impl Guest {
    fn new(text: &str) -> Self {
        Self::configured(Config::default(), text)
    }

    fn configured(config: Config, text: &str) -> Self {
        Self::linked(Store::new(&Engine::with_config(config), ()), &Linker::new(), text)
    }
}

impl<T> Guest<T> {
    fn linked(mut store: Store<T>, linker: &Linker<T>, text: &str) -> Self {
        let module = compile(store.engine(), text);
        let instance = linker.instantiate(&mut store, &module).unwrap();
        Self { store, instance }
    }

    fn func(&self, name: &str) -> Func {
        self.instance.get_func(&self.store, name).unwrap()
    }

    fn try_call<P: WasmValues, R: WasmValues>(&mut self, name: &str, params: P) -> Result<R> {
        self.func(name).typed(&self.store)?.call(&mut self.store, params)
    }

    #[track_caller]
    fn call<P: WasmValues, R: WasmValues>(&mut self, name: &str, params: P) -> R {
        self.try_call(name, params).unwrap()
    }

    #[track_caller]
    fn trap(&mut self, name: &str) -> Trap {
        self.func(name).call(&mut self.store, &[]).unwrap_err().trap().unwrap()
    }
}
