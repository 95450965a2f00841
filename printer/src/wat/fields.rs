//! The fields of a module. Each comes with the `inline` ones that are written inside it.

use waxen_ast::{
    Binder, Code, Diagnostic, Export, ExternKind, ExternType, Field, FieldKind, Import, ImportItem,
    ImportLayout, Memory, Table, Target, Text,
};

use super::writer::Writer;

impl<'a> Writer<'a> {
    pub fn field(
        &mut self,
        field: &'a Field<Text>,
        inline: &[Field<Text>],
        code: &impl Code<Text>,
        errors: &mut Vec<Diagnostic>,
    ) {
        match &field.kind {
            FieldKind::Types(group) => self.type_group(group),
            FieldKind::Import(import) => self.import(import, inline),
            FieldKind::Func(func) => {
                self.open_definition(ExternKind::Func, func.binder, inline);
                self.func(func, code, errors);
            }
            FieldKind::Table(table) => self.table(table, inline),
            FieldKind::Memory(memory) => self.memory(memory, inline),
            FieldKind::Tag(tag) => {
                self.open_definition(ExternKind::Tag, tag.binder, inline);
                self.type_use(&tag.ty);
                self.close();
            }
            FieldKind::Global(global) => {
                self.open_definition(ExternKind::Global, global.binder, inline);
                self.global_type(global.ty);
                self.expr(&global.init);
                self.close();
            }
            FieldKind::Export(export) => self.export(export),
            FieldKind::Start(func) => {
                self.open_line("start");
                self.index(*func);
                self.close();
            }
            FieldKind::Elem(elem) => self.elem(elem),
            FieldKind::Data(data) => self.data(data),
            FieldKind::Custom(custom) => self.custom(custom),
            FieldKind::Encoding(encoding) => self.field_encoding(encoding),
            FieldKind::Dialect(field) => self.dialect_field(field, inline),
        }
    }

    fn open_definition(&mut self, kind: ExternKind, binder: Binder, inline: &[Field<Text>]) {
        self.open_line(kind.keyword());
        self.definition(binder);
        self.inline_exports(inline);
    }

    pub fn inline_exports(&mut self, inline: &[Field<Text>]) {
        for field in inline {
            if let FieldKind::Export(export) = &field.kind {
                self.list("export", |it| it.name(&export.name));
            }
        }
    }

    fn table(&mut self, table: &Table<Text>, inline: &[Field<Text>]) {
        self.open_definition(ExternKind::Table, table.binder, inline);
        let elem = inline.iter().find_map(|field| match &field.kind {
            FieldKind::Elem(elem) => Some(elem),
            _ => None,
        });
        if let Some(elem) = elem {
            self.address_type(table.ty.limits);
            self.ref_type(table.ty.element);
            self.list("elem", |it| it.elem_items(&elem.items));
        } else {
            self.table_type(table.ty);
            table.init.iter().for_each(|init| self.expr(init));
        }
        self.close();
    }

    fn memory(&mut self, memory: &Memory<Text>, inline: &[Field<Text>]) {
        self.open_definition(ExternKind::Memory, memory.binder, inline);
        let data = inline.iter().find_map(|field| match &field.kind {
            FieldKind::Data(data) => Some(data),
            _ => None,
        });
        if let Some(data) = data {
            self.address_type(memory.ty.limits);
            self.page_size(memory.ty);
            self.list("data", |it| it.data_content(data));
        } else {
            self.memory_type(memory.ty);
        }
        self.close();
    }

    fn export(&mut self, export: &Export<Text>) {
        self.open_line("export");
        self.name(&export.name);
        self.target(export.kind, export.target);
        self.close();
    }

    pub fn target(&mut self, kind: ExternKind, target: Target) {
        if let Target::Index(index) = target {
            self.list(kind.keyword(), |it| it.index(index));
        }
    }

    fn import(&mut self, import: &Import<Text>, inline: &[Field<Text>]) {
        if let (ImportLayout::Inline, [item]) = (import.layout, &import.items[..]) {
            self.open_definition(item.ty.kind(), item.binder, inline);
            self.list("import", |it| {
                it.name(&import.module);
                it.name(&item.name);
            });
            self.extern_type(&item.ty);
            return self.close();
        }
        self.open_line("import");
        self.name(&import.module);
        match (import.layout, &import.items[..], shared_type(import)) {
            (ImportLayout::Single, [item], _) => self.import_item(item),
            (_, items, None) => items.iter().for_each(|item| {
                self.open_line("item");
                self.import_item(item);
                self.close();
            }),
            (_, items, Some(ty)) => {
                for item in items {
                    self.open_line("item");
                    self.name(&item.name);
                    self.definition(item.binder);
                    self.close();
                }
                self.open_line(ty.kind().keyword());
                self.extern_type(ty);
                self.close();
            }
        }
        self.close();
    }

    fn import_item(&mut self, item: &ImportItem<Text>) {
        self.name(&item.name);
        self.list(item.ty.kind().keyword(), |it| {
            it.definition(item.binder);
            it.extern_type(&item.ty);
        });
    }

    fn extern_type(&mut self, ty: &ExternType<Text>) {
        match ty {
            ExternType::Func { ty, exact: true } => self.list("exact", |it| it.type_use(ty)),
            ExternType::Func { ty, exact: false } | ExternType::Tag(ty) => self.type_use(ty),
            ExternType::Table(table) => self.table_type(*table),
            ExternType::Memory(memory) => self.memory_type(*memory),
            ExternType::Global(global) => self.global_type(*global),
        }
    }
}

/// The type that a group's items share in the text, where they can have no names of their own.
fn shared_type(import: &Import<Text>) -> Option<&ExternType<Text>> {
    let ty = import.items.first().map(|item| &item.ty).or(import.unused_type.as_deref())?;
    let is_bare = |item: &ImportItem<Text>| item.binder == Binder::default() && item.ty == *ty;
    (import.layout == ImportLayout::SharedType && import.items.iter().all(is_bare)).then_some(ty)
}
