//! `while`, `dispatch` and `match`, which each lower to a nest of blocks.

use rustc_hash::FxHashMap;
use waxen_ast::{BlockKind, Id, Index, Indexed, Op, Plain, Span};
use waxen_wax_syntax::tree::{
    Binding, Block, BranchTest, Dispatch, ExprId, Match, MatchArm, Pattern, While,
};

use super::blocks::Contract;
use super::frame::Reach;
use super::value::Value;
use super::{Checker, end_of};
use crate::fault::{Checked, Fault};
use crate::types::{I32, Type};

impl Checker<'_> {
    /// Ends the innermost block, which lowering invented.
    pub(super) fn close_rung(&mut self, end: Span) {
        self.leave(end);
        self.close(Op::End, end);
    }

    pub(super) fn while_loop(&mut self, repetition: &While, span: Span) -> Checked {
        let While { label, condition, step, body } = *repetition;
        // To go on with the next round is to leave the body if a step follows it.
        let body_label = label.filter(|_| step.is_some());
        let start =
            label.filter(|_| step.is_none()).unwrap_or_else(|| self.names.invent("while.loop"));
        self.open_block(BlockKind::Loop, Some(start), Contract::void(), span);
        self.without_holes("the condition of a `while`", |it| it.operand(condition, I32));
        self.open_block(BlockKind::If, None, Contract::void(), span);
        if body_label.is_some() {
            self.open_block(BlockKind::Block, body_label, Contract::void(), span);
        }
        self.statements(body, false);
        if body_label.is_some() {
            self.close_rung(end_of(body));
        }
        step.inspect(|&step| self.statement(step, false));
        self.leave(end_of(body));
        self.emit(
            Op::Indexed(Indexed::Br, Index::Id(Id { span: Span::default(), ..start })),
            end_of(body),
        );
        self.close(Op::End, end_of(body));
        self.close_rung(end_of(body));
        Ok(())
    }

    /// The last arm of a `dispatch` or a `match` is in no block, so it belongs to the one around.
    /// This tells whether that block ends with it.
    fn ends_block(&self, id: ExprId, keyword: &str) -> Checked<bool> {
        if self.statement.root == Some(id) {
            return Ok(self.statement.is_last);
        }
        let fault =
            Fault::new(self.tree[id].span, format!("a `{keyword}` must be a statement of its own"));
        Err(fault.with_hint("for a value, put it in a `do` block and branch out of that"))
    }

    pub(super) fn dispatch(
        &mut self,
        Dispatch { index, table, arms }: &Dispatch,
        id: ExprId,
    ) -> Checked {
        let (is_last, span) = (self.ends_block(id, "dispatch")?, self.tree[id].span);
        let mut seen = FxHashMap::default();
        for (label, _) in arms {
            if let Some(first) = seen.insert(label.symbol, label.span) {
                self.faults.add(Fault::duplicate(
                    "an arm",
                    self.names.written(label.symbol),
                    label.span,
                    first,
                ));
            }
        }
        for (label, _) in arms.iter().rev() {
            self.open_block(BlockKind::Block, Some(*label), Contract::void(), span);
        }
        self.without_holes("the index of a `dispatch`", |it| it.operand(*index, I32));
        self.jump_through(table, self.stack.len(), span);
        let mut end = span;
        for (position, &(_, body)) in arms.iter().enumerate() {
            self.close_rung(end);
            self.statements(body, is_last && position + 1 == arms.len());
            end = end_of(body);
        }
        Ok(())
    }

    pub(super) fn match_arms(
        &mut self,
        Match { scrutinee, arms, default }: &Match,
        id: ExprId,
    ) -> Checked {
        let (is_last, span) = (self.ends_block(id, "match")?, self.tree[id].span);
        if arms.is_empty() {
            return self.match_anything(*scrutinee, *default, is_last);
        }
        let escape = self.names.invent("match.default");
        let labels: Vec<_> =
            (1..=arms.len()).map(|it| self.names.invent(&format!("match.arm{it}"))).collect();
        self.open_block(BlockKind::Block, Some(escape), Contract::void(), span);
        for (arm, &label) in arms.iter().zip(&labels).rev() {
            let contract = match arm.pattern {
                Pattern::Null => Contract::void(),
                Pattern::Cast { ty, .. } => Contract::giving(Type::Ref(ty), Type::Ref(ty)),
            };
            self.open_block(BlockKind::Block, Some(label), contract, arm.span);
        }
        let value = self.without_holes("the subject of a `match`", |it| it.value(*scrutinee, None));
        let tested = arms
            .iter()
            .zip(labels)
            .try_fold(value, |value, (arm, label)| self.test_arm(value, arm, label));
        self.faults.note(tested);
        self.emit_plain(Plain::Drop, span);
        self.jump(Op::Indexed(Indexed::Br, Index::Id(escape)), span)?;
        self.close_rung(span);
        arms.iter().for_each(|arm| self.match_arm(arm));
        self.statements(*default, is_last);
        Ok(())
    }

    /// With no test to make, the subject is evaluated only if that may do something.
    fn match_anything(&mut self, scrutinee: ExprId, default: Block, is_last: bool) -> Checked {
        let value = match self.as_name(scrutinee) {
            Some(name) => Value { ty: self.read(name)?.1.into(), span: name.span },
            None => {
                let value =
                    self.without_holes("the subject of a `match`", |it| it.value(scrutinee, None));
                self.emit_plain(Plain::Drop, value.span);
                value
            }
        };
        self.reference(value)?;
        self.statements(default, is_last);
        Ok(())
    }

    /// Branches to `label` if the arm matches, and gives what is known of the value otherwise.
    fn test_arm(&mut self, value: Value, arm: &MatchArm, label: Id) -> Checked<Value> {
        let test = match arm.pattern {
            Pattern::Null => BranchTest::Null,
            Pattern::Cast { ty, .. } => BranchTest::Cast { on_failure: false, target: ty },
        };
        let (depth, label) = self.label(label)?;
        let outcome = self.outcome(test, value, depth, label)?;
        self.emit(outcome.op, arm.span);
        Ok(Value { ty: outcome.otherwise.unwrap_or(value.ty), ..value })
    }

    /// Checks an arm, which starts with what its test narrowed, and ends the block around it.
    fn match_arm(&mut self, arm: &MatchArm) {
        let mark = self.locals.mark();
        if let Pattern::Cast { binding: name, ty } = arm.pattern {
            let value = self.stack.pop().expect("the block of this arm gave a value");
            let binding = Binding { name, ty: None, span: name.map_or(arm.span, |name| name.span) };
            self.initialise(&binding, Some(Type::Ref(ty)), value, arm.span);
        }
        self.statements(arm.body, false);
        self.locals.restore(mark);
        if self.frame().reach == Reach::Live {
            let fault = Fault::new(end_of(arm.body), "this arm must leave the `match`");
            self.faults.add(
                fault.with_hint(
                    "end it with `return`, or with a branch to a block around the `match`",
                ),
            );
            self.diverge();
        }
        self.close_rung(end_of(arm.body));
    }
}
