//! Writes a module as text: [`name`] gives a decoded one its ids, and [`print()`] lays it out.
//!
//! This crate resolves no name, and neither reads nor writes a binary.

mod naming;
pub mod wabt;
mod wat;

pub use naming::{Named, name};
pub use wat::{Layout, Options, print};
