//! Branches and `return`. The values that one carries come before what it tests, in a tuple.

use rustc_hash::FxHashSet;
use waxen_ast::{BrOnCast, BrOnCastKind, Id, Index, Indexed, Op, Plain, Span, Text};
use waxen_wax_syntax::tree::{BrIf, BranchTest, ExprId, ExprKind, JumpTable};

use super::Checker;
use super::value::{Ty, Value};
use crate::fault::{Checked, Fault};
use crate::types::{I32, RefType, Type, nullable, reference};

impl Checker<'_> {
    /// Emits an instruction that never goes on to the next.
    pub(super) fn jump(&mut self, op: Op<Text>, span: Span) -> Checked {
        self.emit(op, span);
        self.diverge();
        Ok(())
    }

    /// Pushes the values of a tuple or of one expression, and gives the height below them.
    /// `hint` is told the position of each, and whether it is the last.
    pub(super) fn push_operands(
        &mut self,
        id: ExprId,
        hint: impl Fn(&Self, usize, bool) -> Option<Type>,
    ) -> usize {
        let start = self.stack.len();
        let single = [id];
        let operands = match self.bare(id).kind {
            ExprKind::Tuple(operands) => &self.tree[operands],
            _ => &single[..],
        };
        for (position, &operand) in operands.iter().enumerate() {
            self.values(
                operand,
                hint(self, self.stack.len() - start, position + 1 == operands.len()),
            );
        }
        start
    }

    fn carried_at(&self, depth: usize, position: usize) -> Option<Type> {
        self.carried(depth)?.get(position).copied()
    }

    /// Pushes what a branch to `depth` carries, and gives the height below it and the value to test.
    fn push_tested(
        &mut self,
        depth: Option<usize>,
        id: ExprId,
        tested: Option<Type>,
    ) -> Checked<(usize, Value)> {
        let hint = |it: &Self, position, is_last| {
            if is_last { tested } else { it.carried_at(depth?, position) }
        };
        let start = self.push_operands(id, hint);
        let value = if self.stack.len() > start { self.stack.pop() } else { None };
        Ok((
            start,
            value.ok_or_else(|| Fault::new(self.tree[id].span, "this gives no value to test"))?,
        ))
    }

    fn leave_with(
        &mut self,
        depth: usize,
        values: Option<ExprId>,
        op: Op<Text>,
        span: Span,
    ) -> Checked {
        let start = self.stack.len();
        values.map(|id| self.push_operands(id, |it, position, _| it.carried_at(depth, position)));
        self.carry(depth, start, span);
        self.jump(op, span)
    }

    pub(super) fn return_values(&mut self, values: Option<ExprId>, span: Span) -> Checked {
        self.leave_with(0, values, Op::Plain(Plain::Return), span)
    }

    pub(super) fn branch(&mut self, label: Id, values: Option<ExprId>, span: Span) -> Checked {
        let (depth, index) = self.label(label)?;
        self.leave_with(depth, values, Op::Indexed(Indexed::Br, index), span)
    }

    pub(super) fn branch_table(
        &mut self,
        table: &JumpTable,
        values: ExprId,
        span: Span,
    ) -> Checked {
        let depth = self.label(table.default).ok().map(|(depth, _)| depth);
        let (start, index) = self.push_tested(depth, values, Some(I32))?;
        self.expect(index, I32);
        self.jump_through(table, start, span);
        Ok(())
    }

    /// Emits a `br_table` that carries the values from `start` up.
    pub(super) fn jump_through(&mut self, table: &JumpTable, start: usize, span: Span) {
        let mut checked = FxHashSet::default();
        let mut indices = Vec::with_capacity(table.labels.len() + 1);
        for &label in table.labels.iter().chain([&table.default]) {
            let found = self.label(label);
            let Some((depth, index)) = self.faults.note(found) else { continue };
            if checked.insert(depth) {
                self.carry(depth, start, span);
            }
            indices.push(index);
        }
        self.emit(Op::BrTable(indices.into()), span);
        self.diverge();
    }

    pub(super) fn conditional_branch(&mut self, branch: &BrIf, span: Span) -> Checked {
        let (depth, label) = self.label(branch.label)?;
        let hint = (branch.test == BranchTest::NonZero).then_some(I32);
        let (start, value) = self.push_tested(Some(depth), branch.operand, hint)?;
        let Outcome { op, if_taken, otherwise } = self.outcome(branch.test, value, depth, label)?;
        let kept = self.stack.len();
        self.stack.extend(if_taken.map(|ty| Value { ty, ..value }));
        self.carry(depth, start, span);
        self.stack.truncate(kept);
        self.hand_on(depth, start, span);
        self.stack.extend(otherwise.map(|ty| Value { ty, span }));
        self.emit(op, span);
        Ok(())
    }

    pub(super) fn outcome(
        &mut self,
        test: BranchTest,
        value: Value,
        depth: usize,
        label: Index,
    ) -> Checked<Outcome> {
        let (op, if_taken, otherwise) = match test {
            BranchTest::NonZero => {
                self.expect(value, I32);
                (Indexed::BrIf, None, None)
            }
            BranchTest::Null => (Indexed::BrOnNull, None, Some(self.without_null(value)?)),
            BranchTest::NonNull => {
                let taken = self.carried(depth).and_then(|types| reference(*types.last()?));
                if let (Ty::Null(_), Some(taken)) = (value.ty, taken) {
                    self.fits(value.ty, nullable(taken.heap));
                }
                (Indexed::BrOnNonNull, Some(self.without_null(value)?), None)
            }
            BranchTest::Cast { on_failure, target } => {
                self.types.check_heap(target.heap)?;
                let kind = if on_failure { BrOnCastKind::Fail } else { BrOnCastKind::Success };
                return self.cast_outcome(kind, on_failure, value, target, label);
            }
            BranchTest::Descriptor { on_failure, target } => {
                let target = self.descriptor_target(target)?;
                let kind = if on_failure { BrOnCastKind::DescEqFail } else { BrOnCastKind::DescEq };
                return self.cast_outcome(kind, on_failure, value, target, label);
            }
        };
        Ok(Outcome { op: Op::Indexed(op, label), if_taken, otherwise })
    }

    fn cast_outcome(
        &mut self,
        kind: BrOnCastKind,
        on_failure: bool,
        value: Value,
        to: RefType,
        label: Index,
    ) -> Checked<Outcome> {
        let from = self.tested(value, to)?;
        let failed = RefType { nullable: from.nullable && !to.nullable, ..from };
        let (if_taken, otherwise) = if on_failure { (failed, to) } else { (to, failed) };
        let op = Op::BrOnCast(Box::new(BrOnCast { kind, label, from, to }));
        Ok(Outcome { op, if_taken: Some(if_taken.into()), otherwise: Some(otherwise.into()) })
    }
}

/// A conditional branch, and what becomes of the value that it tests.
pub struct Outcome {
    pub op: Op<Text>,
    if_taken: Option<Ty>,
    pub otherwise: Option<Ty>,
}
