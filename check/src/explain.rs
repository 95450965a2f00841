//! Puts wasmparser's errors into the user's terms.

use waxen_ast::{Diagnostic, Span};
use waxen_validate::{FEATURES, Features};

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

/// The error of a module that declares the feature `name`, unless it may use it.
pub fn unavailable(name: &str, span: Span, features: Features) -> Option<Diagnostic> {
    let mut with_it = features;
    match with_it.set(name, true) {
        Err(unknown) => {
            let known = FEATURES.map(|(name, _)| name);
            Some(Diagnostic::error(span, unknown.to_string()).with_suggestion("", name, known))
        }
        Ok(()) => (with_it != features).then(|| {
            Diagnostic::error(span, format!("the module declares `{name}`, which is switched off"))
                .with_hint(format!("`-X {name}` allows it"))
        }),
    }
}
