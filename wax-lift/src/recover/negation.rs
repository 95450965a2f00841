//! The opposite of a condition.

use waxen_wax_syntax::tree::{BinaryOp, ExprId, ExprKind, Module, UnaryOp};

use super::Outline;

pub fn negated(tree: &mut Module, outline: &Outline, condition: ExprId) -> ExprId {
    match &mut tree[condition].kind {
        ExprKind::Unary(UnaryOp::Not, operand) if outline.logical_nots.contains(&condition) => {
            *operand
        }
        ExprKind::Binary(op, ..) if let Some(opposite) = opposite(*op) => {
            *op = opposite;
            condition
        }
        _ => tree.add(ExprKind::Unary(UnaryOp::Not, condition), tree[condition].span),
    }
}

/// The order of floats has none, because of NaN.
fn opposite(op: BinaryOp) -> Option<BinaryOp> {
    use BinaryOp::*;
    const PAIRS: [[BinaryOp; 2]; 5] = [[Eq, Ne], [LtS, GeS], [LtU, GeU], [GtS, LeS], [GtU, LeU]];
    PAIRS.iter().find_map(|&[a, b]| (op == a).then_some(b).or((op == b).then_some(a)))
}
