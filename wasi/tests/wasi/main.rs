//! Calls WASI's functions from WebAssembly, on temporary folders.
//!
//! Numbers are written out as WASI's documents give them, so that the crate's own are checked.

mod descriptors;
mod files;
mod process;
mod program;
#[cfg(unix)]
mod sandbox;
