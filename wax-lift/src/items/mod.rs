//! Lifts the fields of a module to items.

mod entities;
mod exports;
mod features;
mod segments;
mod types;

use std::ops::Range;

use waxen_ast::{
    Code, Condition, Conditional, DialectField, Field, FieldKind, ImportLayout, Space, Span, Text,
};
use waxen_wax_syntax::tree::{self, Attribute, Group, Item, ItemId, ItemKind};

use crate::draft::Draft;

pub use exports::Exports;
pub use features::Features;
pub use segments::refers_into_code;
pub use types::Signatures;

/// A conditional whose end is still to come.
struct Open {
    condition: Condition,
    start: Span,
    outer: Vec<ItemId>,
    then: Option<Group>,
}

impl Draft<'_> {
    pub fn fields(&mut self, positions: Range<usize>, code: &impl Code<Text>) {
        let mut open = Vec::new();
        for position in positions {
            let field = &self.context.fields[position];
            match field.bracket() {
                Some(bracket) => self.bracket(bracket, field.span, &mut open),
                None => {
                    let errors = self.findings.diagnostics.len();
                    let is_lifted = self.field(field, position, code).is_some();
                    if !is_lifted && self.findings.diagnostics.len() == errors {
                        self.refuse(field.span);
                    }
                }
            }
        }
    }

    fn bracket(&mut self, bracket: &Conditional, span: Span, open: &mut Vec<Open>) {
        self.standpoint.pass(bracket);
        let items = std::mem::take(&mut self.tree.items);
        match (bracket, open.pop()) {
            (Conditional::If(condition), outer) => {
                open.extend(outer);
                open.push(Open {
                    condition: condition.clone(),
                    start: span,
                    outer: items,
                    then: None,
                });
            }
            (Conditional::Else, Some(conditional)) => {
                let then =
                    Group { items, span: conditional.start.to(Span::at(span.start as usize)) };
                open.push(Open { then: Some(then), ..conditional });
            }
            (Conditional::End, Some(Open { condition, start, outer, then })) => {
                let from = then.as_ref().map_or(start.start, |then| then.span.end);
                let last = Group { items, span: Span { start: from, ..span } };
                let (then, otherwise) = match then {
                    Some(then) => (then, Some(last)),
                    None => (last, None),
                };
                self.tree.items = outer;
                // It may have held only exports, which have gone to their definitions.
                let otherwise = otherwise.filter(|it| !it.items.is_empty());
                if !then.items.is_empty() || otherwise.is_some() {
                    let conditional = tree::Conditional { condition, then, otherwise };
                    self.push(ItemKind::Conditional(conditional), start.to(span));
                }
            }
            (_, None) => self.tree.items = items,
        }
    }

    fn field(
        &mut self,
        field: &Field<Text>,
        position: usize,
        code: &impl Code<Text>,
    ) -> Option<()> {
        let ordinal =
            field.definitions().next().map_or(0, |it| self.first_ordinal(it.space, position));
        let kind = match &field.kind {
            FieldKind::Types(group) => self.type_group(group, ordinal)?,
            FieldKind::Import(import) => return self.import(import, position),
            FieldKind::Export(_) | FieldKind::Start(_) => {
                return self.context.exports.is_attached(position).then_some(());
            }
            FieldKind::Elem(elem) => return self.elem(elem, ordinal, position),
            FieldKind::Data(data) => self.data(data, ordinal, position)?,
            FieldKind::Encoding(_) => return Some(()),
            FieldKind::Custom(custom) => {
                self.custom(custom, field.span);
                return Some(());
            }
            FieldKind::Dialect(DialectField::Alias(id, ty)) => {
                let name = self.word(self.context.names.of_alias(id.symbol)?);
                ItemKind::Alias(name, self.val_type(*ty)?)
            }
            FieldKind::Dialect(DialectField::Feature(name)) => ItemKind::Feature(name.clone()),
            _ => {
                let definition = field.definitions().next()?;
                let item = self.entity(&definition, ordinal, code)?;
                self.tree.items.push(item);
                return Some(());
            }
        };
        self.push(kind, field.span);
        Some(())
    }

    /// The ordinal of the first definition in `space` that the field at `position` makes.
    fn first_ordinal(&mut self, space: Space, position: usize) -> u32 {
        // Fields come in order, so it is most often close behind the last.
        let (definitions, last) = (self.catalog.definitions(space), &mut self.last_ordinals[space]);
        *last = match definitions[*last as usize..].iter().take(8).position(|it| it.1 == position) {
            Some(distance) => *last + distance as u32,
            None => exports::first_ordinal(self.catalog, self.context.fields, space, position),
        };
        *last
    }

    fn import(&mut self, import: &waxen_ast::Import<Text>, position: usize) -> Option<()> {
        let field = &self.context.fields[position];
        let mut counted = waxen_ast::PerSpace::<u32>::default();
        let mut items = Vec::new();
        for (definition, written) in field.definitions().zip(&import.items) {
            let space = definition.space;
            let ordinal = self.first_ordinal(space, position) + counted[space];
            counted[space] += 1;
            items.push(self.imported(written, ordinal)?);
        }
        let is_block = matches!(import.layout, ImportLayout::Group | ImportLayout::SharedType);
        // With compact imports on, a block would be encoded as a group.
        if !self.context.features.has_compact_imports()
            && let Some(&last) = self.tree.items.last()
            && let Item { kind: ItemKind::Import(block), span, .. } = &mut self.tree[last]
            && block.module == import.module
        {
            block.items.extend(items);
            block.is_block = true;
            span.end = field.span.end;
        } else {
            let module = import.module.clone();
            self.push(ItemKind::Import(tree::Import { module, items, is_block }), field.span);
        }
        Some(())
    }

    fn item(&mut self, mut attributes: Vec<Attribute>, kind: ItemKind, span: Span) -> ItemId {
        attributes.iter_mut().for_each(|it| it.span = Span::at(span.start as usize));
        self.tree.add_item(Item { attributes, kind, span })
    }

    fn push(&mut self, kind: ItemKind, span: Span) {
        let item = self.item(Vec::new(), kind, span);
        self.tree.items.push(item);
    }
}
