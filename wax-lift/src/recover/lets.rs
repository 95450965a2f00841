//! Declares each local in the innermost block that holds all its mentions, just before the first.

use std::cmp::Reverse;

use waxen_ast::Span;
use waxen_wax_syntax::tree::{Binding, ExprId, ExprKind, Let, List, Module};

use super::scopes::{Reach, Survey};
use super::{Outline, Variable};

/// A `let` without a value, to be put before a statement.
pub struct Declaration {
    pub scope: usize,
    before: usize,
    binding: Binding,
}

/// Makes a `let` of each first assignment that can be one. Gives the declarations that the other
/// locals need, those of the last scope first.
pub fn recover(tree: &mut Module, outline: &Outline, survey: &Survey) -> Vec<Declaration> {
    let mut declarations: Vec<_> = (outline.variables.iter().zip(&survey.reaches))
        .filter(|(variable, _)| outline.variable_named.contains_key(&variable.name.symbol))
        .filter_map(|(variable, &reach)| declare(tree, survey, variable, reach))
        .collect();
    declarations.sort_by_key(|it| (Reverse(it.scope), it.before));
    declarations
}

fn declare(
    tree: &mut Module,
    survey: &Survey,
    variable: &Variable,
    reach: Option<Reach>,
) -> Option<Declaration> {
    let binding =
        Binding { name: Some(variable.name), ty: Some(variable.ty), span: Span::default() };
    let Reach { scope: position, time } = reach.unwrap_or(Reach { scope: 0, time: 0 });
    let scope = &survey.scopes[position];
    if let Some(mentions) = variable.mentions
        && scope.unconditional == position
        && tree[scope.statements].get(scope.statement_at(time)) == Some(&mentions.first)
        && let ExprKind::Set(_, None, value) = tree[mentions.first].kind
    {
        let binding = Binding { ty: binding.ty.filter(|_| !mentions.first_gives_type), ..binding };
        let it = Let { bindings: vec![binding], value: Some(value) };
        tree[mentions.first].kind = ExprKind::Let(Box::new(it));
        return None;
    }
    // The local keeps its value from one turn of a loop to the next, so it is declared outside.
    let before = survey.scopes[scope.run_once].statement_at(time);
    Some(Declaration { scope: scope.run_once, before, binding })
}

/// The statements of `list` with `declarations` among them.
pub fn insert(tree: &mut Module, list: List, declarations: &[Declaration]) -> Vec<ExprId> {
    let mut statements = Vec::with_capacity(list.len() + declarations.len());
    let mut done = 0;
    for &Declaration { before, binding, .. } in declarations {
        statements.extend_from_slice(&tree[list][done..before]);
        done = before;
        let start = tree[list].get(before).map_or(0, |&next| tree[next].span.start);
        let it = Let { bindings: vec![binding], value: None };
        statements.push(tree.add(ExprKind::Let(Box::new(it)), Span::at(start as usize)));
    }
    statements.extend_from_slice(&tree[list][done..]);
    statements
}
