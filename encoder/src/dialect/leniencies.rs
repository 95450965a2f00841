//! Spells out what the dialect lets a module leave unsaid or put out of order.

use waxen_ast::{
    Binder, Elem, ElemItems, ElemMode, Export, Field, FieldKind, Module, Space, Target, Text,
};

use crate::resolve::undeclared_references;

/// Moves each import, with its inline exports, before the first definition.
pub fn put_imports_first(fields: &mut Vec<Field<Text>>) {
    let must_follow_imports = |field: &Field<Text>| {
        !matches!(field.kind, FieldKind::Import(_))
            && field
                .definitions()
                .any(|it| !matches!(it.space, Space::Type | Space::Elem | Space::Data))
    };
    let Some(first) = fields.iter().position(must_follow_imports) else { return };
    let mut is_import = false;
    let (imports, others): (Vec<_>, Vec<_>) = fields.drain(first..).partition(|field| {
        if !matches!(field.kind, FieldKind::Export(Export { target: Target::Owner, .. })) {
            is_import = matches!(field.kind, FieldKind::Import(_));
        }
        is_import
    });
    fields.extend(imports.into_iter().chain(others));
}

/// Adds the segment that declares the targets of `ref.func`, if one is needed.
pub fn declare_references(module: &mut Module<Text>) {
    let references = undeclared_references(module);
    let Some(&(_, span)) = references.first() else { return };
    let items = ElemItems::Funcs(references.into_iter().map(|(func, _)| func).collect());
    let elem = Elem { binder: Binder::default(), mode: ElemMode::Declared, items };
    module.fields.push(Field { kind: FieldKind::Elem(elem), span });
}
