//! Decodes instructions: wasmparser's visitor calls the function of [`ops`] with the same name.

use wasmparser::{
    BinaryReader, ConstExpr, FrameKind, FrameStack, VisitOperator, VisitSimdOperator,
};
use waxen_ast::{Binary, BlockKind, Expr, Instr, Op};

use super::fault::{Decoded, Fault, span};
use super::ops;

pub fn expr(expr: &ConstExpr) -> Decoded<Expr<Binary>> {
    let mut reader = InstrReader::new(expr.get_binary_reader());
    let mut instrs = Vec::with_capacity(1);
    while let Some(instr) = reader.next()? {
        instrs.push(instr);
    }
    Ok(instrs)
}

/// Reads a body's instructions, or an expression's.
pub struct InstrReader<'a> {
    pub bytes: BinaryReader<'a>,
    pub blocks: OpenBlocks,
}

impl<'a> InstrReader<'a> {
    pub fn new(bytes: BinaryReader<'a>) -> Self {
        Self { bytes, blocks: OpenBlocks::default() }
    }

    /// The next instruction, unless that is the last `end`.
    pub fn next(&mut self) -> Decoded<Option<Instr<Binary>>> {
        let start = self.bytes.original_position();
        let op = self.bytes.visit_operator(&mut self.blocks)?.map_err(|fault| fault.at(start))?;
        let span = span(start, self.bytes.original_position());
        Ok(self.blocks.follow(&op).map(|()| Instr { op, span }))
    }
}

/// Tells wasmparser where an `else` or a handler may stand.
#[derive(Default)]
pub struct OpenBlocks(Vec<FrameKind>);

impl OpenBlocks {
    /// Opens and closes blocks as `op` does, unless it is the last `end`.
    #[inline(always)]
    pub fn follow(&mut self, op: &Op<Binary>) -> Option<()> {
        if op.ends_arm() {
            self.0.pop()?;
        }
        self.0.extend(arm_started_by(op));
        Some(())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl FrameStack for OpenBlocks {
    fn current_frame(&self) -> Option<FrameKind> {
        self.0.last().copied().or(Some(FrameKind::Block))
    }
}

#[inline(always)]
fn arm_started_by(op: &Op<Binary>) -> Option<FrameKind> {
    Some(match op {
        Op::Block { kind: BlockKind::If, .. } => FrameKind::If,
        Op::Block { kind: BlockKind::Try, .. } => FrameKind::LegacyTry,
        Op::Catch(_) => FrameKind::LegacyCatch,
        Op::Block { .. } | Op::TryTable(_) | Op::Else | Op::CatchAll => FrameKind::Block,
        _ => return None,
    })
}

macro_rules! visitors {
    ($(@$proposal:ident $op:ident $({ $($arg:ident: $ty:ty),* })? => $visit:ident $arity:tt)*) => {$(
        #[allow(unused_variables)]
        #[inline]
        fn $visit(&mut self $($(, $arg: $ty)*)?) -> Decoded<Op<Binary>> {
            make!($proposal $op $($($arg)*)?)
        }
    )*};
}

macro_rules! make {
    (shared_everything_threads $($rest:tt)*) => { Err(Fault::unsupported("shared_everything_threads")) };
    (memory_control $($rest:tt)*) => { Err(Fault::unsupported("memory_control")) };
    (acquire_release_atomics $($rest:tt)*) => { Err(Fault::unsupported("acquire_release_atomics")) };
    ($proposal:ident $op:ident $($arg:ident)*) => { ops::$op($($arg),*) };
}

impl<'a> VisitOperator<'a> for OpenBlocks {
    type Output = Decoded<Op<Binary>>;

    fn simd_visitor(&mut self) -> Option<&mut dyn VisitSimdOperator<'a, Output = Self::Output>> {
        Some(self)
    }

    wasmparser::for_each_visit_operator!(visitors);
}

impl VisitSimdOperator<'_> for OpenBlocks {
    wasmparser::for_each_visit_simd_operator!(visitors);
}
