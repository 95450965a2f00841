//! Holes, and operands that are checked before their turn.
//!
//! A hole lowers to nothing: its value is already on the stack. So the holes of a statement must be
//! evaluated before it emits any instruction.

use std::ops::Range;

use rustc_hash::FxHashMap;
use waxen_ast::{Diagnostic, Span};
use waxen_wax_syntax::tree::{ExprId, ExprKind};

use super::Checker;
use super::frame::Reach;
use super::value::{Ty, Value};
use crate::fault::{Checked, Fault};

/// The state of the statement that is being checked.
#[derive(Default)]
pub struct Statement {
    /// The expression that is the whole statement.
    pub root: Option<ExprId>,
    /// Whether it is the last thing that its block does.
    pub is_last: bool,
    /// What each hole stands for, unless the stack had too few values.
    holes: Vec<Option<Ty>>,
    /// How many holes each operand has, if any of them has a value.
    counts: FxHashMap<ExprId, usize>,
    next_hole: usize,
    /// How long the code was when the statement started.
    start: usize,
    /// The name of a position that can have no hole.
    barrier: Option<&'static str>,
}

/// An operand that was checked before those that are evaluated ahead of it.
pub struct Early {
    code: Range<usize>,
    holes: Range<usize>,
    /// What [`Statement::next_hole`] was before.
    first_hole: usize,
}

impl Early {
    /// The operand's code goes on to `end`.
    pub fn extend_to(&mut self, end: usize) {
        self.code.end = end;
    }
}

impl Checker<'_> {
    /// Takes the values for the holes of `root` from the stack. It gives the state to restore.
    #[inline]
    pub(super) fn start_statement(&mut self, root: ExprId, is_last: bool) -> Statement {
        let available = self.stack.len() - self.frame().base;
        let (mut holes, mut counts) = (Vec::new(), FxHashMap::default());
        if available > 0 {
            counts = self.count_holes(root);
            let count = counts.get(&root).copied().unwrap_or_default();
            let taken = self.stack.drain(self.stack.len() - count.min(available)..);
            holes.resize(count - taken.len(), None);
            holes.extend(taken.map(|value| Some(value.ty)));
        }
        let (root, start) = (Some(root), self.code.len());
        let statement =
            Statement { root, is_last, holes, counts, next_hole: 0, start, barrier: None };
        std::mem::replace(&mut self.statement, statement)
    }

    /// Checks something that lowers to the inside of a block, where the stack is out of reach.
    pub(super) fn without_holes<T>(
        &mut self,
        place: &'static str,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let barred = Statement { barrier: Some(place), ..Statement::default() };
        let outer = std::mem::replace(&mut self.statement, barred);
        let checked = check(self);
        self.statement = outer;
        checked
    }

    pub(super) fn hole(&mut self, span: Span) -> Checked {
        if let Some(place) = self.statement.barrier {
            // The value that was meant for it is not to be reported as unused.
            self.stack.last_mut().into_iter().for_each(|value| value.ty = Ty::Faulty);
            let fault = Fault::new(span, format!("{place} cannot have a hole"));
            return Err(fault.with_hint("bind the value first, with `let x = _;`"));
        }
        let found = self.statement.holes.get(self.statement.next_hole).copied().flatten();
        self.statement.next_hole += 1;
        let ty = match (found, self.frame().reach) {
            (Some(ty), _) => ty,
            (None, Reach::Dead) => Ty::Unknown,
            (None, Reach::Faulty) => Ty::Faulty,
            (None, Reach::Live) => {
                return Err(Fault::new(span, "no earlier statement leaves a value for this hole"));
            }
        };
        self.refuse_code_since(self.statement.start, Some(span));
        self.push(ty, span);
        Ok(())
    }

    fn refuse_code_since(&mut self, start: usize, hole: Option<Span>) {
        if start < self.code.len() {
            let span = self.code.get(self.code.len() - 1).span;
            let mut error = Diagnostic::error(span, "this is evaluated before a hole")
                .with_hint("the holes of a statement must come before all its other operands");
            error.related.extend(hole.map(|hole| (hole, "the hole".to_owned())));
            self.faults.add(error);
        }
    }

    /// How many holes of the statement have been met.
    pub(super) fn holes_used(&self) -> usize {
        self.statement.next_hole
    }

    pub(super) fn has_holes_left(&self) -> bool {
        self.statement.next_hole < self.statement.holes.len()
    }

    /// The value that the first hole after those of `operands` stands for.
    pub(super) fn hole_after(&self, operands: &[ExprId]) -> Option<Ty> {
        *self.statement.holes.get(self.statement.next_hole + self.holes_to_skip(operands))?
    }

    fn holes_to_skip(&self, operands: &[ExprId]) -> usize {
        operands.iter().filter_map(|id| self.statement.counts.get(id)).sum()
    }

    /// Checks `operand`, whose type is needed to check the operands that are evaluated `ahead` of
    /// it. Those must then be checked by [`Self::ahead_of`].
    pub(super) fn early_value(&mut self, operand: ExprId, ahead: &[ExprId]) -> (Value, Early) {
        let (start, first_hole) = (self.code.len(), self.statement.next_hole);
        self.statement.next_hole += self.holes_to_skip(ahead);
        let own_hole = self.statement.next_hole;
        let value = self.value(operand, None);
        let holes = own_hole..self.statement.next_hole;
        (value, Early { code: start..self.code.len(), holes, first_hole })
    }

    pub(super) fn ahead_of<T>(&mut self, early: Early, check: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.statement.start;
        if start == early.code.start {
            self.statement.start = early.code.end;
        }
        self.statement.next_hole = early.first_hole;
        let checked = check(self);
        if !early.holes.is_empty() {
            self.refuse_code_since(early.code.end, None);
            self.statement.next_hole = self.statement.next_hole.max(early.holes.end);
        }
        self.statement.start = start;
        self.code.delay(early.code);
        checked
    }

    /// How many holes `root` and each of its operands have, if any. The blocks within have their own.
    fn count_holes(&self, root: ExprId) -> FxHashMap<ExprId, usize> {
        let (mut operands, mut parents) = (vec![root], vec![0]);
        let mut next = 0;
        while let Some(&id) = operands.get(next) {
            // Their operands are evaluated inside a block.
            if !matches!(
                self.tree[id].kind,
                ExprKind::While(_) | ExprKind::Dispatch(_) | ExprKind::Match(_)
            ) {
                self.tree.operands(id, |operand| operands.push(operand));
            }
            parents.resize(operands.len(), next);
            next += 1;
        }
        let mut counts = FxHashMap::default();
        for (&id, &parent) in operands.iter().zip(&parents).rev() {
            counts.extend(matches!(self.tree[id].kind, ExprKind::Hole).then_some((id, 1)));
            if let Some(&count) = counts.get(&id).filter(|_| id != root) {
                *counts.entry(operands[parent]).or_default() += count;
            }
        }
        counts
    }
}
