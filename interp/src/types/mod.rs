//! Types, with every index replaced by the canonical type that it names.

mod defined;
mod external;
mod layout;
mod registry;

use std::fmt;

pub(crate) use defined::{Composite, Storage};
pub use defined::{DefinedType, FuncType, ObjectKind};
pub use external::{ExternType, GlobalType, MemoryType, TableType};
pub(crate) use layout::{ARRAY_ELEMENTS, ARRAY_LENGTH, EXCEPTION_PAYLOAD, FIRST_FIELD, Layout};
pub(crate) use registry::define_group;
use wasmparser::AbstractHeapType;

use crate::ops::Kind;

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the specification's names")]
pub enum ValType {
    I32,
    I64,
    F32,
    F64,
    V128,
    Ref(RefType),
}

/// The type of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RefType {
    /// Whether null is among its values.
    pub nullable: bool,
    /// What it refers to.
    pub heap: HeapType,
}

/// What a reference refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the specification's names")]
pub enum HeapType {
    Func,
    NoFunc,
    Extern,
    NoExtern,
    Any,
    Eq,
    I31,
    Struct,
    Array,
    None,
    Exn,
    NoExn,
    Cont,
    NoCont,
    Defined(DefinedType),
    Exact(DefinedType),
}

/// Gives the type that an index names.
pub(crate) type Resolve<'a> = &'a dyn Fn(u32) -> DefinedType;

impl ValType {
    /// Whether every value of this type is one of `other`.
    pub fn matches(self, other: Self) -> bool {
        match (self, other) {
            (Self::Ref(this), Self::Ref(other)) => {
                (other.nullable || !this.nullable) && this.heap.matches(other.heap)
            }
            _ => self == other,
        }
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::I32 | Self::I64 => Kind::Int,
            Self::F32 => Kind::F32,
            Self::F64 => Kind::F64,
            Self::V128 => Kind::V128,
            Self::Ref(_) => Kind::Ref,
        }
    }

    pub(crate) fn read(ty: wasmparser::ValType, resolve: Resolve) -> Self {
        match ty {
            wasmparser::ValType::I32 => Self::I32,
            wasmparser::ValType::I64 => Self::I64,
            wasmparser::ValType::F32 => Self::F32,
            wasmparser::ValType::F64 => Self::F64,
            wasmparser::ValType::V128 => Self::V128,
            wasmparser::ValType::Ref(ty) => Self::Ref(RefType::read(ty, resolve)),
        }
    }
}

/// How many slots values of `types` fill.
pub(crate) fn slots(types: &[ValType]) -> u32 {
    types.iter().map(|ty| ty.kind().slots()).sum()
}

impl RefType {
    /// `funcref`
    pub const FUNCREF: Self = Self { nullable: true, heap: HeapType::Func };
    /// `externref`
    pub const EXTERNREF: Self = Self { nullable: true, heap: HeapType::Extern };
    /// `anyref`
    pub const ANYREF: Self = Self { nullable: true, heap: HeapType::Any };

    pub(crate) fn read(ty: wasmparser::RefType, resolve: Resolve) -> Self {
        Self { nullable: ty.is_nullable(), heap: HeapType::read(ty.heap_type(), resolve) }
    }
}

/// The bit of null in a set of [`ObjectKind::bit`]s.
pub(crate) const NULL_BIT: u32 = 1 << 30;
/// The bit of `i31` in such a set.
pub(crate) const I31_BIT: u32 = 1 << 31;

impl HeapType {
    /// The widest type of the same hierarchy.
    pub fn top(self) -> Self {
        match self {
            Self::Func | Self::NoFunc => Self::Func,
            Self::Extern | Self::NoExtern => Self::Extern,
            Self::Any | Self::Eq | Self::I31 | Self::Struct | Self::Array | Self::None => Self::Any,
            Self::Exn | Self::NoExn => Self::Exn,
            Self::Cont | Self::NoCont => Self::Cont,
            Self::Defined(ty) | Self::Exact(ty) => match ty.kind() {
                ObjectKind::Function => Self::Func,
                ObjectKind::Continuation => Self::Cont,
                _ => Self::Any,
            },
        }
    }

    /// The set of the kinds of things that inhabit this type.
    pub(crate) fn inhabitants(self) -> u32 {
        match self {
            Self::NoFunc | Self::NoExtern | Self::None | Self::NoExn | Self::NoCont => 0,
            Self::Func => ObjectKind::Function.bit(),
            Self::Any | Self::Extern => Self::Eq.inhabitants() | ObjectKind::Host.bit(),
            Self::Eq => I31_BIT | ObjectKind::Struct.bit() | ObjectKind::Array.bit(),
            Self::I31 => I31_BIT,
            Self::Struct => ObjectKind::Struct.bit(),
            Self::Array => ObjectKind::Array.bit(),
            Self::Exn => ObjectKind::Exception.bit(),
            Self::Cont => ObjectKind::Continuation.bit(),
            Self::Defined(ty) | Self::Exact(ty) => ty.kind().bit(),
        }
    }

    fn matches(self, other: Self) -> bool {
        match (self, other) {
            _ if self.top() != other.top() => false,
            (Self::Defined(this) | Self::Exact(this), Self::Defined(other)) => this.matches(other),
            (_, Self::Defined(_) | Self::Exact(_)) => self == other || self.inhabitants() == 0,
            _ => self.inhabitants() & !other.inhabitants() == 0,
        }
    }

    pub(crate) fn read(ty: wasmparser::HeapType, resolve: Resolve) -> Self {
        let defined = |index: wasmparser::UnpackedIndex| {
            resolve(index.as_module_index().expect("the reader gives indices into the module"))
        };
        match ty {
            wasmparser::HeapType::Concrete(index) => Self::Defined(defined(index)),
            wasmparser::HeapType::Exact(index) => Self::Exact(defined(index)),
            wasmparser::HeapType::Abstract { ty, .. } => match ty {
                AbstractHeapType::Func => Self::Func,
                AbstractHeapType::NoFunc => Self::NoFunc,
                AbstractHeapType::Extern => Self::Extern,
                AbstractHeapType::NoExtern => Self::NoExtern,
                AbstractHeapType::Any => Self::Any,
                AbstractHeapType::Eq => Self::Eq,
                AbstractHeapType::I31 => Self::I31,
                AbstractHeapType::Struct => Self::Struct,
                AbstractHeapType::Array => Self::Array,
                AbstractHeapType::None => Self::None,
                AbstractHeapType::Exn => Self::Exn,
                AbstractHeapType::NoExn => Self::NoExn,
                AbstractHeapType::Cont => Self::Cont,
                AbstractHeapType::NoCont => Self::NoCont,
            },
        }
    }
}

impl fmt::Display for ValType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ref(ty) => ty.fmt(f),
            number => f.write_str(&format!("{number:?}").to_lowercase()),
        }
    }
}

impl fmt::Display for RefType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.nullable, self.heap) {
            (false, heap) => write!(f, "(ref {heap})"),
            (true, heap @ (HeapType::Defined(_) | HeapType::Exact(_))) => {
                write!(f, "(ref null {heap})")
            }
            (true, HeapType::None) => f.write_str("nullref"),
            (true, heap) if heap.inhabitants() == 0 => write!(f, "null{}ref", heap.top()),
            (true, heap) => write!(f, "{heap}ref"),
        }
    }
}

impl fmt::Display for HeapType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Defined(ty) => write!(f, "{ty:?}"),
            Self::Exact(ty) => write!(f, "(exact {ty:?})"),
            named => f.write_str(&format!("{named:?}").to_lowercase()),
        }
    }
}
