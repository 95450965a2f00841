//! Untyped calls, a table and a global of the host, and references that outlive a collection.

use waxen::run::{
    Engine, Global, GlobalType, Linker, Module, Ref, RefType, Rooted, Store, Table, TableType, Val,
    ValType,
};

const GUEST: &str = r#"
    (import "host" "shelf" (table $shelf 1 externref))
    (import "host" "opened" (global $opened (mut i32)))
    (type $box (struct (field externref)))
    (func (export "pack") (param externref) (result (ref $box)) (struct.new $box (local.get 0)))
    (func (export "unpack") (param (ref $box))
      (table.set $shelf (i32.const 0) (struct.get $box 0 (local.get 0)))
      (global.set $opened (i32.add (global.get $opened) (i32.const 1))))"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let engine = Engine::default();
    let module = Module::new(&engine, GUEST)?;
    let mut store = Store::new(&engine, ());
    let shelf = Table::new(&mut store, TableType::new(RefType::EXTERNREF, 1, None), Ref::Null)?;
    let counter = GlobalType { content: ValType::I32, mutable: true };
    let opened = Global::new(&mut store, counter, Val::I32(0))?;
    let mut linker = Linker::new();
    linker.define("host", "shelf", shelf).define("host", "opened", opened);
    let instance = linker.instantiate(&mut store, &module)?;
    let [pack, unpack] = ["pack", "unpack"].map(|name| instance.get_func(&store, name).unwrap());

    let present = Rooted::new(&mut store, "a present");
    let packed = pack.call(&mut store, &[present.into()])?;
    // Only `packed` keeps the box alive now, and only the box the present.
    store.gc();
    unpack.call(&mut store, &packed)?;

    let Some(Ref::Object(found)) = shelf.get(&mut store, 0) else { panic!("the shelf is empty") };
    let found = found.data(&store).and_then(|data| data.downcast_ref::<&str>());
    assert_eq!(found, Some(&"a present"));
    assert_eq!(opened.get(&mut store), Val::I32(1));
    Ok(())
}
