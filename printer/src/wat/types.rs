//! Types, and the lists of parameters, results and locals.

use waxen_ast::{
    Binder, CompositeType, FieldType, FuncType, GlobalType, HeapType, Limits, Local, MemoryType,
    RefType, StorageType, StructField, SubType, TableType, Text, TypeGroup, TypeUse, ValType,
};

use super::writer::Writer;

impl Writer<'_> {
    pub fn val_type(&mut self, ty: ValType<Text>) {
        match ty {
            ValType::Num(number) => self.word(number.keyword()),
            ValType::Ref(reference) => self.ref_type(reference),
            ValType::Alias(alias) => self.list("@type", |it| it.id(alias.symbol)),
        }
    }

    pub fn ref_type(&mut self, ty: RefType<Text>) {
        match ty {
            RefType { nullable: true, heap: HeapType::Abstract(heap) } => {
                self.word(heap.shorthand())
            }
            RefType { nullable: true, heap } => self.list("ref null", |it| it.heap_type(heap)),
            RefType { nullable: false, heap } => self.list("ref", |it| it.heap_type(heap)),
        }
    }

    pub fn heap_type(&mut self, ty: HeapType<Text>) {
        match ty {
            HeapType::Abstract(heap) => self.word(heap.keyword()),
            HeapType::Concrete(index) => self.index(index),
            HeapType::Exact(index) => self.list("exact", |it| it.index(index)),
        }
    }

    pub fn type_use(&mut self, ty: &TypeUse) {
        if let Some(index) = ty.index {
            self.list("type", |it| it.index(index));
        }
        self.func_type(&ty.signature);
    }

    fn func_type(&mut self, ty: &FuncType<Text>) {
        self.locals("param", &ty.params, |_| {});
        if !ty.results.is_empty() {
            self.results(&ty.results);
        }
    }

    pub fn results(&mut self, types: &[ValType<Text>]) {
        self.list("result", |it| types.iter().for_each(|&ty| it.val_type(ty)));
    }

    /// Neighbours without names share a list. `gap` goes wherever the line could break.
    pub fn locals(&mut self, keyword: &str, locals: &[Local<Text>], gap: fn(&mut Self)) {
        let is_bare = |local: &Local<Text>| local.binder == Binder::default();
        for group in locals.chunk_by(|left, right| is_bare(left) && is_bare(right)) {
            gap(self);
            self.open(keyword);
            self.binder(group[0].binder);
            self.val_type(group[0].ty);
            for local in &group[1..] {
                gap(self);
                self.val_type(local.ty);
            }
            self.put(")");
        }
    }

    pub fn type_group(&mut self, group: &TypeGroup<Text>) {
        if group.is_rec {
            self.open_line("rec");
        }
        for ty in &group.types {
            self.open_line("type");
            self.definition(ty.binder);
            self.sub_type(ty);
            self.close();
        }
        if group.is_rec {
            self.close_list(!group.types.is_empty());
        }
    }

    fn sub_type(&mut self, ty: &SubType<Text>) {
        let needs_sub = !ty.is_final || !ty.supertypes.is_empty();
        if needs_sub {
            self.open(if ty.is_final { "sub final" } else { "sub" });
            ty.supertypes.iter().for_each(|&index| self.index(index));
        }
        for (keyword, index) in [("describes", ty.describes), ("descriptor", ty.descriptor)] {
            if let Some(index) = index {
                self.list(keyword, |it| it.index(index));
            }
        }
        match &ty.composite {
            CompositeType::Func(func) => self.list("func", |it| it.func_type(func)),
            CompositeType::Struct(fields) => self.list("struct", |it| it.struct_fields(fields)),
            CompositeType::Array(element) => self.list("array", |it| it.field_type(*element)),
            CompositeType::Cont(func) => self.list("cont", |it| it.index(*func)),
        }
        if needs_sub {
            self.put(")");
        }
    }

    fn struct_fields(&mut self, fields: &[StructField<Text>]) {
        const FEW: usize = 3;
        let has_ids = fields.iter().any(|field| field.binder.id.is_some());
        let is_tall = has_ids && fields.len() > FEW && !self.is_wabt();
        for (field, position) in fields.iter().zip(0..) {
            if is_tall {
                self.bare_line()
            } else {
                self.wrap()
            }
            self.open("field");
            self.binder(field.binder);
            if self.is_wabt() && field.binder.id.is_none() {
                self.index_comment(position);
            }
            self.field_type(field.ty);
            self.put(")");
        }
    }

    fn field_type(&mut self, ty: FieldType<Text>) {
        let storage = |it: &mut Self| match ty.storage {
            StorageType::I8 => it.word("i8"),
            StorageType::I16 => it.word("i16"),
            StorageType::Val(value) => it.val_type(value),
        };
        if ty.mutable { self.list("mut", storage) } else { storage(self) }
    }

    pub fn global_type(&mut self, GlobalType { mutable, ty }: GlobalType<Text>) {
        self.field_type(FieldType { mutable, storage: StorageType::Val(ty) });
    }

    pub fn table_type(&mut self, ty: TableType<Text>) {
        self.limits(ty.limits);
        self.ref_type(ty.element);
    }

    pub fn memory_type(&mut self, ty: MemoryType) {
        self.limits(ty.limits);
        if ty.shared {
            self.word("shared");
        }
        self.page_size(ty);
    }

    pub fn page_size(&mut self, ty: MemoryType) {
        if let Some(log2) = ty.page_size_log2 {
            self.list("pagesize", |it| it.number(2_u64.saturating_pow(log2)));
        }
    }

    fn limits(&mut self, limits: Limits) {
        self.address_type(limits);
        self.number(limits.min);
        if let Some(max) = limits.max {
            self.number(max);
        }
    }

    pub fn address_type(&mut self, limits: Limits) {
        if limits.is_64 {
            self.word("i64");
        }
    }
}
