//! The instructions that are rare or long, and so are left to the runtime.
//! Their operands and results lie in consecutive slots, and their indices are the module's.

use crate::DefinedType;

#[derive(Clone, Copy)]
pub enum Service {
    MemoryGrow(u32),
    MemoryInit {
        memory: u32,
        data: u32,
    },
    DataDrop(u32),
    TableGrow(u32),
    TableFill(u32),
    TableCopy {
        to: u32,
        from: u32,
    },
    TableInit {
        table: u32,
        elements: u32,
    },
    ElemDrop(u32),
    Atomic(AtomicAccess),
    Fence,
    /// Returns a zeroed struct, or an array of `length` elements, as a call would.
    Allocate {
        ty: DefinedType,
        length: u32,
    },
    ArrayNew(DefinedType),
    ArrayNewDefault(DefinedType),
    ArrayNewData {
        ty: DefinedType,
        data: u32,
    },
    ArrayNewElem {
        ty: DefinedType,
        elements: u32,
    },
    ArrayFill,
    ArrayCopy,
    ArrayInitData(u32),
    ArrayInitElem(u32),
    Throw(u32),
    ThrowRef,
    ContNew(DefinedType),
    ContBind {
        from: DefinedType,
        to: DefinedType,
    },
    Suspend(u32),
    /// `handlers` are the start and the end of a range of the body's handlers.
    Resume {
        with: Resumption,
        handlers: (u32, u32),
    },
    /// Passes `arguments` slots, and then the present continuation with the type `ty`.
    Switch {
        tag: u32,
        arguments: u32,
        ty: DefinedType,
    },
}

/// What a continuation is resumed with.
#[derive(Clone, Copy)]
pub enum Resumption {
    /// So many slots of arguments.
    Arguments(u32),
    /// A new exception of this tag.
    Throw(u32),
    ThrowRef,
}

#[derive(Clone, Copy)]
pub struct AtomicAccess {
    pub operation: Atomic,
    pub bytes: u8,
    pub memory: u32,
    pub offset: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Atomic {
    Load,
    Store,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Exchange,
    CompareExchange,
    Wait,
    Notify,
}
