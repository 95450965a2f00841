//! What a block leaves, at its end or by a branch, and how a result that is not written is inferred.

use waxen_ast::{Diagnostic, Span};

use super::Checker;
use super::code::Blank;
use super::frame::{Frame, Reach};
use super::value::{Ty, Value};
use crate::fault::{Fault, counted};
use crate::types::Type;

#[derive(Clone)]
pub enum Exit {
    Declared(Vec<Type>),
    Inferred(Inference),
    /// What the frame at this depth does.
    Through(usize),
}

#[derive(Clone, Default)]
pub struct Inference {
    /// That of the block.
    span: Span,
    /// The first place from which the exit was reached with no value.
    bare: Option<Span>,
    /// The first value to reach the exit, under the type that all have in common.
    pub result: Option<Value>,
    /// What a conditional branch first took the result to be, when it handed its value on.
    assumed: Option<Ty>,
    /// Whether an arm ends with a block that never does, and that must be given the result's type.
    ends_endlessly: bool,
}

impl Exit {
    pub fn inferred(span: Span) -> Self {
        Self::Inferred(Inference { span, ..Inference::default() })
    }
}

impl Checker<'_> {
    /// The depth of the frame that says what the one at `depth` leaves.
    fn exit_depth(&self, depth: usize) -> usize {
        if let Exit::Through(outer) = self.frames[depth].exit { outer } else { depth }
    }

    /// The declared results of the innermost block that the stack does not hold yet.
    pub(super) fn missing_results(&self) -> &[Type] {
        let height = self.stack.len() - self.frame().base;
        match &self.frames[self.exit_depth(self.frames.len() - 1)].exit {
            Exit::Declared(results) => results.get(height..).unwrap_or_default(),
            _ => &[],
        }
    }

    /// Control reaches the closing brace at `end`, with whatever the stack holds.
    pub(super) fn leave(&mut self, end: Span) {
        let Frame { base, reach, .. } = *self.frame();
        let depth = self.exit_depth(self.frames.len() - 1);
        let height = self.stack.len() - base;
        // A faulty value may stand for any number of them.
        let is_sure = self.stack[base..].iter().all(|value| value.ty != Ty::Faulty);
        let wanted = match &mut self.frames[depth].exit {
            Exit::Declared(results) => {
                let results = std::mem::take(results);

                if height < results.len() && reach == Reach::Live && is_sure {
                    self.report_missing(&results, height, end);
                }
                let wanted = results.len().min(height);
                self.pop_matching(self.stack.len() - wanted, &results);
                self.frames[depth].exit = Exit::Declared(results);
                wanted
            }
            Exit::Inferred(inference) if height == 0 && self.endless == Some(self.code.len()) => {
                inference.ends_endlessly = true;
                0
            }
            _ if height > 1 && reach != Reach::Faulty && is_sure => {
                let fault = Fault::new(
                    self.stack[base].span,
                    format!("this block leaves {height} values, but only one can be inferred"),
                );
                self.faults.add(
                    fault.with_hint(
                        "discard some with `_ = ...;`, or write its type: `() -> (a, b)`",
                    ),
                );
                self.arrive(depth, Some(Value { ty: Ty::Faulty, span: end }), end);
                height
            }
            _ => {
                let faulty =
                    (reach == Reach::Faulty).then_some(Value { ty: Ty::Faulty, span: end });
                let value = if height > 0 { self.stack.pop() } else { faulty };
                if value.is_some() || reach == Reach::Live {
                    self.arrive(depth, value, end);
                }
                height.min(1)
            }
        };
        if height > wanted && reach != Reach::Faulty {
            self.report_leftover(self.stack[self.stack.len() - 1]);
        }
        self.stack.truncate(base);
    }

    #[cold]
    fn report_missing(&mut self, results: &[Type], found: usize, end: Span) {
        let wanted = match results {
            [result] => self.types.show(*result),
            _ => self.types.show_all(results),
        };
        let found = counted(found, "value");
        let message = format!("the block must leave `{wanted}`, but it ends with {found}");
        self.faults.add(Fault::new(end, message));
    }

    #[cold]
    pub(super) fn report_leftover(&mut self, value: Value) {
        if value.ty != Ty::Faulty {
            let fault = Fault::new(value.span, "nothing uses this value");
            self.faults.add(fault.with_hint("`_ = ...;` discards a value"));
        }
    }

    /// The exit of a block whose result is inferred is reached from `span`.
    fn arrive(&mut self, depth: usize, value: Option<Value>, span: Span) {
        let Exit::Inferred(Inference { span: block, result: first, .. }) = self.frames[depth].exit
        else {
            return;
        };
        let result = match (first, value) {
            (Some(first), Some(next)) => {
                let what = "the values that this block leaves";
                Some(Value { ty: self.join_or_report(first, next, what, block), ..first })
            }
            _ => first.or(value),
        };
        if let Exit::Inferred(inference) = &mut self.frames[depth].exit {
            inference.result = result;
            inference.bare = inference.bare.or(value.is_none().then_some(span));
        }
    }

    pub(super) fn join_or_report(&mut self, a: Value, b: Value, what: &str, span: Span) -> Ty {
        self.join(a.ty, b.ty).unwrap_or_else(|| {
            let mut error = Diagnostic::error(span, format!("{what} have no type in common"));
            for value in [a, b] {
                error =
                    error.with_related(value.span, format!("this is {}", self.describe(value.ty)));
            }
            self.faults.add(error);
            Ty::Faulty
        })
    }

    pub(super) fn conclude(&mut self, opener: usize, inference: Inference) {
        let Some(mut result) = inference.result else {
            return self.endless = inference.bare.is_none().then_some(self.code.len());
        };
        if inference.bare.is_some() {
            self.report_leftover(result);
            return self.frame_mut().reach = Reach::Faulty;
        }
        if matches!(result.ty, Ty::Unknown | Ty::UnknownRef | Ty::Packed(_)) {
            result.ty = self.variables.decide(result.ty).into();
        }
        let mut differs =
            |assumed| self.variables.settled(assumed) != self.variables.settled(result.ty);
        if (inference.ends_endlessly || inference.assumed.is_some_and(&mut differs))
            && result.ty != Ty::Faulty
        {
            self.revised.push((inference.span, result.ty));
        }
        self.fill_for(opener, result.ty, Blank::BlockResult);
        self.stack.push(result);
    }

    /// What a branch to the frame at `depth` carries, unless that is being inferred.
    pub(super) fn carried(&self, depth: usize) -> Option<&[Type]> {
        match &self.frames[depth] {
            Frame { is_loop: true, params, .. } => Some(params),
            Frame { exit: Exit::Declared(results), .. } => Some(results),
            _ => None,
        }
    }

    /// The branch at `span` carries the values from `start` up, which stay on the stack.
    pub(super) fn carry(&mut self, depth: usize, start: usize, span: Span) {
        let found = self.stack.len() - start;
        let wanted = self.carried(depth).map_or(found.min(1), <[Type]>::len);
        if found != wanted {
            if self.stack[start..].iter().all(|value| value.ty != Ty::Faulty) {
                let target = if depth == 0 { "the function returns" } else { "the label takes" };
                let (wanted, found) = (counted(wanted, "value"), counted(found, "value"));
                self.faults
                    .add(Fault::new(span, format!("{target} {wanted}, but this gives {found}")));
            }
        } else if self.carried(depth).is_none() {
            self.arrive(depth, self.stack.get(start).copied(), span);
        } else {
            for position in 0..found {
                let ty = self.carried(depth).unwrap_or_default()[position];
                self.expect(self.stack[start + position], ty);
            }
        }
    }

    /// The values from `start` up were carried by a branch that is not taken, so they have the
    /// types of its label.
    pub(super) fn hand_on(&mut self, depth: usize, start: usize, span: Span) {
        for position in start..self.stack.len() {
            let declared = self.carried(depth).map(|types| types.get(position - start).copied());
            let ty = match (declared, &mut self.frames[depth].exit) {
                (Some(declared), _) => declared.map(Ty::from),
                (None, Exit::Inferred(Inference { result: Some(result), assumed, .. })) => {
                    Some(*assumed.get_or_insert(result.ty))
                }
                (None, _) => None,
            };
            self.stack[position] = Value { ty: ty.unwrap_or(Ty::Faulty), span };
        }
    }
}
