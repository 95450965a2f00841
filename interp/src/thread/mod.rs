//! Threads slot ops into the code that the handlers run.

mod assembler;
#[cfg_attr(all(tail_calls, not(feature = "profile")), path = "handlers/fused.rs")]
#[cfg_attr(all(tail_calls, feature = "profile"), path = "handlers/counted.rs")]
#[cfg_attr(not(tail_calls), path = "handlers/single.rs")]
pub mod handlers;
mod placement;
mod templates;

use self::assembler::Assembler;
pub use self::assembler::{Assembly, Blank};
use self::placement::Placed;
use crate::Trap;
use crate::exec::{Exit, Place, Places, READS_PLACES, Template, calls, memory, steps};
use crate::ops::{
    Body, Constant, Kind, Op, Operand, Service, Slot, Source, Space, UNPINNED, ZEROED_AT_ONCE,
};

macro_rules! template {
    ($step:ty) => {
        const { &$crate::exec::Template::of::<$step>() }
    };
}
use template;

pub fn function(body: Body) -> Assembly {
    let mut threading = Threading { body: &body, code: Assembler::new(&body) };
    threading.prologue();
    for (index, placed) in placement::place(&body).into_iter().enumerate() {
        threading.code.offset = body.offsets[index];
        threading.op(body.ops[index], placed);
    }
    threading.code.finish(body)
}

/// Code that only returns to the runtime, on behalf of `function`.
pub fn stub(exit: Exit, function: u32) -> Stub {
    let handler = (template!(steps::Leave).handler)(Places::NONE) as usize;
    let [low, high] = assembler::address_words(handler);
    match READS_PLACES {
        true => [low, high, u32::from_le_bytes(Places::NONE.numbers()), exit as u32, function, 0],
        false => [low, high, exit as u32, function, 0, 0],
    }
}

pub type Stub = [u32; 6];

struct Threading<'a> {
    body: &'a Body,
    code: Assembler,
}

