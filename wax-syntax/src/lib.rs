//! The syntax of Wax: its tree, and the ways between that and text.
//!
//! This crate knows nothing of what names refer to, of the types of expressions, or of bytes.

mod lexer;
mod parse;
mod print;
// Nodes carry the names that the language guide gives them.
#[allow(missing_docs)]
pub mod tree;

pub use lexer::{is_identifier, is_label};
pub use parse::parse;
pub use print::{format, print};
pub use tree::is_builtin_type;
