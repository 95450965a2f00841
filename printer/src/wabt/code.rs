//! Bodies without what wabt does not show: empty `else` arms, and hints unless they are asked for.

use std::borrow::Cow;

use waxen_ast::{Binary, Body, BodyId, Code, Diagnostic, Op, Span, Visitor, WithoutEmptyElse};

pub struct Trimmed<C> {
    pub code: C,
    pub keeps_hints: bool,
}

impl<C: Code<Binary>> Code<Binary> for Trimmed<C> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        let mut body = Body::default();
        self.visit(id, errors, &mut body);
        Cow::Owned(body)
    }

    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, next: &mut impl Visitor<Binary>) {
        let next = WithoutEmptyElse::new(next);
        self.code.visit(id, errors, &mut HintFilter { next, keeps_hints: self.keeps_hints });
    }

    fn weight(&self, id: BodyId) -> usize {
        self.code.weight(id)
    }
}

struct HintFilter<V> {
    next: V,
    keeps_hints: bool,
}

impl<V: Visitor<Binary>> Visitor<Binary> for HintFilter<V> {
    fn begin(&mut self, body: &Body<Binary>) {
        match body.priority {
            Some(_) if !self.keeps_hints => {
                self.next.begin(&Body { priority: None, ..body.clone() })
            }
            _ => self.next.begin(body),
        }
    }

    #[inline(always)]
    fn instr(&mut self, op: &Op<Binary>, span: Span) {
        if self.keeps_hints || !matches!(op, Op::Hint(_)) {
            self.next.instr(op, span);
        }
    }

    fn end(&mut self, span: Span) {
        self.next.end(span);
    }
}
