//! The stacks that frames lie on: one for each call from the host, and one for each continuation.
//! Nothing on a stack points into it, so it grows by moving.

use std::ops::{Index, IndexMut};

use bytemuck::must_cast;

use super::{Function, Vm};
use crate::exec::Header;
use crate::ops::{Body, HEADER_SLOTS, MOST_SLOTS, Slot};
use crate::{FuncType, Trap};

const MOST_ACTIVE_WORDS: usize = MOST_SLOTS as usize;
const FIRST_WORDS: usize = 64;
/// A free stack that is no larger than this keeps its memory until the next collection.
const MOST_SPARE_WORDS: usize = 8 << 10;

pub type StackId = u32;

pub struct Stack {
    pub words: Vec<u64>,
    /// The innermost frame.
    pub top: Cursor,
    /// The stack that resumed this one and waits for it.
    pub parent: Option<StackId>,
    /// The type of the function that it was made for.
    pub ty: FuncType,
    /// That function, until it starts.
    pub unstarted: Option<u32>,
    /// While it is suspended: the word that the next value it is given goes to.
    pub inbox: usize,
    /// The references among the values given so far.
    pub bound: Vec<u64>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Free,
    Used,
    Marked,
}

/// A frame, and what it needs in registers to go on.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub ip: usize,
    /// The index of the first word of the header.
    pub header: usize,
    pub pins: [u64; 2],
}

impl Cursor {
    /// The index of the word that is `slot` in this frame of `body`.
    pub fn index(self, body: &Body, slot: Slot) -> usize {
        self.header - body.header as usize + slot as usize
    }
}

impl Stack {
    #[inline]
    pub fn caller(&self, Cursor { header, .. }: Cursor) -> Cursor {
        let words: [u64; HEADER_SLOTS as usize] = self.read(header);
        let Header { return_address, distance, pins } = must_cast(words);
        Cursor { ip: return_address as usize, header: header - distance as usize / 8, pins }
    }

    #[inline]
    pub fn read<const N: usize>(&self, index: usize) -> [u64; N] {
        *self.words[index..].first_chunk().expect("the words are within a frame")
    }

    #[inline]
    pub fn write(&mut self, index: usize, values: &[u64]) {
        self.words[index..][..values.len()].copy_from_slice(values);
    }
}

pub struct Stacks {
    all: Vec<Stack>,
    free: Vec<StackId>,
    /// The words of the stacks that are in use.
    used: usize,
    /// The words of those among them that run, or wait for one that does.
    active: usize,
    most_active: usize,
}

impl Stacks {
    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            free: Vec::new(),
            used: 0,
            active: 0,
            most_active: MOST_ACTIVE_WORDS,
        }
    }

    /// Bounds the active stacks by `bytes`, within reason.
    pub fn limit_to(&mut self, bytes: u64) {
        self.most_active = (bytes as usize / 8).clamp(MOST_ACTIVE_WORDS / 64, MOST_ACTIVE_WORDS);
    }

    /// A stack that is about to call `function`, whose arguments go to its inbox, and to return to `finish`.
    pub fn create(&mut self, function: &Function, finish: u64) -> StackId {
        let header = function.ty.exchange_slots() as usize;
        let id = self.free.pop().unwrap_or(self.all.len() as StackId);
        let spare = self.all.get_mut(id as usize).map(|stack| std::mem::take(&mut stack.words));
        let mut words = spare.unwrap_or_default();
        words.resize(words.len().max(header + FIRST_WORDS), 0);
        self.used += words.len();
        let top = Cursor { ip: function.entry, header, pins: [0; 2] };
        let (ty, bound, state) = (function.ty, Vec::new(), State::Used);
        let mut stack = Stack {
            words,
            top,
            parent: None,
            ty,
            unstarted: Some(function.id),
            inbox: 0,
            bound,
            state,
        };
        let first = Header { return_address: finish, distance: 8 * header as u64, pins: [0; 2] };
        stack.write(header, &must_cast::<_, [u64; HEADER_SLOTS as usize]>(first));
        match self.all.get_mut(id as usize) {
            Some(free) => *free = stack,
            None => self.all.push(stack),
        }
        id
    }

    /// Counts a stack among the active ones. If it does not fit it is counted all the same.
    pub fn activate(&mut self, id: StackId) -> Result<(), Trap> {
        self.active += self[id].words.len();
        if self.active > self.most_active { Err(Trap::StackExhausted) } else { Ok(()) }
    }

    pub fn deactivate(&mut self, id: StackId) {
        self.active -= self[id].words.len();
    }

    /// Frees an active stack, and gives its parent.
    pub fn release(&mut self, id: StackId) -> Option<StackId> {
        self.deactivate(id);
        self.free(id);
        self[id].parent
    }

    fn free(&mut self, id: StackId) {
        let stack = &mut self.all[id as usize];
        self.used -= stack.words.len();
        stack.state = State::Free;
        if stack.words.len() > MOST_SPARE_WORDS {
            stack.words = Vec::new();
        }
        self.free.push(id);
    }

    /// Makes an active stack at least `needed` words long, and gives the bytes that it has gained.
    pub fn grow(&mut self, id: StackId, needed: usize) -> Result<u64, Trap> {
        let (room, words) =
            (self.most_active.saturating_sub(self.active), &mut self.all[id as usize].words);
        let more = (needed - words.len()).max(words.len().min(room));
        if more > room || words.try_reserve_exact(more).is_err() {
            return Err(Trap::StackExhausted);
        }
        words.resize(words.len() + more, 0);
        self.used += more;
        self.active += more;
        Ok(8 * more as u64)
    }

    pub fn bytes(&self) -> u64 {
        8 * self.used as u64
    }

    pub fn suspended_bytes(&self) -> u64 {
        8 * (self.used - self.active) as u64
    }

    /// Tells whether the stack was unmarked.
    pub fn mark(&mut self, id: StackId) -> bool {
        std::mem::replace(&mut self[id].state, State::Marked) == State::Used
    }

    /// Frees the continuations that nothing refers to.
    pub fn sweep(&mut self) {
        for id in 0..self.all.len() as StackId {
            match self[id].state {
                State::Marked => self[id].state = State::Used,
                State::Used => self.free(id),
                State::Free => self[id].words = Vec::new(),
            }
        }
    }
}

impl Index<StackId> for Stacks {
    type Output = Stack;

    fn index(&self, id: StackId) -> &Stack {
        &self.all[id as usize]
    }
}

impl IndexMut<StackId> for Stacks {
    fn index_mut(&mut self, id: StackId) -> &mut Stack {
        &mut self.all[id as usize]
    }
}

impl Vm {
    /// The frames of a stack whose innermost one is at a site, from that one outwards.
    pub(super) fn frames<'a>(&self, stack: &'a Stack) -> impl Iterator<Item = Cursor> + use<'a> {
        let finish = self.finish.address() as usize;
        let is_frame = move |cursor: &Cursor| cursor.ip != finish && stack.unstarted.is_none();
        let top = Some(stack.top).filter(is_frame);
        std::iter::successors(top, move |&cursor| Some(stack.caller(cursor)).filter(is_frame))
    }

    /// The running stack, and then those that wait for it within the same call from the host.
    pub(super) fn chain(&self) -> impl Iterator<Item = StackId> {
        std::iter::successors(self.running(), |&id| self.stacks[id].parent)
    }
}
