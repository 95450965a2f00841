//! Instances.

use super::Handle;
use crate::module::Import;
use crate::{
    Error, Extern, ExternType, Func, Global, ImportError, Memory, Module, Result, Store, Table,
    Tag, TypedFunc, WasmValues,
};

/// A module that has been given its imports and its own state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instance(pub(crate) Handle);

impl Instance {
    /// Instantiates `module` with `imports` in the order that it asks for them, and runs its start function.
    pub fn new<T>(store: &mut Store<T>, module: &Module, imports: &[Extern]) -> Result<Self> {
        if imports.len() > module.imports().len() {
            let (expected, found) = (module.imports().len(), imports.len());
            return Err(Error::Mismatch(format!("expected {expected} imports, found {found}")));
        }
        let offered: Vec<_> =
            (0..module.imports().len()).map(|i| imports.get(i).copied()).collect();
        Self::link(store, module, &offered)
    }

    pub(super) fn link<T>(
        store: &mut Store<T>,
        module: &Module,
        offered: &[Option<Extern>],
    ) -> Result<Self> {
        if module.0.engine != store.vm.engine {
            return Err(Error::Mismatch("the module was made for another engine".into()));
        }
        let items = offered.iter().flatten().map(|offer| offer.item(&store.vm));
        let items = items.collect::<Result<Vec<_>>>()?;
        let pairs = module.0.imports.iter().zip(offered);
        let errors =
            pairs.filter_map(|(import, offer)| mismatch(import, offer.map(|it| it.ty(store))));
        let errors: Vec<_> = errors.collect();
        if !errors.is_empty() {
            return Err(Error::Link(errors));
        }
        let id = store.vm.instantiate(module, &items)?;
        if let Some(start) = module.0.start {
            let start = store.vm.instances[id as usize].functions[start as usize];
            Func(Handle::new(&store.vm, start)).call(store, &[])?;
        }
        Ok(Self(Handle::new(&store.vm, id)))
    }

    /// The module that this is an instance of.
    pub fn module<'a, T>(&self, store: &'a Store<T>) -> &'a Module {
        &store.vm.instances[self.0.index(&store.vm)].module
    }

    /// The exports and their names, in order.
    pub fn exports<'a, T>(
        &self,
        store: &'a Store<T>,
    ) -> impl ExactSizeIterator<Item = (&'a str, Extern)> + use<'a, T> {
        let instance = &store.vm.instances[self.0.index(&store.vm)];
        let exports = instance.module.0.exports.iter();
        exports.map(|export| (&*export.name, Extern::of(&store.vm, instance.item(export))))
    }

    /// The export called `name`.
    pub fn get_export<T>(&self, store: &Store<T>, name: &str) -> Option<Extern> {
        let instance = &store.vm.instances[self.0.index(&store.vm)];
        Some(Extern::of(&store.vm, instance.item(instance.module.0.export(name)?)))
    }

    /// The function exported as `name`.
    pub fn get_func<T>(&self, store: &Store<T>, name: &str) -> Option<Func> {
        self.get_export(store, name)?.into_func()
    }

    /// The function exported as `name`, checked against Rust's types.
    pub fn get_typed_func<Params: WasmValues, Results: WasmValues>(
        &self,
        store: &Store<impl Sized>,
        name: &str,
    ) -> Result<TypedFunc<Params, Results>> {
        self.0.checked(&store.vm)?;
        let missing = || Error::Mismatch(format!("no function is exported as {name:?}"));
        self.get_func(store, name).ok_or_else(missing)?.typed(store)
    }

    /// The table exported as `name`.
    pub fn get_table<T>(&self, store: &Store<T>, name: &str) -> Option<Table> {
        self.get_export(store, name)?.into_table()
    }

    /// The memory exported as `name`.
    pub fn get_memory<T>(&self, store: &Store<T>, name: &str) -> Option<Memory> {
        self.get_export(store, name)?.into_memory()
    }

    /// The global exported as `name`.
    pub fn get_global<T>(&self, store: &Store<T>, name: &str) -> Option<Global> {
        self.get_export(store, name)?.into_global()
    }

    /// The tag exported as `name`.
    pub fn get_tag<T>(&self, store: &Store<T>, name: &str) -> Option<Tag> {
        self.get_export(store, name)?.into_tag()
    }
}

fn mismatch(import: &Import, found: Option<ExternType>) -> Option<ImportError> {
    let Import { module, name, ty: expected, exact } = import;
    let fits = found
        .is_some_and(|found| if *exact { found == *expected } else { found.matches(expected) });
    (!fits).then(|| ImportError {
        module: module.to_string(),
        name: name.to_string(),
        expected: *expected,
        found,
    })
}
