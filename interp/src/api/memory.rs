//! Linear memories.

use std::sync::Arc;

use super::Handle;
use crate::runtime::{self, Shared};
use crate::{Error, MemoryType, Result, Store};

const UNSHARED: &str = "other threads may change a shared memory, so it lends no slices";

/// A linear memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory(pub(crate) Handle);

/// A shared memory apart from any store, to be sent to other threads.
#[derive(Clone)]
pub struct SharedMemory(Arc<Shared>);

impl SharedMemory {
    /// Its size in bytes.
    pub fn data_size(&self) -> usize {
        self.view().length()
    }

    /// Fills `buffer` from the bytes at `offset`.
    pub fn read(&self, offset: usize, buffer: &mut [u8]) -> Result<()> {
        Ok(self.view().read(offset as u64, buffer)?)
    }

    /// Copies `bytes` to `offset`.
    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        Ok(self.view().write(offset as u64, bytes)?)
    }

    fn view(&self) -> runtime::Memory {
        runtime::Memory::sharing(self.0.clone())
    }
}

impl Memory {
    /// A memory of zeros.
    pub fn new<T>(store: &mut Store<T>, ty: MemoryType) -> Result<Self> {
        if !matches!(ty.page_size_log2, 0 | 16) || ty.shared && ty.maximum.is_none() {
            let rule = "a page has 1 or 65536 bytes, and a shared memory has a maximum";
            return Err(Error::Mismatch(rule.into()));
        }
        let id = store.vm.add_memory(ty)?;
        Ok(Self(Handle::new(&store.vm, id)))
    }

    /// A handle in this store to a memory that another has shared.
    pub fn from_shared<T>(store: &mut Store<T>, shared: &SharedMemory) -> Self {
        let id = store.vm.adopt_memory(shared.view());
        Self(Handle::new(&store.vm, id))
    }

    /// The memory as other stores can have it, if it is a shared one.
    pub fn shared<T>(&self, store: &Store<T>) -> Option<SharedMemory> {
        self.inner(store).shared().cloned().map(SharedMemory)
    }

    /// Whether other threads may have it too.
    pub fn is_shared<T>(&self, store: &Store<T>) -> bool {
        self.inner(store).ty.shared
    }

    /// Its type, with its present size as the minimum.
    pub fn ty<T>(&self, store: &Store<T>) -> MemoryType {
        MemoryType { minimum: self.size(store), ..self.inner(store).ty }
    }

    /// Its size in pages.
    pub fn size<T>(&self, store: &Store<T>) -> u64 {
        self.inner(store).pages()
    }

    /// Its size in bytes.
    pub fn data_size<T>(&self, store: &Store<T>) -> usize {
        self.inner(store).length()
    }

    /// Adds `by` pages, and gives the size before.
    pub fn grow<T>(&self, store: &mut Store<T>, by: u64) -> Result<u64> {
        store.vm.grow_memory(self.0.checked(&store.vm)?, by)
    }

    /// Its bytes.
    ///
    /// # Panics
    /// If it is shared. [`Memory::read`] works for all.
    pub fn data<'a, T>(&self, store: &'a Store<T>) -> &'a [u8] {
        self.inner(store).bytes().expect(UNSHARED)
    }

    /// Its bytes.
    ///
    /// # Panics
    /// If it is shared. [`Memory::write`] works for all.
    pub fn data_mut<'a, T>(&self, store: &'a mut Store<T>) -> &'a mut [u8] {
        self.data_and_store_mut(store).0
    }

    /// Its bytes and the host's data at once.
    ///
    /// # Panics
    /// If it is shared.
    pub fn data_and_store_mut<'a, T>(&self, store: &'a mut Store<T>) -> (&'a mut [u8], &'a mut T) {
        let index = self.0.index(&store.vm);
        (store.vm.memories[index].bytes_mut().expect(UNSHARED), &mut store.data)
    }

    /// Fills `buffer` from the bytes at `offset`.
    pub fn read<T>(&self, store: &Store<T>, offset: usize, buffer: &mut [u8]) -> Result<()> {
        let id = self.0.checked(&store.vm)?;
        Ok(store.vm.memories[id as usize].read(offset as u64, buffer)?)
    }

    /// Copies `bytes` to `offset`.
    pub fn write<T>(&self, store: &mut Store<T>, offset: usize, bytes: &[u8]) -> Result<()> {
        let id = self.0.checked(&store.vm)?;
        Ok(store.vm.memories[id as usize].write(offset as u64, bytes)?)
    }

    fn inner<'a, T>(&self, store: &'a Store<T>) -> &'a runtime::Memory {
        &store.vm.memories[self.0.index(&store.vm)]
    }
}
