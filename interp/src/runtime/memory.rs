//! Linear memories. All but the smallest are mappings, so the system commits only the pages that are touched.
#![expect(unsafe_code)]

use std::io;
use std::iter::zip;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use bytemuck::cast_slice;
use memmap2::{MmapOptions, MmapRaw};

use super::atomics::Waiters;
use super::span;
use crate::{Error, MemoryType, Result, Trap};

/// The bytes before a memory's first, of which the last eight hold its length for the handlers.
const PREFIX: usize = 64;
/// Up to this size, zeroing a block takes less time than mapping it and touching a page.
const MOST_SMALL_BYTES: u64 = 256 << 10;
/// A block is committed at once, so a store of many instances gets only so many.
const MOST_SMALL_MEMORIES: usize = 8;
/// A shared memory cannot move, so room for its maximum is set aside at once: at most 1 TiB.
const MOST_SHARED_BYTES: u64 = 1 << 40;

/// Code finds `base` at the memory's own address.
#[repr(C)]
pub struct Memory {
    base: usize,
    pub ty: MemoryType,
    backing: Backing,
}

enum Backing {
    Small(Vec<u64>),
    Own(MmapRaw),
    Shared(Arc<Shared>),
}

/// What the stores that share a memory have in common.
pub struct Shared {
    pub ty: MemoryType,
    mapping: MmapRaw,
    pub waiters: Mutex<Waiters>,
}

impl Memory {
    /// Its store has `others` already.
    pub fn new(ty: MemoryType, others: usize) -> Result<Self> {
        let bytes = |pages: u64| pages.saturating_mul(1 << ty.page_size_log2);
        let map = |bytes| map(bytes).map_err(|error| refused(ty.minimum, error));
        let (base, backing) = if ty.shared {
            let mapping = map(bytes(ty.most_pages()).min(MOST_SHARED_BYTES))?;
            let shared = Shared { ty, mapping, waiters: Mutex::default() };
            (base_of(&shared.mapping), Backing::Shared(Arc::new(shared)))
        } else if bytes(ty.minimum) <= MOST_SMALL_BYTES && others < MOST_SMALL_MEMORIES {
            let mut words = vec![0u64; with_prefix(bytes(ty.minimum)).div_ceil(8)];
            (words.as_mut_ptr().expose_provenance() + PREFIX, Backing::Small(words))
        } else {
            let mapping = map(bytes(ty.minimum))?;
            (base_of(&mapping), Backing::Own(mapping))
        };
        let mut memory = Self { base, ty, backing };
        memory.grow(ty.minimum)?;
        Ok(memory)
    }

    pub fn sharing(shared: Arc<Shared>) -> Self {
        Self { base: base_of(&shared.mapping), ty: shared.ty, backing: Backing::Shared(shared) }
    }

    pub fn shared(&self) -> Option<&Arc<Shared>> {
        match &self.backing {
            Backing::Shared(shared) => Some(shared),
            Backing::Small(_) | Backing::Own(_) => None,
        }
    }

    #[inline(always)]
    fn pointer(&self) -> *mut u8 {
        std::ptr::with_exposed_provenance_mut(self.base)
    }

    #[inline(always)]
    fn length_word(&self) -> &AtomicU64 {
        // SAFETY: it is in the prefix, aligned, and only ever written atomically.
        unsafe { AtomicU64::from_ptr(self.pointer().cast::<u64>().sub(1)) }
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.length_word().load(Ordering::SeqCst) as usize
    }

    #[inline(always)]
    pub fn pages(&self) -> u64 {
        self.length() as u64 >> self.ty.page_size_log2
    }

    /// Gives the pages before.
    pub fn grow(&mut self, by: u64) -> Result<u64> {
        loop {
            let (before, limit, shift) =
                (self.pages(), self.ty.most_pages(), self.ty.page_size_log2);
            let after = before.checked_add(by).filter(|&after| after <= limit);
            let after = after.ok_or_else(|| {
                Error::Limit(format!("a memory would exceed its limit of {limit} pages"))
            })?;
            let bytes = after.saturating_mul(1 << shift);
            self.make_room(bytes).map_err(|error| refused(after, error))?;
            // Another thread may have grown a shared memory meanwhile.
            let (word, order) = (self.length_word(), Ordering::SeqCst);
            if word.compare_exchange(before << shift, bytes, order, order).is_ok() {
                return Ok(before);
            }
        }
    }

