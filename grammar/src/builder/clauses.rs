//! The clauses of a type use and of a definition's head, which must come in one order.

use std::mem::take;

use waxen_ast::{
    Binder, Diagnostic, FuncType, Index, Local, Span, Text, TypeUse, ValType, keyword_enum,
};

use super::Builder;

keyword_enum! {
    Clause {
        Export "export", Import "import", Type "type", Param "param", Result "result",
        Exact "exact", Local "local",
    }
}

#[derive(Default)]
pub struct Clauses {
    last: Option<(Clause, Span)>,
    ty: TypeUse,
}

impl Builder<'_> {
    pub(super) fn clause(&mut self, clause: Clause, span: Span) {
        let Some((last, last_span)) = self.clauses.last.replace((clause, span)) else { return };
        let (this, other) = (clause.keyword(), last.keyword());
        let message = match clause {
            _ if clause < last => format!("`({this} ...)` must come before `({other} ...)`"),
            Clause::Import | Clause::Type | Clause::Exact if clause == last => {
                format!("there can be only one `({this} ...)` here")
            }
            _ => return,
        };
        self.report(Diagnostic::error(span, message).with_related(last_span, "it follows this"));
    }

    /// Forgets the order so far, for the next run of clauses.
    pub(super) fn end_clauses(&mut self) {
        self.clauses.last = None;
    }

    fn type_clause(&mut self, clause: Clause, span: Span) -> &mut TypeUse {
        self.clause(clause, span);
        self.clauses.ty.span = self.type_span().unwrap_or(span).to(span);
        &mut self.clauses.ty
    }

    pub fn type_index(&mut self, index: Index, span: Span) {
        self.type_clause(Clause::Type, span).index = Some(index);
    }

    /// One entry of the clause that is being read.
    pub fn declare(&mut self, binder: Binder, ty: ValType<Text>, span: Span) {
        self.declared.push(Local { binder, ty, span });
    }

    pub fn params(&mut self, span: Span) {
        self.type_clause(Clause::Param, span);
        self.clauses.ty.signature.params.append(&mut self.declared);
    }

    pub fn results(&mut self, span: Span) {
        self.type_clause(Clause::Result, span);
        self.clauses.ty.signature.results.extend(self.declared.drain(..).map(|it| it.ty));
    }

    /// Where the type clauses so far are, if there are any.
    pub(super) fn type_span(&self) -> Option<Span> {
        Some(self.clauses.ty.span).filter(|&span| span != Span::default())
    }

    /// The type clauses read since the last call.
    pub fn type_use(&mut self) -> TypeUse {
        take(&mut self.clauses).ty
    }

    /// The type of a block or an indirect call, whose parameters are no locals.
    pub(super) fn anonymous_type_use(&mut self) -> TypeUse {
        let ty = self.type_use();
        for param in ty.signature.params.iter().filter(|param| param.binder != Binder::default()) {
            let span = param.binder.id.map_or(param.span, |id| id.span);
            self.refuse(span, "the parameters of a block or an indirect call cannot have names");
        }
        ty
    }

    pub fn func_type(&mut self) -> FuncType<Text> {
        let ty = self.type_use();
        if ty.index.is_some() {
            self.refuse(ty.span, "a type definition cannot hold `(type ...)`");
        }
        ty.signature
    }
}
