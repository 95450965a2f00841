//! Everything that can go wrong, as values.

use std::fmt;

use wasmparser::ExternalKind;

use crate::{ExternType, Module, Rooted};

/// The result of most operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a module could not be compiled, instantiated or run to its end.
#[derive(Debug)]
pub enum Error {
    /// The binary is malformed or invalid. The list is never empty.
    Invalid(Vec<wasmparser::Error>),
    /// Imports are missing or have the wrong type. All of them are listed.
    Link(Vec<ImportError>),
    /// Execution trapped, at this element, tag or segment if one is to blame.
    Trap(Trap, Option<Subject>, Backtrace),
    /// Nothing caught this exception. A host function throws by returning it.
    Exception(Rooted, Backtrace),
    /// A host function failed.
    Host(Box<dyn std::error::Error + Send + Sync>, Backtrace),
    /// The host gave something of the wrong type, or of another store.
    Mismatch(String),
    /// A memory or table would be larger than allowed or possible.
    Limit(String),
}

impl Error {
    /// The failure of a host function, from any error or message.
    pub fn host(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Host(error.into(), Backtrace::default())
    }

    /// What a host function failed with, if that is an `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        match self {
            Self::Host(error, _) => error.downcast_ref(),
            _ => None,
        }
    }

    /// The trap, if this is one.
    pub fn trap(&self) -> Option<Trap> {
        match self {
            Self::Trap(trap, ..) => Some(*trap),
            _ => None,
        }
    }

    /// The calls that were under way, if this error ended an execution.
    pub fn backtrace(&self) -> Option<&Backtrace> {
        match self {
            Self::Trap(.., trace) | Self::Exception(_, trace) | Self::Host(_, trace) => Some(trace),
            _ => None,
        }
    }

    /// Adds the `callers` that the error is about to leave.
    pub(crate) fn leaving(mut self, callers: impl Iterator<Item = Frame>) -> Self {
        if let Self::Trap(.., trace) | Self::Exception(_, trace) | Self::Host(_, trace) = &mut self
        {
            trace.0.extend(callers.take(Backtrace::MOST_FRAMES - trace.0.len()));
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(errors) => write_lines(f, errors),
            Self::Link(errors) => write_lines(f, errors),
            Self::Trap(trap, None, _) => trap.fmt(f),
            Self::Trap(trap, Some(subject), _) => match subject {
                Subject::Element(index) if *trap == Trap::IndirectCallTypeMismatch => {
                    write!(f, "{trap} at element {index}")
                }
                Subject::Element(index) => write!(f, "{trap} {index}"),
                Subject::Tag(index) => write!(f, "{trap} {index}"),
                Subject::DataSegment(index) => write!(f, "{trap} by data segment {index}"),
                Subject::ElementSegment(index) => write!(f, "{trap} by element segment {index}"),
            },
            Self::Exception(..) => f.write_str("uncaught exception"),
            Self::Host(error, _) => error.fmt(f),
            Self::Mismatch(message) | Self::Limit(message) => f.write_str(message),
        }
    }
}

fn write_lines(f: &mut fmt::Formatter, lines: &[impl ToString]) -> fmt::Result {
    f.write_str(&lines.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
}

impl std::error::Error for Error {}

impl From<Trap> for Error {
    fn from(trap: Trap) -> Self {
        Self::Trap(trap, None, Backtrace::default())
    }
}

impl From<wasmparser::Error> for Error {
    fn from(error: wasmparser::Error) -> Self {
        Self::Invalid(vec![error])
    }
}

/// An import that could not be satisfied.
#[derive(Clone, Debug)]
pub struct ImportError {
    /// The first level of the import's name.
    pub module: String,
    /// The second level of the import's name.
    pub name: String,
    /// What the module asks for.
    pub expected: ExternType,
    /// What is defined under that name, if anything is.
    pub found: Option<ExternType>,
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { module, name, expected, found } = self;
        match found {
            None => write!(f, "unknown import {module:?} {name:?}: {expected}"),
            Some(found) => write!(
                f,
                "incompatible import type for {module:?} {name:?}: expected {expected}, found {found}"
            ),
        }
    }
}

macro_rules! traps {
    ($($name:ident = $message:literal,)*) => {
        /// A fault that ends execution. It displays in the words of the specification's tests.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Trap {
            $(#[doc = $message] $name,)*
        }

        impl fmt::Display for Trap {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$name => $message,)*
                })
            }
        }
    };
}

traps! {
    Unreachable = "unreachable",
    DivisionByZero = "integer divide by zero",
    IntegerOverflow = "integer overflow",
    InvalidConversion = "invalid conversion to integer",
    MemoryOutOfBounds = "out of bounds memory access",
    TableOutOfBounds = "out of bounds table access",
    ArrayOutOfBounds = "out of bounds array access",
    UndefinedElement = "undefined element",
    UninitializedElement = "uninitialized element",
    IndirectCallTypeMismatch = "indirect call type mismatch",
    NullReference = "null reference",
    NullFunction = "null function reference",
    NullStruct = "null structure reference",
    NullArray = "null array reference",
    NullI31 = "null i31 reference",
    NullException = "null exception reference",
    NullContinuation = "null continuation reference",
    NullDescriptor = "null descriptor reference",
    CastFailure = "cast failure",
    DescriptorCastFailure = "descriptor cast failure",
    ContinuationConsumed = "continuation already consumed",
    UnhandledSuspension = "unhandled tag",
    UnalignedAtomic = "unaligned atomic",
    UnsharedMemory = "expected shared memory",
    StackExhausted = "call stack exhausted",
    OutOfMemory = "out of memory",
    OutOfFuel = "all fuel consumed",
    Interrupted = "interrupted",
}

impl std::error::Error for Trap {}

impl Trap {
    pub(crate) fn about(self, subject: Subject) -> Error {
        Error::Trap(self, Some(subject), Backtrace::default())
    }
}

/// What a trap concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The index in its table that an indirect call asked for.
    Element(u64),
    /// The tag that nothing handles, as the module that suspends numbers it.
    Tag(u32),
    /// The segment that could not be copied to a memory.
    DataSegment(u32),
    /// The segment that could not be copied to a table.
    ElementSegment(u32),
}

/// The WebAssembly functions that were running, innermost first.
#[derive(Clone, Debug, Default)]
pub struct Backtrace(Vec<Frame>);

impl Backtrace {
    /// Only so many of the innermost frames are kept.
    pub const MOST_FRAMES: usize = 1000;

    /// The frames, innermost first.
    pub fn frames(&self) -> &[Frame] {
        &self.0
    }
}

/// One call in a [`Backtrace`].
#[derive(Clone, Debug)]
pub struct Frame {
    /// The module that defines the function.
    pub module: Module,
    /// The function's index in that module.
    pub func_index: u32,
    /// Where the instruction that was running begins, in bytes from the start of the module.
    pub offset: usize,
}

impl Frame {
    /// The function's name in the name section.
    pub fn func_name(&self) -> Option<&str> {
        self.module.func_name(self.func_index)
    }

    /// The first name that the function is exported under.
    pub fn export_name(&self) -> Option<&str> {
        let mut exports = self.module.0.exports.iter();
        let export =
            exports.find(|it| (it.kind, it.index) == (ExternalKind::Func, self.func_index));
        Some(&export?.name)
    }
}
