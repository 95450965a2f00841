//! Bodies without what wabt does not show: empty `else` arms, and hints unless they are asked for.

use std::borrow::Cow;

use waxen_ast::{Binary, Body, BodyId, Code, Diagnostic, Instr, Op};

pub struct Trimmed<C> {
    pub code: C,
    pub keeps_hints: bool,
}

impl<C> Trimmed<C> {
    /// `held` is an `else` that waits to learn whether its arm is empty.
    fn trim(&self, piece: &Body<Binary>, held: &mut Option<Instr<Binary>>) -> Body<Binary> {
        let mut instrs = Vec::with_capacity(piece.instrs.len() + 1);
        for instr in piece.instrs.iter().filter(|it| self.keeps_hints || !it.op.is_prefix()) {
            instrs.extend(held.take().filter(|_| instr.op != Op::End));
            match instr.op {
                Op::Else => *held = Some(instr.clone()),
                _ => instrs.push(instr.clone()),
            }
        }
        let priority = piece.priority.filter(|_| self.keeps_hints);
        Body { priority, locals: piece.locals.clone(), instrs, end: piece.end }
    }
}

impl<C: Code<Binary>> Code<Binary> for Trimmed<C> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        Cow::Owned(self.trim(&self.code.body(id, errors), &mut None))
    }

    fn pieces(
        &self,
        id: BodyId,
        errors: &mut Vec<Diagnostic>,
        take: &mut dyn FnMut(&Body<Binary>),
    ) {
        let mut held = None;
        self.code.pieces(id, errors, &mut |piece| {
            let may_go =
                |instr: &Instr<Binary>| instr.op.is_prefix() || matches!(instr.op, Op::Else);
            if held.is_some() || piece.priority.is_some() || piece.instrs.iter().any(may_go) {
                take(&self.trim(piece, &mut held));
            } else {
                take(piece);
            }
        });
    }

    fn weight(&self, id: BodyId) -> usize {
        self.code.weight(id)
    }
}
