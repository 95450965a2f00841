//! The operand stack at compile time.
//!
//! Each entry has a slot of its own, but a local or a constant *waits*: it is read from where it is,
//! and *settles* into its slot only if it must.

use std::ops::Range;

use super::{Lowering, VALIDATED};
use crate::ops::{
    Constant, Kind, Op, Operand, Operation, Service, Site, Slot, Source, StackMap, UNPINNED,
};

/// Only so many entries at the top may wait, which bounds every search for them.
const WINDOW: usize = 24;
/// More values than this move in one loop.
const MOST_HANDED_SINGLY: usize = 8;

#[derive(Clone, Copy)]
pub struct Entry {
    pub kind: Kind,
    pub slot: Slot,
    pub value: Operand,
    /// The settled references among this entry and those below it.
    references: StackMap,
}

impl Entry {
    pub fn is_settled(self) -> bool {
        self.value == Operand::slot(self.slot)
    }

    fn waits_for(self, slots: &Range<Slot>) -> bool {
        matches!(self.value.source(), Source::Slot(first)
            if first < slots.end && slots.start < first + self.kind.slots())
    }

    /// The value, for an op after which the entry is gone.
    pub fn consumed(self) -> Operand {
        if self.is_settled() { Operand::last_use(self.slot) } else { self.value }
    }
}

