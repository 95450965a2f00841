//! Element and data segments.

use waxen_ast::{Data, Destination, Elem, ElemItems, ElemMode, Expr, ExternKind, Op, Text};

use super::writer::Writer;

impl Writer<'_> {
    pub fn elem(&mut self, elem: &Elem<Text>) {
        self.open_line("elem");
        self.definition(elem.binder);
        match &elem.mode {
            ElemMode::Passive => {}
            ElemMode::Declared => self.word("declare"),
            ElemMode::Active(destination) => self.destination(ExternKind::Table, destination),
        }
        match elem.items {
            ElemItems::Funcs(_) => self.word("func"),
            ElemItems::Exprs(ty, _) => self.ref_type(ty),
        }
        self.elem_items(&elem.items);
        self.close();
    }

    pub fn elem_items(&mut self, items: &ElemItems<Text>) {
        match items {
            ElemItems::Funcs(funcs) => funcs.iter().for_each(|&func| {
                self.wrap();
                self.index(func);
            }),
            ElemItems::Exprs(_, exprs) => exprs.iter().for_each(|expr| {
                self.wrap();
                self.enclosed_expr("item", expr);
            }),
        }
    }

    pub fn data(&mut self, data: &Data<Text>) {
        self.open_line("data");
        self.definition(data.binder);
        if let Some(destination) = &data.destination {
            self.destination(ExternKind::Memory, destination);
        }
        self.data_content(data);
        self.close();
    }

    pub fn data_content(&mut self, data: &Data<Text>) {
        let mut written = 0;
        for run in &data.runs {
            if written < run.range.start {
                self.bytes(&data.bytes[written..run.range.start]);
            }
            self.numeric_run(run.scalar, &data.bytes[run.range.clone()]);
            written = run.range.end;
        }
        if written < data.bytes.len() || data.runs.is_empty() {
            self.bytes(&data.bytes[written..]);
        }
    }

    fn destination(&mut self, kind: ExternKind, destination: &Destination<Text>) {
        if let Some(target) = destination.target {
            self.target(kind, target);
        }
        self.enclosed_expr("offset", &destination.offset);
    }

    /// An expression inside `(keyword ...)`, which a single instruction does without.
    fn enclosed_expr(&mut self, keyword: &str, expr: &Expr<Text>) {
        if matches!(&expr[..], [only] if !matches!(only.op, Op::Dialect(_))) {
            return self.expr(expr);
        }
        self.open(keyword);
        self.indent += 1;
        self.expr(expr);
        self.close();
    }
}
