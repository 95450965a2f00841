//! The way back from bytes to their source.

use waxen_ast::Span;

/// Where each field and instruction of a binary came from.
#[derive(Clone, Debug, Default)]
pub struct SpanTable(pub(super) Vec<Mark>);

/// The bytes from `offset` up to the next mark came from `span`.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub offset: usize,
    pub span: Span,
}

impl SpanTable {
    /// The source of the innermost field or instruction that holds the byte at `offset`.
    pub fn span_at(&self, offset: usize) -> Option<Span> {
        let after = self.0.partition_point(|mark| mark.offset <= offset);
        self.0[..after].last().map(|mark| mark.span)
    }
}