impl Threading<'_> {
    fn prologue(&mut self) {
        let Body { header, slots, busiest, ref zeroed, .. } = *self.body;
        self.code.offset = self.body.offsets[0];
        let parameters = busiest.map(|pin| pin.filter(|&slot| slot < header));
        let [a, b] = parameters.map(|slot| slot.map_or(Place::None, |_| Place::Slot));
        let [first, second] =
            parameters.map(|slot| self.argument(slot.map_or(Operand::ABSENT, Operand::slot)));
        self.code.step(
            template!(calls::Enter),
            Places { a, b, ..Places::NONE },
            [first, second, Constant::Word(0)],
        );
        self.code.word((slots - header).saturating_mul(8));
        let unpinned = zeroed.iter().copied().filter(|&slot| !busiest.contains(&Some(slot)));
        self.zero(&Vec::from_iter(unpinned));
    }

    /// Zeroes the `slots`, and perhaps others that follow them.
    fn zero(&mut self, mut slots: &[Slot]) {
        while let [first, ..] = *slots {
            let (block, rest) =
                slots.split_at(slots.partition_point(|&slot| slot < first + ZEROED_AT_ONCE));
            self.code.bare(match block[block.len() - 1] - first {
                0..2 => template!(steps::Zero<2>),
                _ => template!(steps::Zero<{ ZEROED_AT_ONCE as usize }>),
            });
            self.slot(first);
            slots = rest;
        }
    }

    fn op(&mut self, op: Op, placed: Placed) {
        match op {
            Op::Label(label) => return self.code.label(label),
            _ if placed.is_needless => return,
            _ => {}
        }
        let arguments = self.body.operands_of(op).map(|operand| self.argument(operand));
        self.code.step(self.template(op, arguments[0]), placed.at, arguments);
        self.own_words(op);
        if let Some(dst) = op.dst() {
            self.result(placed.at.result, dst);
        }
    }

    fn template(&self, op: Op, first: Constant) -> &'static Template {
        let is_short = |operand: Operand| {
            operand.is_constant() && matches!(first, Constant::Word(0..=0xffff_ffff))
        };
        match op {
            Op::Copy { kind: Kind::Int | Kind::Ref, src, .. } if is_short(src) => {
                template!(steps::Copy<u32>)
            }
            Op::Copy { kind, .. } => templates::copy(kind),
            Op::Move { .. } => template!(steps::Move),
            Op::Apply { operation, .. } | Op::Apply3 { operation, .. } => {
                templates::apply(operation)
            }
            Op::Load { space, width, .. } => templates::load(space, width),
            Op::Store { space, width, .. } => templates::store(space, width),
            Op::CopyMemory { .. } => template!(memory::CopyMemory),
            Op::FillMemory { .. } => template!(memory::FillMemory),
            Op::Label(_) | Op::Jump(_) | Op::Become { .. } => template!(steps::Jump),
            Op::Branch { test, when, .. } => templates::branch(test, when),
            Op::BranchTable { .. } => template!(steps::BranchTable),
            Op::TrapIf { test, when, .. } => templates::trap_if(test, when),
            Op::Unreachable => template!(steps::Fail),
            Op::Call { .. } => template!(calls::Call),
            Op::CallRef { .. } => template!(calls::CallRef),
            Op::TailCall { .. } => template!(calls::TailCall),
            Op::Return { value: Operand::ABSENT } => template!(calls::Return<()>),
            Op::Return { .. } => template!(calls::Return<u64>),
            Op::Allocate { .. } => template!(memory::Allocate),
            Op::Serve { .. } => template!(steps::Leave),
            Op::UseFuel { .. } => template!(steps::UseFuel),
            Op::CheckInterrupt => template!(steps::CheckInterrupt),
        }
    }

    /// Writes what the step of `op` reads between its sources and its result.
    fn own_words(&mut self, op: Op) {
        match op {
            Op::Move { dst, src, count } => self.slots_to_move(dst, src, count),
            Op::Load { space, width, offset, .. } | Op::Store { space, width, offset, .. } => {
                match space {
                    Space::Linear | Space::Linear64 => self.code.word(offset + width.bytes()),
                    Space::Struct => self.code.word(offset),
                    Space::Native => {}
                }
            }
            Op::Jump(target) | Op::Branch { target, .. } => self.code.blank(Blank::Label(target)),
            Op::BranchTable { targets, count, .. } => {
                self.code.word(count - 1);
                let targets = &self.body.targets[targets as usize..][..count as usize];
                targets.iter().for_each(|&target| self.code.blank(Blank::Label(target)));
            }
            Op::TrapIf { trap, .. } => self.code.word(trap as u32),
            Op::Unreachable => self.code.word(Trap::Unreachable as u32),
            Op::Call { function, header, site } => {
                self.code.blank(Blank::Callee(function));
                self.slot(header);
                self.code.site(site);
            }
            Op::CallRef { header, site, .. } => {
                self.code.blank(Blank::Instance);
                self.slot(header);
                self.code.site(site);
            }
            Op::TailCall { arguments, count, exchange, .. } => {
                self.code.blank(Blank::Instance);
                self.slots_to_move(0, arguments, count.into());
                self.slot(exchange.into());
            }
            Op::Become { function } => self.code.blank(Blank::Callee(function)),
            Op::CopyMemory { to, from, .. } => {
                [to, from].into_iter().for_each(|it| self.memory(it))
            }
            Op::FillMemory { memory, .. } => self.memory(memory),
            Op::Allocate { site } => self.allocation(site),
            Op::Serve { site } => {
                self.code.word(Exit::Serve as u32);
                self.code.site(site);
            }
            Op::UseFuel { cost, .. } => {
                self.code.blank(Blank::Fuel);
                self.code.word(cost);
            }
            Op::CheckInterrupt => self.code.blank(Blank::Interrupt),
            Op::Copy { .. }
            | Op::Apply { .. }
            | Op::Apply3 { .. }
            | Op::Label(_)
            | Op::Return { .. } => {}
        }
    }

    fn allocation(&mut self, site: u32) {
        let Some(Service::Allocate { ty, length }) = self.body.sites[site as usize].service else {
            unreachable!("lowering gives an allocation its service")
        };
        self.code.blank(Blank::FreeList(ty.layout().size_with(length.into()) as u32));
        self.code.constant(Constant::Word(ty.address()), 2);
        self.code.site(site);
    }

    fn memory(&mut self, index: u8) {
        self.code.constant(Constant::Memory(index.into()), 2);
    }

    fn slots_to_move(&mut self, dst: Slot, src: Slot, count: u32) {
        self.slot(dst);
        self.slot(src);
        self.code.word(count);
    }

    /// How code names a slot: by its distance in bytes from the header.
    fn distance(&self, slot: Slot) -> u32 {
        (slot & !UNPINNED).wrapping_sub(self.body.header).wrapping_mul(8)
    }

    fn slot(&mut self, slot: Slot) {
        self.code.word(self.distance(slot));
    }

    fn result(&mut self, place: Place, slot: Slot) {
        if let Place::Slot | Place::Both = place {
            self.slot(slot);
        }
    }

    fn argument(&self, operand: Operand) -> Constant {
        match operand.source() {
            Source::Absent | Source::Returned => Constant::Word(0),
            Source::Slot(slot) => Constant::Word(self.distance(slot).into()),
            Source::Constant(index) => self.body.constants[index as usize],
        }
    }
}