    fn make_room(&mut self, bytes: u64) -> io::Result<()> {
        let room = |mapping: &MmapRaw| (mapping.len() - PREFIX) as u64;
        match &mut self.backing {
            Backing::Small(words) if with_prefix(bytes) > size_of_val(&words[..]) => {
                let (mapping, old) = (map(bytes)?, cast_slice::<_, u8>(words));
                // SAFETY: the mapping is new, and longer.
                unsafe { mapping.as_mut_ptr().copy_from_nonoverlapping(old.as_ptr(), old.len()) };
                (self.base, self.backing) = (base_of(&mapping), Backing::Own(mapping));
            }
            Backing::Own(mapping) if bytes > room(mapping) => {
                enlarge(mapping, bytes)?;
                self.base = base_of(mapping);
            }
            Backing::Shared(shared) if bytes > room(&shared.mapping) => {
                return Err(io::Error::other(format!("the limit is {MOST_SHARED_BYTES} bytes")));
            }
            _ => {}
        }
        Ok(())
    }

    /// The address of the first of `count` bytes.
    #[inline(always)]
    pub fn locate(&self, start: u64, count: u64) -> Result<u64, Trap> {
        let span = span(start, count, self.length()).ok_or(Trap::MemoryOutOfBounds)?;
        Ok((self.base + span.start) as u64)
    }

    #[inline(always)]
    pub fn checked(&self, start: u64, count: u64) -> Result<*mut u8, Trap> {
        self.locate(start, count).map(|_| self.pointer().wrapping_add(start as usize))
    }

    /// All the bytes, unless other threads may change them.
    pub fn bytes(&self) -> Option<&[u8]> {
        // SAFETY: they are mapped, and nothing writes an unshared memory without `&mut` of its store.
        self.shared()
            .is_none()
            .then(|| unsafe { std::slice::from_raw_parts(self.pointer(), self.length()) })
    }

    pub fn bytes_mut(&mut self) -> Option<&mut [u8]> {
        // SAFETY: they are mapped, and only `self` leads to an unshared memory.
        self.shared()
            .is_none()
            .then(|| unsafe { std::slice::from_raw_parts_mut(self.pointer(), self.length()) })
    }

    /// Some of the bytes, in the form in which the host's threads may race on them.
    fn cells(&self, start: u64, count: usize) -> Result<&[AtomicU8], Trap> {
        let first = self.checked(start, count as u64)?;
        // SAFETY: the range is checked, and a memory moves only while it is borrowed mutably.
        Ok(unsafe { std::slice::from_raw_parts(first.cast(), count) })
    }

    pub fn read(&self, start: u64, buffer: &mut [u8]) -> Result<(), Trap> {
        let cells = self.cells(start, buffer.len())?;
        match self.bytes() {
            Some(own) => buffer.copy_from_slice(&own[start as usize..][..cells.len()]),
            None => {
                zip(buffer, cells).for_each(|(byte, cell)| *byte = cell.load(Ordering::Relaxed))
            }
        }
        Ok(())
    }

    pub fn write(&mut self, start: u64, bytes: &[u8]) -> Result<(), Trap> {
        self.locate(start, bytes.len() as u64)?;
        match self.bytes_mut() {
            Some(own) => own[start as usize..][..bytes.len()].copy_from_slice(bytes),
            None => zip(bytes, self.cells(start, bytes.len())?)
                .for_each(|(&byte, cell)| cell.store(byte, Ordering::Relaxed)),
        }
        Ok(())
    }
}

fn base_of(mapping: &MmapRaw) -> usize {
    mapping.as_mut_ptr().expose_provenance() + PREFIX
}

fn with_prefix(bytes: u64) -> usize {
    (bytes as usize).saturating_add(PREFIX).min(isize::MAX as usize)
}

fn map(bytes: u64) -> io::Result<MmapRaw> {
    Ok(MmapOptions::new().len(with_prefix(bytes)).no_reserve_swap().map_anon()?.into())
}

#[cfg(target_os = "linux")]
fn enlarge(mapping: &mut MmapRaw, bytes: u64) -> io::Result<()> {
    // SAFETY: the mapping is anonymous, so all of its new length is valid.
    unsafe { mapping.remap(with_prefix(bytes), memmap2::RemapOptions::new().may_move(true)) }
}

#[cfg(not(target_os = "linux"))]
fn enlarge(mapping: &mut MmapRaw, bytes: u64) -> io::Result<()> {
    let larger = map(bytes.max(2 * mapping.len() as u64))?;
    // SAFETY: both are mapped for at least this length.
    unsafe { larger.as_mut_ptr().copy_from_nonoverlapping(mapping.as_ptr(), mapping.len()) };
    *mapping = larger;
    Ok(())
}

fn refused(pages: u64, error: io::Error) -> Error {
    Error::Limit(format!("no room for a memory of {pages} pages: {error}"))
}
