//! What the text format asks of a module's fields, beyond their grammar.

use waxen_ast::{Diagnostic, Entity, Field, FieldKind, Index, Space, Span, Text};

use super::survey::Annotation;

/// No validator reads hints, so the numbers in them are checked here.
pub fn known_call_targets(
    fields: &[Field<Text>],
    targets: &[(Index, Span)],
    errors: &mut Vec<Diagnostic>,
) {
    if targets.is_empty() {
        return;
    }
    let funcs =
        fields.iter().flat_map(Field::definitions).filter(|it| it.space == Space::Func).count();
    for &(target, span) in targets {
        if let Index::Number(number) = target
            && number as usize >= funcs
        {
            errors.push(Diagnostic::error(span, format!("unknown function {number}")));
        }
    }
}

pub fn single_start(fields: &[Field<Text>], errors: &mut Vec<Diagnostic>) {
    let mut starts = fields.iter().filter(|field| matches!(field.kind, FieldKind::Start(_)));
    let Some(first) = starts.next() else { return };
    errors.extend(starts.map(|start| {
        Diagnostic::error(start.span, "multiple start sections: a module has one start function")
            .with_related(first.span, "the first is here")
    }));
}

pub fn imports_first(fields: &[Field<Text>], errors: &mut Vec<Diagnostic>) {
    let mut first = None;
    for definition in fields.iter().flat_map(Field::definitions) {
        match (definition.entity, definition.space, first) {
            (_, Space::Type | Space::Elem | Space::Data, _) | (Entity::Import(_), _, None) => {}
            (Entity::Import(_), _, Some((noun, span))) => errors.push(
                Diagnostic::error(definition.span, format!("import after {noun}"))
                    .with_related(span, "the first definition is here")
                    .with_hint("move the import before all definitions"),
            ),
            (_, space, _) => first = first.or(Some((space.keyword(), definition.span))),
        }
    }
}

pub fn no_numeric_data(fields: &[Field<Text>], errors: &mut Vec<Diagnostic>) {
    for field in fields {
        if let FieldKind::Data(data) = &field.kind {
            errors.extend(data.runs.first().map(|run| not_standard("numeric data", run.span)));
        }
    }
}

pub fn no_dialect((annotation, span): (Annotation, Span)) -> Option<Diagnostic> {
    let name = match annotation {
        Annotation::If => "`@if`",
        Annotation::String => "`@string`",
        Annotation::Char => "`@char`",
        Annotation::Type => "`@type`",
        // Other tools may ignore it, and get the same code.
        Annotation::Feature => return None,
    };
    Some(not_standard(name, span))
}

fn not_standard(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("{what} is not standard WebAssembly text"))
        .with_hint("`waxen print --desugar` writes the module in standard text")
}
