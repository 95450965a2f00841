//! Decides which operands travel in registers.
//!
//! The two busiest locals live in the pins and never in their slots. Each accumulator mirrors the
//! slot that was last computed in it, and a temporary that is only read from there is never stored.

use crate::exec::{Place, Places};
use crate::ops::{Body, Kind, Op, Operand, Slot, Source, UNPINNED};

#[derive(Clone, Copy)]
pub struct Placed {
    pub at: Places,
    /// A copy to where the value is already.
    pub is_needless: bool,
}

/// Where a slot's value is when it is in no accumulator.
fn home(body: &Body, slot: Slot) -> Place {
    match body.busiest.map(|pinned| pinned == Some(slot)) {
        [true, _] => Place::Pin0,
        [_, true] => Place::Pin1,
        _ => Place::Slot,
    }
}

pub fn place(body: &Body) -> Vec<Placed> {
    let placed = Vec::with_capacity(body.ops.len());
    let mut placement = Placement { body, placed, mirrors: [None; 4] };
    body.ops.iter().for_each(|&op| placement.op(op));
    placement.placed
}

struct Placement<'a> {
    body: &'a Body,
    placed: Vec<Placed>,
    mirrors: [Option<Mirror>; 4],
}

#[derive(Clone, Copy)]
struct Mirror {
    slot: Slot,
    /// The op that stores the slot, for as long as nothing may have needed that.
    store: Option<usize>,
}

impl Placement<'_> {
    fn op(&mut self, op: Op) {
        let operands = self.body.operands_of(op);
        let [a, b, c] = operands.map(|operand| self.source(operand));
        operands.into_iter().for_each(|operand| self.release(operand));
        let result = match op {
            Op::Copy { kind, dst, src } if a == Place::Accumulator && src.is_last_use() => {
                self.result(dst, Some(kind), Place::Slot)
            }
            Op::Copy { dst, .. } => self.result(dst, None, Place::Slot),
            Op::Apply { operation, dst, .. } | Op::Apply3 { operation, dst, .. } => {
                self.result(dst, Some(operation.shape().result), Place::Both)
            }
            Op::Load { width, dst, .. } => self.result(dst, Some(width.kind()), Place::Both),
            _ => {
                self.control(op);
                Place::None
            }
        };
        let is_needless = a == Place::Slot
            && matches!(op, Op::Copy { dst, src, .. } if src == Operand::slot(dst ^ UNPINNED));
        self.placed.push(Placed { at: Places { a, b, c, result }, is_needless });
    }

    fn control(&mut self, op: Op) {
        match op {
            Op::Store { .. }
            | Op::CopyMemory { .. }
            | Op::FillMemory { .. }
            | Op::TrapIf { .. }
            | Op::UseFuel { .. }
            | Op::CheckInterrupt => {}
            // The target may read any slot.
            Op::Branch { .. } => self.mirrors.iter_mut().flatten().for_each(|m| m.store = None),
            _ => self.mirrors = [None; 4],
        }
    }

    fn mirror_of(&mut self, slot: Slot) -> Option<&mut Option<Mirror>> {
        self.mirrors.iter_mut().find(|mirror| mirror.is_some_and(|mirror| mirror.slot == slot))
    }

    fn source(&mut self, operand: Operand) -> Place {
        match operand.source() {
            Source::Absent => Place::None,
            Source::Constant(_) => Place::Immediate,
            Source::Returned => Place::Accumulator,
            Source::Slot(slot) if self.mirror_of(slot).is_some() => Place::Accumulator,
            Source::Slot(slot) => home(self.body, slot),
        }
    }

    /// Drops the store of a temporary that has now been read for the last time.
    fn release(&mut self, operand: Operand) {
        if operand.is_last_use()
            && let Source::Slot(slot) = operand.source()
            && let Some(Mirror { store: Some(store), .. }) =
                self.mirror_of(slot).and_then(Option::take)
        {
            let producer = &mut self.placed[store];
            producer.is_needless = producer.at.result == Place::Slot;
            producer.at.result = Place::Accumulator;
        }
    }

    /// Places a result, which is `unpinned` unless it is pinned, and then in the accumulator of `kind`.
    fn result(&mut self, slot: Slot, kind: Option<Kind>, unpinned: Place) -> Place {
        self.mirror_of(slot).map(Option::take);
        let home = home(self.body, slot);
        if home != Place::Slot {
            return home;
        }
        if let Some(kind) = kind {
            let accumulator = match kind {
                Kind::Int | Kind::Ref => 0,
                Kind::F32 => 1,
                Kind::F64 => 2,
                Kind::V128 => 3,
            };
            self.mirrors[accumulator] = Some(Mirror { slot, store: Some(self.placed.len()) });
        }
        unpinned
    }
}
