//! What is wrong with a binary, and where.

use std::fmt::Display;

use waxen_ast::{Diagnostic, Span};

pub type Decoded<T> = Result<T, Fault>;

/// Boxed, since every instruction is returned in a [`Decoded`].
#[derive(Debug)]
pub struct Fault(Box<(Option<u64>, String)>);

impl Fault {
    /// A fault of the item that is being read.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new((None, message.into())))
    }

    pub fn unsupported(proposal: &str) -> Self {
        Self::new(format!("the {} proposal is not supported", proposal.replace('_', "-")))
    }

    /// Puts it at `offset`, unless it has a more exact place.
    pub fn at(mut self, offset: u64) -> Self {
        self.0.0.get_or_insert(offset);
        self
    }

    /// `part` is the section or function that holds it.
    pub fn within(self, part: impl Display) -> Diagnostic {
        let (offset, message) = *self.0;
        Diagnostic::error(Span::at(offset.unwrap_or(0) as usize), format!("{message}, in {part}"))
    }
}

impl From<wasmparser::Error> for Fault {
    #[cold]
    fn from(error: wasmparser::Error) -> Self {
        Self(Box::new((Some(error.offset()), waxen_validate::describe(&error))))
    }
}

/// As `collect`, but without spare capacity, which would be most of a module with many small lists.
pub fn all<T>(items: impl ExactSizeIterator<Item = Decoded<T>>) -> Decoded<Vec<T>> {
    let mut list = Vec::with_capacity(items.len());
    for item in items {
        list.push(item?);
    }
    Ok(list)
}

pub fn span(start: u64, end: u64) -> Span {
    Span::new(start as usize, end as usize)
}
