//! A fast toolchain for WebAssembly text.
//!
//! This crate is the front door: it composes the steps that the other crates provide, and gives
//! their errors a place in the input.

mod assemble;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod format;
mod options;
mod print;
mod report;
mod source;

pub use assemble::Mapped;
pub use options::Options;
pub use print::Printing;
pub use report::{Entry, Excerpt, Place, Position, Report};
pub use source::{Source, Syntax};
pub use waxen_ast::{Setting, Severity};
pub use waxen_check::Settings;
pub use waxen_formatter::Style;
pub use waxen_lint::{Level, Levels, Lint, Override};
pub use waxen_validate::Features;
