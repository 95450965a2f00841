//! `(@if ...)` among instructions. Its branches must leave stacks of one height.

use waxen_ast::typing::Type;
use waxen_ast::{Condition, Conditional, Span};
use waxen_wax_syntax::tree::{self, Block, ExprKind};

use super::Builder;
use super::value::Value;

/// A conditional whose end is still to come.
pub struct Fork {
    condition: Condition,
    start: u32,
    first_statement: usize,
    then: Option<Block>,
    /// As the other branch has the stack: before the conditional, or after `then`.
    other: State,
}

struct State {
    values: Vec<Value>,
    is_dead: bool,
}

impl Builder<'_, '_> {
    pub(super) fn bracket(&mut self, bracket: &Conditional) -> Option<()> {
        self.spill();
        self.draft.standpoint.pass(bracket);
        let values = self.stack.values[self.stack.level.first_value..].to_vec();
        let state = State { values, is_dead: self.stack.level.is_dead };
        match bracket {
            Conditional::If(condition) => self.forks.push(Fork {
                condition: condition.clone(),
                start: self.span.start,
                first_statement: self.stack.statements.len(),
                then: None,
                other: state,
            }),
            Conditional::Else => {
                let mut fork = self.forks.pop()?;
                let span = Span { start: fork.start, end: self.span.start };
                fork.then = Some(self.block(fork.first_statement, span));
                self.restore(std::mem::replace(&mut fork.other, state));
                self.forks.push(fork);
            }
            Conditional::End => self.join(state)?,
        }
        Some(())
    }

    fn join(&mut self, state: State) -> Option<()> {
        let Fork { condition, start, first_statement, then, other } = self.forks.pop()?;
        let from = then.map_or(start, |then| then.span.end);
        let last = self.block(first_statement, Span { start: from, ..self.span });
        self.span.start = start;
        self.restore(merge(state, other)?);
        let (then, otherwise) = then.map_or((last, None), |then| (then, Some(last)));
        let conditional = tree::Conditional { condition, then, otherwise };
        let statement = self.node(ExprKind::Conditional(Box::new(conditional)));
        self.stack.statements.push(statement);
        Some(())
    }

    fn restore(&mut self, state: State) {
        self.stack.discard(usize::MAX);
        self.stack.values.extend(state.values);
        self.stack.level.first_waiting = self.stack.values.len();
        self.stack.level.is_dead = state.is_dead;
    }

    pub(super) fn abandon_forks(&mut self) {
        self.forks.drain(..).for_each(|_| self.draft.standpoint.pass(&Conditional::End));
    }
}

fn merge(mut kept: State, mut other: State) -> Option<State> {
    if (other.is_dead, kept.values.len()) < (kept.is_dead, other.values.len()) {
        std::mem::swap(&mut kept, &mut other);
    }
    if !other.is_dead && kept.values.len() != other.values.len() {
        return None;
    }
    for (kept, other) in kept.values.iter_mut().rev().zip(other.values.iter().rev()) {
        kept.is_vague |= other.is_vague || kept.ty != other.ty;
        if kept.ty == Type::Any {
            kept.ty = other.ty;
        }
    }
    Some(kept)
}
