//! The items of a module.

use waxen_ast::{Condition, Place, Scalar, Shape, Span};

use super::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// The parser leaves only those that the kind of item takes.
    pub attributes: Vec<Attribute>,
    pub kind: ItemKind,
    /// It leaves out the attributes.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// `#![module = "name"]`
    ModuleName(String),
    /// `#![feature = "name"]`
    Feature(String),
    Type(TypeDef),
    /// `rec { types }`
    Rec(Vec<TypeDef>),
    /// `type name = VALTYPE;`
    Alias(Name, ValType),
    Import(Import),
    Func(Func),
    Global(Global),
    Memory(Memory),
    Table(Table),
    /// `tag name: type (params) -> results;`
    Tag(Name, TypeUse),
    Elem(Elem),
    Data(Data),
    Custom(Custom),
    /// `#[if(condition)] { items } #[else] { items }`
    Conditional(Conditional<Group>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub kind: AttributeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AttributeKind {
    /// `#[export = "name", if(guard)]`. With no name, that of the item serves.
    Export { name: Option<String>, guard: Option<Condition> },
    /// `#[import = "name"]`
    Import(String),
    /// `#[start, if(guard)]`
    Start { guard: Option<Condition> },
    /// `#[priority = n]`
    Priority(u32),
    /// `#[optimization = n]`
    Optimization(u32),
    /// `#[run_once]`
    RunOnce,
}

/// `#[if(condition)] then #[else] otherwise`
#[derive(Clone, Debug, PartialEq)]
pub struct Conditional<T> {
    pub condition: Condition,
    pub then: T,
    pub otherwise: Option<T>,
}

/// `{ items }`
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub items: Vec<ItemId>,
    pub span: Span,
}

/// `import "module" { items }` or `import "module" item`
///
/// Its items are functions, globals, memories, tables and tags, with no body, value or data.
/// Anywhere else a function has a body and a global has a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub module: String,
    pub items: Vec<ItemId>,
    /// Whether it has braces, as it must unless it has one item.
    pub is_block: bool,
}

/// `fn name: type (params) -> results 'label: { body }`
#[derive(Clone, Debug, PartialEq)]
pub struct Func {
    pub name: Name,
    pub ty: TypeUse,
    /// `fn name: !type` or `fn name!(params)`
    pub is_exact: bool,
    pub label: Option<Name>,
    pub body: Option<Block>,
}

/// `let name: type = value;`, or `const`. An import has a type.
#[derive(Clone, Debug, PartialEq)]
pub struct Global {
    pub name: Name,
    pub mutable: bool,
    pub ty: Option<ValType>,
    pub value: Option<ExprId>,
}

/// `memory name: i32 [min, max] pagesize n shared { data }`
#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    pub name: Name,
    pub is_64: bool,
    pub limits: Option<Limits>,
    /// In bytes.
    pub page_size: Option<u64>,
    pub shared: bool,
    /// Active segments that name no memory.
    pub data: Vec<Data>,
}

/// `table name: i64 type [min, max] = value;`
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub name: Name,
    pub is_64: bool,
    pub element: RefType,
    pub limits: Option<Limits>,
    pub value: Option<ExprId>,
}

/// `elem name: type @ table[offset] = [elements];`
#[derive(Clone, Debug, PartialEq)]
pub struct Elem {
    /// `None` for `_`.
    pub name: Option<Name>,
    pub element: RefType,
    pub active: Option<(Name, ExprId)>,
    pub elements: List,
}

/// `data name @ memory[offset] = chunk ++ chunk;`
#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    /// `None` for `_`.
    pub name: Option<Name>,
    /// `None` in a passive segment, and between the braces of a memory.
    pub memory: Option<Name>,
    /// `None` in a passive segment.
    pub offset: Option<ExprId>,
    pub chunks: Vec<Chunk>,
    pub span: Span,
}

/// A part of a data segment.
#[derive(Clone, Debug, PartialEq)]
pub enum Chunk {
    /// `"bytes"`
    Bytes(Vec<u8>),
    /// `[i16: 1, -2]`
    Numbers(Run<Scalar>),
    /// `[v128: i32x4(1, 2, 3, 4)]`
    Vectors(Vec<Run<Shape>>),
}

/// Literals of one type, perhaps under a sign. Their range and count are unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run<T> {
    pub ty: T,
    pub numbers: List,
    pub span: Span,
}

/// `custom "name" after code = "bytes";`, or `before first`. With no place it goes last.
#[derive(Clone, Debug, PartialEq)]
pub struct Custom {
    pub name: String,
    pub place: Place,
    pub bytes: Vec<u8>,
}
