//! Nested blocks that start with a `br_table` to their ends become `dispatch`.

use rustc_hash::FxHashSet;
use waxen_ast::Span;
use waxen_wax_syntax::tree::{Block, Dispatch, ExprKind, List, Module, Name};

use super::{Outline, as_do, ends_in_jump, rest_of};

/// Starts from the innermost block.
pub fn recover(tree: &mut Module, outline: &mut Outline, innermost: usize) -> Option<()> {
    let mut expr = outline.controls[innermost].expr?;
    let [only] = tree[as_do(tree, expr)?.body.statements] else { return None };
    let ExprKind::BrTable(table, index) = &tree[only].kind else { return None };
    let targets = || table.labels.iter().chain([&table.default]);
    let mut unmet: FxHashSet<Name> = targets().copied().collect();
    let (mut control, mut arms, mut used) = (innermost, Vec::new(), Vec::new());
    let last = loop {
        let label = as_do(tree, expr)?
            .label
            .filter(|_| control > 0 && outline.controls[control].is_void())?;
        unmet.remove(&label);
        if unmet.is_empty() {
            break label;
        }
        let (outer, outer_expr) = outline.led_by(control)?;
        let body = as_do(tree, outer_expr)?.body;
        (tree[body.statements].first() == Some(&expr)).then_some(())?;
        arms.push((label, rest_of(tree, body, expr)));
        used.push(control);
        (control, expr) = (outer, outer_expr);
    };
    if arms.is_empty() {
        return None;
    }
    let is_case = outline.controls[control].label_uses as usize
        == targets().filter(|it| **it == last).count();
    let (index, table) = (*index, (**table).clone());
    let trailing = is_case.then(|| take_trailing(tree, outline, control)).flatten();
    let nothing =
        Block { statements: List::default(), span: Span::at(tree[expr].span.end as usize) };
    arms.push((last, trailing.unwrap_or(nothing)));
    tree[expr].kind = ExprKind::Dispatch(Box::new(Dispatch { index, table, arms }));
    used.into_iter().for_each(|it| outline.controls[it].expr = None);
    Some(())
}

/// Takes out what follows the block at `control`, if that can be an arm.
fn take_trailing(tree: &mut Module, outline: &Outline, control: usize) -> Option<Block> {
    let (expr, (outer, outer_expr)) = (outline.controls[control].expr?, outline.led_by(control)?);
    let body = as_do(tree, outer_expr)?.body;
    let outer = &outline.controls[outer];
    let leaves_nothing = outer.is_void() || ends_in_jump(tree, &tree[body.statements]);
    if !outer.is_tidy || !leaves_nothing || tree[body.statements].first() != Some(&expr) {
        return None;
    }
    let trailing = rest_of(tree, body, expr);
    super::walk::block_mut(&mut tree[outer_expr].kind, 0)?.statements = body.statements.slice(0..1);
    Some(trailing)
}
