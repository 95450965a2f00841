//! Everything that reads a module into the tree. This crate knows nothing of printing or encoding.

pub mod binary;
pub mod script;
pub mod text;
