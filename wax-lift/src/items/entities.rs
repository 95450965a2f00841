//! Functions, globals, memories, tables and tags, defined or imported.

use waxen_ast::{
    Code, Definition, Entity, ExternType, Func, GlobalType, HeapType, ImportItem, MemoryType,
    Priority, RefType, Span, TableType, Text, ValType,
};
use waxen_wax_syntax::tree::{self, Attribute, AttributeKind, ExprId, ItemId, ItemKind, Name};

use crate::draft::Draft;

impl Draft<'_> {
    pub(super) fn entity(
        &mut self,
        definition: &Definition,
        ordinal: u32,
        code: &impl Code<Text>,
    ) -> Option<ItemId> {
        let name = self.name_at(definition.space, ordinal);
        let mut attributes = self.exports(definition.space, ordinal);
        let kind = match definition.entity {
            Entity::Func(func) => self.func(name, func, definition.span, code, &mut attributes)?,
            Entity::Global(global) => {
                let (value, has_type) = self.initialiser(&global.init, global.ty.ty)?;
                self.global(name, global.ty, Some(value), has_type)?
            }
            Entity::String(string) => {
                let value = self.string(string)?;
                let value = Some(self.node(value));
                // With descriptors on, the type that Wax infers is exact.
                let ty = match string.ty.filter(|_| !attributes.is_empty()) {
                    Some(ty) => Some(self.val_type(ValType::Ref(RefType {
                        nullable: false,
                        heap: HeapType::Concrete(ty),
                    }))?),
                    None => None,
                };
                ItemKind::Global(tree::Global { name, mutable: false, ty, value })
            }
            Entity::Table(table) => {
                let value = match &table.init {
                    Some(init) => Some(self.constant(init, ValType::Ref(table.ty.element))?),
                    None => None,
                };
                self.table(name, table.ty, value)?
            }
            Entity::Memory(it) => memory(name, it.ty)?,
            Entity::Tag(tag) => ItemKind::Tag(name, self.type_use(&tag.ty)?),
            Entity::Type(_) | Entity::Import(_) | Entity::Elem(_) | Entity::Data(_) => return None,
        };
        Some(self.item(attributes, kind, definition.span))
    }

    pub(super) fn imported(&mut self, import: &ImportItem<Text>, ordinal: u32) -> Option<ItemId> {
        let space = import.ty.kind().space();
        let name = self.name_at(space, ordinal);
        let mut attributes = self.exports(space, ordinal);
        if self.tree.symbols[name.symbol] != import.name {
            attributes.insert(0, attribute(AttributeKind::Import(import.name.clone())));
        }
        let kind = match &import.ty {
            ExternType::Func { ty, exact } => {
                let ty = self.type_use(ty)?;
                ItemKind::Func(tree::Func { name, ty, is_exact: *exact, label: None, body: None })
            }
            ExternType::Table(ty) => self.table(name, *ty, None)?,
            ExternType::Memory(ty) => memory(name, *ty)?,
            ExternType::Global(ty) => self.global(name, *ty, None, false)?,
            ExternType::Tag(ty) => ItemKind::Tag(name, self.type_use(ty)?),
        };
        Some(self.item(attributes, kind, import.span))
    }

    fn func(
        &mut self,
        name: Name,
        func: &Func<Text>,
        span: Span,
        code: &impl Code<Text>,
        attributes: &mut Vec<Attribute>,
    ) -> Option<ItemKind> {
        let body = code.body(func.body, &mut self.findings.diagnostics);
        if let Some((Priority { compilation, optimization }, _)) = body.priority {
            attributes.push(attribute(AttributeKind::Priority(compilation)));
            attributes.extend(optimization.map(|it| match it {
                Priority::RUN_ONCE => attribute(AttributeKind::RunOnce),
                _ => attribute(AttributeKind::Optimization(it)),
            }));
        }
        let mut ty = self.type_use(&func.ty)?;
        let lifted = self.function(&func.ty, &body, span)?;
        for (param, name) in ty.signature.as_mut()?.params.iter_mut().zip(lifted.params) {
            param.binder.id = name;
        }
        let (label, body) = (lifted.scope.label, Some(lifted.scope.body));
        Some(ItemKind::Func(tree::Func { name, ty, is_exact: false, label, body }))
    }

    fn global(
        &mut self,
        name: Name,
        GlobalType { mutable, ty }: GlobalType<Text>,
        value: Option<ExprId>,
        value_has_type: bool,
    ) -> Option<ItemKind> {
        let ty = if value_has_type { None } else { Some(self.val_type(ty)?) };
        Some(ItemKind::Global(tree::Global { name, mutable, ty, value }))
    }

    fn table(
        &mut self,
        name: Name,
        ty: TableType<Text>,
        value: Option<ExprId>,
    ) -> Option<ItemKind> {
        let (is_64, element) = (ty.limits.is_64, self.ref_type(ty.element)?);
        Some(ItemKind::Table(tree::Table {
            name,
            is_64,
            element,
            limits: limits(ty.limits),
            value,
        }))
    }
}

fn memory(name: Name, ty: MemoryType) -> Option<ItemKind> {
    let page_size = match ty.page_size_log2 {
        Some(log2) => Some(1_u64.checked_shl(log2)?),
        None => None,
    };
    Some(ItemKind::Memory(tree::Memory {
        name,
        is_64: ty.limits.is_64,
        limits: limits(ty.limits),
        page_size,
        shared: ty.shared,
        data: Vec::new(),
    }))
}

fn limits(limits: waxen_ast::Limits) -> Option<tree::Limits> {
    Some(tree::Limits { min: limits.min, max: limits.max, span: Span::default() })
}

fn attribute(kind: AttributeKind) -> Attribute {
    Attribute { kind, span: Span::default() }
}
