//! Tells whether a written type is redundant, when that is asked. In doubt, it is not.

use waxen_ast::Span;
use waxen_wax_syntax::tree::{ExprId, ExprKind, Precedence, UnaryOp};

use super::value::Value;
use super::{Checker, Literal};
use crate::types::{Numbers, Type};

impl Checker<'_> {
    #[inline]
    pub(super) fn note_annotation(&self, span: Span, is_redundant: impl FnOnce() -> bool) {
        if let Some(annotations) = self.scope.annotations {
            annotations.note(span, is_redundant());
        }
    }

    /// What is at `span` is said to be a `ty`, and is given the `value` of `id`.
    pub(super) fn note_binding(&self, span: Span, ty: Type, id: ExprId, value: Value) {
        self.note_annotation(span, || value.ty.known() == Some(ty) && self.is_self_evident(id, ty));
    }

    /// Whether an expression that has the type `ty` when that is expected has it anyway.
    fn is_self_evident(&self, id: ExprId, ty: Type) -> bool {
        use ExprKind::*;
        let (mut waiting, mut literals, mut is_anchored) = (vec![id], Numbers::SCALARS, false);
        while let Some(id) = waiting.pop() {
            if let Some(literal) = Literal::find(self.tree, id) {
                literals = literals & literal.types();
                continue;
            }
            match &self.tree[id].kind {
                Paren(a) | Hinted(_, a) | Unary(UnaryOp::Neg | UnaryOp::Plus, a) => {
                    waiting.push(*a)
                }
                Binary(op, ..) if op.precedence() == Precedence::Comparison => is_anchored = true,
                Binary(_, a, b) | Select { then: a, otherwise: b, .. } => waiting.extend([a, b]),
                Hole | Null => return false,
                String(literal) if literal.ty.is_none() => return false,
                // Their own type is the one reported, and only one of the two can go.
                Array(_) | Struct(_) | Do(_) | Loop(_) | If(_) | Try(_) => return false,
                Call(callee, _) if self.is_method_of_literal(*callee) => return false,
                _ => is_anchored = true,
            }
        }
        is_anchored || ty == Type::Num(literals.preferred())
    }

    fn is_method_of_literal(&self, callee: ExprId) -> bool {
        matches!(self.bare(callee).kind, ExprKind::Member(it, _) if Literal::find(self.tree, it).is_some())
    }
}
