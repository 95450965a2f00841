//! Whether an instruction does anything besides giving its result.

use waxen_ast::{Cast, DialectOp, Indexed, Op, Paired, Plain};

use crate::arithmetic::truncation;
use crate::values::Site;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Behaviour {
    /// It only computes, reads a variable or allocates.
    Pure,
    /// It is of a kind that can trap, but not with these operands.
    Harmless,
    /// It can trap, or has an effect.
    Hazardous,
}

impl Behaviour {
    pub fn of(site: &Site) -> Self {
        use {Indexed::*, Paired::*, Plain::*};
        let harmless_if = |holds| if holds { Self::Harmless } else { Self::Hazardous };
        match &site.instr.op {
            Op::Plain(
                I32DivS | I32DivU | I32RemS | I32RemU | I64DivS | I64DivU | I64RemS | I64RemU,
            ) => harmless_if(
                site.operands
                    .last()
                    .and_then(|it| it.integer())
                    .is_some_and(|it| !matches!(it, 0 | -1)),
            ),
            Op::Plain(ArrayLen | I31GetS | I31GetU | RefAsNonNull)
            | Op::Indexed(RefGetDesc, _)
            | Op::Paired(StructGet | StructGetS | StructGetU, _) => harmless_if(
                site.types.last().and_then(|ty| ty.as_reference()).is_some_and(|ty| !ty.nullable),
            ),
            &Op::Plain(op) if truncation(op).is_some() => Self::Hazardous,
            Op::Indexed(LocalGet | GlobalGet | MemorySize | TableSize | RefFunc, _)
            | Op::Indexed(StructNew | StructNewDefault | ArrayNew | ArrayNewDefault, _)
            | Op::ArrayNewFixed { .. }
            | Op::Plain(_)
            | Op::Lane(..)
            | Op::Shuffle(_)
            | Op::TypedSelect(_)
            | Op::Cast(Cast::Test, _)
            | Op::RefNull(_)
            | Op::I32Const(_)
            | Op::I64Const(_)
            | Op::F32Const(_)
            | Op::F64Const(_)
            | Op::V128Const(_) => Self::Pure,
            Op::Dialect(op) if matches!(**op, DialectOp::String(_) | DialectOp::Char(_)) => {
                Self::Pure
            }
            _ => Self::Hazardous,
        }
    }
}
