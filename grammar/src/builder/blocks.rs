//! Blocks, and the matching of flat ones with their `else`, `catch` and `end`.

use std::mem::replace;

use waxen_ast::{
    Binder, BlockHead, BlockKind, CatchClause, Diagnostic, Id, Index, Op, Span, Text, TryTable,
};

use super::Builder;

/// The flat blocks that are open.
#[derive(Default)]
pub struct Blocks {
    open: Vec<OpenBlock>,
    /// How many of them were opened outside the innermost parentheses, and cannot end inside.
    floor: usize,
}

/// The floor to go back to at the end of a list of instructions.
pub struct Scope(usize);

struct OpenBlock {
    part: Part,
    label: Option<Id>,
    span: Span,
}

/// The part of a block that is being read, which decides what may follow.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Then,
    Do,
    Catch,
    Last,
}

/// What ends a part of a flat block.
#[derive(Clone, Copy)]
pub enum Divider {
    Else,
    Catch(Index),
    CatchAll,
    Delegate(Index),
    End,
}

impl Divider {
    fn op(self) -> Op<Text> {
        match self {
            Self::Else => Op::Else,
            Self::Catch(tag) => Op::Catch(tag),
            Self::CatchAll => Op::CatchAll,
            Self::Delegate(label) => Op::Delegate(label),
            Self::End => Op::End,
        }
    }

    /// The part that this starts after `part`, if it may stand there.
    fn after(self, part: Part) -> Option<Part> {
        match (self, part) {
            (Self::Catch(_), Part::Do | Part::Catch) => Some(Part::Catch),
            (Self::End, _)
            | (Self::Else, Part::Then)
            | (Self::CatchAll, Part::Do | Part::Catch)
            | (Self::Delegate(_), Part::Do) => Some(Part::Last),
            _ => None,
        }
    }

    fn misplaced(self) -> &'static str {
        match self {
            Self::Else => "there is no flat `if` here for this `else`",
            Self::Catch(_) | Self::CatchAll => "there is no flat `try` here for this handler",
            Self::Delegate(_) => "`delegate` can only end a flat `try` that has no handlers",
            Self::End => {
                "this `end` closes nothing: a function or a folded block ends with `)` alone"
            }
        }
    }
}

impl Builder<'_> {
    pub fn block(&mut self, kind: BlockKind, label: Binder, span: Span) {
        let head = self.block_head(label).boxed();
        self.push(Op::Block { kind, head }, span);
    }

    pub fn try_table(&mut self, label: Binder, catches: Vec<CatchClause<Text>>, span: Span) {
        let head = self.block_head(label);
        self.push(Op::TryTable(Box::new(TryTable { head, catches })), span);
    }

    #[inline]
    fn block_head(&mut self, label: Binder) -> BlockHead<Text> {
        let ty = self.type_span().map(|_| self.anonymous_type_use().into());
        BlockHead { label, ty: ty.unwrap_or_default() }
    }

    /// The last instruction opened a block without a parenthesis.
    pub fn open_flat(&mut self) {
        let Some(instr) = self.instrs.last() else { return };
        let part = match instr.op {
            Op::Block { kind: BlockKind::If, .. } => Part::Then,
            Op::Block { kind: BlockKind::Try, .. } => Part::Do,
            _ => Part::Last,
        };
        let label = instr.op.block_head().and_then(|head| head.label.id);
        self.blocks.open.push(OpenBlock { part, label, span: instr.span });
    }

    pub fn divide(&mut self, divider: Divider, label: Option<Id>, span: Span) {
        let block = self.blocks.open[self.blocks.floor..].last_mut();
        let Some((next, block)) = block.and_then(|it| Some((divider.after(it.part)?, it))) else {
            return self.refuse(span, divider.misplaced());
        };
        block.part = next;
        if let Some(label) = label.filter(|&label| block.label != Some(label)) {
            let error = Diagnostic::error(label.span, "this label is not that of its block");
            let error = error.with_related(block.span, "the block opens here");
            self.report(error);
        }
        let op = divider.op();
        if op.closes() {
            self.blocks.open.pop();
        }
        self.push(op, span);
    }

    #[inline]
    pub fn enter(&mut self) -> Scope {
        Scope(replace(&mut self.blocks.floor, self.blocks.open.len()))
    }

    #[inline]
    pub fn leave(&mut self, outer: Scope) {
        let floor = replace(&mut self.blocks.floor, outer.0);
        if let Some(unclosed) = self.blocks.open.get(floor) {
            let span = self.first_outdented(unclosed.span).unwrap_or(unclosed.span);
            self.refuse(span, format!("this {} has no `end`", self.source.quoted(span)));
            self.blocks.open.truncate(floor);
        }
    }

    /// The first block from `outermost` on whose `end` is indented less than itself, and so was
    /// meant for another.
    #[cold]
    fn first_outdented(&self, outermost: Span) -> Option<Span> {
        let indentation = |span: Span| {
            let mut before = self.source.0[..span.start as usize].iter().rev();
            let width = before.clone().take_while(|it| matches!(it, b' ' | b'\t')).count();
            (before.nth(width) == Some(&b'\n')).then_some(width)
        };
        // Looking for each of many nested blocks would take quadratic time.
        if !self.piece.errors.is_empty() {
            return None;
        }
        let start = self.instrs.iter().rposition(|it| it.span == outermost)?;
        let mut open = Vec::new();
        self.instrs[start..].iter().find_map(|instr| {
            open.extend(instr.op.opens().then_some(instr.span));
            let opener = instr.op.closes().then(|| open.pop())??;
            (indentation(instr.span)? < indentation(opener)?).then_some(opener)
        })
    }
}
