//! Where wabt folds by other counts than the true ones. Any nesting means the same flat code.

use waxen_ast::Indexed::{Br, BrOnNonNull, BrOnNull, CallRef, ReturnCall, ReturnCallRef};
use waxen_ast::Plain::{Return, ThrowRef, Unreachable};
use waxen_ast::typing::Catalog;
use waxen_ast::{Op, Text};

/// The operands and results that wabt counts for an instruction with these.
pub fn arity(
    op: &Op<Text>,
    (operands, results): (usize, usize),
    catalog: &Catalog,
) -> (usize, usize) {
    // It takes the index of the type for that of a function.
    let func =
        |index| catalog.func(index).map_or((1, 0), |it| (it.params.len() + 1, it.results.len()));
    match *op {
        Op::Plain(Return | Unreachable | ThrowRef)
        | Op::Indexed(Br | ReturnCall, _)
        | Op::BrTable(_)
        | Op::LaneAccess { .. } => (operands, 1),
        Op::CallIndirect(ref call) if call.is_tail => (operands, 1),
        Op::Indexed(CallRef, ty) => func(ty),
        Op::Indexed(ReturnCallRef, ty) => (func(ty).0, 1),
        Op::Indexed(BrOnNull, _) => (operands, results - 1),
        Op::Indexed(BrOnNonNull, _) => (operands + 1, results + 1),
        _ => (operands, results),
    }
}
