//! The pairs of instructions whose Wax reads as one other instruction.

use waxen_ast::{Indexed, Op, Plain, Text};
use waxen_wax_syntax::tree::{ExprId, ExprKind};

use super::Builder;

impl Builder<'_, '_> {
    /// Whether Wax would read `op` and its last operand as one other instruction. A hole keeps them
    /// apart: always where the two trap differently, and otherwise for the sake of faithfulness.
    pub(super) fn would_fuse(&self, op: &Op<Text>) -> bool {
        let Some(last) = self.previous else { return false };
        let is_plain = |it| matches!(last, Op::Plain(last) if *last == it);
        let is_load = matches!(last, Op::Access { op, .. } if op.natural_align() == 2);
        match op {
            Op::Indexed(Indexed::CallRef | Indexed::ReturnCallRef, _) => match last {
                Op::Indexed(Indexed::RefFunc, _) => self.is_faithful(),
                _ => self.stack.waiting().last().is_some_and(|it| self.is_table_entry(it.expr)),
            },
            _ if !self.is_faithful() => false,
            Op::Plain(Plain::I64ExtendI32S) => is_load || is_plain(Plain::I32WrapI64),
            Op::Plain(Plain::I64ExtendI32U) => is_load,
            Op::Plain(Plain::F32Neg | Plain::F64Neg) => {
                matches!(last, Op::F32Const(_) | Op::F64Const(_))
            }
            _ => false,
        }
    }

    /// Whether `expr` is `table[index]`, perhaps under a cast.
    fn is_table_entry(&self, expr: ExprId) -> bool {
        let tree = &self.draft.tree;
        let entry = if let ExprKind::Cast(inner, _) = tree[expr].kind { inner } else { expr };
        Some(entry) == self.last_table_entry
    }
}
