//! A shortcut for most instructions of real code: one byte of opcode, and one for each immediate.
//!
//! Looking the opcode up saves a second jump that no processor predicts.

use std::sync::LazyLock;

use wasm_encoder::InstructionSink;
use waxen_ast::{Access, Binary, Indexed, Op, Plain};

use super::instrs::encode;

/// The opcodes of one byte, by the position of their instruction in its enum.
pub struct ShortOpcodes {
    plain: [Option<u8>; Plain::ALL.len()],
    indexed: [Option<u8>; Indexed::ALL.len()],
    access: [Option<u8>; Access::ALL.len()],
    i32_const: Option<u8>,
}

/// They are read off wasm-encoder's output, so that no opcode is written down twice.
pub static SHORT_OPCODES: LazyLock<ShortOpcodes> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    let mut opcode = |op, immediates: usize| {
        bytes.clear();
        encode(&mut InstructionSink::new(&mut bytes), &op);
        (bytes.len() == 1 + immediates).then(|| bytes[0])
    };
    let access = |op| Op::Access { op, align: 0, memory: 0, offset: 0 };
    ShortOpcodes {
        plain: std::array::from_fn(|at| opcode(Op::Plain(Plain::ALL[at]), 0)),
        indexed: std::array::from_fn(|at| opcode(Op::Indexed(Indexed::ALL[at], 0), 1)),
        access: std::array::from_fn(|at| opcode(access(Access::ALL[at]), 2)),
        i32_const: opcode(Op::I32Const(0), 1),
    }
});

impl ShortOpcodes {
    /// Writes `op` if it is that short.
    #[inline(always)]
    pub fn write(&self, op: &Op<Binary>, out: &mut Vec<u8>) -> Option<()> {
        match *op {
            Op::Plain(op) => out.push(self.plain[op as usize]?),
            Op::Indexed(op, index @ ..0x80) => {
                out.extend([self.indexed[op as usize]?, index as u8])
            }
            Op::I32Const(value @ 0..0x40) => out.extend([self.i32_const?, value as u8]),
            Op::Access { op, align, memory: 0, offset: offset @ ..0x80 } => {
                out.extend([self.access[op as usize]?, align, offset as u8]);
            }
            _ => return None,
        }
        Some(())
    }
}
