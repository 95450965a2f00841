//! Decodes a binary with wasmparser's readers. Spans are byte offsets.

mod code;
mod custom;
mod exact;
mod fault;
mod fields;
mod hints;
mod instrs;
mod names;
mod ops;
mod sections;
mod types;

pub use code::Encoded;
use waxen_ast::{Binary, Diagnostic, Module};

/// The bytes with which every binary starts.
pub const MAGIC: &[u8; 4] = b"\0asm";

/// Reads a module, valid or not. Of a damaged one it gives what can be read, and adds to `errors`.
///
/// A function's body is decoded only when it is asked for, and its faults are found then.
pub fn decode<'a>(bytes: &'a [u8], errors: &mut Vec<Diagnostic>) -> Module<Binary, Encoded<'a>> {
    let (mut module, customs) = sections::read(bytes, errors);
    custom::interpret(&mut module, &customs);
    module
}
