//! The blocks of an expression.

use waxen_wax_syntax::tree::{Block, Catches, ExprKind};

/// Whether an expression may hold a branch other than in its operands.
pub fn may_branch(kind: &ExprKind) -> bool {
    kind.is_block() || matches!(kind, ExprKind::BrIf(_) | ExprKind::On(..))
}

/// The block at `position` among those of an expression.
#[inline]
pub fn block_mut(kind: &mut ExprKind, position: usize) -> Option<&mut Block> {
    match (kind, position) {
        (ExprKind::Do(scope) | ExprKind::Loop(scope), 0) => Some(&mut scope.body),
        (ExprKind::While(it), 0) => Some(&mut it.body),
        (ExprKind::If(it), 0) => Some(&mut it.scope.body),
        (ExprKind::If(it), 1) => it.otherwise.as_mut(),
        (ExprKind::Conditional(it), 0) => Some(&mut it.then),
        (ExprKind::Conditional(it), 1) => it.otherwise.as_mut(),
        (ExprKind::Dispatch(it), _) => it.arms.get_mut(position).map(|arm| &mut arm.1),
        (ExprKind::Match(it), _) => {
            let default = (position == it.arms.len()).then_some(&mut it.default);
            it.arms.get_mut(position).map(|arm| &mut arm.body).or(default)
        }
        (ExprKind::Try(it), 0) => Some(&mut it.scope.body),
        (ExprKind::Try(it), _) => match &mut it.catches {
            Catches::Arms(arms) | Catches::Legacy(arms) => {
                arms.get_mut(position - 1).map(|arm| &mut arm.1)
            }
            Catches::Labels(_) | Catches::Delegate(_) => None,
        },
        _ => None,
    }
}
