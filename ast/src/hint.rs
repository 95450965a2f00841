//! The code metadata of the branch-hinting and compilation-hints proposals.

use crate::keyword_enum;
use crate::{BlockKind, Form, Indexed, Op};

keyword_enum! {
    /// Named as its custom section and its annotation are.
    HintKind {
        Branch "metadata.code.branch_hint",
        Frequency "metadata.code.instr_freq",
        CallTargets "metadata.code.call_targets",
        Priority "metadata.code.compilation_priority",
    }
}

impl HintKind {
    /// Whether a hint of this kind may stand on `op`.
    pub fn suits<F: Form>(self, op: &Op<F>) -> bool {
        use Indexed::*;
        match self {
            Self::Branch => matches!(
                op,
                Op::Block { kind: BlockKind::If, .. }
                    | Op::Indexed(BrIf | BrOnNull | BrOnNonNull, _)
                    | Op::BrOnCast(_)
            ),
            Self::Frequency => true,
            Self::CallTargets => {
                matches!(op, Op::CallIndirect(_) | Op::Indexed(CallRef | ReturnCallRef, _))
            }
            Self::Priority => false,
        }
    }
}

/// A hint on an instruction.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint<F: Form> {
    Branch { likely: bool },
    Frequency(Frequency),
    CallTargets(Vec<CallTarget<F>>),
}

impl<F: Form> Hint<F> {
    /// The hint that `bytes` encode, if they encode one.
    pub fn decode(kind: HintKind, bytes: &[u8], func: fn(u32) -> F::Index) -> Option<Self> {
        match (kind, bytes) {
            (HintKind::Branch, &[value @ (0 | 1)]) => Some(Self::Branch { likely: value == 1 }),
            (HintKind::Frequency, &[value]) => Some(Self::Frequency(Frequency(value))),
            (HintKind::CallTargets, _) => {
                let numbers = numbers(bytes)?;
                let (pairs, []) = numbers.as_chunks() else { return None };
                let target =
                    |&[index, percent]: &[u32; 2]| CallTarget { func: func(index), percent };
                Some(Self::CallTargets(pairs.iter().map(target).collect()))
            }
            _ => None,
        }
    }

    pub fn kind(&self) -> HintKind {
        match self {
            Self::Branch { .. } => HintKind::Branch,
            Self::Frequency(_) => HintKind::Frequency,
            Self::CallTargets(_) => HintKind::CallTargets,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CallTarget<F: Form> {
    pub func: F::Index,
    pub percent: u32,
}

impl<F: Form> CallTarget<F> {
    /// Whether the shares of `targets` add up to no more than all calls.
    pub fn are_possible(targets: &[Self]) -> bool {
        targets.iter().map(|target| u64::from(target.percent)).sum::<u64>() <= 100
    }
}

/// How often an instruction runs for each call of its function, as the encoded byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frequency(pub u8);

impl Frequency {
    pub const NEVER_OPTIMISE: Self = Self(0);
    pub const ALWAYS_OPTIMISE: Self = Self(127);
    const ONCE: i32 = 32;

    pub fn from_ratio(runs_per_call: f64) -> Self {
        // `log2` would round, and have every start of the program load the library of mathematics.
        let exponent = (runs_per_call.abs().to_bits() >> 52) as i32 - 1023;
        Self((exponent + Self::ONCE).clamp(1, 64) as u8)
    }

    /// The least ratio that is encoded so, unless the byte stands for no ratio.
    pub fn ratio(self) -> Option<f64> {
        (1..=64).contains(&self.0).then(|| 2f64.powi(i32::from(self.0) - Self::ONCE))
    }
}

/// A hint on a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Priority {
    pub compilation: u32,
    pub optimization: Option<u32>,
}

impl Priority {
    /// The optimization priority that `(run_once)` stands for.
    pub const RUN_ONCE: u32 = 127;

    /// The priority that `bytes` encode, if they encode one.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        match numbers(bytes)?[..] {
            [compilation] => Some(Self { compilation, optimization: None }),
            [compilation, it] => Some(Self { compilation, optimization: Some(it) }),
            _ => None,
        }
    }
}

/// Refuses a padded number, which would not be written back as it was.
fn numbers(bytes: &[u8]) -> Option<Vec<u32>> {
    let number = |bytes: &[u8]| match bytes {
        [_, .., 0] => None,
        _ => leb128fmt::decode_uint_slice::<u32, 32>(bytes, &mut 0).ok(),
    };
    bytes.split_inclusive(|byte| byte & 0x80 == 0).map(number).collect()
}
