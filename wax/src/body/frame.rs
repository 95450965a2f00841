//! The open blocks: what each takes and leaves, and how a result that is not written is inferred.

use waxen_ast::{BlockType, Diagnostic, Id, Index, Op, Span, Text};

use super::Checker;
use super::code::Blank;
use super::value::{Ty, Value};
use crate::fault::{Checked, Fault, Faults, counted};
use crate::types::Type;

pub struct Frame {
    /// The label, and the frame that it named before.
    label: Option<(Id, Option<usize>)>,
    /// Where the opening instruction is in the code.
    pub opener: usize,
    /// The height of the stack below this block.
    pub base: usize,
    pub reach: Reach,
    pub params: Vec<Type>,
    pub exit: Exit,
    /// A branch to a loop carries its parameters.
    is_loop: bool,
    /// Whether an arm of a `try_legacy` is being checked.
    pub is_handling: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Live,
    /// After a statement that never ends, the stack holds whatever is asked of it.
    Dead,
    /// So it does after a statement with an error, which may have left anything.
    Faulty,
}

/// What a block leaves.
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
    #[inline]
    pub(super) fn frame(&self) -> &Frame {
        self.frames.last().expect("the function's own frame is open")
    }

    #[inline]
    pub(super) fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the function's own frame is open")
    }

    /// Opens the block whose instruction was just written, and which takes `params` from the stack.
    pub(super) fn open(&mut self, label: Option<Id>, params: Vec<Type>, exit: Exit, is_loop: bool) {
        let opener = self.code.len().saturating_sub(1);
        if !params.is_empty() {
            let span = self.code.get(opener).span;
            self.take(&params, span);
        }
        let label = label.map(|name| (name, self.labels.insert(name.symbol, self.frames.len())));
        let (base, reach) = (self.stack.len(), Reach::Live);
        self.frames.push(Frame {
            label,
            opener,
            base,
            reach,
            params,
            exit,
            is_loop,
            is_handling: false,
        });
        self.enter(None);
    }

    /// Starts an arm of the innermost block, with `payload` on the stack or else the parameters.
    pub(super) fn enter(&mut self, payload: Option<(&[Type], Span)>) {
        let Some(frame) = self.frames.last_mut() else { return };
        frame.reach = Reach::Live;
        let (types, span) = match payload {
            Some(payload) => payload,
            None if frame.params.is_empty() => return,
            None => (&frame.params[..], self.code.get(frame.opener).span),
        };
        self.stack.extend(types.iter().map(|&ty| Value { ty: ty.into(), span }));
    }

    /// Pops values of `types` for the block at `span`.
    fn take(&mut self, types: &[Type], span: Span) {
        let available = (self.stack.len() - self.frame().base).min(types.len());
        if available < types.len() && self.frame().reach == Reach::Live {
            let wanted = self.types.show_all(types);
            let found = counted(available, "value");
            let message =
                format!("this block takes `{wanted}` from the stack, which holds {found}");
            self.faults.add(Fault::new(span, message));
        }
        self.pop_matching(self.stack.len() - available, types);
    }

    /// Pops the values from `start` up, which are at most as many as `types`, and match their end.
    fn pop_matching(&mut self, start: usize, types: &[Type]) {
        for (position, &ty) in (start..self.stack.len()).rev().zip(types.iter().rev()) {
            self.expect(self.stack[position], ty);
        }
        self.stack.truncate(start);
    }

    /// The rest of the block is dead code.
    pub(super) fn diverge(&mut self) {
        self.stack.truncate(self.frame().base);
        if self.frame().reach == Reach::Live {
            self.frame_mut().reach = Reach::Dead;
        }
    }

    /// The depth of the frame that says what the one at `depth` leaves.
    fn exit_depth(&self, depth: usize) -> usize {
        if let Exit::Through(outer) = self.frames[depth].exit { outer } else { depth }
    }

    /// What the last statement of the innermost block must give, if that is one known type.
    pub(super) fn missing_result(&self) -> Option<Type> {
        match &self.frames[self.exit_depth(self.frames.len() - 1)].exit {
            Exit::Declared(results)
                if self.stack.len() - self.frame().base + 1 == results.len() =>
            {
                results.last().copied()
            }
            _ => None,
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

    /// Pops the innermost frame, and does nothing else.
    pub(super) fn pop_frame(&mut self) -> Frame {
        let frame = self.frames.pop().expect("a block is open");
        match frame.label {
            Some((name, Some(outer))) => drop(self.labels.insert(name.symbol, outer)),
            Some((name, None)) => drop(self.labels.remove(&name.symbol)),
            None => {}
        }
        self.last_opener = frame.opener;
        frame
    }

    /// Ends the innermost block, whose last arm has been left, and pushes its results.
    pub(super) fn close(&mut self, closer: Op<Text>, end: Span) {
        let frame = self.pop_frame();
        let span = self.code.get(frame.opener).span;
        self.emit(closer, end);
        match frame.exit {
            Exit::Declared(results) => self.push_all(&results, span),
            Exit::Inferred(inference) => self.conclude(frame.opener, inference),
            Exit::Through(_) => {}
        }
    }

    fn conclude(&mut self, opener: usize, inference: Inference) {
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

    /// Gives the block at `opener` the type of the one that was just closed.
    pub(super) fn copy_block_type(&mut self, opener: usize, height: usize) {
        let written = self.code.get(self.last_opener).op.block_head().map(|head| head.ty.clone());
        match (written.unwrap_or_default(), self.stack.get(height)) {
            (BlockType::Empty, Some(result)) => {
                self.fill_for(opener, result.ty, Blank::BlockResult)
            }
            (written, _) => self.code.set_block_type(opener, written),
        }
    }

    /// The depth of the frame that a label names, and the way to refer to it from here.
    pub(super) fn label(&mut self, name: Id) -> Checked<(usize, Index)> {
        match self.labels.get(&name.symbol) {
            // WAT has no name for the label of a function.
            Some(0) => Ok((0, Index::Number(self.frames.len() as u32 - 1))),
            Some(&depth) => Ok((depth, Index::Id(name))),
            None => {
                let spelling = self.names.written(name.symbol);
                let message = format!("no block around this has the label `'{spelling}`");
                let labels =
                    self.labels.keys().filter(|_| self.faults.0.len() < Faults::MOST_SUGGESTIONS);
                let labels: Vec<_> = labels.map(|&it| self.names.spelling(it)).collect();
                let error = Diagnostic::error(name.span, message);
                Err(error.with_suggestion("'", spelling, labels.iter().map(String::as_str)).into())
            }
        }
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
