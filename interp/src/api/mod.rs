//! The safe face of the interpreter. Every value that comes in is checked for its type and its store.

mod externals;
mod func;
mod instance;
mod linker;
mod memory;
mod store;
mod typed;
mod val;

pub use externals::{Extern, Global, Table, Tag};
pub use func::{Caller, Func};
pub use instance::Instance;
pub use linker::Linker;
pub use memory::{Memory, SharedMemory};
pub use store::{InterruptHandle, Store};
pub use typed::{HostResult, IntoFunc, TypedFunc, WasmValues};
pub use val::{Ref, Rooted, Val};

use crate::runtime::Vm;
use crate::{Error, Result};

/// Something's number within a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handle {
    store: u64,
    id: u32,
}

impl Handle {
    #[inline]
    fn new(vm: &Vm, id: u32) -> Self {
        Self { store: vm.id, id }
    }

    #[inline]
    fn checked(self, vm: &Vm) -> Result<u32> {
        belongs(self.store, vm).map(|()| self.id)
    }

    /// For the methods that have no other way to fail.
    #[inline]
    #[track_caller]
    fn index(self, vm: &Vm) -> usize {
        self.checked(vm).unwrap_or_else(|error| panic!("{error}")) as usize
    }
}

#[inline]
fn belongs(store: u64, vm: &Vm) -> Result<()> {
    if store == vm.id { Ok(()) } else { Err(foreign()) }
}

#[cold]
fn foreign() -> Error {
    Error::Mismatch("this belongs to another store".into())
}
