//! Type-checks Wax and lowers it to the tree of WebAssembly text, with Wax's own spans.
//!
//! This crate knows nothing of source text or of bytes.

pub mod table;
