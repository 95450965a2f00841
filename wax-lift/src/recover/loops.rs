//! Loops that test first become `while`.

use waxen_wax_syntax::tree::{Block, BrIf, BranchTest, ExprId, ExprKind, If, Module, Name, While};

use super::negation::negated;
use super::{Outline, as_do, walk};

/// `'l: loop { if c { ...; br 'l; } }`
pub fn recover_while(tree: &mut Module, outline: &mut Outline, control: usize) -> Option<()> {
    let (expr, label, body) = void_loop(tree, outline, control)?;
    let [only] = tree[body.statements] else { return None };
    let ExprKind::If(test) = &tree[only].kind else { return None };
    let If { ref scope, condition, otherwise: None, .. } = **test else { return None };
    let inner = outline.control_of(only)?;
    if scope.label.is_some()
        || !outline.controls[inner].is_void()
        || !outline.controls[inner].is_tidy
    {
        return None;
    }
    let body = without_jump_back(tree, Block { span: body.span, ..scope.body }, label)?;
    outline.controls[inner].expr = None;
    let label = (outline.controls[control].label_uses > 1).then_some(label);
    tree[expr].kind = make_while(tree, While { label, condition, step: None, body });
    Some(())
}

/// `'exit: do { 'l: loop { br_if 'exit c; ...; br 'l; } }`
pub fn recover_exit_test(tree: &mut Module, outline: &mut Outline, control: usize) -> Option<()> {
    let (expr, label, body) = void_loop(tree, outline, control)?;
    let (outer, outer_expr) = outline.led_by(control).filter(|it| it.0 > 0)?;
    let exit = as_do(tree, outer_expr).filter(|it| tree[it.body.statements] == [expr])?.label?;
    let ExprKind::BrIf(test) = &tree[*tree[body.statements].first()?].kind else { return None };
    let BrIf { test: BranchTest::NonZero, label: target, operand } = **test else { return None };
    if target != exit || !outline.controls[outer].is_void() || !outline.controls[control].is_tidy {
        return None;
    }
    let mut body = without_jump_back(tree, body, label)?;
    body.statements = body.statements.slice(1..body.statements.len());
    let label = (outline.controls[control].label_uses > 1).then_some(label);
    let condition = negated(tree, outline, operand);
    outline.controls[outer].label_uses -= 1;
    let place = if outline.controls[outer].label_uses == 0 { outer_expr } else { expr };
    tree[place].kind = make_while(tree, While { label, condition, step: None, body });
    Some(())
}

fn void_loop(tree: &Module, outline: &Outline, control: usize) -> Option<(ExprId, Name, Block)> {
    let control = &outline.controls[control];
    let expr = control.expr.filter(|_| control.is_void())?;
    let ExprKind::Loop(scope) = &tree[expr].kind else { return None };
    Some((expr, scope.label?, scope.body))
}

fn without_jump_back(tree: &Module, body: Block, label: Name) -> Option<Block> {
    let (&last, rest) = tree[body.statements].split_last()?;
    let statements = body.statements.slice(0..rest.len());
    (tree[last].kind == ExprKind::Br(label, None)).then_some(Block { statements, ..body })
}

/// Moves a last statement that updates what the condition reads up beside it.
fn make_while(tree: &Module, mut it: While) -> ExprKind {
    if let (None, [before @ .., last]) = (it.label, &tree[it.body.statements])
        && !before.is_empty()
        && let ExprKind::Set(name, _, value) = tree[*last].kind
        && is_simple(tree, value)
        && reads(tree, it.condition, name)
    {
        it.step = Some(*last);
        it.body.statements = it.body.statements.slice(0..before.len());
        // A `continue` is a branch past the rest of the body.
        if let [only] = *before
            && let Some(scope) = as_do(tree, only)
        {
            (it.label, it.body.statements) = (scope.label, scope.body.statements);
        }
    }
    ExprKind::While(Box::new(it))
}

/// Visits the first few parts of `expr` outside blocks, and tells whether those were all.
fn glance(tree: &Module, expr: ExprId, mut visit: impl FnMut(&ExprKind)) -> bool {
    const MOST: usize = 12;
    let mut parts = vec![expr];
    for seen in 0..MOST {
        let Some(&part) = parts.get(seen) else { return true };
        visit(&tree[part].kind);
        tree.operands(part, |it| parts.push(it));
    }
    false
}

fn is_simple(tree: &Module, expr: ExprId) -> bool {
    let mut is_flat = true;
    let is_short = glance(tree, expr, |it| is_flat &= !walk::may_branch(it));
    is_short && is_flat
}

fn reads(tree: &Module, expr: ExprId, variable: Name) -> bool {
    let mut is_read = false;
    glance(tree, expr, |it| is_read |= *it == ExprKind::Var(variable.symbol));
    is_read
}
