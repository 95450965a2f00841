//! What our dialect adds to the text format. None of it reaches a binary as such.

use crate::keyword_enum;
use crate::{Binder, Bytes, Field, FieldKind, Id, Index, NumType, Op, Span, Text, ValType};

#[derive(Clone, Debug, PartialEq)]
pub enum DialectOp {
    Conditional(Conditional),
    String(StringLiteral),
    Char(char),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DialectField {
    Conditional(Conditional),
    /// `(@feature "name")`.
    Feature(String),
    /// `(@string $id ...)`: an immutable global.
    String(Binder, StringLiteral),
    /// `(@type $id VALTYPE)`.
    Alias(Id, ValType<Text>),
}

/// An array of `i8`, or of `i16` if its type says so.
#[derive(Clone, Debug, PartialEq)]
pub struct StringLiteral {
    pub ty: Option<Index>,
    pub bytes: Bytes,
}

/// `(@if ...)` brackets fields or instructions in their flat list, as `if`, `else` and `end` do.
#[derive(Clone, Debug, PartialEq)]
pub enum Conditional {
    If(Condition),
    Else,
    End,
}

impl Field<Text> {
    /// The bracket of a conditional that this is.
    pub fn bracket(&self) -> Option<&Conditional> {
        match &self.kind {
            FieldKind::Dialect(DialectField::Conditional(bracket)) => Some(bracket),
            _ => None,
        }
    }
}

impl Op<Text> {
    /// The bracket of a conditional that this is.
    #[inline]
    pub fn bracket(&self) -> Option<&Conditional> {
        match self {
            Self::Dialect(op) if let DialectOp::Conditional(bracket) = &**op => Some(bracket),
            _ => None,
        }
    }
}

/// How deep a condition may nest, since it is the one recursive node.
pub const MAX_CONDITION_DEPTH: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Variable(Variable),
    Compare(Comparison, Variable, Setting),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub span: Span,
}

keyword_enum! {
    Comparison { Eq "=", Ne "<>", Lt "<", Gt ">", Le "<=", Ge ">=", }
}

impl Comparison {
    /// The comparison that says the same with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Lt => Self::Gt,
            Self::Gt => Self::Lt,
            Self::Le => Self::Ge,
            Self::Ge => Self::Le,
        }
    }
}

/// The value of a condition's variable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Setting {
    Bool(bool),
    Version([u32; 3]),
    String(String),
}

keyword_enum! {
    /// The type of the numbers in a run of data.
    Scalar { I8 "i8", I16 "i16", I32 "i32", I64 "i64", F32 "f32", F64 "f64", V128 "v128", }
}

impl Scalar {
    /// In bytes.
    pub const fn width(self) -> usize {
        match self {
            Self::I8 => 1,
            Self::I16 => 2,
            Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 => 8,
            Self::V128 => 16,
        }
    }
}

impl From<NumType> for Scalar {
    fn from(ty: NumType) -> Self {
        match ty {
            NumType::I32 => Self::I32,
            NumType::I64 => Self::I64,
            NumType::F32 => Self::F32,
            NumType::F64 => Self::F64,
            NumType::V128 => Self::V128,
        }
    }
}

keyword_enum! {
    /// How a vector constant is cut into lanes.
    Shape {
        I8x16 "i8x16", I16x8 "i16x8", I32x4 "i32x4", I64x2 "i64x2", F32x4 "f32x4", F64x2 "f64x2",
    }
}

impl Shape {
    pub const fn lane(self) -> Scalar {
        match self {
            Self::I8x16 => Scalar::I8,
            Self::I16x8 => Scalar::I16,
            Self::I32x4 => Scalar::I32,
            Self::I64x2 => Scalar::I64,
            Self::F32x4 => Scalar::F32,
            Self::F64x2 => Scalar::F64,
        }
    }
}

/// The part of a data segment's bytes that was written as numbers, such as `(i16 -1 2)`.
#[derive(Clone, Debug, PartialEq)]
pub struct NumericRun {
    pub scalar: Scalar,
    pub range: std::ops::Range<usize>,
    pub span: Span,
}
