//! Puts wasmparser's errors into the user's terms.

use waxen_ast::{Diagnostic, Span};
use waxen_validate::Features;

/// What can be said of `error` without looking at the module.
pub fn plainly(error: &wasmparser::Error, span: Span) -> Diagnostic {
    let diagnostic = Diagnostic::error(span, error.message());
    match Features::missing_in(error) {
        Some(feature) => diagnostic.with_hint(format!("`-X {feature}` allows it")),
        None if error.message().starts_with("undeclared function reference") => diagnostic
            .with_hint("declare the function with `(elem declare func ...)`, or export it"),
        None => diagnostic,
    }
}
