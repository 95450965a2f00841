fn run_on_a_small_stack(binary: Vec<u8>) {
    use waxen_interp::{Engine, Instance, Module, Store};
    let mut store = Store::new(&Engine::default(), ());
    let module = Module::new(store.engine(), binary).unwrap();
    let run = Instance::new(&mut store, &module, &[]).unwrap().get_func(&store, "run").unwrap();
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(move || run.call(&mut store, &[]).unwrap()).unwrap().join().unwrap();
}
