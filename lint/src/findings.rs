//! What the lints have found.

use waxen_ast::{Diagnostic, Span};

use crate::{Levels, Lint};

/// The findings about one module.
pub struct Findings<'a> {
    pub(crate) levels: &'a Levels,
    pub(crate) found: Vec<Diagnostic>,
}

impl<'a> Findings<'a> {
    /// None yet.
    pub fn new(levels: &'a Levels) -> Self {
        Self { levels, found: Vec::new() }
    }

    /// Adds a finding that another pass has made.
    pub fn add(&mut self, lint: Lint, diagnostic: Diagnostic) {
        self.add_with(lint, diagnostic.span, |_| diagnostic);
    }

    /// Each finding at its lint's level, in source order.
    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        self.found.sort_by_key(|it| it.span.start);
        self.found
    }

    pub(crate) fn warn(&mut self, lint: Lint, span: Span, message: &str) {
        self.add_with(lint, span, |span| Diagnostic::warning(span, message));
    }

    /// Makes the diagnostic only if it is to be shown.
    pub(crate) fn add_with(
        &mut self,
        lint: Lint,
        span: Span,
        diagnostic: impl FnOnce(Span) -> Diagnostic,
    ) {
        self.found.extend(self.levels.report(lint, || diagnostic(span)));
    }
}
