//! The way back from bytes to their source.

use std::ops::Range;

use waxen_ast::Span;

/// Where each field and instruction of a binary came from.
#[derive(Clone, Debug, Default)]
pub struct SpanTable {
    pub(super) marks: Vec<Mark>,
    /// The marks of the code section.
    pub(super) code: Range<usize>,
}

/// The bytes from `offset` up to the next mark came from `span`.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub offset: usize,
    pub span: Span,
}

impl SpanTable {
    /// The source of the innermost field or instruction that holds the byte at `offset`.
    pub fn span_at(&self, offset: usize) -> Option<Span> {
        let after = self.marks.partition_point(|mark| mark.offset <= offset);
        self.marks[..after].last().map(|mark| mark.span)
    }

    /// The offset and the source of each field and instruction, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Span)> {
        self.marks.iter().map(|mark| (mark.offset, mark.span))
    }

    /// The same for the code section alone.
    pub fn code(&self) -> impl Iterator<Item = (usize, Span)> {
        self.iter().skip(self.code.start).take(self.code.len())
    }
}
