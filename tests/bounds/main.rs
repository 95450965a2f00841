//! Inputs that could exhaust the stack or the heap.

mod claims;
mod nesting;
