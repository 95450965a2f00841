//! Parses a large file in pieces, side by side.

use std::ops::Range;
use std::sync::Mutex;

use waxen_ast::{MAX_INPUT_SIZE, Symbols};

use super::builder::Builder;
use crate::lexer::{Lexer, preamble};
use crate::tree::{MAX_PIECES, Module};

/// A smaller piece is not worth a task.
const SMALLEST_PIECE: usize = 32 << 10;

/// A cut is a guess, which the piece before it proves right by parsing to its end. So any fault
/// gives `None`, and is left for a reading of the whole to explain.
pub(super) fn parse(source: &[u8], symbols: &Mutex<Symbols>) -> Option<Module> {
    let pieces = Vec::from_iter(cut(source).into_iter().enumerate());
    if pieces.len() < 2 || pieces.iter().any(|(_, it)| it.len() > MAX_INPUT_SIZE / MAX_PIECES) {
        return None;
    }
    let modules = waxen_parallel::map(&pieces, |(number, range)| {
        let source = &source[..range.end];
        let mut builder = Builder::new(source, Module::piece(*number), symbols);
        builder.read(Lexer::at(source, range.start)).ok()?;
        builder.errors.is_empty().then_some(builder.module)
    });
    modules.into_iter().reduce(|first, next| Some(first?.join(next?)))?
}

/// Cuts after lines that are a closing brace alone.
fn cut(source: &[u8]) -> Vec<Range<usize>> {
    let length = SMALLEST_PIECE.max(source.len().div_ceil(MAX_PIECES));
    let ends_item = |&end: &usize| {
        matches!(source.get(end), Some(b'\n' | b'\r'))
            && !source[end..].trim_ascii_start().starts_with(b"#[else")
    };
    let mut pieces = Vec::new();
    let mut start = preamble(source).end;
    while start < source.len() {
        let least = source.len().min(start + length);
        let braces = memchr::memmem::find_iter(&source[least..], b"\n}");
        let end = braces.map(|offset| least + offset + 2).find(ends_item).unwrap_or(source.len());
        pieces.push(start..end);
        start = end;
    }
    pieces
}
