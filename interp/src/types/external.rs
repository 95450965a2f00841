//! The types of what modules import and export.

use std::fmt;

use super::{FuncType, RefType, Resolve, ValType};

/// The type of an import or an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the specification's names")]
pub enum ExternType {
    Func(FuncType),
    Table(TableType),
    Memory(MemoryType),
    Global(GlobalType),
    Tag(FuncType),
}

/// The type of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableType {
    /// The type of its elements.
    pub element: RefType,
    /// The fewest elements that it has.
    pub minimum: u64,
    /// The most that it may grow to.
    pub maximum: Option<u64>,
    /// Whether its indices are `i64`.
    pub is_64: bool,
}

/// The type of a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryType {
    /// The fewest pages that it has.
    pub minimum: u64,
    /// The most that it may grow to.
    pub maximum: Option<u64>,
    /// Whether its addresses are `i64`.
    pub is_64: bool,
    /// Whether threads may share it.
    pub shared: bool,
    /// 16 for the usual pages, or 0 for pages of one byte.
    pub page_size_log2: u32,
}

/// The type of a global.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlobalType {
    /// The type of its value.
    pub content: ValType,
    /// Whether it can be set.
    pub mutable: bool,
}

impl ExternType {
    /// Whether something of this type can be imported as `wanted`.
    pub fn matches(&self, wanted: &Self) -> bool {
        let fits = |(minimum, maximum): (u64, Option<u64>), (least, most): (u64, Option<u64>)| {
            minimum >= least && most.is_none_or(|most| maximum.is_some_and(|own| own <= most))
        };
        match (self, wanted) {
            (Self::Func(own), Self::Func(wanted)) => own.defined().matches(wanted.defined()),
            (Self::Table(own), Self::Table(wanted)) => {
                (own.element, own.is_64) == (wanted.element, wanted.is_64)
                    && fits((own.minimum, own.maximum), (wanted.minimum, wanted.maximum))
            }
            (Self::Memory(own), Self::Memory(wanted)) => {
                *wanted == MemoryType { minimum: wanted.minimum, maximum: wanted.maximum, ..*own }
                    && fits((own.minimum, own.maximum), (wanted.minimum, wanted.maximum))
            }
            (Self::Global(own), Self::Global(wanted)) if !own.mutable && !wanted.mutable => {
                own.content.matches(wanted.content)
            }
            _ => self == wanted,
        }
    }
}

impl TableType {
    /// A table with 32-bit indices.
    pub fn new(element: RefType, minimum: u64, maximum: Option<u64>) -> Self {
        Self { element, minimum, maximum, is_64: false }
    }

    pub(crate) fn read(ty: wasmparser::TableType, resolve: Resolve) -> Self {
        let element = RefType::read(ty.element_type, resolve);
        Self { element, minimum: ty.initial, maximum: ty.maximum, is_64: ty.table64 }
    }
}

impl MemoryType {
    /// An unshared memory with 32-bit addresses and pages of 64 KiB.
    pub fn new(minimum: u64, maximum: Option<u64>) -> Self {
        Self { minimum, maximum, is_64: false, shared: false, page_size_log2: 16 }
    }

    /// The most pages that the declared maximum and the width of addresses allow.
    pub(crate) fn most_pages(&self) -> u64 {
        let largest_address = if self.is_64 { u64::MAX } else { u32::MAX.into() };
        let addressable = (largest_address >> self.page_size_log2).saturating_add(1);
        addressable.min(largest_address).min(self.maximum.unwrap_or(u64::MAX))
    }

    pub(crate) fn read(ty: wasmparser::MemoryType) -> Self {
        let wasmparser::MemoryType { initial: minimum, maximum, memory64: is_64, shared, .. } = ty;
        Self { minimum, maximum, is_64, shared, page_size_log2: ty.page_size_log2() }
    }
}

impl GlobalType {
    pub(crate) fn read(ty: wasmparser::GlobalType, resolve: Resolve) -> Self {
        Self { content: ValType::read(ty.content_type, resolve), mutable: ty.mutable }
    }
}

impl fmt::Display for ExternType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let limits = |is_64, minimum, maximum: Option<u64>| {
            let address = if is_64 { "i64 " } else { "" };
            let maximum = maximum.map(|maximum| format!(" {maximum}")).unwrap_or_default();
            format!("{address}{minimum}{maximum}")
        };
        match *self {
            Self::Func(ty) => ty.write_as("func", f),
            Self::Tag(ty) => ty.write_as("tag", f),
            Self::Table(TableType { element, minimum, maximum, is_64 }) => {
                write!(f, "(table {} {element})", limits(is_64, minimum, maximum))
            }
            Self::Memory(MemoryType { minimum, maximum, is_64, shared, page_size_log2 }) => {
                let shared = if shared { " shared" } else { "" };
                let page = if page_size_log2 == 0 { " (pagesize 1)" } else { "" };
                write!(f, "(memory {}{shared}{page})", limits(is_64, minimum, maximum))
            }
            Self::Global(GlobalType { content, mutable: true }) => {
                write!(f, "(global (mut {content}))")
            }
            Self::Global(GlobalType { content, .. }) => write!(f, "(global {content})"),
        }
    }
}
