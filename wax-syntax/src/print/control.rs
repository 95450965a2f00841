//! Blocks, branches and the other statements.

use waxen_ast::Span;

use super::exprs::Position;
use super::{Printer, Sink};
use crate::tree::*;

impl<S: Sink> Printer<'_, S> {
    pub fn block(&mut self, block: Block) {
        let module = self.module;
        self.lines(
            block.span,
            &module[block.statements],
            |&id| module[id].span,
            |it, &id| {
                it.bare(id, Position::First);
                let kind = &module[module.without_hints(id)].kind;
                it.token_if(!kind.is_block() && !matches!(kind, ExprKind::Conditional(_)), ";");
            },
        );
    }

    /// The forms that `exprs` does not print.
    pub fn control(&mut self, expr: &Expr) {
        match expr.kind {
            ExprKind::BrIf(ref branch) => self.br_if(branch),
            ExprKind::Do(ref scope) => self.scope("do", scope),
            ExprKind::Loop(ref scope) => self.scope("loop", scope),
            ExprKind::If(ref node) => self.if_else(node),
            ExprKind::While(ref node) => self.while_loop(node),
            ExprKind::Dispatch(ref node) => self.dispatch(node, expr.span),
            ExprKind::Match(ref node) => self.match_arms(node, expr.span),
            ExprKind::Try(ref node) => self.try_catch(node, expr.span),
            ExprKind::Nop => self.token("nop"),
            ExprKind::Unreachable => self.token("unreachable"),
            ExprKind::Let(ref node) => self.let_binding(node),
            ExprKind::Drop(ref ty, value) => {
                self.token("_");
                self.annotation(ty.as_deref());
                self.initialiser(Some(value));
            }
            ExprKind::Set(name, op, value) => {
                self.name(name);
                self.space();
                self.sink.token(op.map_or("", BinaryOp::spelling), "=");
                self.argument(Some(value));
            }
            ExprKind::SetMember { object, field, value } => {
                self.receiver(object, Position::First);
                self.name(field);
                self.initialiser(Some(value));
            }
            ExprKind::SetIndex { array, index, value } => {
                self.element(array, index, Position::First);
                self.initialiser(Some(value));
            }
            ExprKind::Br(label, values) => {
                self.jump("br", label);
                self.argument(values);
            }
            ExprKind::BrTable(ref table, index) => {
                self.word("br_table");
                self.jump_table(table);
                self.argument(Some(index));
            }
            ExprKind::Return(values) => self.command("return", values),
            ExprKind::Become(call) => self.command("become", Some(call)),
            ExprKind::Throw(ref call) => self.tag_call("throw", call),
            ExprKind::ThrowRef(exception) => self.command("throw_ref", Some(exception)),
            ExprKind::Rethrow(label) => self.jump("rethrow", label),
            ExprKind::Conditional(ref node) => self.conditional(node, |it, &block| it.block(block)),
            _ => unreachable!("`exprs` prints the other forms"),
        }
    }

    /// ` value`
    fn argument(&mut self, value: Option<ExprId>) {
        if let Some(value) = value {
            self.space();
            self.expr(value);
        }
    }

    /// ` = value`
    pub fn initialiser(&mut self, value: Option<ExprId>) {
        if value.is_some() {
            self.space();
            self.command("=", value);
        }
    }

    fn command(&mut self, keyword: &str, value: Option<ExprId>) {
        self.token(keyword);
        self.argument(value);
    }

    fn jump(&mut self, keyword: &str, label: Name) {
        self.word(keyword);
        self.label(label);
    }

    fn let_binding(&mut self, node: &Let) {
        let binding = |it: &mut Self, binding: &Binding| {
            it.name_or_blank(binding.name);
            it.annotation(binding.ty.as_ref());
        };
        self.word("let");
        match &node.bindings[..] {
            [only] => binding(self, only),
            all => self.parenthesised(all, binding),
        }
        self.initialiser(node.value);
    }

    fn br_if(&mut self, branch: &BrIf) {
        let keyword = match branch.test {
            BranchTest::NonZero => "br_if",
            BranchTest::Null => "br_on_null",
            BranchTest::NonNull => "br_on_non_null",
            BranchTest::Cast { on_failure, .. } | BranchTest::Descriptor { on_failure, .. } => {
                if on_failure {
                    "br_on_cast_fail"
                } else {
                    "br_on_cast"
                }
            }
        };
        self.jump(keyword, branch.label);
        self.space();
        match &branch.test {
            BranchTest::Cast { target, .. } => self.ref_type(target),
            BranchTest::Descriptor { target, .. } => self.descriptor(*target),
            _ => {}
        }
        self.argument(Some(branch.operand));
    }

    fn jump_table(&mut self, table: &JumpTable) {
        self.bracketed(table.labels.iter().map(Some).chain([None]), |it, label| match label {
            Some(&label) => it.label(label),
            None => it.jump("else", table.default),
        });
    }

    fn scope(&mut self, keyword: &str, scope: &Scope) {
        self.labelling(scope.label);
        self.word(keyword);
        self.typed_body(scope);
    }

    fn typed_body(&mut self, scope: &Scope) {
        self.block_type(&scope.ty);
        self.space();
        self.block(scope.body);
    }

    fn if_else(&mut self, node: &If) {
        self.labelling(node.scope.label);
        self.command("if", Some(node.condition));
        if node.scope.ty != BlockType::Inferred {
            self.infix("=>");
        }
        self.typed_body(&node.scope);
        if let Some(otherwise) = node.otherwise {
            self.infix("else");
            match self.module[otherwise.statements] {
                [next] if node.is_chained => self.expr(next),
                _ => self.block(otherwise),
            }
        }
    }

    fn while_loop(&mut self, node: &While) {
        self.labelling(node.label);
        self.command("while", Some(node.condition));
        if let Some(step) = node.step {
            self.infix(":");
            self.enclosed("(", ")", |it| it.bare(step, Position::First));
        }
        self.space();
        self.block(node.body);
    }

    fn dispatch(&mut self, node: &Dispatch, span: Span) {
        self.command("dispatch", Some(node.index));
        self.space();
        self.jump_table(&node.table);
        self.space();
        self.lines(
            span,
            &node.arms,
            |(_, body)| body.span,
            |it, &(label, body)| {
                it.labelling(Some(label));
                it.block(body);
            },
        );
    }

    fn match_arms(&mut self, node: &Match, span: Span) {
        self.command("match", Some(node.scrutinee));
        self.space();
        self.braced(span, true, |it| {
            let arms = node.arms.iter().map(|arm| (Some(&arm.pattern), arm.body));
            for (pattern, body) in arms.chain([(None, node.default)]) {
                it.sink.line(body.span.start, false);
                match pattern {
                    None => it.token("_"),
                    Some(Pattern::Null) => it.token("null"),
                    Some(Pattern::Cast { binding, ty }) => {
                        binding.iter().for_each(|&name| it.named(name));
                        it.ref_type(ty);
                    }
                }
                it.infix("=>");
                it.block(body);
            }
        });
    }

    fn try_catch(&mut self, node: &Try, span: Span) {
        let is_legacy = matches!(node.catches, Catches::Legacy(_) | Catches::Delegate(_));
        self.scope(if is_legacy { "try_legacy" } else { "try" }, &node.scope);
        self.space();
        match &node.catches {
            Catches::Delegate(label) => self.jump("delegate", *label),
            Catches::Labels(clauses) => {
                self.word("catch");
                self.bracketed(clauses, |it, &(catch, label)| {
                    it.catch(catch, "->");
                    it.label(label);
                });
            }
            Catches::Arms(arms) | Catches::Legacy(arms) => {
                self.word("catch");
                self.lines(
                    span,
                    arms,
                    |(_, body)| body.span,
                    |it, &(catch, body)| {
                        it.catch(catch, "=>");
                        it.block(body);
                    },
                );
            }
        }
    }

    fn catch(&mut self, catch: Catch, arrow: &str) {
        self.name_or_blank(catch.tag);
        if catch.with_ref {
            self.infix("&");
        }
        self.infix(arrow);
    }
}
