//! Room for objects, which never move. A small one takes a cell in a chunk of equal cells, and a large
//! one a block of its own.

use super::object::{MARK, Object};
use super::stable::Stable;

const CHUNK_WORDS: usize = 2 << 10;
const CHUNK_BYTES: u64 = 8 * CHUNK_WORDS as u64;
/// There is a class of cells for each number of words below this.
const CLASSES: usize = 33;
/// A collection is due after allocating as much as survived the last one, but at least this.
const LEAST_ALLOWANCE: u64 = 2 << 20;

pub struct Heap {
    /// For each class the first free cell, whose first word is the next. The list of class 0 stays empty.
    free: Stable<[u64; CLASSES]>,
    /// Up to the largest that has been used.
    classes: Vec<Class>,
    blocks: Vec<Vec<u64>>,
    size: u64,
    /// The bytes that have been handed out since the last collection, and how many may be.
    allocated: u64,
    allowance: u64,
    /// Every object gets a block, so that code never finds a free cell and each allocation collects.
    collects_always: bool,
}

#[derive(Default)]
struct Class {
    /// The chunks whose free cells, if any, have been handed out.
    used: Vec<Vec<u64>>,
    waiting: Vec<Chunk>,
}

struct Chunk {
    words: Vec<u64>,
    first_free: u64,
    live_bytes: u64,
}

impl Heap {
    pub fn new(collects_always: bool) -> Self {
        Self {
            free: Stable::new([0; CLASSES]),
            classes: Vec::new(),
            blocks: Vec::new(),
            size: 0,
            allocated: 0,
            allowance: LEAST_ALLOWANCE,
            collects_always,
        }
    }

    /// The bytes that the heap has taken from the system.
    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn is_due(&self) -> bool {
        self.collects_always || self.allocated >= self.allowance
    }

    /// Counts memory that a collection may free, though it lies outside the heap.
    pub fn charge(&mut self, bytes: u64) {
        self.allocated += bytes;
    }

    fn class_of(&self, bytes: u64) -> usize {
        let words = bytes.div_ceil(8) as usize;
        if words < CLASSES && !self.collects_always { words } else { 0 }
    }

    /// The address of the list that code takes cells for objects of `bytes` from.
    pub fn free_list(&self, bytes: u64) -> u64 {
        self.free.address() + 8 * self.class_of(bytes) as u64
    }

    /// By how much the heap would grow to hold an object of `bytes`.
    pub fn growth_for(&self, bytes: u64) -> u64 {
        let has_none_waiting = |class: &Class| class.waiting.is_empty();
        match self.class_of(bytes) {
            0 => bytes,
            class
                if self.free[class] == 0
                    && self.classes.get(class).is_none_or(has_none_waiting) =>
            {
                CHUNK_BYTES
            }
            _ => 0,
        }
    }

    /// Zeroed room for `bytes`, unless the system refuses it.
    pub fn allocate(&mut self, bytes: u64) -> Option<Object> {
        let class = self.class_of(bytes);
        if class == 0 {
            let mut block = zeroed(bytes.div_ceil(8) as usize)?;
            self.size += 8 * block.len() as u64;
            self.allocated += bytes;
            let address = address_of(&mut block);
            self.blocks.push(block);
            return Object::non_null(address);
        }
        if self.free[class] == 0 {
            self.refill(class)?;
        }
        let cell = Object::non_null(self.free[class])?;
        self.free[class] = cell.read(0);
        cell.with_bytes(0, bytes, |bytes| bytes.fill(0));
        Some(cell)
    }

    fn refill(&mut self, class: usize) -> Option<()> {
        self.classes.resize_with(self.classes.len().max(class + 1), Class::default);
        let chunk = self.classes[class].waiting.pop().or_else(|| {
            let words = zeroed(CHUNK_WORDS)?;
            self.size += CHUNK_BYTES;
            Some(Chunk::sweep(words, class))
        })?;
        self.free[class] = chunk.first_free;
        self.allocated += CHUNK_BYTES - chunk.live_bytes;
        self.classes[class].used.push(chunk.words);
        Some(())
    }

    /// Frees what is unmarked and unmarks the rest. Tracing cost as much as `traced` bytes outside the heap.
    /// Unless memory `is_scarce`, some empty chunks are kept for what will be allocated next.
    pub fn sweep(&mut self, traced: u64, is_scarce: bool) {
        self.blocks.retain_mut(|block| unmark(block));
        self.size = self.blocks.iter().map(|block| 8 * block.len() as u64).sum();
        let mut live = self.size + traced;
        let mut spare = if is_scarce { 0 } else { self.allowance.min(8 * LEAST_ALLOWANCE) };
        for (class, Class { used, waiting }) in self.classes.iter_mut().enumerate() {
            // The chunks that still wait hold marks too.
            used.extend(waiting.drain(..).map(|chunk| chunk.words));
            for words in std::mem::take(used) {
                let chunk = Chunk::sweep(words, class);
                if chunk.live_bytes == 0 {
                    let Some(rest) = spare.checked_sub(CHUNK_BYTES) else { continue };
                    spare = rest;
                }
                self.size += CHUNK_BYTES;
                live += chunk.live_bytes;
                if chunk.first_free == 0 { used.push(chunk.words) } else { waiting.push(chunk) }
            }
        }
        *self.free = [0; CLASSES];
        (self.allocated, self.allowance) = (0, live.max(self.size / 4).max(LEAST_ALLOWANCE));
    }
}

impl Chunk {
    /// Unmarks the marked cells of `class` words, and links the others.
    fn sweep(mut words: Vec<u64>, class: usize) -> Self {
        let (mut first_free, mut live_bytes) = (0, 0);
        for cell in words.chunks_exact_mut(class).rev() {
            if unmark(cell) {
                live_bytes += 8 * class as u64;
            } else {
                cell[0] = first_free;
                first_free = address_of(cell);
            }
        }
        Self { words, first_free, live_bytes }
    }
}

/// Tells whether `object` was marked.
fn unmark(object: &mut [u64]) -> bool {
    let was_marked = object[0] & MARK != 0;
    object[0] &= !MARK;
    was_marked
}

fn zeroed(words: usize) -> Option<Vec<u64>> {
    bytemuck::try_zeroed_vec(words).ok()
}

fn address_of(words: &mut [u64]) -> u64 {
    words.as_mut_ptr().expose_provenance() as u64
}
