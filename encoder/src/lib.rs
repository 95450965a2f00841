//! From a module as it was written to its bytes: the dialect is expanded, names are resolved, and
//! the result is encoded.
//!
//! This crate knows neither the syntax of the text nor whether a module is valid.

mod dialect;
mod encode;
mod resolve;
mod source_map;
pub mod wabt;

pub use dialect::{
    RuledOut, configure, declared_features, desugar, has_annotated_code, has_conditionals,
    specialise,
};
pub use encode::{
    SECTION_NAMES, SpanTable, Style, custom_payload, encode, encode_as, encode_early,
};
pub use resolve::{Naming, Options, Resolving, implicit_types, resolve};
pub use source_map::{link_source_map, source_map};
