//! The open blocks: what each takes, and the labels that name them.

use waxen_ast::{BlockType, Diagnostic, Id, Index, Op, Span, Text};

use super::Checker;
use super::code::Blank;
use super::exit::Exit;
use super::value::Value;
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
    pub is_loop: bool,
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
    pub(super) fn pop_matching(&mut self, start: usize, types: &[Type]) {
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
}
