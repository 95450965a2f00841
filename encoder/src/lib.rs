//! From a module as it was written to its bytes: the dialect is expanded, names are resolved, and
//! the result is encoded.
//!
//! This crate knows neither the source text nor whether a module is valid.

mod encode;
mod resolve;

pub use encode::{SpanTable, encode, encode_with_spans};
pub use resolve::{Options, Resolving, resolve};