impl Lowering<'_> {
    /// The first slot above the stack.
    pub(super) fn top(&self) -> Slot {
        self.stack.last().map_or(self.locals.end(), |entry| entry.slot + entry.kind.slots())
    }

    /// The slot of the first of the top `count` entries.
    pub(super) fn base(&self, count: usize) -> Slot {
        self.stack.get(self.stack.len() - count).map_or(self.top(), |entry| entry.slot)
    }

    /// A slot above the stack, for a value that is used before anything is pushed.
    pub(super) fn scratch(&mut self, index: u32) -> Slot {
        let slot = self.top() + index;
        self.reserve(slot + 1);
        slot
    }

    pub(super) fn peek(&self, depth: usize) -> Entry {
        self.stack[self.stack.len() - 1 - depth]
    }

    pub(super) fn push_waiting(&mut self, kind: Kind, value: Operand) {
        if self.stack.len() >= WINDOW {
            self.settle(WINDOW - 1);
        }
        let slot = self.top();
        self.stack.push(Entry { kind, slot, value, references: None });
        self.reserve(slot + kind.slots());
    }

    /// Pushes an entry that the caller will put into its slot.
    pub(super) fn push(&mut self, kind: Kind) -> Slot {
        let slot = self.top();
        self.push_waiting(kind, Operand::slot(slot));
        slot
    }

    pub(super) fn push_all(&mut self, kinds: impl Iterator<Item = Kind>) {
        kinds.for_each(|kind| _ = self.push(kind));
    }

    pub(super) fn push_copy(&mut self, kind: Kind, src: Operand) {
        let dst = self.push(kind);
        self.emit(Op::Copy { kind, dst, src });
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Operand {
        self.body.constants.push(constant);
        Operand::constant(self.body.constants.len() - 1)
    }

    pub(super) fn word(&mut self, word: impl Into<u64>) -> Operand {
        self.constant(Constant::Word(word.into()))
    }

    pub(super) fn push_constant(&mut self, kind: Kind, constant: Constant) {
        let value = self.constant(constant);
        self.push_waiting(kind, value);
    }

    pub(super) fn pop_entry(&mut self) -> Entry {
        let entry = self.stack.pop().expect(VALIDATED);
        self.truncate(self.stack.len());
        entry
    }

    pub(super) fn pop(&mut self) -> Operand {
        self.pop_entry().consumed()
    }

    /// Pops an operand for an op that takes no constant there.
    pub(super) fn pop_variable(&mut self) -> Operand {
        self.settle_constant(0);
        self.pop()
    }

    pub(super) fn truncate(&mut self, height: usize) {
        self.stack.truncate(height);
        self.mapped = self.mapped.min(height);
    }

    pub(super) fn settle(&mut self, depth: usize) {
        let entry @ Entry { kind, slot, value, .. } = self.peek(depth);
        if !entry.is_settled() {
            self.emit(Op::Copy { kind, dst: slot, src: value });
            let index = self.stack.len() - 1 - depth;
            self.stack[index].value = Operand::slot(slot);
            self.mapped = self.mapped.min(index);
        }
    }

    pub(super) fn settle_constant(&mut self, depth: usize) {
        if self.peek(depth).value.is_constant() {
            self.settle(depth);
        }
    }

    pub(super) fn settle_top(&mut self, count: usize) {
        (0..count.min(WINDOW)).rev().for_each(|depth| self.settle(depth));
    }

    /// Settles the entries that wait for `local`, which is about to change.
    pub(super) fn settle_copies_of(&mut self, local: Slot) {
        for depth in 0..self.stack.len().min(WINDOW) {
            if self.peek(depth).value == Operand::slot(local) {
                self.settle(depth);
            }
        }
    }

    /// Pops the top entry into `dst`, if possible by having the op that computes it write there.
    /// `before` emits what must precede the write.
    pub(super) fn pop_into(&mut self, dst: Slot, before: impl FnOnce(&mut Self)) {
        let entry = self.pop_entry();
        if entry.value == Operand::slot(dst) {
            return;
        }
        let producer = entry.is_settled().then(|| self.retract(entry.slot)).flatten();
        before(self);
        let copy = Op::Copy { kind: entry.kind, dst, src: entry.consumed() };
        let (mut op, offset) = producer.unwrap_or((copy, self.offset));
        op.dst_mut().into_iter().for_each(|slot| *slot = dst);
        self.body.ops.push(op);
        self.body.offsets.push(offset);
    }

    /// Pops `count` entries into the start of the frame, as its results or a tail call's arguments.
    pub(super) fn hand_over(&mut self, count: usize) {
        let base = self.base(count);
        if count > MOST_HANDED_SINGLY {
            self.settle_top(count);
            self.emit(Op::Move { dst: 0, src: base, count: self.top() - base });
            return self.truncate(self.stack.len() - count);
        }
        for left in (0..count).rev() {
            let Entry { kind, slot, .. } = self.peek(0);
            let written = slot - base..slot - base + kind.slots();
            self.pop_into(written.start + UNPINNED, |this| {
                for depth in 0..left {
                    if this.peek(depth).waits_for(&written) {
                        this.settle(depth);
                    }
                }
            });
        }
    }

    /// Applies `operation` to the entries at the top.
    pub(super) fn apply(&mut self, operation: impl Into<Operation>) {
        self.apply_with(operation, &[]);
    }

    /// Applies `operation` to entries at the top, followed by `constants`.
    pub(super) fn apply_with(&mut self, operation: impl Into<Operation>, constants: &[Constant]) {
        let operation = operation.into();
        let shape = operation.shape();
        let popped = shape.arity - constants.len();
        if !shape.first_may_be_constant {
            self.settle_constant(popped - 1);
        }
        let mut operands = [Operand::ABSENT; 3];
        operands[..popped].iter_mut().rev().for_each(|operand| *operand = self.pop());
        for (operand, constant) in operands[popped..].iter_mut().zip(constants) {
            *operand = self.constant(*constant);
        }
        let dst = self.push(shape.result);
        self.compute(operation, dst, operands);
    }

    pub(super) fn compute(
        &mut self,
        operation: impl Into<Operation>,
        dst: Slot,
        operands @ [a, b, c]: [Operand; 3],
    ) {
        let operation = operation.into();
        if c == Operand::ABSENT {
            return self.emit(Op::Apply { operation, dst, a, b });
        }
        self.emit(Op::Apply3 { operation, dst, operands: self.body.operands.len() as u32 });
        self.body.operands.push(operands);
    }

    /// Records a site, and pops its `operands` after settling them.
    pub(super) fn site(&mut self, operands: usize, service: Option<Service>) -> u32 {
        self.settle_top(operands);
        let (base, with_operands) = (self.base(operands), self.stack_map());
        self.truncate(self.stack.len() - operands);
        let (offset, region, references) = (self.offset, self.region(), self.stack_map());
        self.body.sites.push(Site { offset, region, references, with_operands, base, service });
        self.body.sites.len() as u32 - 1
    }

    /// A waiting reference is left out: its local keeps it alive.
    fn stack_map(&mut self) -> StackMap {
        let mut map = self.stack[..self.mapped].last().and_then(|entry| entry.references);
        for entry in &mut self.stack[self.mapped..] {
            if entry.kind == Kind::Ref && entry.is_settled() {
                self.body.stack_map.push((entry.slot, map));
                map = Some(self.body.stack_map.len() as u32 - 1);
            }
            entry.references = map;
        }
        self.mapped = self.stack.len();
        map
    }
}
