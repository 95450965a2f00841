//! A `try_table` in a block for each of its clauses becomes a `try` with arms.

use waxen_wax_syntax::tree::{
    Block, BlockType, Catch, Catches, ExprId, ExprKind, Module, Scope, Try,
};

use super::{Outline, as_do, rest_of};

/// Starts from the `try_table`.
pub fn recover(tree: &mut Module, outline: &mut Outline, table: usize) -> Option<()> {
    let table_expr = outline.controls[table].expr?;
    let ExprKind::Try(it) = &tree[table_expr].kind else { return None };
    let Try { scope: Scope { label: None, body, .. }, catches: Catches::Labels(ref clauses) } =
        **it
    else {
        return None;
    };
    let (_, before_last) = clauses.split_last()?;
    if before_last.iter().any(|it| it.0.tag.is_none())
        || !outline.controls[table].catches_as_declared
    {
        return None;
    }
    let (mut control, mut expr) = outline.led_by(table)?;
    let escape = escape(tree, expr, table_expr)?;
    let mut rungs = Vec::new();
    for &(catch, label) in clauses {
        if as_do(tree, expr)?.label != Some(label) || outline.controls[control].label_uses != 1 {
            return None;
        }
        let (outer, outer_expr) = outline.led_by(control).filter(|it| it.0 > 0)?;
        rungs.push((catch, control, expr, as_do(tree, outer_expr)?.body));
        (control, expr) = (outer, outer_expr);
    }
    let (joined, ty) = (&outline.controls[control], &outline.controls[table].ty);
    let join = as_do(tree, expr).filter(|it| it.label == Some(escape))?;
    if joined.ty != *ty || matches!(ty, BlockType::Signature(_)) {
        return None;
    }
    let scope =
        Scope { label: join.label.filter(|_| joined.label_uses > 1), ty: join.ty.clone(), body };
    let arms = rungs.into_iter().map(|(catch, rung, inner, body)| {
        outline.controls[rung].expr = None;
        arm(tree, catch, inner, body)
    });
    let catches = Catches::Arms(arms.collect());
    tree[expr].kind = ExprKind::Try(Box::new(Try { scope, catches }));
    Some(())
}

/// The label to which the block `innermost` passes the result of `table`, if that is all it does.
fn escape(tree: &Module, innermost: ExprId, table: ExprId) -> Option<waxen_wax_syntax::tree::Name> {
    let (value, branch) = match tree[as_do(tree, innermost)?.body.statements] {
        [branch] => (Some(table), branch),
        [first, branch] if first == table => (None, branch),
        _ => return None,
    };
    match tree[branch].kind {
        ExprKind::Br(label, carried) if carried == value => Some(label),
        _ => None,
    }
}

/// The arm that follows the block `inner` in `body`, and finds its results on the stack.
fn arm(tree: &mut Module, catch: Catch, inner: ExprId, body: Block) -> (Catch, Block) {
    let rest = rest_of(tree, body, inner);
    let catch = Catch { span: waxen_ast::Span::at(rest.span.start as usize), ..catch };
    if tree[body.statements].first() == Some(&inner) {
        return (catch, rest);
    }
    tree[inner].kind = ExprKind::Hole;
    let first = tree[body.statements][0];
    tree[first].span.start = rest.span.start;
    (catch, Block { span: rest.span, ..body })
}
