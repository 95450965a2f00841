//! How Wax spells each instruction that is an operator, a conversion or an intrinsic.
//!
//! The table is written from instruction to spelling, which is how lifting reads it. Lowering reads
//! its inverse, in which the type of an operand chooses among instructions that share a spelling.

pub(crate) mod inverse;
mod memory;
mod scalar;
mod vector;

use std::fmt;
use std::sync::LazyLock;

pub use memory::{AccessSpelling, access_spelling, lane_access_method};
pub use vector::{SHUFFLE_METHOD, lane_method};
use waxen_ast::{Indexed, NumType, Op, Paired, Plain, Text};
use waxen_wax_syntax::tree::{BinaryOp, UnaryOp};

/// The way to write an instruction that has no immediates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// `a + b`
    Binary(BinaryOp),
    /// `-a`
    Unary(UnaryOp),
    /// `a as i32_s`
    Cast(Conversion),
    /// `a.name(b, c)`
    Method(&'static str),
    /// `space::name(a, b)`
    Path(&'static str, &'static str),
}

/// What follows `as` in a cast to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// `i32`
    Bare(NumType),
    /// `i32_s`, `i32_u`, or `i32_s_strict` for a truncation that traps.
    #[allow(missing_docs)]
    Signed { ty: NumType, is_signed: bool, is_strict: bool },
}

impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Bare(ty) => f.write_str(ty.keyword()),
            Self::Signed { ty, is_signed, is_strict } => {
                let sign = if is_signed { "s" } else { "u" };
                write!(f, "{}_{sign}{}", ty.keyword(), if is_strict { "_strict" } else { "" })
            }
        }
    }
}

/// The spelling of a numeric or vector instruction.
///
/// `i64.extend32_s` has none of its own: it is `x as i32 as i64_s`.
pub fn spelling(op: Plain) -> Option<Spelling> {
    static SPELLINGS: LazyLock<Vec<Option<Spelling>>> = LazyLock::new(|| {
        let mut spellings: Vec<_> = Plain::ALL.iter().map(|&op| vector::spelling(op)).collect();
        for &(spelling, ops) in scalar::ROWS {
            ops.iter().for_each(|&op| spellings[op as usize] = Some(spelling));
        }
        spellings
    });
    SPELLINGS[op as usize]
}

/// Whether Wax lets a hint stand on `op`, which must be a call or a control instruction.
pub fn takes_hints(op: &Op<Text>) -> bool {
    use Indexed::*;
    op.opens()
        || matches!(
            op,
            Op::Indexed(Call | ReturnCall | CallRef | ReturnCallRef | Suspend | Throw | Rethrow, _)
                | Op::Indexed(Br | BrIf | BrOnNull | BrOnNonNull, _)
                | Op::Plain(Plain::Return | Plain::ThrowRef | Plain::Unreachable)
                | Op::CallIndirect(_)
                | Op::BrTable(_)
                | Op::BrOnCast(_)
                | Op::Resume(_)
                | Op::Paired(Paired::Switch, _)
        )
}
