//! The values and statements of the open blocks, and how instructions take and give them.

use std::ops::Range;

use waxen_ast::typing::Type;
use waxen_ast::{Op, Span, Text};
use waxen_wax_syntax::tree::{Block, ExprId, ExprKind, List};

use super::Builder;
use super::value::{Typing, Value};

/// In dead code an array may lack billions of elements, and each would be a hole.
const MOST_MADE_UP_ELEMENTS: usize = 100;

#[derive(Default)]
pub struct Stack {
    pub values: Vec<Value>,
    pub statements: Vec<ExprId>,
    pub level: Level,
}

/// The part of a [`Stack`] that belongs to the innermost block.
#[derive(Clone, Copy, Default)]
pub struct Level {
    pub first_value: usize,
    /// Values from here on are expressions that no statement holds yet. Those below are holes.
    pub first_waiting: usize,
    pub first_statement: usize,
    pub is_dead: bool,
    /// Whether a statement has left a value, or taken one.
    pub is_untidy: bool,
}

impl Stack {
    /// The level of a block that opens now.
    pub fn next_level(&self) -> Level {
        let (first_value, first_statement) = (self.values.len(), self.statements.len());
        Level { first_value, first_waiting: first_value, first_statement, ..Level::default() }
    }

    pub fn height(&self) -> usize {
        self.values.len() - self.level.first_value
    }

    pub fn waiting(&self) -> &[Value] {
        &self.values[self.level.first_waiting..]
    }

    pub fn is_blank(&self) -> bool {
        self.height() == 0 && self.statements.len() == self.level.first_statement
    }

    pub fn sole_value(&self) -> Option<Value> {
        match self.waiting() {
            [value] if self.statements.is_empty() => Some(*value),
            _ => None,
        }
    }

    /// Takes off at most `count` values.
    pub fn discard(&mut self, count: usize) {
        self.values.truncate(self.values.len() - count.min(self.height()));
        self.level.first_waiting = self.level.first_waiting.min(self.values.len());
    }
}

impl Builder<'_, '_> {
    /// Makes a statement of each value that is waiting.
    pub(super) fn spill(&mut self) {
        let Self { stack, draft, .. } = self;
        for value in &mut stack.values[stack.level.first_waiting..] {
            draft.settle(value);
            stack.statements.push(value.expr);
            stack.level.is_untidy = true;
        }
        stack.level.first_waiting = stack.values.len();
    }

    pub(super) fn take_operands(&mut self, op: &Op<Text>) {
        let mut count = self.stepper.effect().operands.len();
        if let Op::ArrayNewFixed { .. } = op {
            count = count.min(self.stack.height() + MOST_MADE_UP_ELEMENTS);
        }
        self.take(count);
        // The labels of a `br_table` may then want different types.
        if self.stack.level.is_dead && !matches!(op, Op::BrTable(_)) {
            self.assume_numbers();
        }
    }

    /// Takes the last `count` operands of the instruction.
    pub(super) fn take(&mut self, count: usize) {
        self.operands.clear();
        let waiting = count.min(self.stack.waiting().len());
        if waiting < count {
            self.take_holes(count, waiting);
        }
        let values = &self.stack.values;
        self.operands.extend_from_slice(&values[values.len() - waiting..]);
        self.stack.discard(count);
        if let Some(first) = self.operands.get(count - waiting) {
            self.span.start = self.span.start.min(self.draft.tree[first.expr].span.start);
        }
    }

    #[cold]
    fn take_holes(&mut self, count: usize, waiting: usize) {
        let missing = count.saturating_sub(self.stack.height());
        self.stack.level.is_untidy = true;
        for position in 0..count - waiting {
            let hole =
                Value { has_holes: true, ..Value::new(self.node(ExprKind::Hole), Type::Any) };
            self.operands.push(match (self.stack.values.len() + position).checked_sub(count) {
                Some(at) if position >= missing => {
                    let Value { ty, is_vague, .. } = self.stack.values[at];
                    let is_flexible = self.stack.values[at].is_flexible();
                    let flexible = Typing::Flexible { anchor: hole.expr, is_default: true };
                    Value {
                        ty,
                        is_vague,
                        typing: if is_flexible { flexible } else { Typing::Firm },
                        ..hole
                    }
                }
                _ => hole,
            });
        }
    }

