//! A shortcut for most instructions of real code: one byte of opcode, and at most one short number.
//!
//! Looking the opcode up saves a jump that no processor predicts.

use std::mem::ManuallyDrop;
use std::sync::LazyLock;

use wasmparser::BinaryReader;
use waxen_ast::{Binary, Op, Span, Visitor};
use waxen_encoding::{Defaults, Unit, departure};

use super::instrs::{InstrReader, OpenBlocks};

/// By opcode, the instruction with zeros for its immediates.
#[derive(Clone, Debug)]
pub struct ShortOps(Box<[Option<Op<Binary>>; 256]>);

impl ShortOps {
    /// For code that is as short as it can be.
    pub fn usual() -> &'static Self {
        static USUAL: LazyLock<ShortOps> = LazyLock::new(|| ShortOps::following(Defaults::NONE));
        &USUAL
    }

    /// Those whose shortest form follows the `defaults`. They are read off wasmparser, so that no
    /// opcode is written down twice.
    pub fn following(defaults: &Defaults) -> Self {
        Self(Box::new(std::array::from_fn(|opcode| {
            let bytes = [opcode as u8, 0, 0];
            let read = InstrReader::new(BinaryReader::new(&bytes, 0)).next().ok()?;
            let Some(instr) = read else { return Some(Op::End) };
            let bytes = &bytes[instr.span.range()];
            let length = match instr.op {
                Op::Plain(_) => 1,
                Op::Indexed(..) | Op::I32Const(_) | Op::I64Const(_) | Op::Block { .. } => 2,
                Op::Access { .. } => 3,
                _ => return None,
            };
            let follows = departure(Unit::Instr(&instr.op), bytes, defaults).is_none();
            (bytes.len() == length && follows).then_some(instr.op)
        })))
    }

    /// Shows the short instructions that `code` starts with, and gives their length. It lies at
    /// `origin` in the binary.
    #[inline(always)]
    pub fn read(
        &self,
        code: &[u8],
        origin: usize,
        blocks: &mut OpenBlocks,
        visitor: &mut impl Visitor<Binary>,
    ) -> usize {
        let mut position = 0;
        while let Some(length) = (code[position..].first_chunk())
            .and_then(|bytes| self.read_one(*bytes, origin + position, blocks, visitor))
        {
            position += length;
        }
        position
    }

    /// In each arm the visitor knows the kind of instruction, and does not have to ask again.
    #[inline(always)]
    fn read_one(
        &self,
        [opcode, a, b, c, d, e]: [u8; 6],
        start: usize,
        blocks: &mut OpenBlocks,
        visitor: &mut impl Visitor<Binary>,
    ) -> Option<usize> {
        macro_rules! show {
            ($op:expr, $length:expr) => {{
                let op = ManuallyDrop::new($op);
                blocks.follow(&op)?;
                visitor.instr(&op, Span::new(start, start + $length));
                Some($length)
            }};
        }
        // Higher bits of an alignment announce further immediates.
        const ALIGNMENTS: u8 = 0x10;
        const NO_TYPE: u8 = 0x40;
        match *self.0[usize::from(opcode)].as_ref()? {
            Op::Plain(op) => show!(Op::Plain(op), 1),
            Op::Indexed(op, _) => {
                let (index, width) = unsigned([a, b, c, d])?;
                show!(Op::Indexed(op, index), 1 + width)
            }
            Op::I32Const(_) => {
                let (value, width) = signed([a, b, c, d])?;
                show!(Op::I32Const(value), 1 + width)
            }
            Op::I64Const(_) => {
                let (value, width) = signed([a, b, c, d])?;
                show!(Op::I64Const(value.into()), 1 + width)
            }
            Op::Access { op, .. } if a < ALIGNMENTS => {
                let (offset, width) = unsigned([b, c, d, e])?;
                show!(Op::Access { op, align: a, memory: 0, offset: offset.into() }, 2 + width)
            }
            Op::Block { kind, .. } if a == NO_TYPE => show!(Op::Block { kind, head: None }, 2),
            Op::End => show!(Op::End, 1),
            _ => None,
        }
    }
}

/// The value and width of a number that ends within `bytes` and could be no shorter.
#[inline(always)]
fn unsigned(bytes: [u8; 4]) -> Option<(u32, usize)> {
    let (value, width) = number(bytes)?;
    ((value | 1) >> (7 * (width - 1)) != 0).then_some((value, width))
}

/// The same with a sign.
#[inline(always)]
fn signed(bytes: [u8; 4]) -> Option<(i32, usize)> {
    let (bits, width) = number(bytes)?;
    let spare = 32 - 7 * width;
    let value = (bits << spare).cast_signed() >> spare;
    let magnitude = value ^ value >> 31;
    ((magnitude << 1 | 1) >> (7 * (width - 1)) != 0).then_some((value, width))
}

#[inline(always)]
fn number(bytes: [u8; 4]) -> Option<(u32, usize)> {
    let word = u32::from_le_bytes(bytes);
    let last_bytes = !word & 0x8080_8080;
    let word = word & (last_bytes ^ last_bytes.checked_sub(1)?);
    let bits = (0..4).fold(0, |bits, byte| bits | (word >> (8 * byte) & 0x7f) << (7 * byte));
    Some((bits, last_bytes.trailing_zeros() as usize / 8 + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only there is an `end` shown.
    fn in_a_block() -> OpenBlocks {
        let mut blocks = OpenBlocks::default();
        blocks.follow(&Op::Block { kind: waxen_ast::BlockKind::Block, head: None });
        blocks
    }

    #[test]
    fn agrees_with_wasmparser_and_leaves_what_is_padded() {
        const EDGES: [u8; 6] = [0, 0x3f, 0x40, 0x7f, 0x80, 0xff];
        let mut random = fastrand::Rng::with_seed(0);
        let mut shown = 0;
        for _ in 0..100_000 {
            let [a, b, c, d, e] = std::array::from_fn(|_| random.choice(EDGES).unwrap());
            let bytes = [random.u8(..), a, b, c, d, e];
            let mut check = |op: &Op<Binary>, span: Span| {
                let mut reader =
                    InstrReader { bytes: BinaryReader::new(&bytes, 0), blocks: in_a_block() };
                let instr = reader.next().unwrap().unwrap();
                assert_eq!((op, span), (&instr.op, instr.span));
                assert_eq!(departure(Unit::Instr(op), &bytes[span.range()], Defaults::NONE), None);
                shown += 1;
            };
            ShortOps::usual().read_one(bytes, 0, &mut in_a_block(), &mut check);
        }
        assert!(shown > 50_000);
    }
}
