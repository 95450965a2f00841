//! Decodes a binary with wasmparser's readers. Spans are byte offsets.

mod code;
mod custom;
mod encodings;
mod exact;
mod fault;
mod fields;
mod hints;
mod instrs;
mod names;
mod ops;
mod sections;
mod short;
mod types;

pub use code::Encoded;
use waxen_ast::{Binary, Diagnostic, Module};

/// The bytes with which every binary starts.
pub const MAGIC: &[u8; 4] = b"\0asm";

/// Reads a module, valid or not. Of a damaged one it gives what can be read, and adds to `errors`.
///
/// A function's body is decoded only when it is asked for, and its faults are found then.
pub fn decode<'a>(bytes: &'a [u8], errors: &mut Vec<Diagnostic>) -> Module<Binary, Encoded<'a>> {
    let (mut module, frames) = sections::read(bytes, errors);
    let names = names::absorb(&mut module, &frames.customs);
    let standard_names = names.filter(|it| it.is_standard && it.is_alone).map(|it| it.position);
    custom::interpret(&mut module, &frames.customs, standard_names, |_| true);
    module
}

/// As [`decode`], with the `@encoding` notes that make the module encode to the same bytes again.
pub fn decode_exactly<'a>(
    bytes: &'a [u8],
    errors: &mut Vec<Diagnostic>,
) -> Module<Binary, Encoded<'a>> {
    let known_errors = errors.len();
    let (mut module, frames) = sections::read(bytes, errors);
    if errors.len() > known_errors {
        return decode(bytes, &mut Vec::new());
    }
    let defaults = encodings::defaults(bytes, &module, &frames);
    let names = names::absorb(&mut module, &frames.customs);
    let is_usual =
        |custom: &custom::CustomSection| encodings::has_usual_frame(bytes, custom, &defaults);
    custom::interpret(&mut module, &frames.customs, names.map(|it| it.position), is_usual);
    module.code.note_departures(defaults);
    encodings::annotate(bytes, &mut module, &frames, names);
    module
}
