//! Instructions. A block is its opening instruction, its content and an `end`, all in one flat list.

use crate::keyword_enum;
use crate::{
    Access, Binary, Encoding, Form, HeapType, Hint, Indexed, Lane, LaneAccess, Paired, Plain,
    RefType, Span, Text, ValType,
};

/// A constant expression, without its last `end`.
pub type Expr<F> = Vec<Instr<F>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Instr<F: Form> {
    pub op: Op<F>,
    /// The keyword and its immediates, without folded operands.
    pub span: Span,
}

const _: () = assert!(size_of::<Instr<Text>>() <= 32 && size_of::<Instr<Binary>>() <= 32);

impl<F: Form> Instr<F> {
    /// Drops it, the frequent kinds without the call and the jump that this would cost.
    #[inline(always)]
    pub fn discard(self) {
        use Op::*;
        if matches!(
            self.op,
            Plain(_) | Indexed(..) | Access { .. } | I32Const(_) | I64Const(_) | End
        ) {
            std::mem::forget(self);
        }
    }
}

/// Where the [prefixes](Op::is_prefix) that `instrs` end with start.
#[inline]
pub fn start_of_prefixes<F: Form>(instrs: &[Instr<F>]) -> usize {
    instrs.iter().rposition(|instr| !instr.op.is_prefix()).map_or(0, |last| last + 1)
}

/// Wide or rare immediates are boxed.
#[derive(Clone, Debug, PartialEq)]
pub enum Op<F: Form> {
    Plain(Plain),
    Indexed(Indexed, F::Index),
    Paired(Paired, Box<[F::Index; 2]>),
    /// `align` is a power of two.
    Access {
        op: Access,
        align: u8,
        memory: F::Index,
        offset: u64,
    },
    LaneAccess {
        op: LaneAccess,
        align: u8,
        memory: F::Index,
        offset: u64,
        lane: u8,
    },
    Lane(Lane, u8),
    I32Const(i32),
    I64Const(i64),
    /// The bits, so that every NaN survives.
    F32Const(u32),
    F64Const(u64),
    /// Little-endian.
    V128Const([u8; 16]),
    Shuffle([u8; 16]),
    /// Most blocks have neither a label nor a type, and then no `head`.
    Block {
        kind: BlockKind,
        head: Option<Box<BlockHead<F>>>,
    },
    TryTable(Box<TryTable<F>>),
    Else,
    Catch(F::Index),
    CatchAll,
    /// Closes a `try`. The label is counted from outside it.
    Delegate(F::Index),
    End,
    /// The default label is the last.
    BrTable(Box<[F::Index]>),
    CallIndirect(Box<CallIndirect<F>>),
    TypedSelect(Box<[ValType<F>]>),
    RefNull(HeapType<F>),
    Cast(Cast, RefType<F>),
    BrOnCast(Box<BrOnCast<F>>),
    ArrayNewFixed {
        ty: F::Index,
        length: u32,
    },
    Resume(Box<Resume<F>>),
    AtomicFence,
    /// Not an instruction: it describes the next one.
    Hint(Box<Hint<F>>),
    /// Nor is this.
    Encoding(Box<Encoding>),
    Dialect(F::DialectOp),
}

impl<F: Form> Op<F> {
    /// Whether this opens a block, and so binds a label.
    pub fn opens(&self) -> bool {
        matches!(self, Self::Block { .. } | Self::TryTable(_))
    }

    pub fn closes(&self) -> bool {
        matches!(self, Self::End | Self::Delegate(_))
    }

    /// Whether this closes a block, or starts its next arm.
    pub fn ends_arm(&self) -> bool {
        self.closes() || matches!(self, Self::Else | Self::Catch(_) | Self::CatchAll)
    }

    /// Whether this belongs to the instruction that follows, and must move with it.
    pub fn is_prefix(&self) -> bool {
        matches!(self, Self::Hint(_) | Self::Encoding(_))
    }

    /// The label and type of the block that this opens, if it has either.
    pub fn block_head(&self) -> Option<&BlockHead<F>> {
        match self {
            Self::Block { head, .. } => head.as_deref(),
            Self::TryTable(try_table) => Some(&try_table.head),
            _ => None,
        }
    }

    /// Whether a function with this instruction needs a data count section.
    pub fn uses_data_segment(&self) -> bool {
        use Paired::{ArrayInitData, ArrayNewData, MemoryInit};
        matches!(
            self,
            Self::Indexed(Indexed::DataDrop, _)
                | Self::Paired(MemoryInit | ArrayNewData | ArrayInitData, _)
        )
    }

