//! Type tests that branch become `match`. What follows them stays where it is, as their default.

use waxen_ast::{Span, ValType};
use waxen_wax_syntax::tree::{
    Block, BrIf, BranchTest, ExprId, ExprKind, Match, MatchArm, Module, Name, Pattern, RefType,
};

use super::{Outline, as_do, ends_in_jump, rest_of};

/// `_ = 'l: do { x = br_on_cast_fail 'l &t e; ...; jump }`
pub fn recover_single_test(tree: &mut Module, outline: &mut Outline, control: usize) -> Option<()> {
    let super::outline::Control {
        expr: Some(expr), dropped_by: Some(place), label_uses: 1, ..
    } = outline.controls[control]
    else {
        return None;
    };
    let scope = as_do(tree, expr)?;
    let first = *tree[scope.body.statements].first()?;
    let (ExprKind::Set(_, None, value) | ExprKind::Drop(None, value)) = tree[first].kind else {
        return None;
    };
    let BrIf { test: BranchTest::Cast { on_failure: true, target }, label, operand } =
        as_branch(tree, value)?
    else {
        return None;
    };
    if Some(label) != scope.label || !ends_in_jump(tree, &tree[scope.body.statements]) {
        return None;
    }
    let arm = arm(tree, outline, target, scope.body, expr)?;
    finish(tree, outline, place, operand, vec![arm]);
    outline.controls[control].expr = None;
    Some(())
}

/// What Wax makes of a `match`: a block for each arm, around tests that branch to their ends.
/// Starts from the innermost block.
pub fn recover_ladder(tree: &mut Module, outline: &mut Outline, innermost: usize) -> Option<()> {
    let mut expr = outline.controls[innermost].expr?;
    let [tests, escape] = tree[as_do(tree, expr)?.body.statements] else { return None };
    let (&ExprKind::Drop(None, mut scrutinee), &ExprKind::Br(escape, None)) =
        (&tree[tests].kind, &tree[escape].kind)
    else {
        return None;
    };
    let mut tests = Vec::new();
    while let Some(test) = as_branch(tree, scrutinee) {
        tests.push(test);
        scrutinee = test.operand;
    }
    let (mut control, mut arms, mut used) = (innermost, Vec::new(), Vec::new());
    for test in tests.iter().rev() {
        if as_do(tree, expr)?.label != Some(test.label) || outline.controls[control].label_uses != 1
        {
            return None;
        }
        let (outer, outer_expr) = outline.led_by(control).filter(|it| it.0 > 0)?;
        arms.push(ladder_arm(tree, outline, test.test, expr, outer_expr)?);
        used.push(control);
        (control, expr) = (outer, outer_expr);
    }
    let outermost = &outline.controls[control];
    if arms.is_empty() || as_do(tree, expr)?.label != Some(escape) || outermost.label_uses != 1 {
        return None;
    }
    finish(tree, outline, expr, scrutinee, arms);
    used.into_iter().for_each(|it| outline.controls[it].expr = None);
    Some(())
}

/// The arm that follows the block `inner` in the block `outer`.
fn ladder_arm(
    tree: &Module,
    outline: &Outline,
    test: BranchTest,
    inner: ExprId,
    outer: ExprId,
) -> Option<MatchArm> {
    let body = as_do(tree, outer)?.body;
    let first =
        *tree[body.statements].first().filter(|_| ends_in_jump(tree, &tree[body.statements]))?;
    match (test, &tree[first].kind) {
        (BranchTest::Null, _) if first == inner => {
            let body = rest_of(tree, body, first);
            Some(MatchArm {
                pattern: Pattern::Null,
                span: Span::at(body.span.start as usize),
                body,
            })
        }
        (
            BranchTest::Cast { on_failure: false, target },
            &(ExprKind::Set(_, None, value) | ExprKind::Drop(None, value)),
        ) if value == inner => arm(tree, outline, target, body, outer),
        _ => None,
    }
}

/// The arm made of `body`, the block of `owner`, whose first statement takes the narrowed value.
fn arm(
    tree: &Module,
    outline: &Outline,
    ty: RefType,
    body: Block,
    owner: ExprId,
) -> Option<MatchArm> {
    let first = tree[body.statements][0];
    let binding = match tree[first].kind {
        ExprKind::Set(name, ..) => Some(confined(outline, name, ty, first, owner)?),
        _ => None,
    };
    let (span, body) = (tree[first].span, rest_of(tree, body, first));
    Some(MatchArm { pattern: Pattern::Cast { binding, ty }, span, body })
}

/// `name`, if it is a local of type `ty` that nothing outside `first..owner` mentions.
fn confined(
    outline: &Outline,
    name: Name,
    ty: RefType,
    first: ExprId,
    owner: ExprId,
) -> Option<Name> {
    let variable = &outline.variables[*outline.variable_named.get(&name.symbol)?];
    let mentions = variable.mentions?;
    let is_confined = mentions.first == first && mentions.last.index() < owner.index();
    (is_confined && variable.ty == ValType::Ref(ty)).then_some(name)
}

/// A branch that tests one value, and carries no other.
fn as_branch(tree: &Module, expr: ExprId) -> Option<BrIf> {
    let ExprKind::BrIf(branch) = &tree[expr].kind else { return None };
    Some(**branch).filter(|it| !matches!(tree[it.operand].kind, ExprKind::Tuple(_)))
}

fn finish(
    tree: &mut Module,
    outline: &mut Outline,
    place: ExprId,
    scrutinee: ExprId,
    arms: Vec<MatchArm>,
) {
    for arm in &arms {
        if let Pattern::Cast { binding: Some(name), .. } = arm.pattern {
            outline.variable_named.remove(&name.symbol);
        }
    }
    let end = arms.last().map_or(0, |arm| arm.body.span.end);
    let default = Block { span: Span::at(end as usize), ..Block::default() };
    tree[place].kind = ExprKind::Match(Box::new(Match { scrutinee, arms, default }));
}

/// Joins each `match` of `statements` to the one before it, if both test the same variable.
/// No arm falls through, so the variable is as it was.
pub fn join_neighbours(tree: &mut Module, statements: &mut Vec<ExprId>) {
    statements.dedup_by(|&mut next, &mut kept| {
        let (ExprKind::Match(first), ExprKind::Match(second)) =
            (&tree[kept].kind, &tree[next].kind)
        else {
            return false;
        };
        let scrutinee = &tree[first.scrutinee].kind;
        if !matches!(scrutinee, ExprKind::Var(_)) || *scrutinee != tree[second.scrutinee].kind {
            return false;
        }
        let (arms, default) = (second.arms.clone(), second.default);
        if let ExprKind::Match(first) = &mut tree[kept].kind {
            first.arms.extend(arms);
            first.default = default;
        }
        true
    });
}
