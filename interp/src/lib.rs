//! Runs WebAssembly binaries, behind an interface in the shape of wasmtime's. It knows no text.
//!
//! On its first call a function is lowered (`lower`) to slot ops (`ops`), which are threaded
//! (`thread`) into the addresses and operands of handlers (`exec`). Whatever is rare or long leaves
//! the handlers for the `runtime`, which owns the state of a store. `api` is the safe face of it all.

#[cfg(not(all(target_pointer_width = "64", target_endian = "little")))]
compile_error!("the interpreter needs a little-endian 64-bit target");

mod api;
mod engine;
mod error;
mod exec;
mod lower;
mod module;
mod ops;
mod runtime;
mod thread;
mod types;

pub use api::*;
pub use engine::{Config, Engine};
pub use error::{Backtrace, Error, Frame, ImportError, Result, Subject, Trap};
pub use module::{ExportType, ImportType, Module};
#[cfg(all(tail_calls, feature = "profile"))]
pub use thread::handlers::take_profile;
pub use types::{
    DefinedType, ExternType, FuncType, GlobalType, HeapType, MemoryType, ObjectKind, RefType,
    TableType, ValType,
};
pub use waxen_validate::Features;
