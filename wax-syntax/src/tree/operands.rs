//! The direct parts of an expression.

use super::{ArrayContents, BranchTest, CastTarget, ExprId, ExprKind, Module, StructHead};

impl Module {
    /// Visits the expressions in `expr` that are not in one of its blocks.
    #[inline]
    pub fn operands(&self, expr: ExprId, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        let mut all = |exprs: &[ExprId]| exprs.iter().copied().for_each(&mut visit);
        match &self[expr].kind {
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
            Tuple(list) => all(&self[*list]),
            Suspend(call) | Throw(call) => all(&self[call.arguments]),
            Call(callee, arguments) => {
                all(&[*callee]);
                all(&self[*arguments]);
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
                ArrayContents::Elements(list) => all(&self[list]),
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
}
