//! The syntax of Wax: its tree, and the ways between that and text.
//!
//! This crate knows nothing of what names refer to, of the types of expressions, or of bytes.

// Nodes carry the names that the language guide gives them.
#[allow(missing_docs)]
pub mod tree;
