//! Import fields, single and in compact groups.

use waxen_ast::{
    Binder, Diagnostic, ExternType, FieldKind, Import, ImportItem, ImportLayout, Span, Text,
};

use super::Builder;

/// What follows the module's name.
pub enum ImportTail {
    Single(ImportItem<Text>),
    Group(Vec<ImportItem<Text>>),
    /// The names, and an unnamed item with their type.
    SharedType(Vec<(Box<str>, Span)>, ImportItem<Text>),
}

pub fn unnamed_import(binder: Binder, ty: ExternType<Text>) -> Box<ImportItem<Text>> {
    Box::new(ImportItem { name: String::new(), binder, ty, span: Span::default() })
}

impl Builder<'_> {
    pub fn import(&mut self, module: String, tail: ImportTail) -> FieldKind<Text> {
        let (layout, items, unused_type) = match tail {
            ImportTail::Single(item) => (ImportLayout::Single, vec![item], None),
            ImportTail::Group(items) => (ImportLayout::Group, items, None),
            ImportTail::SharedType(names, shared) => {
                self.refuse_binder(&shared, names.is_empty());
                let unused_type = names.is_empty().then(|| Box::new(shared.ty.clone()));
                let item = |(name, span): (Box<str>, _)| ImportItem {
                    name: name.into(),
                    span,
                    ..shared.clone()
                };
                (ImportLayout::SharedType, names.into_iter().map(item).collect(), unused_type)
            }
        };
        FieldKind::Import(Import { module, layout, items, unused_type })
    }

    fn refuse_binder(&mut self, shared: &ImportItem<Text>, has_no_items: bool) {
        if shared.binder == Binder::default() {
            return;
        }
        let span = shared.binder.id.map_or(shared.span, |id| id.span);
        self.report(if has_no_items {
            Diagnostic::error(shared.span, "an import needs two names, its module's and its own")
        } else {
            Diagnostic::error(span, "imports that share a type cannot have an id")
                .with_hint("give each its own type, as in `(item \"name\" (func $id ...))`")
        });
    }
}
