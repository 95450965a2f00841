//! Lays out WebAssembly text, modules and scripts alike, changing only blanks and line breaks.
//!
//! The author's line breaks stay, since they say how the code is meant to be read. The formatter
//! settles indentation and spacing, and adds the breaks that structure or [`WIDTH`] call for. What it
//! adds looks like the author's the next time, so formatting twice changes nothing more.
//!
//! This crate works on the stream of lexemes. It knows no grammar and no tree.

mod group;
mod item;
mod layout;
mod page;
mod parts;
mod reader;

use std::num::NonZeroU8;

pub use parts::format_in_parts;

/// Lines are broken to stay within this many characters.
pub const WIDTH: usize = 100;

/// What a project may choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The spaces for each level of nesting.
    pub indent: NonZeroU8,
}

impl Default for Style {
    fn default() -> Self {
        Self { indent: NonZeroU8::new(2).unwrap() }
    }
}

/// Formats `text`, which is at most [`waxen_ast::MAX_INPUT_SIZE`] long.
///
/// Any text is taken, but the result is of use only if its syntax is valid.
pub fn format(text: &[u8], style: Style) -> Vec<u8> {
    format_in_parts(text, style, &[])
}
