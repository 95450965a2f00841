//! The formatted text, and the place where it goes on.

use std::ops::Range;

use memchr::{memchr2, memrchr2};
use waxen_lexer::Scanner;

use crate::WIDTH;
use crate::item::{Gap, Item, Role, width};

/// Indentation stops growing here, to leave room for code and to keep the output linear.
const DEEPEST_INDENT: usize = 64;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Page<'a> {
    source: &'a [u8],
    text: Vec<u8>,
    line_end: &'a [u8],
    line: usize,
    column: usize,
    /// Whether the line has more than comments.
    has_code: bool,
    run: CommentRun,
}

/// Comments that end consecutive lines, and that the author set in one column.
#[derive(Default)]
struct CommentRun {
    /// The offset and column of each on the page.
    comments: Vec<(usize, usize)>,
    source_column: usize,
    next_line: usize,
}

impl<'a> Page<'a> {
    /// The first part starts as `source` does, and any other at the end of a line that it has yet to break.
    pub fn new(source: &'a [u8], part: &Range<usize>, line_end: &'a [u8]) -> Self {
        let mut text = Vec::with_capacity(part.len());
        let mut column = 1;
        if part.start == 0 {
            let preamble = &source[..waxen_lexer::preamble_length(source)];
            text.extend(preamble);
            column = width(preamble.strip_prefix(BYTE_ORDER_MARK).unwrap_or(preamble));
        }
        Self {
            source,
            text,
            line_end,
            line: 0,
            column,
            has_code: false,
            run: CommentRun::default(),
        }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn has_code(&self) -> bool {
        self.has_code
    }

    /// How many more characters the line can take.
    pub fn room(&self) -> usize {
        WIDTH.saturating_sub(self.column)
    }

    /// Starts a line at column `level`, after an empty one if `gap` says so. A page starts with neither.
    #[inline]
    pub fn break_line(&mut self, gap: Gap, level: usize) {
        if self.column > 0 {
            self.end_line();
            if gap == Gap::BlankLine {
                self.end_line();
            }
        }
        self.column = DEEPEST_INDENT.min(level);
        self.text.extend_from_slice(&[b' '; DEEPEST_INDENT][..self.column]);
    }

    #[inline]
    fn end_line(&mut self) {
        self.text.extend(self.line_end.iter().copied());
        (self.line, self.column, self.has_code) = (self.line + 1, 0, false);
    }

    #[inline]
    pub fn space(&mut self) {
        if self.column > 0 {
            self.text.push(b' ');
            self.column += 1;
        }
    }

    #[inline]
    pub fn write(&mut self, item: &Item) {
        let text = &self.source[item.span.range()];
        if item.role == Role::LineComment {
            self.note_line_comment(item.span.start as usize);
        }
        self.text.extend_from_slice(text);
        self.column += item.width as usize;
        self.has_code |= !item.role.is_comment();
        if item.role == Role::BlockComment
            && let Some(last_break) = memrchr2(b'\n', b'\r', text)
        {
            (self.line, self.column) = (self.line + 1, width(&text[last_break + 1..]));
            self.has_code = false;
        }
    }

    /// The text so far, unless a comment on the next line might move some of it.
    pub fn pause(mut self) -> Option<Vec<u8>> {
        if !self.run.comments.is_empty() && self.run.next_line > self.line {
            return None;
        }
        self.align_comments();
        Some(self.text)
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.align_comments();
        if self.column > 0 {
            self.end_line();
        }
        self.text
    }

    fn note_line_comment(&mut self, source_offset: usize) {
        let before = &self.source[..source_offset];
        let before = before.strip_prefix(BYTE_ORDER_MARK).unwrap_or(before);
        let source_column = width(&before[memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)..]);
        if (self.line, source_column) != (self.run.next_line, self.run.source_column) {
            self.align_comments();
        }
        // One very long line must not add its length to all the others.
        if self.column <= WIDTH + 1 && (self.has_code || !self.run.comments.is_empty()) {
            self.run.comments.push((self.text.len(), self.column));
            (self.run.next_line, self.run.source_column) = (self.line + 1, source_column);
        }
    }

    /// Ends the run, moving its comments out to the furthest.
    fn align_comments(&mut self) {
        let comments = std::mem::take(&mut self.run.comments);
        let [(start, _), _, ..] = comments[..] else { return };
        let furthest = comments.iter().map(|&(_, column)| column).max().unwrap_or(0);
        let unaligned = self.text.split_off(start);
        let mut copied = 0;
        for (offset, column) in comments {
            self.text.extend_from_slice(&unaligned[copied..offset - start]);
            self.text.resize(self.text.len() + furthest - column, b' ');
            copied = offset - start;
        }
        self.text.extend_from_slice(&unaligned[copied..]);
    }
}

/// Lines end as the first does.
pub fn line_end(source: &[u8]) -> &[u8] {
    first_line_end(source).unwrap_or(b"\n")
}

/// Those in comments do not count: they stay as they are, and might come first the next time.
fn first_line_end(source: &[u8]) -> Option<&[u8]> {
    let lexemes = Scanner::new(source).map(|(_, span)| span.range());
    let mut start = 0;
    lexemes.chain(std::iter::once(source.len()..source.len())).find_map(|lexeme| {
        let between = &source[std::mem::replace(&mut start, lexeme.end)..lexeme.start];
        let rest = &between[memchr2(b'\n', b'\r', between)?..];
        Some(if rest.starts_with(b"\r\n") { &rest[..2] } else { &rest[..1] })
    })
}
