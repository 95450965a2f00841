//! Slot ops: a function as a flat list of operations on the slots of its frame.
//!
//! A frame is, in slots of 8 bytes: the arguments (later the results), a header, the other locals,
//! and the operand stack. An `i32` is kept zero-extended, and a `v128` fills two slots.
//! The list knows nothing of any instance, or of how it will be run.

mod float;
mod lanes;
mod operation;
pub mod reference;
pub mod scalar;
mod service;
mod value;
pub mod vector;

use std::ops::Range;

pub use operation::{Flags, Function, Operation, Shape, Visitor};
pub use reference::Reference;
pub use scalar::Scalar;
pub use service::{Atomic, AtomicAccess, Resumption, Service};
pub use value::*;
pub use vector::Vector;
use wasmparser::Operator;

use crate::{DefinedType, Trap};

/// The index of a slot in a frame.
pub type Slot = u32;
/// A place in the list, which [`Op::Label`] marks.
pub type Label = u32;

/// A header holds the return address, the distance to the caller's header, and the caller's pins.
pub const HEADER_SLOTS: u32 = 4;

/// The most that the frames of all the calls under way may hold together: 64 MiB.
pub const MOST_SLOTS: u32 = 8 << 20;

/// Added to a result's slot, this means the slot itself, even if its local lives in a register.
pub const UNPINNED: Slot = 1 << 29;

/// A frame has so many slots after its locals at least, so that these can be zeroed in blocks.
pub const ZEROED_AT_ONCE: u32 = 8;

/// One step of a function. A `site` indexes [`Body::sites`], and `operands` [`Body::operands`].
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Copy {
        kind: Kind,
        dst: Slot,
        src: Operand,
    },
    /// Copies `count` slots downwards.
    Move {
        dst: Slot,
        src: Slot,
        count: u32,
    },
    Apply {
        operation: Operation,
        dst: Slot,
        a: Operand,
        b: Operand,
    },
    Apply3 {
        operation: Operation,
        dst: Slot,
        operands: u32,
    },
    Load {
        space: Space,
        width: Width,
        dst: Slot,
        address: Operand,
        offset: u32,
    },
    Store {
        space: Space,
        width: Width,
        address: Operand,
        value: Operand,
        offset: u32,
    },
    /// Validation allows a hundred memories at most.
    CopyMemory {
        to: u8,
        from: u8,
        operands: [Operand; 3],
    },
    FillMemory {
        memory: u8,
        operands: [Operand; 3],
    },
    Label(Label),
    Jump(Label),
    /// Jumps if the truth of `test` is `when`.
    Branch {
        test: Operation,
        when: bool,
        a: Operand,
        b: Operand,
        target: Label,
    },
    /// Jumps to one of `count` labels in [`Body::targets`], of which the last is the default.
    BranchTable {
        index: Operand,
        targets: u32,
        count: u32,
    },
    /// Traps if the truth of `test` is `when`.
    TrapIf {
        test: Operation,
        when: bool,
        a: Operand,
        b: Operand,
        trap: Trap,
    },
    Unreachable,
    /// Calls a function of the same module, whose frame has its header at `header`.
    Call {
        function: u32,
        header: Slot,
        site: u32,
    },
    CallRef {
        callee: Operand,
        header: Slot,
        site: u32,
    },
    /// Gives this frame up to one whose `exchange` slots start with `count` slots from `arguments`.
    TailCall {
        callee: Operand,
        arguments: Slot,
        count: u16,
        exchange: u16,
    },
    /// A tail call of a function of the same module, whose arguments and header are in place.
    Become {
        function: u32,
    },
    /// Returns `value`, or else the results that lie at the start of the frame.
    Return {
        value: Operand,
    },
    /// Does as the site's [`Service::Allocate`] does, but may leave the fields undefined.
    Allocate {
        site: u32,
    },
    /// Has the runtime perform the site's service.
    Serve {
        site: u32,
    },
    /// Pays `cost`, and more for the `size` of a bulk instruction if that is given.
    UseFuel {
        cost: u32,
        size: Operand,
    },
    CheckInterrupt,
}

