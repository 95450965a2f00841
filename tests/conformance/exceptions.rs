//! The commands of the suites that fail here, as they do under wasm-tools.

const DESCRIPTOR: &str =
    "wasmparser still wants a supertype to have a descriptor if its subtype has";
const OUTDATED: &str = "since WebAssembly 3.0 a limit past 32 bits is invalid, no longer malformed";

/// The script, the line, and why.
pub const EXCEPTIONS: [(&str, usize, &str); 8] = [
    ("spec/proposals/custom-descriptors/br_on_cast_desc_eq.wast", 457, DESCRIPTOR),
    ("spec/proposals/custom-descriptors/br_on_cast_desc_eq_fail.wast", 433, DESCRIPTOR),
    ("spec/proposals/custom-descriptors/descriptors.wast", 256, DESCRIPTOR),
    ("spec/proposals/custom-descriptors/descriptors.wast", 266, DESCRIPTOR),
    ("spec/proposals/custom-descriptors/ref_cast_desc_eq.wast", 169, DESCRIPTOR),
    ("spec/proposals/threads/memory.wast", 83, OUTDATED),
    ("spec/proposals/threads/memory.wast", 87, OUTDATED),
    ("spec/proposals/threads/memory.wast", 91, OUTDATED),
];
