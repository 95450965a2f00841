//! `f(); let b = _; let a = _;` becomes `let (a, b) = f();`.

use waxen_wax_syntax::tree::{Binding, ExprId, ExprKind, Let, Module};

use super::Outline;

pub fn bind(tree: &mut Module, outline: &Outline, statements: &mut Vec<ExprId>) {
    let mut kept = Vec::with_capacity(statements.len());
    let mut rest = &statements[..];
    while let [first, after @ ..] = rest {
        let count = outline.tuples.get(first).copied().unwrap_or(usize::MAX);
        let bindings: Option<Vec<_>> = (after.get(..count))
            .and_then(|takers| takers.iter().rev().map(|&it| binding(tree, it)).collect());
        rest = &after[bindings.as_ref().map_or(0, Vec::len)..];
        kept.push(match bindings {
            Some(bindings) => {
                let all = Let { bindings, value: Some(*first) };
                tree.add(ExprKind::Let(Box::new(all)), tree[*first].span)
            }
            None => *first,
        });
    }
    *statements = kept;
}

/// What a statement binds the top of the stack to, if that is all it does.
fn binding(tree: &Module, statement: ExprId) -> Option<Binding> {
    let (binding, value) = match &tree[statement].kind {
        ExprKind::Let(it) => (*it.bindings.first()?, it.value?),
        ExprKind::Drop(None, value) => {
            (Binding { name: None, ty: None, span: tree[statement].span }, *value)
        }
        _ => return None,
    };
    (tree[value].kind == ExprKind::Hole).then_some(binding)
}
