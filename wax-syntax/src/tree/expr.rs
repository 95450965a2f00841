//! Expressions and statements, which are one type: a statement is what a block lists.

use waxen_ast::{Span, Symbol};

use super::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

const _: () = assert!(size_of::<Expr>() <= 32);

/// The forms from [`ExprKind::Nop`] on are statements only, and never operands.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// An integer literal of at most 64 bits. It has no sign.
    Int {
        value: u64,
        is_hex: bool,
    },
    /// Any other number, unsigned and spelt as WAT would: `1.5`, `0x1p3`, `inf`, `nan:0x1`, or an
    /// integer of more than 64 bits.
    Float(Box<str>),
    /// `'c'`
    Char(char),
    /// `"bytes"` or `ty # "bytes"`
    String(Box<StringLiteral>),
    /// `null`
    Null,
    /// `_`
    Hole,
    /// A local, global, function, memory, table, segment or tag.
    Var(Symbol),
    /// `space::member`
    Path(Box<Path>),
    /// `(e)`, as written. The printer adds by itself those that precedence needs.
    Paren(ExprId),
    /// `(a, b)`: any number of values but one.
    Tuple(List),
    Unary(UnaryOp, ExprId),
    Binary(BinaryOp, ExprId, ExprId),
    /// `condition ? then : otherwise`
    Select {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// `e as target`
    Cast(ExprId, Box<CastTarget>),
    /// `e is &t`
    Test(ExprId, Box<RefType>),
    /// `e!`
    NonNull(ExprId),
    /// `e.name`: a field, or as a callee also a method.
    Member(ExprId, Name),
    /// `e.descriptor`
    Descriptor(ExprId),
    /// `array[index]`, or the same on a table.
    Index(ExprId, ExprId),
    /// `callee(arguments)`
    Call(ExprId, List),
    /// `label: e`, only among the arguments of a call.
    Labelled(Name, ExprId),
    /// `e on [tag -> 'label, tag -> switch]`
    On(ExprId, Box<[Handler]>),
    /// `suspend tag(arguments)`
    Suspend(Box<TagCall>),
    Struct(Box<StructLiteral>),
    Array(Box<ArrayLiteral>),
    /// `name := e`
    Tee(Name, ExprId),
    /// `br_if 'label e`, `br_on_null 'label e` and their like. Values carried come in a tuple.
    BrIf(Box<BrIf>),
    /// `#[hint] e`, where `e` may be a statement if this is one.
    Hinted(Box<Hint>, ExprId),

    /// `'label: do type { body }`
    Do(Box<Scope>),
    /// `'label: loop type { body }`
    Loop(Box<Scope>),
    If(Box<If>),
    While(Box<While>),
    Dispatch(Box<Dispatch>),
    Match(Box<Match>),
    Try(Box<Try>),

    /// `nop`
    Nop,
    /// `unreachable`
    Unreachable,
    /// `let x: t = e` or `let (a, _) = e`. The value is optional.
    Let(Box<Let>),
    /// `_ = e` or `_: t = e`
    Drop(Option<Box<ValType>>, ExprId),
    /// `name = e` or `name += e`
    Set(Name, Option<BinaryOp>, ExprId),
    /// `object.field = value`
    SetMember {
        object: ExprId,
        field: Name,
        value: ExprId,
    },
    /// `array[index] = value`
    SetIndex {
        array: ExprId,
        index: ExprId,
        value: ExprId,
    },
    /// `br 'label e`
    Br(Name, Option<ExprId>),
    /// `br_table ['a, 'b, else 'default] e`
    BrTable(Box<JumpTable>, ExprId),
    /// `return e`
    Return(Option<ExprId>),
    /// `become call`
    Become(ExprId),
    /// `throw tag(arguments)`
    Throw(Box<TagCall>),
    /// `throw_ref e`
    ThrowRef(ExprId),
    /// `rethrow 'label`, where the label is that of a `try_legacy` in whose arm this stands.
    Rethrow(Name),
    /// `#[if(condition)] { statements } #[else] { statements }`
    Conditional(Box<Conditional<Block>>),
}

impl ExprKind {
    /// How tightly it holds together as an operand.
    pub fn precedence(&self) -> Precedence {
        match self {
            Self::Tee(..) | Self::BrIf(_) | Self::Hinted(..) => Precedence::Prefix,
            Self::Select { .. } => Precedence::Select,
            Self::Binary(op, ..) => op.precedence(),
            Self::Cast(..) | Self::Test(..) => Precedence::Cast,
            Self::Unary(..) => Precedence::Unary,
            _ => Precedence::Postfix,
        }
    }

    /// Whether it is a statement that control never comes back from.
    pub fn is_jump(&self) -> bool {
        use ExprKind::*;
        matches!(self, Unreachable | Br(..) | BrTable(..) | Return(_) | Become(_))
            || matches!(self, Throw(_) | ThrowRef(_) | Rethrow(_))
    }

    /// Whether it is structured control, which as a statement needs no `;`.
    pub fn is_block(&self) -> bool {
        use ExprKind::*;
        matches!(self, Do(_) | Loop(_) | If(_) | While(_) | Dispatch(_) | Match(_) | Try(_))
    }
}

