//! Instructions and their immediates. Folded code is unfolded as it is read.

use std::mem::ManuallyDrop;

use waxen_ast::{
    Access, CallIndirect, Conditional, DialectOp, Expr, Handler, HintKind, Index, Indexed, Instr,
    LaneAccess, NumType, Op, Paired, Space, Span, Text, start_of_prefixes,
};

use super::Builder;
use crate::annotations;

/// The immediates of a memory access, as written.
#[derive(Clone, Copy, Default)]
pub struct MemArg {
    pub memory: Option<Index>,
    pub offset: Option<Span>,
    pub align: Option<Span>,
}

impl Builder<'_> {
    #[inline(always)]
    pub fn push(&mut self, op: Op<Text>, span: Span) {
        // With nothing to drop if the list cannot grow, it is built in place and not copied there.
        let instr = ManuallyDrop::new(Instr { op, span });
        self.instrs.extend(std::iter::once(instr).map(ManuallyDrop::into_inner));
    }

    /// The instructions read since the last call.
    pub fn expr(&mut self) -> Expr<Text> {
        // A copy has no spare room, and the list keeps its own for the next body. Only a huge
        // body is handed over, so as not to hold it twice.
        const HUGE: usize = 1 << 20;
        if self.instrs.len() > HUGE {
            return std::mem::take(&mut self.instrs);
        }
        let mut expr = Vec::with_capacity(self.instrs.len());
        expr.append(&mut self.instrs);
        expr
    }

    /// Sets the last instruction aside, with its hints.
    #[inline]
    pub fn defer(&mut self) {
        move_last(&mut self.instrs, &mut self.deferred);
    }

    #[inline]
    pub fn undefer(&mut self) {
        move_last(&mut self.deferred, &mut self.instrs);
    }

    pub fn with_implied_index(&mut self, op: Indexed, span: Span) -> Op<Text> {
        if !may_be_implied(op.space()) {
            let (keyword, noun) = (op.keyword(), op.space().keyword());
            self.refuse(span, format!("`{keyword}` needs the number or `$id` of its {noun}"));
        }
        Op::Indexed(op, Index::FIRST)
    }

    pub fn paired(&mut self, op: Paired, indices: &[Index], span: Span) -> Op<Text> {
        let [first, second] = op.spaces();
        let indices = match (indices, may_be_implied(first), may_be_implied(second)) {
            (&[first, second], _, _) => [first, second],
            (&[second], true, false) => [Index::FIRST, second],
            ([], true, true) => [Index::FIRST; 2],
            _ => {
                let (keyword, first, second) = (op.keyword(), first.keyword(), second.keyword());
                self.refuse(span, format!("`{keyword}` takes two indices: {first} and {second}"));
                [Index::FIRST; 2]
            }
        };
        Op::Paired(op, Box::new(indices))
    }

    #[inline(always)]
    pub fn constant(&mut self, ty: NumType, value: Span) -> Op<Text> {
        let bits = self.literal(|source| source.scalar(value, ty.into()));
        match ty {
            NumType::I32 => Op::I32Const(bits as i32),
            NumType::I64 => Op::I64Const(bits as i64),
            NumType::F32 => Op::F32Const(bits as u32),
            NumType::F64 => Op::F64Const(bits),
            NumType::V128 => unreachable!("`v128.const` is a terminal of its own"),
        }
    }

    #[inline(always)]
    pub fn access(&mut self, op: Access, arg: MemArg) -> Op<Text> {
        let (memory, offset, align) = self.mem_arg(arg, op.natural_align());
        Op::Access { op, align, memory, offset }
    }

    pub fn lane_access(&mut self, op: LaneAccess, arg: MemArg, lane: u8) -> Op<Text> {
        let (memory, offset, align) = self.mem_arg(arg, op.natural_align());
        Op::LaneAccess { op, align, memory, offset, lane }
    }

    #[inline(always)]
    fn mem_arg(&mut self, arg: MemArg, natural_align: u8) -> (Index, u64, u8) {
        let offset = arg.offset.map(|span| value_of("offset=", span));
        (
            arg.memory.unwrap_or(Index::FIRST),
            offset.map_or(0, |span| self.literal(|source| source.u64(span))),
            arg.align.map_or(natural_align, |span| self.align_log2(span)),
        )
    }

    fn align_log2(&mut self, span: Span) -> u8 {
        let align = self.accept(self.source.u64(value_of("align=", span))).unwrap_or(1);
        if !align.is_power_of_two() {
            self.refuse(span, "an alignment must be a power of two");
        }
        align.trailing_zeros() as u8
    }

    pub fn shuffle(&mut self, lanes: &[u8], span: Span) -> Op<Text> {
        Op::Shuffle(lanes.try_into().unwrap_or_else(|_| {
            self.refuse(span, format!("`i8x16.shuffle` takes 16 lanes, not {}", lanes.len()));
            [0; 16]
        }))
    }

    pub fn call_indirect(&mut self, is_tail: bool, table: Option<Index>) -> Op<Text> {
        let (table, ty) = (table.unwrap_or(Index::FIRST), self.anonymous_type_use());
        Op::CallIndirect(Box::new(CallIndirect { is_tail, table, ty }))
    }

    /// `switch` is also an instruction, and comes as that token.
    pub fn switch_handler(&mut self, tag: Index, word: Paired, span: Span) -> Handler<Text> {
        if word != Paired::Switch {
            self.refuse(span, "expected a label or `switch`");
        }
        Handler { tag, label: None }
    }

    pub fn hint(&mut self, kind: HintKind, span: Span) {
        let mut earlier = self.instrs.iter().rev().take_while(|instr| instr.op.is_prefix());
        if earlier.any(|instr| matches!(&instr.op, Op::Hint(hint) if hint.kind() == kind)) {
            return self.refuse(span, format!("duplicate `@{}` annotation", kind.keyword()));
        }
        let symbols = self.symbols;
        let intern = |name: &str| super::intern(symbols, name);
        if let Some(hint) = self.annotation(span, |reader| annotations::hint(kind, reader, intern))
        {
            self.push(Op::Hint(Box::new(hint)), span);
        }
    }

    /// It follows its instruction in the text, and precedes it in the tree.
    pub fn encoding(&mut self, span: Span) {
        let Some(encoding) = self.annotation(span, annotations::encoding) else { return };
        let is_instr = |it: &mut Instr<Text>| it.op.keyword().is_some();
        let Some(instr) = self.instrs.pop_if(is_instr) else {
            return self.refuse(span, "this `@encoding` follows no instruction");
        };
        self.instrs.pop_if(|earlier| matches!(earlier.op, Op::Encoding(_)));
        self.push(Op::Encoding(Box::new(encoding)), span);
        self.instrs.push(instr);
    }

    pub fn char(&mut self, span: Span) {
        let character = self.annotation(span, annotations::character).unwrap_or_default();
        self.push(Op::Dialect(Box::new(DialectOp::Char(character))), span);
    }

    pub fn instr_if(&mut self, span: Span) {
        // Once a branch is unfolded, its first instruction is no longer the one that was written first.
        if let Some(hint) = self.instrs.last().filter(|instr| instr.op.is_prefix()) {
            self.refuse(
                hint.span,
                "a hint cannot stand on `@if`: put it on the instruction inside",
            );
        }
        let condition = self.condition(span);
        self.conditional_op(condition, span);
    }

    pub fn conditional_op(&mut self, bracket: Conditional, span: Span) {
        self.push(Op::Dialect(Box::new(DialectOp::Conditional(bracket))), span);
    }
}

/// Moves an instruction with its prefixes.
#[inline(always)]
fn move_last(from: &mut Expr<Text>, to: &mut Expr<Text>) {
    let instr = from.pop();
    let prefixes = start_of_prefixes(from);
    if prefixes < from.len() {
        to.extend(from.drain(prefixes..));
    }
    to.extend(instr);
}

fn may_be_implied(space: Space) -> bool {
    matches!(space, Space::Memory | Space::Table)
}

#[inline]
fn value_of(key: &str, word: Span) -> Span {
    Span { start: word.start + key.len() as u32, ..word }
}
