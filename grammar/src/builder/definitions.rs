//! Functions, tables, memories, globals and tags, with what may be written inside them.

use std::mem::take;

use waxen_ast::{
    Binder, Body, Destination, Elem, ElemItems, ElemMode, Export, Expr, ExternKind, ExternType,
    FieldKind, Func, Global, GlobalType, HintKind, Import, ImportItem, ImportLayout, Indexed,
    Instr, Limits, Local, Memory, MemoryType, NumType, Op, Priority, RefType, Span, Table,
    TableType, Tag, Target, Text, TypeUse,
};

use super::Builder;
use super::clauses::Clause;
use crate::annotations;

/// What has been read of the current definition.
#[derive(Default)]
pub struct Head {
    exports: Vec<(String, Span)>,
    import: Option<(String, String, Span)>,
    exact: Option<Span>,
    /// A function's type, set aside before the blocks in its body use theirs.
    ty: TypeUse,
    priority: Option<(Priority, Span)>,
    locals: Vec<Local<Text>>,
    defined: Option<(ExternKind, FieldKind<Text>)>,
    segment: Option<(FieldKind<Text>, Span)>,
}

impl Builder<'_> {
    pub fn inline_export(&mut self, name: String, span: Span) {
        self.clause(Clause::Export, span);
        self.head.exports.push((name, span));
    }

    pub fn inline_import(&mut self, module: String, name: String, span: Span) {
        self.clause(Clause::Import, span);
        self.head.import = Some((module, name, span));
    }

    pub fn exact(&mut self, span: Span) {
        self.clause(Clause::Exact, span);
        if self.type_span().is_some_and(|ty| ty.start < span.start) {
            self.refuse(span, "`(exact ...)` must hold the whole type");
        }
        self.head.exact = Some(span);
    }

    pub fn locals(&mut self, span: Span) {
        self.clause(Clause::Local, span);
        self.head.locals.append(&mut self.declared);
    }

    pub fn priority(&mut self, span: Span) {
        if self.head.priority.is_some() {
            self.refuse(span, format!("duplicate `@{}` annotation", HintKind::Priority.keyword()));
        }
        self.head.priority = self.annotation(span, annotations::priority).map(|it| (it, span));
    }

    pub fn end_func_head(&mut self) {
        self.head.ty = self.type_use();
    }

    pub fn func_import_type(&mut self) -> ExternType<Text> {
        ExternType::Func { ty: self.type_use(), exact: self.head.exact.take().is_some() }
    }

    pub fn func(&mut self, binder: Binder, end: Span) {
        let Head { ty, exact, priority, locals, import, .. } = &mut self.head;
        let (ty, exact) = (take(ty), exact.take());
        let (priority, locals, is_import) = (priority.take(), take(locals), import.is_some());
        let instrs = self.expr();
        if is_import {
            let local = locals.first().map(|local| local.span);
            self.refuse_content(local.or(priority.map(|(_, span)| span)), &instrs);
            return self.imported(binder, ExternType::Func { ty, exact: exact.is_some() });
        }
        if let Some(span) = exact {
            self.refuse(span, "only an imported function is marked `exact`");
        }
        let body = self.piece.bodies.add(Body { priority, locals, instrs, early: None, end });
        self.define(ExternKind::Func, FieldKind::Func(Func { binder, ty, body }));
    }

    pub fn tag(&mut self, binder: Binder) {
        let ty = self.type_use();
        if self.head.import.is_some() {
            return self.imported(binder, ExternType::Tag(ty));
        }
        self.define(ExternKind::Tag, FieldKind::Tag(Tag { binder, ty }));
    }

    pub fn global(&mut self, binder: Binder, ty: GlobalType<Text>, init: Expr<Text>) {
        if self.head.import.is_some() {
            self.refuse_content(None, &init);
            return self.imported(binder, ExternType::Global(ty));
        }
        self.define(ExternKind::Global, FieldKind::Global(Global { binder, ty, init }));
    }

    pub fn table(&mut self, binder: Binder, ty: TableType<Text>, init: Expr<Text>) {
        if self.head.import.is_some() {
            self.refuse_content(self.head.segment.as_ref().map(|(_, span)| *span), &init);
            return self.imported(binder, ExternType::Table(ty));
        }
        let init = (!init.is_empty()).then_some(init);
        self.define(ExternKind::Table, FieldKind::Table(Table { binder, ty, init }));
    }

    pub fn memory(&mut self, binder: Binder, ty: MemoryType) {
        if self.head.import.is_some() {
            self.refuse_content(self.head.segment.as_ref().map(|(_, span)| *span), &[]);
            return self.imported(binder, ExternType::Memory(ty));
        }
        self.define(ExternKind::Memory, FieldKind::Memory(Memory { binder, ty }));
    }

    pub fn table_with_elem(
        &mut self,
        binder: Binder,
        is_64: bool,
        element: RefType<Text>,
        items: ElemItems<Text>,
        span: Span,
    ) {
        let reference = |func| vec![Instr { op: Op::Indexed(Indexed::RefFunc, func), span }];
        let items = match items {
            ElemItems::Funcs(_) if element == RefType::FUNCREF => items,
            ElemItems::Funcs(funcs) => {
                ElemItems::Exprs(element, funcs.into_iter().map(reference).collect())
            }
            ElemItems::Exprs(_, exprs) => ElemItems::Exprs(element, exprs),
        };
        let limits = exactly(is_64, items.len() as u64);
        let mode = ElemMode::Active(start_of_owner(is_64, span));
        self.head.segment =
            Some((FieldKind::Elem(Elem { binder: Binder::default(), mode, items }), span));
        self.table(binder, TableType { limits, element }, Vec::new());
    }

    pub fn memory_with_data(
        &mut self,
        binder: Binder,
        is_64: bool,
        page_size_log2: Option<u32>,
        span: Span,
    ) {
        let data = self.data(Binder::default(), Some(start_of_owner(is_64, span)));
        let page_size = 1 << page_size_log2.unwrap_or(MemoryType::DEFAULT_PAGE_SIZE_LOG2);
        let limits = exactly(is_64, (data.bytes.len() as u64).div_ceil(page_size));
        self.head.segment = Some((FieldKind::Data(data), span));
        self.memory(binder, MemoryType { limits, shared: false, page_size_log2 });
    }

    pub fn is_64(&mut self, address: NumType, span: Span) -> bool {
        if !matches!(address, NumType::I32 | NumType::I64) {
            self.refuse(span, "an address type is `i32` or `i64`");
        }
        address == NumType::I64
    }

    pub fn page_size_log2(&mut self, span: Span) -> u32 {
        let size = self.accept(self.source.u64(span)).unwrap_or(1);
        if !size.is_power_of_two() {
            self.refuse(span, "a page size must be a power of two");
        }
        size.max(1).ilog2()
    }

    fn refuse_content(&mut self, other: Option<Span>, instrs: &[Instr<Text>]) {
        if let Some(span) = other.or(instrs.first().map(|instr| instr.span)) {
            self.refuse(span, "an import has only a type: the other module supplies the rest");
        }
    }

    fn imported(&mut self, binder: Binder, ty: ExternType<Text>) {
        let (module, name, span) = self.head.import.take().unwrap_or_default();
        let kind = ty.kind();
        let items = vec![ImportItem { name, binder, ty, span }];
        let import = Import { module, layout: ImportLayout::Inline, items, unused_type: None };
        self.define(kind, FieldKind::Import(import));
    }

    fn define(&mut self, kind: ExternKind, field: FieldKind<Text>) {
        self.head.defined = Some((kind, field));
    }

    /// Adds the definition, and after it what was written inside.
    pub fn end_definition(&mut self, span: Span) {
        self.end_clauses();
        let Head { defined, exports, segment, .. } = take(&mut self.head);
        let Some((kind, field)) = defined else { return };
        self.field(field, span);
        for (name, span) in exports {
            self.field(FieldKind::Export(Export { name, kind, target: Target::Owner }), span);
        }
        if let Some((segment, span)) = segment {
            self.field(segment, span);
        }
    }
}

fn exactly(is_64: bool, size: u64) -> Limits {
    Limits { is_64, min: size, max: Some(size) }
}

fn start_of_owner(is_64: bool, span: Span) -> Destination<Text> {
    let op = if is_64 { Op::I64Const(0) } else { Op::I32Const(0) };
    Destination { target: Some(Target::Owner), offset: vec![Instr { op, span }] }
}
