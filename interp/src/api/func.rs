//! Functions: calling them from the host, and the host from them.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::Handle;
use crate::runtime::{ActivationId, Pause};
use crate::{
    Error, Extern, FuncType, Instance, IntoFunc, Result, Store, TypedFunc, Val, WasmValues,
};

/// A function of a module or of the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Func(pub(crate) Handle);

/// What a host function gets: the store, through which it may call back in, and its caller's exports.
pub struct Caller<'a, T> {
    store: &'a mut Store<T>,
    instance: Option<Instance>,
}

/// Replaces the words of the arguments with those of the results.
type Trampoline<T> = dyn Fn(Caller<'_, T>, &mut Vec<u64>) -> Result<()> + Send + Sync;

/// A host function that belongs to no store yet.
pub struct HostFunction<T> {
    pub(super) ty: FuncType,
    pub(super) call: Arc<Trampoline<T>>,
}

impl<T> Clone for HostFunction<T> {
    fn clone(&self) -> Self {
        Self { ty: self.ty, call: self.call.clone() }
    }
}

impl<T> HostFunction<T> {
    pub(super) fn untyped(
        ty: FuncType,
        function: impl Fn(Caller<'_, T>, &[Val]) -> Result<Vec<Val>> + Send + Sync + 'static,
    ) -> Self {
        let call = move |mut caller: Caller<'_, T>, words: &mut Vec<u64>| {
            let arguments = Val::lift_all(&mut caller.vm, ty.params(), words);
            let results = function(caller.reborrow(), &arguments)?;
            Val::lower_all(&caller.vm, ty.results(), &results, words)
        };
        Self { ty, call: Arc::new(call) }
    }
}

impl Func {
    /// A host function of any type. Its results are checked against that type.
    pub fn new<T>(
        store: &mut Store<T>,
        ty: FuncType,
        function: impl Fn(Caller<'_, T>, &[Val]) -> Result<Vec<Val>> + Send + Sync + 'static,
    ) -> Self {
        Self::adopt(store, HostFunction::untyped(ty, function))
    }

    /// A host function whose type is that of a closure, after its first parameter, the [`Caller`].
    pub fn wrap<T, Params, Results>(
        store: &mut Store<T>,
        function: impl IntoFunc<T, Params, Results>,
    ) -> Self {
        Self::adopt(store, function.into_function())
    }

    pub(super) fn adopt<T>(store: &mut Store<T>, function: HostFunction<T>) -> Self {
        let id = store.vm.add_host_function(function.ty, store.host_functions.len() as u32);
        store.host_functions.push(function);
        Self(Handle::new(&store.vm, id))
    }

    /// The function's type.
    pub fn ty<T>(&self, store: &Store<T>) -> FuncType {
        store.vm.functions[self.0.index(&store.vm)].ty
    }

    /// Calls the function, and gives its results.
    pub fn call<T>(&self, store: &mut Store<T>, arguments: &[Val]) -> Result<Vec<Val>> {
        self.0.checked(&store.vm)?;
        let (ty, mut words) = (self.ty(store), Vec::new());
        Val::lower_all(&store.vm, ty.params(), arguments, &mut words)?;
        self.call_with_words(store, &mut words)?;
        Ok(Val::lift_all(&mut store.vm, ty.results(), &words))
    }

    /// Checks the function's type once, for calls with Rust's own types.
    pub fn typed<Params: WasmValues, Results: WasmValues>(
        &self,
        store: &Store<impl Sized>,
    ) -> Result<TypedFunc<Params, Results>> {
        self.0.checked(&store.vm)?;
        TypedFunc::new(*self, self.ty(store))
    }

    /// Replaces the words of valid arguments with those of the results.
    pub(super) fn call_with_words<T>(
        &self,
        store: &mut Store<T>,
        words: &mut Vec<u64>,
    ) -> Result<()> {
        let id = store.vm.begin(self.0.checked(&store.vm)?, words)?;
        let mut call = Call { store, id };
        match call.store.vm.run(words)? {
            Pause::Finished => Ok(()),
            pause => call.serve(pause, words),
        }
    }
}

/// Ends a call however it is left, so that the store is still good after a host function's panic.
struct Call<'a, T> {
    store: &'a mut Store<T>,
    id: ActivationId,
}

impl<T> Call<'_, T> {
    /// Runs host functions, from that of `pause` on, until the call has finished.
    fn serve(&mut self, mut pause: Pause, words: &mut Vec<u64>) -> Result<()> {
        // A function may drop its store, so it is held while it runs. Counting that anew for each
        // call would take as long as all the rest.
        let mut held: [Option<Arc<Trampoline<T>>>; 4] = Default::default();
        let Self { store, id } = self;
        while let Pause::Host { index, caller } = pause {
            let wanted = &store.host_functions[index as usize].call;
            let function = match &mut held[index as usize % 4] {
                Some(function) if Arc::ptr_eq(function, wanted) => function,
                place => place.insert(wanted.clone()),
            };
            let instance = caller.map(|id| Instance(Handle::new(&store.vm, id)));
            let outcome = function(Caller { store, instance }, words);
            if !store.vm.come_back_to(*id) {
                return Err(Error::Mismatch("a host function has replaced its store".into()));
            }
            match outcome {
                Ok(()) => store.vm.return_from_host(words),
                Err(error) => store.vm.fail_from_host(error)?,
            }
            pause = store.vm.run(words)?;
        }
        Ok(())
    }
}

impl<T> Drop for Call<'_, T> {
    fn drop(&mut self) {
        self.store.vm.end(self.id);
    }
}

impl<T> Caller<'_, T> {
    /// An export of the instance that is calling, if one is.
    pub fn get_export(&self, name: &str) -> Option<Extern> {
        self.instance?.get_export(self.store, name)
    }

    /// The instance that is calling, unless the host itself is.
    pub fn instance(&self) -> Option<Instance> {
        self.instance
    }

    pub(super) fn reborrow(&mut self) -> Caller<'_, T> {
        Caller { store: self.store, instance: self.instance }
    }
}

impl<T> Deref for Caller<'_, T> {
    type Target = Store<T>;

    fn deref(&self) -> &Store<T> {
        self.store
    }
}

impl<T> DerefMut for Caller<'_, T> {
    fn deref_mut(&mut self) -> &mut Store<T> {
        self.store
    }
}
