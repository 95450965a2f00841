//! Lays out a long text in parts, side by side.

use std::ops::Range;

use memchr::{memmem, memrchr};
use waxen_lexer::{Lexeme, Scanner};

use crate::Style;
use crate::item::Role;
use crate::layout::Layout;
use crate::page::Page;
use crate::reader::Reader;

/// As [`format`](crate::format), with guesses at where fields start lines, in ascending order.
/// A guess is proved right by the part before it ending between fields. A wrong one only costs time.
pub fn format_in_parts(text: &[u8], style: Style, guesses: &[usize]) -> Vec<u8> {
    let cuts = Vec::from_iter(guesses.iter().copied().filter(|&it| is_promising(text, it)));
    let (starts, ends) =
        ([0].into_iter().chain(cuts.clone()), cuts.into_iter().chain([text.len()]));
    let parts = Vec::from_iter(starts.zip(ends).map(|(start, end)| start..end));
    let whole =
        Whole { text, style, line_end: crate::page::line_end(text), is_module: is_module(text) };
    let mut formatted = Vec::new();
    let append = |part: Vec<u8>, formatted: &mut Vec<u8>| match formatted.is_empty() {
        true => *formatted = part,
        false => formatted.extend(part),
    };
    let streamed = waxen_parallel::stream(
        &parts,
        |part| whole.format(part.clone()).ok_or(part.start),
        |part| part.map(|part| append(part, &mut formatted)),
    );
    if let Err(start) = streamed {
        append(whole.format(start..text.len()).expect("the last part ends well"), &mut formatted);
    }
    formatted
}

/// Whether a group opens the line at `start`, after a line whose comment cannot be aligned with later ones.
fn is_promising(text: &[u8], start: usize) -> bool {
    let Some(before) = memrchr(b'\n', &text[..start]).map(|at| &text[..at]) else { return false };
    let line = before[memrchr(b'\n', before).unwrap_or(0)..].trim_ascii_start();
    text[before.len()..start].trim_ascii().is_empty()
        && matches!(text[start..], [b'(', b'a'..=b'z', ..])
        && memmem::find(line, b";;").is_none_or(|at| at == 0)
}

fn is_module(text: &[u8]) -> bool {
    let first_word = Scanner::new(text).find(|(lexeme, _)| *lexeme == Lexeme::Word);
    first_word.is_some_and(|(_, span)| &text[span.range()] == b"module")
}

struct Whole<'a> {
    text: &'a [u8],
    style: Style,
    line_end: &'a [u8],
    /// Whether the fields stand in `(module ...)`.
    is_module: bool,
}

impl Whole<'_> {
    /// `None` if more follows, and this does not end between fields.
    fn format(&self, part: Range<usize>) -> Option<Vec<u8>> {
        let Self { text, style, line_end, is_module } = *self;
        let is_inside = is_module && part.start > 0;
        let mut layout = Layout::new(text, Page::new(text, &part, line_end), style, is_inside);
        let mut reader = Reader::new(text, &part, usize::from(is_inside));
        let mut last = None;
        while let Some(items) = reader.next_passage() {
            layout.lay_out(items);
            last = items.last().map(|item| item.role);
        }
        if part.end == text.len() {
            return Some(layout.into_page().finish());
        }
        let ends_well = last.is_some_and(|role| role == Role::Close || role.is_comment());
        (ends_well && layout.is_between_fields(is_module)).then(|| layout.into_page().pause())?
    }
}
