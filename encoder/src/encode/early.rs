//! Encodes the instructions that need no resolving as soon as they are parsed. They are most of a
//! printed module, whose tree would otherwise be too large for any cache and slow to get pages for.

use std::mem::ManuallyDrop;
use std::ops::Range;

use waxen_ast::{Binary, Body, Bytes, Index, Indexed, Instr, Op, Text};

use super::instrs::write;

/// Each run of bytes follows its length.
type Length = u32;

/// Fewer instructions are not worth an allocation, and the pages of more would not be used again.
const WORTH_WHILE: Range<usize> = 16..1 << 16;

/// Moves such instructions of `body` into [`Body::early`]. Its module is then good only for
/// [`encode`](crate::encode), which refuses it if it also asks for other widths than the usual ones.
pub fn encode_early(body: &mut Body<Text>) {
    if !suits(&body.instrs) {
        return;
    }
    let mut runs = Vec::with_capacity(4 * body.instrs.len());
    let mut start = start_run(&mut runs);
    let (mut left, mut follows_prefix) = (Vec::with_capacity(body.instrs.len()), false);
    for instr in std::mem::take(&mut body.instrs) {
        if !follows_prefix && write_if_resolved(&instr.op, &mut runs) {
            instr.discard();
            continue;
        }
        end_run(&mut runs, start);
        start = start_run(&mut runs);
        follows_prefix = instr.op.is_prefix();
        left.push(instr);
    }
    end_run(&mut runs, start);
    // Exact copies leave the large blocks free for the next body.
    body.instrs = Vec::from_iter(left.drain(..));
    body.early = Some(runs[..].into());
}

fn suits(instrs: &[Instr<Text>]) -> bool {
    // Then too much would be left.
    let names_local =
        |it: &Instr<Text>| matches!(it.op, Op::Indexed(Indexed::LocalGet, Index::Id(_)));
    // It adds and removes instructions, after which the runs would be out of step.
    let is_dialect = |it: &Instr<Text>| matches!(it.op, Op::Dialect(_));
    WORTH_WHILE.contains(&instrs.len())
        && !instrs[..WORTH_WHILE.start].iter().any(names_local)
        && !instrs.iter().any(is_dialect)
}

#[inline(always)]
fn write_if_resolved(op: &Op<Text>, out: &mut Vec<u8>) -> bool {
    macro_rules! write {
        ($op:expr) => {
            write(&ManuallyDrop::<Op<Binary>>::new($op), out)
        };
    }
    match *op {
        // The module has to declare what these refer to.
        Op::Indexed(Indexed::RefFunc | Indexed::DataDrop, _) => return false,
        Op::Plain(op) => write!(Op::Plain(op)),
        Op::Indexed(op, Index::Number(index)) => write!(Op::Indexed(op, index)),
        Op::I32Const(value) => write!(Op::I32Const(value)),
        Op::I64Const(value) => write!(Op::I64Const(value)),
        Op::Access { op, align, memory: Index::Number(memory), offset } => {
            write!(Op::Access { op, align, memory, offset })
        }
        _ => return false,
    }
    true
}

fn start_run(runs: &mut Vec<u8>) -> usize {
    runs.extend(Length::to_ne_bytes(0));
    runs.len()
}

fn end_run(runs: &mut [u8], start: usize) {
    let length = (runs.len() - start) as Length;
    runs[start - size_of::<Length>()..start].copy_from_slice(&length.to_ne_bytes());
}

/// The runs that are yet to be written: one before each instruction that is left, and one at the end.
pub struct Runs {
    bytes: Bytes,
    position: usize,
}

impl Runs {
    pub fn of(body: &Body<Binary>) -> Option<Self> {
        Some(Self { bytes: body.early.clone()?, position: 0 })
    }

    pub fn write_next(&mut self, out: &mut Vec<u8>) {
        let next = self.bytes[self.position..].split_first_chunk();
        let (length, rest) = next.expect("no instruction was added since");
        let run = &rest[..Length::from_ne_bytes(*length) as usize];
        out.extend_from_slice(run);
        self.position += length.len() + run.len();
    }
}
