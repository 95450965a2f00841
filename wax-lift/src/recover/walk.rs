//! The parts of an expression.

use waxen_wax_syntax::tree::{
    ArrayContents, Block, BranchTest, CastTarget, Catches, ExprId, ExprKind, Module, StructHead,
};

/// Visits the expressions in `expr` that are not in one of its blocks.
#[inline]
pub fn operands(tree: &Module, expr: ExprId, mut visit: impl FnMut(ExprId)) {
    use ExprKind::*;
    let mut all = |exprs: &[ExprId]| exprs.iter().copied().for_each(&mut visit);
    match &tree[expr].kind {
        Int { .. } | Float(_) | Char(_) | String(_) | Null | Hole | Var(_) | Path(_) => {}
        Do(_) | Loop(_) | Try(_) | Nop | Unreachable | Rethrow(_) | Conditional(_) => {}
        Paren(it)
        | Unary(_, it)
        | Test(it, _)
        | NonNull(it)
        | Member(it, _)
        | Descriptor(it)
        | Labelled(_, it)
        | On(it, _)
        | Tee(_, it)
        | Hinted(_, it)
        | Drop(_, it)
        | Set(_, _, it)
        | BrTable(_, it)
        | Become(it)
        | ThrowRef(it) => all(&[*it]),
        Br(_, it) | Return(it) => all(it.as_slice()),
        Binary(_, a, b) | Index(a, b) | SetMember { object: a, value: b, .. } => all(&[*a, *b]),
        Select { condition: a, then: b, otherwise: c }
        | SetIndex { array: a, index: b, value: c } => {
            all(&[*a, *b, *c]);
        }
        Tuple(list) => all(&tree[*list]),
        Suspend(call) | Throw(call) => all(&tree[call.arguments]),
        Call(callee, arguments) => {
            all(&[*callee]);
            all(&tree[*arguments]);
        }
        Cast(operand, target) => match &**target {
            CastTarget::Descriptor(target) => all(&[*operand, target.descriptor]),
            _ => all(&[*operand]),
        },
        BrIf(branch) => match branch.test {
            BranchTest::Descriptor { target, .. } => all(&[branch.operand, target.descriptor]),
            _ => all(&[branch.operand]),
        },
        Struct(literal) => {
            literal.fields.iter().flatten().for_each(|field| all(&[field.value]));
            if let StructHead::Descriptor(descriptor) = literal.head {
                all(&[descriptor]);
            }
        }
        Array(literal) => match literal.contents {
            ArrayContents::Elements(list) => all(&tree[list]),
            ArrayContents::Default { length } => all(&[length]),
            ArrayContents::Repeat { value: first, length }
            | ArrayContents::Segment { offset: first, length, .. } => all(&[first, length]),
        },
        If(it) => all(&[it.condition]),
        While(it) => {
            all(&[it.condition]);
            all(it.step.as_slice());
        }
        Dispatch(it) => all(&[it.index]),
        Match(it) => all(&[it.scrutinee]),
        Let(it) => all(it.value.as_slice()),
    }
}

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
