//! Where locals lie, which of them need zeroing, and which are used most.

use std::cmp::Reverse;

use super::{Lowering, kinds};
use crate::ValType;
use crate::ops::{Body, Kind, Operand, Slot};

/// The set of the first locals that are written on every path to a place. Others never count as such.
pub type Assigned = u128;

pub struct Locals {
    all: Vec<Local>,
    params: usize,
    end: Slot,
    pub assigned: Assigned,
    /// How many loops are around the present instruction.
    pub loops: u32,
}

struct Local {
    kind: Kind,
    slot: Slot,
    /// Each use counts four times for every loop around it.
    weight: u64,
    may_be_read_first: bool,
}

impl Locals {
    /// `declared` is the slot for the first local that is no parameter.
    pub fn new(params: &[ValType], declared: Slot) -> Self {
        let mut locals =
            Self { all: Vec::new(), params: params.len(), end: 0, assigned: 0, loops: 0 };
        kinds(params).for_each(|kind| locals.declare(1, kind));
        Self { end: declared, ..locals }
    }

    pub fn declare(&mut self, count: u32, kind: Kind) {
        for _ in 0..count {
            self.all.push(Local { kind, slot: self.end, weight: 0, may_be_read_first: false });
            self.end += kind.slots();
        }
    }

    /// The first slot of the operand stack.
    pub fn end(&self) -> Slot {
        self.end
    }

    fn used(&mut self, index: u32) -> &mut Local {
        let local = &mut self.all[index as usize];
        local.weight += 1 << (2 * self.loops.min(16));
        local
    }

    pub fn describe(&self, body: &mut Body) {
        let used = || self.all.iter().enumerate().filter(|(_, local)| local.weight > 0);
        for (index, local) in used() {
            // The collector reads a reference whether or not the function has written it.
            if index >= self.params && (local.may_be_read_first || local.kind == Kind::Ref) {
                body.zeroed.extend(local.slot..local.slot + local.kind.slots());
            }
            body.reference_locals.extend((local.kind == Kind::Ref).then_some(local.slot));
        }
        for pin in 0..body.busiest.len() {
            let words = used().map(|(_, l)| l).filter(|l| matches!(l.kind, Kind::Int | Kind::Ref));
            let free = words.filter(|local| !body.busiest.contains(&Some(local.slot)));
            body.busiest[pin] = free.min_by_key(|local| Reverse(local.weight)).map(|l| l.slot);
        }
    }
}

fn bit(index: u32) -> Assigned {
    Assigned::unbounded_shl(1, index)
}

impl Lowering<'_> {
    pub(super) fn local_get(&mut self, index: u32) {
        let is_assigned = self.locals.assigned & bit(index) != 0;
        let local = self.locals.used(index);
        local.may_be_read_first |= !is_assigned;
        let (kind, slot) = (local.kind, local.slot);
        self.push_waiting(kind, Operand::slot(slot));
    }

    pub(super) fn local_set(&mut self, index: u32) {
        self.locals.assigned |= bit(index);
        let slot = self.locals.used(index).slot;
        self.pop_into(slot, |this| this.settle_copies_of(slot));
    }
}
