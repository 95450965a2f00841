//! The store.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::func::HostFunction;
use crate::Engine;
use crate::runtime::Vm;

/// Owns instances and all that they create, together with the host's own `T`.
///
/// Handles such as [`Func`](crate::Func) work with their own store only. Given another, a method fails
/// with [`Error::Mismatch`](crate::Error::Mismatch), or panics if it returns no `Result`.
pub struct Store<T> {
    pub(super) vm: Box<Vm>,
    pub(super) host_functions: Vec<HostFunction<T>>,
    /// A buffer for arguments and results, kept between calls.
    pub(super) words: Vec<u64>,
    pub(super) data: T,
}

/// Stops a store's code from another thread.
#[derive(Clone, Debug)]
pub struct InterruptHandle(Arc<AtomicBool>);

impl<T> Store<T> {
    /// An empty store, with no fuel and no limit on memory.
    pub fn new(engine: &Engine, data: T) -> Self {
        Self { vm: Box::new(Vm::new(engine)), host_functions: Vec::new(), words: Vec::new(), data }
    }

    /// The engine that it was made with.
    pub fn engine(&self) -> &Engine {
        &self.vm.engine
    }

    /// The host's data.
    pub fn data(&self) -> &T {
        &self.data
    }

    /// The host's data.
    pub fn data_mut(&mut self) -> &mut T {
        &mut self.data
    }

    /// Drops all but the host's data.
    pub fn into_data(self) -> T {
        self.data
    }

    /// Allows so many more instructions, if the engine [uses fuel](crate::Config::fuel).
    pub fn set_fuel(&mut self, fuel: u64) {
        *self.vm.fuel = fuel;
    }

    /// The fuel that is left.
    pub fn fuel(&self) -> u64 {
        *self.vm.fuel
    }

    /// A way to stop running code, if the engine is [interruptible](crate::Config::interruptible).
    pub fn interrupt_handle(&self) -> InterruptHandle {
        InterruptHandle(self.vm.interrupt.clone())
    }

    /// Limits the bytes of all memories, tables, objects and continuations together.
    /// Past it, growing fails, and allocating traps. The frames of the calls under way get as much
    /// again, but at least 1 MiB and at most the usual 64 MiB.
    pub fn set_max_memory(&mut self, bytes: u64) {
        self.vm.set_max_memory(bytes);
    }

    /// Collects garbage now. It is also collected whenever enough has been allocated.
    pub fn gc(&mut self) {
        self.vm.collect();
    }

    /// The bytes that the garbage-collected heap occupies.
    pub fn heap_size(&self) -> u64 {
        self.vm.heap.size()
    }
}

impl InterruptHandle {
    /// Makes the store's code trap, once, at its next call or loop iteration.
    pub fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
