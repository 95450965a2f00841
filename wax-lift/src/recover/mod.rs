//! Finds the constructs that only Wax has. Each pass rewrites one shape where it stands, in a way
//! that Wax lowers to the same behaviour.

mod compound;
mod dispatch;
mod ifs;
mod lets;
mod loops;
mod matches;
mod negation;
mod outline;
mod scopes;
mod tries;
mod tuples;
mod walk;

use waxen_wax_syntax::tree::{Block, ExprId, ExprKind, Module, Scope};

pub use outline::{Mentions, Outline, Variable};

pub fn recover(tree: &mut Module, outline: &mut Outline, is_faithful: bool) {
    compound::recover(tree, outline);
    let mut each_block = |pass: fn(&mut Module, &mut Outline, usize) -> Option<()>| {
        (1..outline.controls.len()).rev().for_each(|control| _ = pass(tree, outline, control));
    };
    each_block(matches::recover_ladder);
    each_block(tries::recover);
    each_block(dispatch::recover);
    each_block(loops::recover_while);
    if !is_faithful {
        each_block(loops::recover_exit_test);
        each_block(matches::recover_single_test);
        each_block(|tree, outline, control| {
            ifs::recover_guard(tree, outline, control)
                .or_else(|| ifs::recover_else(tree, outline, control))
        });
    }
    if outline.controls.len() > 1 || !outline.variables.is_empty() || !outline.tuples.is_empty() {
        rewrite_statements(tree, outline, is_faithful);
    }
}

/// Runs the passes that add or remove statements. Inner blocks come first, since joining two
/// statements renumbers their blocks.
fn rewrite_statements(tree: &mut Module, outline: &Outline, is_faithful: bool) {
    let survey = scopes::Survey::of(tree, outline);
    let declarations = lets::recover(tree, outline, &survey);
    let mut rest = &declarations[..];
    for (position, scope) in survey.scopes.iter().enumerate().rev() {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|it| it.scope >= position));
        let mut statements = lets::insert(tree, scope.statements, own);
        if !outline.tuples.is_empty() {
            tuples::bind(tree, outline, &mut statements);
        }
        if !is_faithful {
            matches::join_neighbours(tree, &mut statements);
        }
        if statements != tree[scope.statements] {
            let list = tree.add_list(statements);
            if let (ExprKind::If(it), 1) = (&mut tree[scope.owner].kind, scope.position) {
                it.is_chained = false;
            }
            let block = walk::block_mut(&mut tree[scope.owner].kind, scope.position);
            block.expect("the survey found this block").statements = list;
        }
    }
}

fn as_do(tree: &Module, expr: ExprId) -> Option<&Scope> {
    match &tree[expr].kind {
        ExprKind::Do(scope) => Some(scope),
        _ => None,
    }
}

/// Whether `else { block }` can be written `else if`.
pub fn is_lone_if(tree: &Module, block: Block) -> bool {
    match tree[block.statements] {
        [only] => matches!(&tree[only].kind, ExprKind::If(it) if it.scope.label.is_none()),
        _ => false,
    }
}

/// Whether control never reaches the end of `statements`, as far as their last one shows.
fn ends_in_jump(tree: &Module, statements: &[ExprId]) -> bool {
    statements.last().is_some_and(|&last| tree[last].kind.is_jump())
}

/// `block` without its first statement, starting where `after` ends.
fn rest_of(tree: &Module, block: Block, after: ExprId) -> Block {
    let span = waxen_ast::Span { start: tree[after].span.end, ..block.span };
    Block { statements: block.statements.slice(1..block.statements.len()), span }
}