const _: () = assert!(size_of::<Op>() == 16);

/// What an address points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The first memory, if it has 32-bit addresses.
    Linear,
    /// The first memory, if it has 64-bit addresses.
    Linear64,
    /// A struct, which may be null.
    Struct,
    /// The machine's own memory, at a place that is known to be good. It takes no offset.
    Native,
}

/// Where an op finds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand(u32);

/// An [`Operand`], unpacked.
pub enum Source {
    Absent,
    /// What the call or allocation just before returned.
    Returned,
    Slot(Slot),
    /// An index into [`Body::constants`].
    Constant(u32),
}

impl Operand {
    pub const ABSENT: Self = Self(u32::MAX);
    pub const RETURNED: Self = Self(u32::MAX - 1);
    const CONSTANT: u32 = 1 << 31;
    const LAST_USE: u32 = 1 << 30;

    pub fn slot(slot: Slot) -> Self {
        Self(slot)
    }

    /// A temporary that nothing reads afterwards.
    pub fn last_use(slot: Slot) -> Self {
        Self(slot | Self::LAST_USE)
    }

    pub fn constant(index: usize) -> Self {
        Self(index as u32 | Self::CONSTANT)
    }

    pub fn is_constant(self) -> bool {
        matches!(self.source(), Source::Constant(_))
    }

    pub fn is_last_use(self) -> bool {
        self.0 & Self::LAST_USE != 0
    }

    pub fn source(self) -> Source {
        match self {
            Self::ABSENT => Source::Absent,
            Self::RETURNED => Source::Returned,
            Self(bits) if bits & Self::CONSTANT != 0 => Source::Constant(bits & !Self::CONSTANT),
            Self(bits) => Source::Slot(bits & !Self::LAST_USE),
        }
    }
}

/// A value that is known once the module is instantiated, such as the address of one of its globals.
#[derive(Clone, Copy, Debug)]
pub enum Constant {
    Word(u64),
    Vector(V128),
    Function(u32),
    Global(u32),
    /// What an immutable global holds.
    GlobalValue(u32),
    Table(u32),
    Memory(u32),
}

impl Constant {
    /// What `operator` pushes, if that is all it does.
    #[inline]
    pub fn pushed_by(operator: &Operator) -> Option<(Kind, Self)> {
        Some(match *operator {
            Operator::I32Const { value } => (Kind::Int, Self::Word((value as u32).into())),
            Operator::I64Const { value } => (Kind::Int, Self::Word(value as u64)),
            Operator::F32Const { value } => (Kind::F32, Self::Word(value.bits().into())),
            Operator::F64Const { value } => (Kind::F64, Self::Word(value.bits())),
            Operator::V128Const { value } => (Kind::V128, Self::vector(*value.bytes())),
            Operator::RefNull { .. } => (Kind::Ref, Self::Word(0)),
            Operator::RefFunc { function_index } => (Kind::Ref, Self::Function(function_index)),
            _ => return None,
        })
    }

    pub fn vector(bytes: [u8; 16]) -> Self {
        Self::Vector(bytemuck::must_cast(bytes))
    }
}

/// A lowered function.
#[derive(Default)]
pub struct Body {
    pub ops: Vec<Op>,
    /// For each op, the offset of its instruction in the module.
    pub offsets: Vec<u32>,
    pub constants: Vec<Constant>,
    pub operands: Vec<[Operand; 3]>,
    pub targets: Vec<Label>,
    pub labels: u32,
    pub sites: Vec<Site>,
    pub regions: Vec<Region>,
    pub handlers: Vec<Handler>,
    /// The cells of the lists that say where the operand stack holds references.
    pub stack_map: Vec<(Slot, StackMap)>,
    pub reference_locals: Vec<Slot>,
    /// The slots of the locals that may be read before they are written, in order.
    pub zeroed: Vec<Slot>,
    /// The two integer or reference locals that are used most.
    pub busiest: [Option<Slot>; 2],
    /// The slot where the header starts.
    pub header: Slot,
    /// The size of the frame, with the header of any callee.
    pub slots: u32,
}

