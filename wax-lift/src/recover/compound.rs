//! `x = x + e` becomes `x += e`.

use waxen_wax_syntax::tree::{ExprKind, Module, Precedence};

use super::Outline;

pub fn recover(tree: &mut Module, outline: &Outline) {
    for &assignment in &outline.assignments {
        if let ExprKind::Set(name, None, value) = tree[assignment].kind
            && let ExprKind::Binary(op, left, right) = tree[value].kind
            && op.precedence() != Precedence::Comparison
            && matches!(tree[left].kind, ExprKind::Var(read) if read == name.symbol)
        {
            tree[assignment].kind = ExprKind::Set(name, Some(op), right);
        }
    }
}
