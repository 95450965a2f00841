//! Places in an input.

use std::ops::Range;

/// The most bytes that an input may have, so that an offset fits in a `u32`.
pub const MAX_INPUT_SIZE: usize = u32::MAX as usize;

/// A range of bytes in the input that a node was read from, text or binary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Offsets are at most [`MAX_INPUT_SIZE`], which every reader checks first.
    #[inline]
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The empty span at `offset`.
    #[inline]
    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    /// From the start of this span to the end of `last`.
    #[inline]
    pub const fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    #[inline]
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
