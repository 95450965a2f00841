//! Errors whose cause lies in another field of the module.

use wasmparser::Error;
use waxen_ast::{Code, Diagnostic, FieldKind, Index, Space, Span, Text};

use super::Explainer;
use super::mismatch::spelling;

impl<C: Code<Text>> Explainer<'_, C> {
    /// Adds to the `plain` error the other field.
    pub(super) fn in_field(&self, error: &Error, plain: &Diagnostic) -> Option<Diagnostic> {
        match error.message() {
            "multiple memories" => self.second(Space::Memory, plain),
            "multiple tables" => self.second(Space::Table, plain),
            message if message.starts_with("sub type") => self.with_supertype(plain),
            message => self.duplicate_export(message, plain),
        }
    }

    /// The validator blames the whole section.
    fn second(&self, space: Space, plain: &Diagnostic) -> Option<Diagnostic> {
        let [(first, _), (second, _), ..] = self.catalog.definitions(space) else { return None };
        let error = Diagnostic { span: second.span, ..plain.clone() };
        Some(error.with_related(first.span, "the first is here"))
    }

    /// The validator blames the whole recursion group, so only a type on its own is certain.
    fn with_supertype(&self, plain: &Diagnostic) -> Option<Diagnostic> {
        let field = self.fields.iter().find(|field| field.span.start == plain.span.start)?;
        let FieldKind::Types(group) = &field.kind else { return None };
        let [ty] = &group.types[..] else { return None };
        let supertype = self.catalog.sub_type(*ty.supertypes.first()?)?;
        Some(plain.clone().with_related(supertype.span, "the supertype"))
    }

    /// The error for using a type as one of another kind, if `error` is that.
    pub(super) fn wrong_kind(&self, error: &Error, span: Span) -> Option<Diagnostic> {
        let (wanted, rest) = match error.message().split_once(" type at index ") {
            Some(("expected array", rest)) => ("an array", rest),
            Some(("expected struct", rest)) => ("a struct", rest),
            Some((_, rest)) => ("a function", rest),
            None => ("a function", error.message().strip_prefix("type index ")?),
        };
        let index = Index::Number(rest.split([',', ' ']).next()?.parse().ok()?);
        let ty = self.catalog.sub_type(index)?;
        let name = spelling(ty.binder.id.map_or(index, Index::Id), self.symbols);
        let error = Diagnostic::error(span, format!("the type `{name}` is not {wanted} type"));
        Some(error.with_related(ty.span, "it is defined here"))
    }

    fn duplicate_export(&self, message: &str, plain: &Diagnostic) -> Option<Diagnostic> {
        let name = message.strip_prefix("duplicate export name `")?;
        let name = name.strip_suffix("` already defined")?;
        let has_name = |kind: &_| matches!(kind, FieldKind::<Text>::Export(it) if it.name == name);
        let first = self.fields.iter().find(|field| has_name(&field.kind))?;
        let error = Diagnostic::error(plain.span, format!("duplicate export name {name:?}"));
        Some(error.with_related(first.span, "first exported here"))
    }
}
