//! Branches, the conditions that fuse into them, and the values that they carry.

use std::collections::BTreeMap;

use wasmparser::{BrTable, Operator};

use super::{Lowering, VALIDATED};
use crate::Trap;
use crate::ops::{Kind, Label, Op, Operand, Operation, Reference, Scalar, Source};

/// Holds if the truth of `test` is `when`.
#[derive(Clone, Copy)]
pub struct Condition {
    test: Operation,
    when: bool,
    a: Operand,
    b: Operand,
}

impl Condition {
    pub fn new(test: impl Into<Operation>, a: Operand, b: Operand) -> Self {
        Self { test: test.into(), when: true, a, b }
    }

    pub fn is_zero(a: Operand) -> Self {
        Self::new(Scalar::I64Eqz, a, Operand::ABSENT)
    }

    pub fn negated(self) -> Self {
        Self { when: !self.when, ..self }
    }

    /// That `op` gives something other than zero, in terms of the few tests that branches have.
    fn of(op: Op) -> Option<Self> {
        use Scalar::*;
        let Op::Apply { operation, a, b, .. } = op else { return None };
        let operation = match operation {
            Operation::Scalar(operation) => operation,
            Operation::Reference(Reference::HasKind | Reference::HasType) => {
                return Some(Self::new(operation, a, b));
            }
            _ => return None,
        };
        Some(match operation {
            I64Eqz | I32And | I32Eq | I32LtS | I32LtU | I64Eq | I64LtS | I64LtU | F32Eq | F32Lt
            | F32Le | F64Eq | F64Lt | F64Le => Self::new(operation, a, b),
            I32Ne => Self::new(I32Eq, a, b).negated(),
            I64Ne => Self::new(I64Eq, a, b).negated(),
            F32Ne => Self::new(F32Eq, a, b).negated(),
            F64Ne => Self::new(F64Eq, a, b).negated(),
            I32LeS => Self::new(I32LtS, b, a).negated(),
            I32LeU => Self::new(I32LtU, b, a).negated(),
            I64LeS => Self::new(I64LtS, b, a).negated(),
            I64LeU => Self::new(I64LtU, b, a).negated(),
            _ => return None,
        })
    }
}

impl Lowering<'_> {
    pub(super) fn branch(&mut self, operator: &Operator) -> bool {
        match *operator {
            Operator::Br { relative_depth } => self.jump(relative_depth),
            Operator::Return => self.jump(self.blocks.len() as u32 - 1),
            Operator::BrIf { relative_depth } => {
                let condition = self.pop_condition();
                self.branch_if(condition, relative_depth);
            }
            Operator::BrTable { ref targets } => self.branch_table(targets),
            Operator::BrOnNull { relative_depth } => {
                self.settle_constant(0);
                let reference = self.pop_entry();
                self.branch_if(Condition::is_zero(reference.value), relative_depth);
                self.push_waiting(Kind::Ref, reference.value);
            }
            Operator::BrOnNonNull { relative_depth } => {
                let is_null = self.is_null();
                self.branch_if(is_null.negated(), relative_depth);
                self.pop();
            }
            _ => return false,
        }
        true
    }

    /// That the top entry, which stays, is null.
    pub(super) fn is_null(&mut self) -> Condition {
        self.settle_constant(0);
        Condition::is_zero(self.peek(0).value)
    }

    /// Pops a condition, and with it the comparisons that were emitted only to compute it.
    pub(super) fn pop_condition(&mut self) -> Condition {
        let mut condition = Condition::is_zero(self.pop_variable()).negated();
        while condition.test == Scalar::I64Eqz.into()
            && condition.a.is_last_use()
            && let Source::Slot(slot) = condition.a.source()
            && let Some(inner) = self.body.ops.last().copied().and_then(Condition::of)
            && self.retract(slot).is_some()
        {
            condition = if condition.when { inner.negated() } else { inner };
        }
        condition
    }

    pub(super) fn jump_if(&mut self, Condition { test, when, a, b }: Condition, target: Label) {
        self.emit(Op::Branch { test, when, a, b, target });
    }

    pub(super) fn trap_if(&mut self, Condition { test, when, a, b }: Condition, trap: Trap) {
        self.emit(Op::TrapIf { test, when, a, b, trap });
    }

    fn returns(&self, depth: u32) -> bool {
        depth as usize == self.blocks.len() - 1
    }

    /// Branches unconditionally.
    pub(super) fn jump(&mut self, depth: u32) {
        let op = if self.returns(depth) && self.ty.returns_in_accumulator() {
            self.float_to_bits();
            Op::Return { value: self.pop() }
        } else {
            self.carry(depth);
            self.leaving(depth)
        };
        self.diverge(op);
    }

    /// Puts what a branch carries in place, when nothing else will read it.
    pub(super) fn carry(&mut self, depth: u32) {
        match self.block(depth).carried().len() {
            count if self.returns(depth) => self.hand_over(count),
            1 => {
                let dst = self.block(depth).slot;
                self.pop_into(dst, |_| ());
            }
            count => {
                self.settle_top(count);
                let (dst, src) = (self.block(depth).slot, self.base(count));
                if count > 0 && dst != src {
                    self.emit(Op::Move { dst, src, count: self.top() - src });
                }
            }
        }
    }

    /// The op that ends a branch whose values are in place.
    fn leaving(&mut self, depth: u32) -> Op {
        match self.returns(depth) {
            true => Op::Return { value: Operand::ABSENT },
            false => Op::Jump(self.target(depth)),
        }
    }

    /// Prepares for a branch that may not be taken, and gives its label if it has nothing to move.
    fn direct_target(&mut self, depth: u32) -> Option<Label> {
        let count = self.block(depth).carried().len();
        if count > 1 {
            self.settle_top(count);
        }
        let is_in_place =
            count == 0 || self.peek(0).is_settled() && self.base(count) == self.block(depth).slot;
        (is_in_place && !self.returns(depth)).then(|| self.target(depth))
    }

    /// Branches on a path of its own, leaving the stack as it is for the other paths.
    fn jump_aside(&mut self, depth: u32) {
        let height = self.stack.len() - self.block(depth).carried().len();
        let carried = self.stack[height..].to_vec();
        self.jump(depth);
        self.truncate(height);
        self.stack.extend(carried);
    }

    pub(super) fn branch_if(&mut self, condition: Condition, depth: u32) {
        if let Some(target) = self.direct_target(depth) {
            return self.jump_if(condition, target);
        }
        let not_taken = self.new_label();
        self.jump_if(condition.negated(), not_taken);
        self.jump_aside(depth);
        self.place(not_taken);
    }

    fn branch_table(&mut self, table: &BrTable) {
        let index = self.pop_variable();
        let (targets, count) = (self.body.targets.len() as u32, table.len() + 1);
        let mut detours = BTreeMap::new();
        for depth in table.targets().map(|depth| depth.expect(VALIDATED)).chain([table.default()]) {
            let label = (self.direct_target(depth))
                .unwrap_or_else(|| *detours.entry(depth).or_insert_with(|| self.new_label()));
            self.body.targets.push(label);
        }
        self.diverge(Op::BranchTable { index, targets, count });
        for (depth, label) in detours {
            self.place(label);
            self.jump_aside(depth);
        }
    }
}
