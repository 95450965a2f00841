//! The state of a store, and all that is too rare or too long for a handler.
//!
//! Things are numbered within the store, and values are the words that slots hold.
//! The runtime does not know the host's data, and pauses where a host function is to be called.

mod arrays;
mod atomics;
mod collect;
mod driver;
mod function;
mod heap;
mod instance;
mod memory;
pub mod object;
mod services;
mod stable;
mod stack;
mod switching;
mod table;
pub mod unwind;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub use collect::Root;
pub use driver::{ActivationId, Pause};
pub use function::{Function, NO_INSTANCE, SiteId};
pub use instance::{Instance, Item};
pub use memory::{Memory, Shared};
pub use stable::entity;
pub use table::Table;

use self::collect::Roots;
use self::driver::Activation;
use self::heap::Heap;
use self::stable::Stable;
use self::stack::Stacks;
use crate::exec::{Exit, Registers};
use crate::thread::{self, Stub};
use crate::{Engine, Error, FuncType, GlobalType, MemoryType, Result, TableType};

/// A value of any type, as the one or two slots that hold it.
pub type Bits = [u64; 2];

pub struct Vm {
    /// No two stores of a process have the same.
    pub id: u64,
    pub engine: Engine,
    pub instances: Vec<Instance>,
    pub functions: Vec<Stable<Function>>,
    pub tables: Vec<Stable<Table>>,
    pub memories: Vec<Stable<Memory>>,
    pub globals: Vec<Stable<Global>>,
    pub tags: Vec<FuncType>,
    pub heap: Heap,
    pub fuel: Stable<u64>,
    pub interrupt: Arc<AtomicBool>,
    /// The most bytes that memories, tables and the heap may have together.
    max_memory: u64,
    /// The bytes of the memories and tables.
    reserved: u64,
    roots: Roots,
    stacks: Stacks,
    /// The calls from the host that are under way, outermost first.
    activations: Vec<Activation>,
    activations_begun: u64,
    registers: Registers,
    /// The function whose code starts at each address.
    code: BTreeMap<usize, u32>,
    /// What the first function on a stack returns to.
    finish: Stable<Stub>,
}

/// Code finds the value at the global's own address.
#[repr(C)]
pub struct Global {
    pub value: Bits,
    pub ty: GlobalType,
}

impl Vm {
    pub fn new(engine: &Engine) -> Self {
        static STORES: AtomicU64 = AtomicU64::new(0);
        Self {
            id: STORES.fetch_add(1, Ordering::Relaxed),
            engine: engine.clone(),
            instances: Vec::new(),
            functions: Vec::new(),
            tables: Vec::new(),
            memories: Vec::new(),
            globals: Vec::new(),
            tags: Vec::new(),
            heap: Heap::new(engine.config().collect_always),
            fuel: Stable::new(0),
            interrupt: Arc::default(),
            max_memory: u64::MAX,
            reserved: 0,
            roots: Roots::default(),
            stacks: Stacks::new(),
            activations: Vec::new(),
            activations_begun: 0,
            registers: Registers::default(),
            code: BTreeMap::new(),
            finish: Stable::new(thread::stub(Exit::Finish, 0)),
        }
    }

    pub fn add_global(&mut self, ty: GlobalType, value: Bits) -> u32 {
        add(&mut self.globals, Stable::new(Global { value, ty }))
    }

    pub fn add_tag(&mut self, ty: FuncType) -> u32 {
        add(&mut self.tags, ty)
    }

    pub fn add_table(&mut self, ty: TableType, value: u64) -> Result<u32> {
        let bytes = ty.minimum.saturating_mul(8);
        let table = self.within_budget(bytes, |_| Table::new(ty, value))?;
        Ok(add(&mut self.tables, Stable::new(table)))
    }

    pub fn add_memory(&mut self, ty: MemoryType) -> Result<u32> {
        let bytes = ty.minimum.saturating_mul(1 << ty.page_size_log2);
        let memory = self.within_budget(bytes, |vm| Memory::new(ty, vm.memories.len()))?;
        Ok(self.adopt_memory(memory))
    }

    pub fn adopt_memory(&mut self, memory: Memory) -> u32 {
        add(&mut self.memories, Stable::new(memory))
    }

    /// Gives the size before.
    pub fn grow_table(&mut self, table: u32, by: u64, value: u64) -> Result<u64> {
        self.within_budget(by.saturating_mul(8), |vm| vm.tables[table as usize].grow(by, value))
    }

    /// Gives the pages before.
    pub fn grow_memory(&mut self, memory: u32, by: u64) -> Result<u64> {
        let bytes = by.saturating_mul(1 << self.memories[memory as usize].ty.page_size_log2);
        self.within_budget(bytes, |vm| vm.memories[memory as usize].grow(by))
    }

    pub fn set_max_memory(&mut self, bytes: u64) {
        self.max_memory = bytes;
        self.stacks.limit_to(bytes);
    }

    fn has_room_for(&self, bytes: u64) -> bool {
        let used = self.reserved + self.heap.size() + self.stacks.suspended_bytes();
        bytes == 0 || bytes.saturating_add(used) <= self.max_memory
    }

    /// This may collect, so the caller must see to it that a reference it holds is in a root too.
    fn within_budget<R>(
        &mut self,
        bytes: u64,
        grow: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        if !self.has_room_for(bytes) {
            self.collect();
        }
        if !self.has_room_for(bytes) {
            let limit = self.max_memory;
            return Err(Error::Limit(format!(
                "{bytes} more bytes exceed the memory limit of {limit}"
            )));
        }
        grow(self).inspect(|_| self.reserved += bytes)
    }
}

fn add<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

/// The `count` items from `start`, if they lie within the first `length`.
#[inline(always)]
fn span(start: u64, count: u64, length: usize) -> Option<std::ops::Range<usize>> {
    let end = start.checked_add(count).filter(|&end| end <= length as u64)?;
    Some(start as usize..end as usize)
}
