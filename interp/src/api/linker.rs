//! Finding imports by name.

use std::collections::BTreeMap;

use super::func::HostFunction;
use crate::{Caller, Extern, Func, FuncType, Instance, IntoFunc, Module, Result, Store, Val};

/// Names for what modules may import. A later definition replaces an earlier one of the same name.
/// Its host functions serve any number of stores.
pub struct Linker<T> {
    modules: BTreeMap<String, BTreeMap<String, Definition<T>>>,
}

enum Definition<T> {
    Extern(Extern),
    Function(HostFunction<T>),
}

impl<T> Default for Linker<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Linker<T> {
    /// A linker that defines nothing.
    pub fn new() -> Self {
        Self { modules: BTreeMap::new() }
    }

    /// Defines something of one store.
    pub fn define(&mut self, module: &str, name: &str, item: impl Into<Extern>) -> &mut Self {
        self.insert(module, name, Definition::Extern(item.into()))
    }

    /// Defines a host function, as [`Func::wrap`] makes one.
    pub fn func_wrap<Params, Results>(
        &mut self,
        module: &str,
        name: &str,
        function: impl IntoFunc<T, Params, Results>,
    ) -> &mut Self {
        self.insert(module, name, Definition::Function(function.into_function()))
    }

    /// Defines a host function, as [`Func::new`] makes one.
    pub fn func_new(
        &mut self,
        module: &str,
        name: &str,
        ty: FuncType,
        function: impl Fn(Caller<'_, T>, &[Val]) -> Result<Vec<Val>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.insert(module, name, Definition::Function(HostFunction::untyped(ty, function)))
    }

    /// Makes the exports of `instance` all that `module` stands for.
    pub fn instance(&mut self, store: &Store<T>, module: &str, instance: Instance) -> &mut Self {
        let exports =
            instance.exports(store).map(|(name, item)| (name.into(), Definition::Extern(item)));
        self.modules.insert(module.into(), exports.collect());
        self
    }

    /// Instantiates `module` with the definitions that it names, and runs its start function.
    pub fn instantiate(&self, store: &mut Store<T>, module: &Module) -> Result<Instance> {
        let offered = module.imports().map(|import| {
            Some(match self.modules.get(import.module)?.get(import.name)? {
                Definition::Extern(item) => *item,
                Definition::Function(function) => Func::adopt(store, function.clone()).into(),
            })
        });
        let offered: Vec<_> = offered.collect();
        Instance::link(store, module, &offered)
    }

    fn insert(&mut self, module: &str, name: &str, definition: Definition<T>) -> &mut Self {
        self.modules.entry(module.into()).or_default().insert(name.into(), definition);
        self
    }
}
