//! The lints about how Wax is written, which leave no trace in what it lowers to.

use waxen_ast::{Diagnostic, Span};
use waxen_wax_syntax::tree::{
    BinaryOp, ExprId, ExprKind, FieldValue, Module, Name, Precedence, While,
};

use crate::{Findings, Lint};

pub(crate) fn check(module: &Module, findings: &mut Findings) {
    for expr in module.exprs() {
        match expr.kind {
            ExprKind::Binary(op, left, right) => {
                [left, right]
                    .into_iter()
                    .for_each(|operand| check_precedence(module, op, operand, findings));
            }
            ExprKind::Set(name, None, value) => {
                check_assignment(module, name, value, expr.span, findings)
            }
            ExprKind::Struct(ref literal) => {
                literal
                    .fields
                    .iter()
                    .flatten()
                    .for_each(|field| check_field(module, field, findings));
            }
            ExprKind::While(ref it) => check_repetition(module, it, expr.span, findings),
            _ => {}
        }
    }
}

fn check_precedence(module: &Module, outer: BinaryOp, operand: ExprId, findings: &mut Findings) {
    if let ExprKind::Binary(inner, ..) = module[operand].kind
        && outer.precedence().is_confused_with(inner.precedence())
    {
        findings.add_with(Lint::Precedence, module[operand].span, |span| {
            let (inner, outer) = (inner.spelling(), outer.spelling());
            Diagnostic::warning(
                span,
                format!("`{inner}` binds more tightly than `{outer}`, which is easy to misread"),
            )
            .with_hint("put this in parentheses")
        });
    }
}

fn check_assignment(
    module: &Module,
    name: Name,
    value: ExprId,
    span: Span,
    findings: &mut Findings,
) {
    if let ExprKind::Binary(op, left, _) = module[value].kind
        && op.precedence() != Precedence::Comparison
        && module[left].kind == ExprKind::Var(name.symbol)
    {
        findings.add_with(Lint::CompoundAssignment, span, |span| {
            let (name, op) = (&module.symbols[name.symbol], op.spelling());
            Diagnostic::warning(span, format!("this can be written `{name} {op}= ...`"))
        });
    }
}

fn check_field(module: &Module, field: &FieldValue, findings: &mut Findings) {
    let value = &module[field.value];
    if !field.is_punned && value.kind == ExprKind::Var(field.name.symbol) {
        findings.add_with(Lint::FieldPunning, field.name.span.to(value.span), |span| {
            Diagnostic::warning(
                span,
                format!("this can be written `{}`", &module.symbols[field.name.symbol]),
            )
        });
    }
}

/// With a label the body may go round by itself, and a step that is never reached is dead code of its own.
fn check_repetition(module: &Module, repetition: &While, span: Span, findings: &mut Findings) {
    if let While { label: None, step: None, body, .. } = *repetition
        && let [.., last] = module[body.statements]
        && module[last].kind.is_jump()
    {
        findings.add_with(Lint::DeadCode, span, |span| {
            Diagnostic::warning(span, "this loop never goes round again")
                .with_related(module[last].span, "control leaves here")
        });
    }
}