/// The first cell of a list in [`Body::stack_map`]. Sites share the tails of their lists.
pub type StackMap = Option<u32>;

/// A place where the function may wait while other code runs, and so may be unwound or traced.
#[derive(Clone, Copy)]
pub struct Site {
    pub offset: u32,
    /// The innermost region around it.
    pub region: Option<u32>,
    /// The references below the operands.
    pub references: StackMap,
    /// The same with the operands, which are alive until the service takes them.
    pub with_operands: StackMap,
    /// Where the operands lie, and the results will.
    pub base: Slot,
    pub service: Option<Service>,
}

/// The body of a `try` or `try_table`.
pub struct Region {
    /// Where exceptions go that none of the handlers takes.
    pub outer: Option<u32>,
    pub handlers: Range<u32>,
}

/// A clause that takes an exception or a suspension.
#[derive(Clone, Copy)]
pub struct Handler {
    /// `None` takes every exception, and drops its payload.
    pub tag: Option<u32>,
    pub target: Label,
    /// Where the payload goes.
    pub payload: Slot,
    pub takes: Takes,
}

/// What a [`Handler`] receives beside the payload.
#[derive(Clone, Copy)]
pub enum Takes {
    Nothing,
    Exception(Slot),
    /// The continuation, after the payload.
    Continuation(DefinedType),
    /// `(on $tag switch)`, which has no target.
    Switch,
}

impl Op {
    /// The slot that receives the op's one result.
    pub fn dst_mut(&mut self) -> Option<&mut Slot> {
        match self {
            Self::Copy { dst, .. }
            | Self::Apply { dst, .. }
            | Self::Apply3 { dst, .. }
            | Self::Load { dst, .. } => Some(dst),
            _ => None,
        }
    }

    pub fn dst(mut self) -> Option<Slot> {
        self.dst_mut().copied()
    }
}

impl Body {
    /// The operands that `op` names.
    pub fn operands_of(&self, op: Op) -> [Operand; 3] {
        match op {
            Op::Apply3 { operands, .. } => self.operands[operands as usize],
            Op::CopyMemory { operands, .. } | Op::FillMemory { operands, .. } => operands,
            Op::Apply { a, b, .. }
            | Op::Branch { a, b, .. }
            | Op::TrapIf { a, b, .. }
            | Op::Store { address: a, value: b, .. } => [a, b, Operand::ABSENT],
            Op::Copy { src: a, .. }
            | Op::Load { address: a, .. }
            | Op::BranchTable { index: a, .. }
            | Op::CallRef { callee: a, .. }
            | Op::TailCall { callee: a, .. }
            | Op::UseFuel { size: a, .. }
            | Op::Return { value: a } => [a, Operand::ABSENT, Operand::ABSENT],
            Op::Move { .. }
            | Op::Label(_)
            | Op::Jump(_)
            | Op::Unreachable
            | Op::Call { .. }
            | Op::Become { .. }
            | Op::Allocate { .. }
            | Op::Serve { .. }
            | Op::CheckInterrupt => [Operand::ABSENT; 3],
        }
    }

    /// The slots in the list that starts at `map`.
    pub fn slots_in(&self, map: StackMap) -> impl Iterator<Item = Slot> {
        let cell = |map: StackMap| Some(self.stack_map[map? as usize]);
        std::iter::successors(cell(map), move |&(_, rest)| cell(rest)).map(|(slot, _)| slot)
    }

    pub fn handlers_in(&self, range: Range<u32>) -> &[Handler] {
        &self.handlers[range.start as usize..range.end as usize]
    }
}