    /// An operand that dead code makes up is as flexible as a literal.
    #[cold]
    fn assume_numbers(&mut self) {
        let expected = self.stepper.effect().operands.iter().rev();
        for (operand, expected) in self.operands.iter_mut().rev().zip(expected) {
            let expected = self.draft.expanded(expected);
            if operand.ty == Type::Any && expected.as_num().is_some() {
                operand.ty = expected;
                operand.typing =
                    Typing::Flexible { anchor: operand.expr, is_default: expected == Type::I32 };
            }
        }
    }

    pub(super) fn expect_results(&mut self) {
        self.results.clear();
        for ty in self.stepper.effect().results.iter() {
            self.results.push(Value::new(self.outline.root(), self.draft.expanded(ty)));
        }
    }

    /// Puts the expression of an instruction on the stack, or among the statements.
    pub(super) fn give(&mut self, expr: ExprId) {
        let has_holes = self.operands.iter().any(|it| it.has_holes);
        match self.results[..] {
            [result] => self.stack.values.push(Value { expr, has_holes, ..result }),
            [] => self.state(expr),
            _ => {
                self.outline.note_tuple(expr, self.results.len());
                self.state(expr);
            }
        }
        if !self.stepper.effect().goes_on {
            self.stack.discard(usize::MAX);
            self.stack.level.is_dead = true;
        }
    }

    /// Adds a statement that leaves the results.
    pub(super) fn state(&mut self, statement: ExprId) {
        self.spill();
        self.stack.statements.push(statement);
        self.leave_results();
    }

    /// Puts the results on the stack, for holes to take.
    pub(super) fn leave_results(&mut self) {
        self.stack
            .values
            .extend(self.results.iter().map(|&it| Value { typing: Typing::Firm, ..it }));
        self.stack.level.first_waiting = self.stack.values.len();
        self.stack.level.is_untidy |= !self.results.is_empty();
    }

    /// Makes a block of the statements from `first` on.
    pub(super) fn block(&mut self, first: usize, span: Span) -> Block {
        let first = first.min(self.stack.statements.len());
        Block { statements: self.draft.tree.add_list(self.stack.statements.drain(first..)), span }
    }

    /// The type that the instruction asks of an operand.
    pub(super) fn expected(&self, operand: usize) -> Type {
        let types = &self.stepper.effect().operands;
        self.draft.expanded(types.get(types.len() - self.operands.len() + operand))
    }

    /// An operand, for a place that tells Wax its type.
    pub(super) fn typed(&mut self, operand: usize) -> ExprId {
        match self.operands[operand] {
            value @ Value { typing: Typing::Annotated(_), .. } => {
                self.draft.in_context(value, self.expected(operand))
            }
            value => value.expr,
        }
    }

    /// An operand of an intrinsic that several types share. A literal takes its type from the other
    /// operands, but a block is told none.
    pub(super) fn unchanged(&mut self, operand: usize) -> ExprId {
        self.operands[operand].expr
    }

    /// An operand, for a place that tells Wax nothing.
    pub(super) fn settled(&mut self, operand: usize) -> ExprId {
        self.draft.settle(&mut self.operands[operand]);
        self.operands[operand].expr
    }

    /// An operand, for a place that might give a literal another type.
    pub(super) fn pinned(&mut self, operand: usize) -> ExprId {
        self.draft.pin(&mut self.operands[operand]);
        self.operands[operand].expr
    }

    /// Some operands, each as `prepare` gives it, between `before` and `after`.
    pub(super) fn list(
        &mut self,
        before: &[ExprId],
        operands: Range<usize>,
        prepare: fn(&mut Self, usize) -> ExprId,
        after: &[ExprId],
    ) -> List {
        for operand in operands.clone() {
            prepare(self, operand);
        }
        let operands = self.operands[operands].iter().map(|it| it.expr);
        self.draft
            .tree
            .add_list(before.iter().copied().chain(operands).chain(after.iter().copied()))
    }

    /// The operands from `first` on, as arguments.
    pub(super) fn arguments(&mut self, first: usize) -> List {
        self.list(&[], first..self.operands.len(), Self::typed, &[])
    }

    /// `receiver.name(arguments)`
    pub(super) fn method(&mut self, receiver: ExprId, name: &str, arguments: List) -> ExprId {
        let name = self.draft.word(name);
        let callee = self.node(ExprKind::Member(receiver, name));
        self.node(ExprKind::Call(callee, arguments))
    }

    /// `label: value`
    pub(super) fn labelled(&mut self, label: &str, value: ExprKind) -> ExprId {
        let (label, value) = (self.draft.word(label), self.node(value));
        self.node(ExprKind::Labelled(label, value))
    }
}
