//! Which written types say no more than inference would.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use waxen_ast::Span;

/// By the span of what is annotated: whether every configuration could do without the type.
#[derive(Default)]
pub struct Annotations(Mutex<BTreeMap<Span, bool>>);

impl Annotations {
    pub fn note(&self, span: Span, is_redundant: bool) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *all.entry(span).or_insert(true) &= is_redundant;
    }

    /// In source order.
    pub fn into_redundant(self) -> Vec<Span> {
        let all = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        all.into_iter().filter_map(|(span, is_redundant)| is_redundant.then_some(span)).collect()
    }
}
