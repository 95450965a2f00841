//! The instructions of a body, as they are written in one pass.
//!
//! Two things cannot be known in time. An instruction whose type is still open is left blank, and an
//! operand that is checked before its turn is written out of place. Both are mended at the end.

use std::ops::Range;

use waxen_ast::{BlockHead, BlockType, Instr, NumType, Op, Plain, Span, Text};

use super::Checker;
use super::literal::Literal;
use super::value::Ty;
use crate::table::inverse::Family;
use crate::types::{Type, reference};

#[derive(Default)]
pub struct Code<'a> {
    instrs: Vec<Instr<Text>>,
    blanks: Vec<(usize, Ty, Blank<'a>)>,
    /// The instructions of each range go after those from its end to the position beside it.
    delays: Vec<(Range<usize>, usize)>,
}

/// An instruction, but for its type.
pub enum Blank<'a> {
    Literal(Literal<'a>),
    Overloaded(Family),
    Null,
    Select,
    /// The result of a block that is already written.
    BlockResult,
}

impl Code<'_> {
    pub fn len(&self) -> usize {
        self.instrs.len()
    }

    #[inline]
    pub fn push(&mut self, op: Op<Text>, span: Span) {
        self.instrs.push(Instr { op, span });
    }

    pub fn get(&self, position: usize) -> &Instr<Text> {
        &self.instrs[position]
    }

    pub fn op_mut(&mut self, position: usize) -> &mut Op<Text> {
        &mut self.instrs[position].op
    }

    /// The last instruction, if it was written since `start`.
    pub fn last_since(&mut self, start: usize) -> Option<&mut Op<Text>> {
        self.instrs[start..].last_mut().map(|instr| &mut instr.op)
    }

    /// The same, but for the hints that follow it until they are put in their place.
    pub fn last_operation_since(&mut self, start: usize) -> Option<&mut Op<Text>> {
        self.instrs[start..].iter_mut().map(|instr| &mut instr.op).rfind(|op| !op.is_prefix())
    }

    /// Puts the instructions of `range` after all that have been written since.
    pub fn delay(&mut self, range: Range<usize>) {
        if !range.is_empty() && range.end < self.len() {
            self.delays.push((range, self.len()));
        }
    }

    pub fn set_block_type(&mut self, opener: usize, ty: BlockType<Text>) {
        match &mut self.instrs[opener].op {
            Op::Block { head, .. } => {
                head.get_or_insert_with(Box::<BlockHead<Text>>::default).ty = ty
            }
            Op::TryTable(try_table) => try_table.head.ty = ty,
            _ => unreachable!("a block starts with its opening instruction"),
        }
    }

    /// Delays nest, so each instruction moves by the sum of those that cover it.
    fn reordered(mut self) -> Vec<Instr<Text>> {
        if self.delays.is_empty() {
            return self.instrs;
        }
        let mut places = vec![0_usize; self.len() + 1];
        for (Range { start, end }, after) in self.delays {
            let (forward, back) = (after - end, end - start);
            places[start] = places[start].wrapping_add(forward);
            places[end] = places[end].wrapping_sub(forward + back);
            places[after] = places[after].wrapping_add(back);
        }
        let mut shift = 0_usize;
        for (position, place) in places.iter_mut().enumerate() {
            shift = shift.wrapping_add(*place);
            *place = position.wrapping_add(shift);
        }
        for position in 0..self.instrs.len() {
            while places[position] != position {
                let place = places[position];
                self.instrs.swap(position, place);
                places.swap(position, place);
            }
        }
        self.instrs
    }
}

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn emit(&mut self, op: Op<Text>, span: Span) {
        self.code.push(op, span);
    }

    #[inline]
    pub(super) fn emit_plain(&mut self, op: Plain, span: Span) {
        self.emit(Op::Plain(op), span);
    }

    /// Writes the instruction for `ty`, now or once that is known.
    #[inline]
    pub(super) fn emit_for(&mut self, ty: Ty, blank: Blank<'a>, span: Span) {
        self.emit_plain(Plain::Nop, span);
        self.fill_for(self.code.len() - 1, ty, blank);
    }

    #[inline]
    pub(super) fn fill_for(&mut self, position: usize, ty: Ty, blank: Blank<'a>) {
        match ty {
            Ty::Known(ty) => self.fill(position, ty, blank),
            _ => self.code.blanks.push((position, ty, blank)),
        }
    }

    #[inline]
    fn fill(&mut self, position: usize, ty: Type, blank: Blank) {
        let number = if let Type::Num(number) = ty { number } else { NumType::I32 };
        self.code.instrs[position].op = match (blank, reference(ty)) {
            (Blank::Literal(literal), _) => {
                self.constant(literal, number, self.code.get(position).span)
            }
            (Blank::Overloaded(family), _) => Op::Plain(family.member(number)),
            (Blank::Null, Some(reference)) => {
                self.types.lowered(ty);
                Op::RefNull(reference.heap)
            }
            (Blank::Select, Some(_)) => Op::TypedSelect([self.types.lowered(ty)].into()),
            (Blank::Select | Blank::Null, None) => Op::Plain(Plain::Select),
            (Blank::BlockResult, _) => {
                return self
                    .code
                    .set_block_type(position, BlockType::Result(self.types.lowered(ty)));
            }
        };
    }

    /// Gives what is still open its default type, and puts the instructions in their order.
    pub(super) fn finish_code(&mut self) -> Vec<Instr<Text>> {
        for (position, ty, blank) in std::mem::take(&mut self.code.blanks) {
            let ty = self.variables.decide(ty);
            self.fill(position, ty, blank);
        }
        std::mem::take(&mut self.code).reordered()
    }
}
