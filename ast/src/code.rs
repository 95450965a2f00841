//! Function bodies. They are most of a module, so a pass may make each only when it is asked for.

use std::borrow::Cow;

use crate::{Bytes, Diagnostic, Form, Instr, Local, Op, Priority, Span};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body<F: Form> {
    pub priority: Option<(Priority, Span)>,
    /// Without the parameters.
    pub locals: Vec<Local<F>>,
    /// Without the last `end`.
    pub instrs: Vec<Instr<F>>,
    /// Instructions that are missing from `instrs`, since the assembler has encoded them already.
    pub early: Option<Bytes>,
    /// Where the last `end` is.
    pub end: Span,
}

/// A function's key into its module's [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub u32);

/// A source of bodies, which several threads may ask at once.
pub trait Code<F: Form>: Sync {
    /// If making the body fails, this adds to `errors` and gives as much of it as there is.
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<F>>;

    /// Shows the same body to `visitor`. A pass that makes each instruction as it is shown fuses
    /// with the visitor into one loop, and never holds a huge body whole.
    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, visitor: &mut impl Visitor<F>) {
        let body = self.body(id, errors);
        visitor.begin(&body);
        body.instrs.iter().for_each(|instr| visitor.instr(&instr.op, instr.span));
        visitor.end(body.end);
    }

    /// About how many bytes the body encodes to, for sharing out work.
    fn weight(&self, id: BodyId) -> usize;
}

impl<F: Form, C: Code<F>> Code<F> for &C {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<F>> {
        C::body(self, id, errors)
    }

    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, visitor: &mut impl Visitor<F>) {
        C::visit(self, id, errors, visitor);
    }

    fn weight(&self, id: BodyId) -> usize {
        C::weight(self, id)
    }
}

/// Takes a body one instruction at a time.
pub trait Visitor<F: Form> {
    /// The instructions of `body` may be missing.
    fn begin(&mut self, body: &Body<F>);
    fn instr(&mut self, op: &Op<F>, span: Span);
    fn end(&mut self, _: Span) {}
}

/// A closure sees the instructions alone.
impl<F: Form, T: FnMut(&Op<F>, Span)> Visitor<F> for T {
    fn begin(&mut self, _: &Body<F>) {}

    #[inline]
    fn instr(&mut self, op: &Op<F>, span: Span) {
        self(op, span);
    }
}

/// Gathers what it is shown.
impl<F: Form> Visitor<F> for Body<F> {
    fn begin(&mut self, body: &Self) {
        (self.priority, self.locals) = (body.priority, body.locals.clone());
    }

    #[inline(always)]
    fn instr(&mut self, op: &Op<F>, span: Span) {
        self.instrs.push(Instr { op: op.clone(), span });
    }

    fn end(&mut self, span: Span) {
        self.end = span;
    }
}

/// Bodies that are all in memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bodies<F: Form>(pub Vec<Body<F>>);

impl<F: Form> Bodies<F> {
    pub fn add(&mut self, body: Body<F>) -> BodyId {
        self.0.push(body);
        BodyId(self.0.len() as u32 - 1)
    }
}

impl<F: Form> std::ops::Index<BodyId> for Bodies<F> {
    type Output = Body<F>;

    fn index(&self, id: BodyId) -> &Body<F> {
        &self.0[id.0 as usize]
    }
}

impl<F: Form> Code<F> for Bodies<F> {
    fn body(&self, id: BodyId, _: &mut Vec<Diagnostic>) -> Cow<'_, Body<F>> {
        Cow::Borrowed(&self[id])
    }

    fn weight(&self, id: BodyId) -> usize {
        let Body { instrs, locals, early, .. } = &self[id];
        2 * instrs.len() + locals.len() + early.as_ref().map_or(0, |bytes| bytes.len() / 4)
    }
}
