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

/// Cuts between lines where one item seems to end and another to start at the margin.
fn cut(source: &[u8]) -> Vec<Range<usize>> {
    let length = SMALLEST_PIECE.max(source.len().div_ceil(MAX_PIECES));
    let starts_item = |&start: &usize| {
        let line = &source[start..];
        line.first().is_some_and(|it| it.is_ascii_lowercase() || b"#/".contains(it))
            && !line.starts_with(b"#[else")
            && matches!(source[..start].trim_ascii_end().last(), Some(b'}' | b';'))
    };
    let mut pieces = Vec::new();
    let mut start = preamble(source).end;
    while start < source.len() {
        let least = source.len().min(start + length);
        let mut lines = memchr::memchr_iter(b'\n', &source[least..]).map(|at| least + at + 1);
        let end = lines.find(starts_item).unwrap_or(source.len());
        pieces.push(start..end);
        start = end;
    }
    pieces
}
