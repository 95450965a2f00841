//! `#[export]` and `#[start]`.

use rustc_hash::FxHashMap;
use waxen_ast::{
    Conditional, Diagnostic, Export, ExternKind, FieldKind, Id, Index, Span, Target, Text,
};
use waxen_wax_syntax::tree::{Attribute, AttributeKind, Item, ItemKind};

use super::{Part, Writer};
use crate::fault::Fault;
use crate::scope::Entity;
use crate::selection::Choice;

/// The attributes that have been met.
#[derive(Default)]
pub struct Exports {
    names: FxHashMap<String, Span>,
    start: Option<Span>,
}

/// The name and kind of an item that can be imported or exported.
pub fn entity(item: &Item) -> Option<(Id, ExternKind)> {
    Some(match &item.kind {
        ItemKind::Func(func) => (func.name, ExternKind::Func),
        ItemKind::Global(global) => (global.name, ExternKind::Global),
        ItemKind::Memory(memory) => (memory.name, ExternKind::Memory),
        ItemKind::Table(table) => (table.name, ExternKind::Table),
        ItemKind::Tag(name, _) => (*name, ExternKind::Tag),
        _ => return None,
    })
}

impl Writer<'_> {
    /// `is_inline` says whether the item's field was the last written, and can hold exports.
    pub(super) fn attributes(&mut self, item: &Item, mut is_inline: bool) {
        let Some((id, kind)) = entity(item) else { return };
        for Attribute { kind: attribute, span } in &item.attributes {
            let (AttributeKind::Export { guard, .. } | AttributeKind::Start { guard }) = attribute
            else {
                continue;
            };
            let always = Choice { holds: true, is_open: false };
            let Choice { holds, is_open } =
                self.scope.selection.guards.get(span).copied().unwrap_or(always);
            let open = guard.as_ref().filter(|_| is_open);
            is_inline &= !is_open && matches!(attribute, AttributeKind::Export { .. });
            self.parts
                .extend(open.map(|guard| Part::bracket(Conditional::If(guard.clone()), *span)));
            if holds {
                let target = if is_inline { Target::Owner } else { Target::Index(Index::Id(id)) };
                let field = match attribute {
                    AttributeKind::Export { name, .. } => {
                        let name = name.as_deref().unwrap_or(self.scope.names.written(id.symbol));
                        self.export(Export { name: name.to_owned(), kind, target }, *span)
                    }
                    _ => self.start(id, *span),
                };
                self.push(field, *span);
            }
            self.parts.extend(open.map(|_| Part::bracket(Conditional::End, *span)));
        }
    }

    fn export(&mut self, export: Export<Text>, span: Span) -> FieldKind<Text> {
        if let Some(first) = self.exports.names.insert(export.name.clone(), span) {
            self.faults.add(Fault::duplicate("an export", &export.name, span, first));
        }
        FieldKind::Export(export)
    }

    fn start(&mut self, name: Id, span: Span) -> FieldKind<Text> {
        if let Some(first) = self.exports.start.replace(span) {
            let error = Diagnostic::error(span, "the module already has a start function");
            self.faults.add(error.with_related(first, "the first is here"));
        }
        if let Some(Entity::Func { ty, .. }) = self.scope.find_value(name)
            && self.scope.types.signature(ty).is_ok_and(|it| *it != Default::default())
        {
            self.faults
                .add(Fault::new(name.span, "a start function has no parameters and no results"));
        }
        FieldKind::Start(Index::Id(name))
    }
}
