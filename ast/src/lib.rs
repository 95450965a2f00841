//! The tree of a WebAssembly module, generic over a [`Form`]: [`Text`] is what a person wrote, and
//! [`Binary`] is what an engine reads.
//!
//! Code is a flat list of instructions, so nothing here recurses on the input's depth.
//! This crate knows no other crate of ours.

// Variants and fields carry the names that the specification gives them.
#![allow(missing_docs)]

mod code;
mod convert;
mod custom;
mod definition;
mod diagnostic;
mod dialect;
mod encoding;
mod form;
mod hint;
mod instr;
mod keyword;
mod labels;
mod module;
mod names;
mod span;
mod symbol;
mod table;
mod trimmed;
mod types;
pub mod typing;

pub use code::*;
pub use convert::*;
pub use custom::*;
pub use definition::*;
pub use diagnostic::*;
pub use dialect::*;
pub use encoding::*;
pub use form::*;
pub use hint::*;
pub use instr::*;
pub use labels::*;
pub use module::*;
pub use names::*;
pub use span::*;
pub use symbol::*;
pub use table::*;
pub use trimmed::*;
pub use types::*;