/// `{ statements }`
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Block {
    pub statements: List,
    /// From the opening brace to the closing one.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StringLiteral {
    pub ty: Option<Name>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    pub space: Name,
    pub member: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CastTarget {
    Val(ValType),
    /// `i32_s`, `f64_u`, or `i32_s_strict` for a truncation that traps.
    Signed {
        ty: NumType,
        is_signed: bool,
        is_strict: bool,
    },
    /// `&fn(params) -> results` or `&?fn(params) -> results`
    Func {
        nullable: bool,
        signature: Signature,
    },
    Descriptor(DescriptorTarget),
}

impl CastTarget {
    /// The [`CastTarget::Signed`] that `word` spells, if any.
    pub(crate) fn signed(word: &str) -> Option<Self> {
        let (ty, suffix) = word.split_once('_')?;
        let ty = NumType::from_keyword(ty.as_bytes()).filter(|&ty| ty != NumType::V128)?;
        let sign = suffix.strip_suffix("_strict").unwrap_or(suffix);
        let (is_signed, is_strict) = (sign == "s", sign != suffix);
        matches!(sign, "s" | "u").then_some(Self::Signed { ty, is_signed, is_strict })
    }
}

/// `descriptor(e)` or `?descriptor(e)`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DescriptorTarget {
    pub nullable: bool,
    pub descriptor: ExprId,
}

/// `tag -> 'label`, or with no label `tag -> switch`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handler {
    pub tag: Name,
    pub label: Option<Name>,
}

/// `tag(arguments)`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TagCall {
    pub tag: Name,
    pub arguments: List,
}

/// `{ty| x: e, y}` or `{ty| ..}`
#[derive(Clone, Debug, PartialEq)]
pub struct StructLiteral {
    pub head: StructHead,
    /// `None` for `..`.
    pub fields: Option<Vec<FieldValue>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StructHead {
    Inferred,
    /// `ty|`
    Named(Name),
    /// `descriptor(e)|`
    Descriptor(ExprId),
}

/// `name: value`. Where `name` stands alone, `value` is the variable of that name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldValue {
    pub name: Name,
    pub value: ExprId,
    pub is_punned: bool,
}

/// `[ty| contents]`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArrayLiteral {
    pub ty: Option<Name>,
    pub contents: ArrayContents,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArrayContents {
    /// `a, b, c`
    Elements(List),
    /// `value; length`
    Repeat { value: ExprId, length: ExprId },
    /// `..; length`
    Default { length: ExprId },
    /// `segment @ offset; length`
    Segment { segment: Name, offset: ExprId, length: ExprId },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrIf {
    pub test: BranchTest,
    pub label: Name,
    pub operand: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BranchTest {
    /// `br_if`
    NonZero,
    /// `br_on_null`
    Null,
    /// `br_on_non_null`
    NonNull,
    /// `br_on_cast 'label &t`, or `br_on_cast_fail`.
    Cast { on_failure: bool, target: RefType },
    /// `br_on_cast 'label descriptor(e)`, or `br_on_cast_fail`.
    Descriptor { on_failure: bool, target: DescriptorTarget },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// `#[likely]`
    Likely,
    /// `#[unlikely]`
    Unlikely,
    /// `#[freq = n]`
    Freq(f64),
    /// `#[never_opt]`
    NeverOpt,
    /// `#[always_opt]`
    AlwaysOpt,
    /// `#[targets(f: 0.73)]`
    Targets(Vec<(Name, f64)>),
}

/// The label, type and body that `do`, `loop`, `if` and `try` all have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    pub label: Option<Name>,
    pub ty: BlockType,
    pub body: Block,
}

/// `'label: if condition => type { body } else { otherwise }`
#[derive(Clone, Debug, PartialEq)]
pub struct If {
    pub scope: Scope,
    pub condition: ExprId,
    pub otherwise: Option<Block>,
    /// Whether it is written `else if`. Then `otherwise` holds that `if` alone.
    pub is_chained: bool,
}

/// `'label: while condition : (step) { body }`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct While {
    pub label: Option<Name>,
    pub condition: ExprId,
    pub step: Option<ExprId>,
    pub body: Block,
}

/// `['a, 'b, else 'default]`
#[derive(Clone, Debug, PartialEq)]
pub struct JumpTable {
    pub labels: Vec<Name>,
    pub default: Name,
}

/// `dispatch index ['a, else 'b] { 'a: { } 'b: { } }`
#[derive(Clone, Debug, PartialEq)]
pub struct Dispatch {
    pub index: ExprId,
    pub table: JumpTable,
    pub arms: Vec<(Name, Block)>,
}

/// `match scrutinee { x: &t => { } null => { } _ => { default } }`
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub scrutinee: ExprId,
    pub arms: Vec<MatchArm>,
    pub default: Block,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchArm {
    pub pattern: Pattern,
    /// That of the pattern.
    pub span: Span,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// `null`
    Null,
    /// `binding: &t` or `&t`
    Cast { binding: Option<Name>, ty: RefType },
}

/// `'label: try type { body }` or `'label: try_legacy type { body }`, and what follows.
#[derive(Clone, Debug, PartialEq)]
pub struct Try {
    pub scope: Scope,
    pub catches: Catches,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Catches {
    /// `try { } catch [tag -> 'label]`
    Labels(Vec<(Catch, Name)>),
    /// `try { } catch { tag => { } }`. Only the last may catch all.
    Arms(Vec<(Catch, Block)>),
    /// `try_legacy { } catch { tag => { } }`. Only the last may catch all, and none has `&`.
    Legacy(Vec<(Catch, Block)>),
    /// `try_legacy { } delegate 'label`, with a label from outside the `try_legacy`.
    Delegate(Name),
}

/// `tag`, `tag &`, `_` or `_ &`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Catch {
    pub tag: Option<Name>,
    pub with_ref: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Let {
    pub bindings: Vec<Binding>,
    pub value: Option<ExprId>,
}

/// `name: type`, where the name may be `_` and the type is optional.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    pub name: Option<Name>,
    pub ty: Option<ValType>,
    pub span: Span,
}
