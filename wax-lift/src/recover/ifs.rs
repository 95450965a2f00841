//! Blocks that start by branching to their own end become `if`, as compilers seldom emit one.

use waxen_wax_syntax::tree::{Block, BrIf, BranchTest, ExprId, ExprKind, If, Module, Scope};

use super::negation::negated;
use super::{Outline, as_do, walk};

/// `'l: do { br_if 'l c; A }` becomes `if !c { A }`.
pub fn recover_guard(tree: &mut Module, outline: &mut Outline, control: usize) -> Option<()> {
    let (expr, scope, first) = labelled_block(tree, outline, control)?;
    let ExprKind::BrIf(test) = &tree[first].kind else { return None };
    let BrIf { test: BranchTest::NonZero, label, operand } = **test else { return None };
    if Some(label) != scope.label || !can_leave_block(tree, outline, control, operand) {
        return None;
    }
    let condition = negated(tree, outline, operand);
    let scope = Scope { body: after_first(scope.body), ..less_one_use(outline, control, scope) };
    tree[expr].kind =
        ExprKind::If(Box::new(If { scope, condition, otherwise: None, is_chained: false }));
    Some(())
}

/// `'l: do { if c { A; br 'l; } B }` becomes `if c { A } else { B }`.
pub fn recover_else(tree: &mut Module, outline: &mut Outline, control: usize) -> Option<()> {
    let (expr, scope, first) = labelled_block(tree, outline, control)?;
    let ExprKind::If(test) = &tree[first].kind else { return None };
    let If { scope: Scope { label: None, body: then, .. }, condition, otherwise: None, .. } =
        **test
    else {
        return None;
    };
    let (&last, before) = tree[then.statements].split_last()?;
    let inner = &outline.controls[outline.control_of(first)?];
    let is_exit =
        tree[last].kind == ExprKind::Br(scope.label?, None) && inner.is_tidy && inner.is_void();
    if !is_exit || !can_leave_block(tree, outline, control, condition) {
        return None;
    }
    let body = Block { statements: then.statements.slice(0..before.len()), ..then };
    let otherwise =
        Some(super::rest_of(tree, scope.body, first)).filter(|it| !it.statements.is_empty());
    let is_chained = otherwise.is_some_and(|it| super::is_lone_if(tree, it));
    let scope = Scope { body, ..less_one_use(outline, control, scope) };
    tree[expr].kind = ExprKind::If(Box::new(If { scope, condition, otherwise, is_chained }));
    Some(())
}

/// A `do` with a label and without a result, and its first statement.
fn labelled_block(
    tree: &Module,
    outline: &Outline,
    control: usize,
) -> Option<(ExprId, Scope, ExprId)> {
    let control = &outline.controls[control];
    let expr = control.expr.filter(|_| control.is_void() && control.label_uses > 0)?;
    let scope = as_do(tree, expr)?;
    Some((expr, scope.clone(), *tree[scope.body.statements].first()?))
}

/// Whether `condition` has no branch to the label of `control`, which has one other for sure.
fn can_leave_block(tree: &Module, outline: &Outline, control: usize, condition: ExprId) -> bool {
    let mut parts = vec![condition];
    while let Some(part) = parts.pop().filter(|_| outline.controls[control].label_uses > 1) {
        if walk::may_branch(&tree[part].kind) {
            return false;
        }
        tree.operands(part, |it| parts.push(it));
    }
    true
}

fn less_one_use(outline: &mut Outline, control: usize, scope: Scope) -> Scope {
    let uses = &mut outline.controls[control].label_uses;
    *uses -= 1;
    Scope { label: scope.label.filter(|_| *uses > 0), ..scope }
}

fn after_first(block: Block) -> Block {
    Block { statements: block.statements.slice(1..block.statements.len()), ..block }
}
