//! From offsets to lines, columns and the text to quote.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use waxen_ast::Span;

use super::quote;
use crate::{Source, Syntax};

/// A line of more bytes than this is quoted in part.
const LONGEST_EXCERPT: usize = 200;

/// A place in an input. It displays as `LINE:COL`, or in a binary as a hexadecimal offset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its bytes.
    pub range: Range<usize>,
    /// Where it starts, if the input is text.
    pub position: Option<Position>,
}

/// A place in text. All counts start at 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Lines end at LF, CR LF or CR.
    pub line: usize,
    /// In characters.
    pub column: usize,
    /// In bytes.
    pub byte_column: usize,
    /// The line to quote.
    pub excerpt: Excerpt,
}

/// A line, or the part of a long line around a place, safe to show on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// Without the line's end.
    pub text: String,
    /// The characters of `text` that are the place.
    pub marked: Range<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.position {
            Some(Position { line, column, .. }) => write!(f, "{line}:{column}"),
            None => write!(f, "{:#x}", self.range.start),
        }
    }
}

/// Finds all `spans` in one sweep, so that many errors cost no more than the input's length.
pub fn locate(source: &Source, spans: impl Iterator<Item = Span>) -> BTreeMap<Span, Place> {
    let mut cursor = (source.syntax() != Syntax::Binary).then(|| Cursor::new(source.bytes()));
    let place = |span: Span| {
        let position = cursor.as_mut().map(|cursor| cursor.position(span.range()));
        (span, Place { range: span.range(), position })
    };
    spans.collect::<BTreeSet<_>>().into_iter().map(place).collect()
}

/// A place that only moves forward.
struct Cursor<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
    line_start: usize,
    column: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a [u8]) -> Self {
        let mark = "\u{feff}".as_bytes();
        let offset = if text.starts_with(mark) { mark.len() } else { 0 };
        Self { text, offset, line: 1, line_start: offset, column: 1 }
    }

    fn position(&mut self, range: Range<usize>) -> Position {
        self.advance(range.start.clamp(self.offset, self.text.len()));
        let Self { line, column, .. } = *self;
        let byte_column = self.offset - self.line_start + 1;
        Position { line, column, byte_column, excerpt: self.excerpt(range.len()) }
    }

    fn advance(&mut self, target: usize) {
        let origin = self.offset;
        for end in memchr::memchr2_iter(b'\n', b'\r', &self.text[origin..target]) {
            if !self.text[origin + end..].starts_with(b"\r\n") {
                self.line_start = origin + end + 1;
                (self.offset, self.line, self.column) = (self.line_start, self.line + 1, 1);
            }
        }
        self.column += String::from_utf8_lossy(&self.text[self.offset..target]).chars().count();
        self.offset = target;
    }

    /// Quotes the line, marking `length` bytes from here.
    fn excerpt(&self, length: usize) -> Excerpt {
        let Self { text, offset, line_start, .. } = *self;
        let horizon = text.len().min(offset + LONGEST_EXCERPT + 1);
        let line_end = memchr::memchr2(b'\n', b'\r', &text[offset..horizon]);
        let line_end = line_end.map_or(horizon, |distance| offset + distance);
        let reach = match line_end - line_start {
            ..=LONGEST_EXCERPT => LONGEST_EXCERPT,
            _ => LONGEST_EXCERPT / 4,
        };
        let start = line_start.max(self.boundary(offset.saturating_sub(reach))).min(offset);
        let end = line_end.min(self.boundary(offset + reach));
        let mark_end = end.min(offset + length);

        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let before = ellipsis(start > line_start).to_owned() + &quote(&text[start..offset]);
        let (marked, after) = (quote(&text[offset..mark_end]), quote(&text[mark_end..end]));
        let mark_start = before.chars().count();
        Excerpt {
            text: [&before, &marked, &after, ellipsis(end < line_end)].concat(),
            marked: mark_start..mark_start + marked.chars().count(),
        }
    }

    /// The first offset from `offset` on that does not split a character.
    fn boundary(&self, offset: usize) -> usize {
        let following = self.text.iter().skip(offset).take(3);
        offset + following.take_while(|&byte| byte & 0xc0 == 0x80).count()
    }
}