    /// Its name in the text format. Annotations have none.
    pub fn keyword(&self) -> Option<&'static str> {
        Some(match self {
            Self::Plain(op) => op.keyword(),
            Self::Indexed(op, _) => op.keyword(),
            Self::Paired(op, _) => op.keyword(),
            Self::Access { op, .. } => op.keyword(),
            Self::LaneAccess { op, .. } => op.keyword(),
            Self::Lane(op, _) => op.keyword(),
            Self::I32Const(_) => "i32.const",
            Self::I64Const(_) => "i64.const",
            Self::F32Const(_) => "f32.const",
            Self::F64Const(_) => "f64.const",
            Self::V128Const(_) => "v128.const",
            Self::Shuffle(_) => "i8x16.shuffle",
            Self::Block { kind, .. } => kind.keyword(),
            Self::TryTable(_) => "try_table",
            Self::Else => "else",
            Self::Catch(_) => "catch",
            Self::CatchAll => "catch_all",
            Self::Delegate(_) => "delegate",
            Self::End => "end",
            Self::BrTable(_) => "br_table",
            Self::CallIndirect(call) if call.is_tail => "return_call_indirect",
            Self::CallIndirect(_) => "call_indirect",
            Self::TypedSelect(_) => "select",
            Self::RefNull(_) => "ref.null",
            Self::Cast(cast, _) => cast.keyword(),
            Self::BrOnCast(branch) => branch.kind.keyword(),
            Self::ArrayNewFixed { .. } => "array.new_fixed",
            Self::Resume(resume) => match resume.kind {
                ResumeKind::Plain => "resume",
                ResumeKind::Throw(_) => "resume_throw",
                ResumeKind::ThrowRef => "resume_throw_ref",
            },
            Self::AtomicFence => "atomic.fence",
            Self::Hint(_) | Self::Encoding(_) | Self::Dialect(_) => return None,
        })
    }
}

keyword_enum! {
    BlockKind { Block "block", Loop "loop", If "if", Try "try", }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockHead<F: Form> {
    pub label: F::Binder,
    pub ty: BlockType<F>,
}

impl<F: Form> BlockHead<F> {
    /// As [`Op::Block`] holds it.
    #[inline]
    pub fn boxed(self) -> Option<Box<Self>> {
        let is_bare = self.label == F::Binder::default() && matches!(self.ty, BlockType::Empty);
        (!is_bare).then(|| Box::new(self))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum BlockType<F: Form> {
    #[default]
    Empty,
    Result(ValType<F>),
    /// Encoded as a type index.
    Use(F::TypeUse),
}

impl From<crate::TypeUse> for BlockType<Text> {
    /// The shortest form that says the same.
    fn from(ty: crate::TypeUse) -> Self {
        match (ty.index, &ty.signature.params[..], &ty.signature.results[..]) {
            (None, [], []) => Self::Empty,
            (None, [], [result]) => Self::Result(*result),
            _ => Self::Use(ty),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TryTable<F: Form> {
    pub head: BlockHead<F>,
    pub catches: Vec<CatchClause<F>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CatchClause<F: Form> {
    /// `None` catches all.
    pub tag: Option<F::Index>,
    /// Whether the label also receives the exception.
    pub with_ref: bool,
    /// Counted from outside the `try_table`.
    pub label: F::Index,
}

impl<F: Form> CatchClause<F> {
    pub fn keyword(&self) -> &'static str {
        match (self.tag, self.with_ref) {
            (Some(_), false) => "catch",
            (Some(_), true) => "catch_ref",
            (None, false) => "catch_all",
            (None, true) => "catch_all_ref",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallIndirect<F: Form> {
    pub is_tail: bool,
    pub table: F::Index,
    pub ty: F::TypeUse,
}

keyword_enum! {
    Cast { Test "ref.test", Cast "ref.cast", DescEq "ref.cast_desc_eq", }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrOnCast<F: Form> {
    pub kind: BrOnCastKind,
    pub label: F::Index,
    pub from: RefType<F>,
    pub to: RefType<F>,
}

keyword_enum! {
    BrOnCastKind {
        Success "br_on_cast",
        Fail "br_on_cast_fail",
        DescEq "br_on_cast_desc_eq",
        DescEqFail "br_on_cast_desc_eq_fail",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resume<F: Form> {
    pub kind: ResumeKind<F>,
    pub ty: F::Index,
    pub handlers: Vec<Handler<F>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResumeKind<F: Form> {
    Plain,
    /// With its tag.
    Throw(F::Index),
    ThrowRef,
}

/// `(on tag label)`, or without a label `(on tag switch)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handler<F: Form> {
    pub tag: F::Index,
    pub label: Option<F::Index>,
}
