//! Types as they are written. Most are WAT's, in which every index is an id.

pub use waxen_ast::{AbstractHeapType, NumType};
use waxen_ast::{Local, Scalar, Span, StructField, SubType, Text};

use super::{CastTarget, Name};

pub type ValType = waxen_ast::ValType<Text>;
pub type RefType = waxen_ast::RefType<Text>;
pub type HeapType = waxen_ast::HeapType<Text>;
pub type StorageType = waxen_ast::StorageType<Text>;
pub type FieldType = waxen_ast::FieldType<Text>;
pub type CompositeType = waxen_ast::CompositeType<Text>;
/// `name: type` in a struct type. It always has a name.
pub type Field = StructField<Text>;
/// `name: type`, or a type alone.
pub type Param = Local<Text>;
/// `(params) -> results`
pub type Signature = waxen_ast::FuncType<Text>;

/// The type of a function or a tag: `: name`, a signature, or both. The parser asks for one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypeUse {
    pub name: Option<Name>,
    pub signature: Option<Signature>,
    pub span: Span,
}

/// What follows `do`, `loop`, `try` or `=>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum BlockType {
    /// Nothing: no parameter, and at most one result.
    #[default]
    Inferred,
    Value(ValType),
    Signature(Signature),
}

/// `type name : supertype = open describes a descriptor b composite;`
#[derive(Clone, Debug, PartialEq)]
pub struct TypeDef {
    /// It has a name, and at most one supertype.
    pub ty: SubType<Text>,
    /// Whether a struct starts with `..`, which stands for the fields of the supertype.
    pub inherits: bool,
}

/// `[min]` or `[min, max]`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub min: u64,
    pub max: Option<u64>,
    pub span: Span,
}

/// Whether `word` has a meaning of its own where a type is expected, and so can name no other.
pub fn is_builtin_type(word: &str) -> bool {
    Scalar::from_keyword(word.as_bytes()).is_some()
        || AbstractHeapType::from_keyword(word.as_bytes()).is_some()
        || CastTarget::signed(word).is_some()
        || word == "atomic"
}
