//! Imports.

use waxen_ast::{ExternType, FieldKind, GlobalType, Import, ImportItem, ImportLayout, Span, Text};
use waxen_wax_syntax::tree::{self, AttributeKind, Item, ItemKind};

use super::exports::entity;
use super::functions::type_use;
use super::{Writer, limits};

impl Writer<'_> {
    pub(super) fn import(&mut self, import: &tree::Import, span: Span) {
        let items: Vec<_> = import.items.iter().map(|&id| &self.scope.tree[id]).collect();
        let is_group = self.header.groups_imports && items.len() > 1;
        let (layout, size) =
            if is_group { (ImportLayout::Group, items.len()) } else { (ImportLayout::Single, 1) };
        for group in items.chunks(size) {
            let items = group.iter().filter_map(|item| self.import_item(item)).collect();
            let field = Import { module: import.module.clone(), layout, items, unused_type: None };
            self.push(FieldKind::Import(field), if is_group { span } else { group[0].span });
            group.iter().for_each(|item| self.attributes(item, false));
        }
    }

    fn import_item(&mut self, item: &Item) -> Option<ImportItem<Text>> {
        let (id, _) = entity(item)?;
        let ty = match &item.kind {
            ItemKind::Func(func) => {
                ExternType::Func { ty: type_use(&func.ty), exact: func.is_exact }
            }
            ItemKind::Global(global) => {
                ExternType::Global(GlobalType { mutable: global.mutable, ty: global.ty? })
            }
            ItemKind::Memory(memory) => {
                ExternType::Memory(limits::memory(memory, 0, item.span, &mut self.faults))
            }
            ItemKind::Table(table) => {
                ExternType::Table(limits::table(table, item.span, &mut self.faults))
            }
            ItemKind::Tag(_, ty) => ExternType::Tag(type_use(ty)),
            _ => return None,
        };
        let renamed = item.attributes.iter().find_map(|attribute| match &attribute.kind {
            AttributeKind::Import(name) => Some(name.as_str()),
            _ => None,
        });
        let name = renamed.unwrap_or(self.scope.names.written(id.symbol)).to_owned();
        Some(ImportItem { name, binder: id.into(), ty, span: item.span })
    }
}
