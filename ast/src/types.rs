//! The types of values and of definitions.

use crate::keyword_enum;
use crate::{Form, Space, Span};

keyword_enum! {
    /// A value type that is no reference.
    NumType { I32 "i32", I64 "i64", F32 "f32", F64 "f64", V128 "v128", }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValType<F: Form> {
    Num(NumType),
    Ref(RefType<F>),
    /// `(@type $id)`.
    Alias(F::Alias),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RefType<F: Form> {
    pub nullable: bool,
    pub heap: HeapType<F>,
}

impl<F: Form> RefType<F> {
    pub const FUNCREF: Self = Self::nullable(AbstractHeapType::Func);

    pub const fn nullable(heap: AbstractHeapType) -> Self {
        Self { nullable: true, heap: HeapType::Abstract(heap) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeapType<F: Form> {
    Abstract(AbstractHeapType),
    Concrete(F::Index),
    Exact(F::Index),
}

keyword_enum! {
    AbstractHeapType {
        Func "func", NoFunc "nofunc", Extern "extern", NoExtern "noextern",
        Any "any", Eq "eq", I31 "i31", Struct "struct", Array "array", None "none",
        Exn "exn", NoExn "noexn", Cont "cont", NoCont "nocont",
    }
}

impl AbstractHeapType {
    /// The one word for a nullable reference to this type.
    pub const fn shorthand(self) -> &'static str {
        match self {
            Self::Func => "funcref",
            Self::NoFunc => "nullfuncref",
            Self::Extern => "externref",
            Self::NoExtern => "nullexternref",
            Self::Any => "anyref",
            Self::Eq => "eqref",
            Self::I31 => "i31ref",
            Self::Struct => "structref",
            Self::Array => "arrayref",
            Self::None => "nullref",
            Self::Exn => "exnref",
            Self::NoExn => "nullexnref",
            Self::Cont => "contref",
            Self::NoCont => "nullcontref",
        }
    }
}

/// A parameter or a local.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local<F: Form> {
    pub binder: F::Binder,
    pub ty: ValType<F>,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FuncType<F: Form> {
    pub params: Vec<Local<F>>,
    pub results: Vec<ValType<F>>,
}

impl<F: Form> FuncType<F> {
    pub fn is_empty(&self) -> bool {
        self.params.is_empty() && self.results.is_empty()
    }

    pub fn param_types(&self) -> impl ExactSizeIterator<Item = ValType<F>> + Clone {
        self.params.iter().map(|param| param.ty)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StorageType<F: Form> {
    I8,
    I16,
    Val(ValType<F>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldType<F: Form> {
    pub mutable: bool,
    pub storage: StorageType<F>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StructField<F: Form> {
    pub binder: F::Binder,
    pub ty: FieldType<F>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CompositeType<F: Form> {
    Func(FuncType<F>),
    Struct(Vec<StructField<F>>),
    Array(FieldType<F>),
    Cont(F::Index),
}

/// A type definition.
#[derive(Clone, Debug, PartialEq)]
pub struct SubType<F: Form> {
    pub binder: F::Binder,
    pub is_final: bool,
    pub supertypes: Vec<F::Index>,
    pub describes: Option<F::Index>,
    pub descriptor: Option<F::Index>,
    pub composite: CompositeType<F>,
    pub span: Span,
}

impl<F: Form> SubType<F> {
    /// An unnamed, final type that stands in no relation to others.
    pub fn plain(composite: CompositeType<F>, span: Span) -> Self {
        Self {
            binder: F::Binder::default(),
            is_final: true,
            supertypes: Vec::new(),
            describes: None,
            descriptor: None,
            composite,
            span,
        }
    }

    /// Whether it is final and stands in no relation to other types.
    pub fn is_plain(&self) -> bool {
        self.is_final && self.supertypes.is_empty() && self.describes.or(self.descriptor).is_none()
    }

    pub fn as_func(&self) -> Option<&FuncType<F>> {
        match &self.composite {
            CompositeType::Func(func) => Some(func),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Limits {
    /// Whether addresses are `i64`.
    pub is_64: bool,
    pub min: u64,
    pub max: Option<u64>,
}

impl Limits {
    pub fn address_type(self) -> NumType {
        if self.is_64 { NumType::I64 } else { NumType::I32 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableType<F: Form> {
    pub limits: Limits,
    pub element: RefType<F>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MemoryType {
    pub limits: Limits,
    pub shared: bool,
    pub page_size_log2: Option<u32>,
}

impl MemoryType {
    pub const DEFAULT_PAGE_SIZE_LOG2: u32 = 16;

    pub fn omit_default_page_size(&mut self) {
        self.page_size_log2.take_if(|log2| *log2 == Self::DEFAULT_PAGE_SIZE_LOG2);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GlobalType<F: Form> {
    pub mutable: bool,
    pub ty: ValType<F>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExternType<F: Form> {
    Func { ty: F::TypeUse, exact: bool },
    Table(TableType<F>),
    Memory(MemoryType),
    Global(GlobalType<F>),
    Tag(F::TypeUse),
}

impl<F: Form> ExternType<F> {
    pub fn kind(&self) -> ExternKind {
        match self {
            Self::Func { .. } => ExternKind::Func,
            Self::Table(_) => ExternKind::Table,
            Self::Memory(_) => ExternKind::Memory,
            Self::Global(_) => ExternKind::Global,
            Self::Tag(_) => ExternKind::Tag,
        }
    }
}

keyword_enum! {
    ExternKind { Func "func", Table "table", Memory "memory", Global "global", Tag "tag", }
}

impl ExternKind {
    pub const fn space(self) -> Space {
        match self {
            Self::Func => Space::Func,
            Self::Table => Space::Table,
            Self::Memory => Space::Memory,
            Self::Global => Space::Global,
            Self::Tag => Space::Tag,
        }
    }
}
