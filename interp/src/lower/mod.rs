//! Lowers a validated function to slot ops, in one pass.

mod atomics;
mod branches;
mod calls;
mod control;
mod exceptions;
mod gc;
mod locals;
mod memory;
mod numeric;
mod operands;
mod shortcuts;
mod switching;

use std::ops::Range;

use wasmparser::{BinaryReader, Operator, OperatorsReader};

use self::control::Block;
use self::locals::Locals;
use self::operands::Entry;
use crate::module::Contents;
use crate::ops::{
    Body, Constant, HEADER_SLOTS, Kind, MOST_SLOTS, Op, Operand, Operation, Service, Slot,
    ZEROED_AT_ONCE,
};
use crate::{FuncType, ValType};

const VALIDATED: &str = "the module has been validated";

/// Lowers the body at `range` of the module's bytes.
pub fn function(module: &Contents, ty: FuncType, range: Range<usize>) -> Body {
    let mut reader = module.reader(range);
    let mut lowering = Lowering::new(module, ty, reader.original_position());
    for _ in 0..reader.read_var_u32().expect(VALIDATED) {
        let count = reader.read_var_u32().expect(VALIDATED);
        let ty = lowering.val_type(reader.read().expect(VALIDATED));
        lowering.locals.declare(count, ty.kind());
    }
    lowering.is_metered = module.engine.config().fuel;
    lowering.check_interrupt();
    lowering.lower(reader)
}

/// Lowers a constant expression as if it were a function without parameters.
pub fn expression(module: &Contents, ty: FuncType, range: Range<usize>) -> Body {
    Lowering::new(module, ty, range.start as u64).lower(module.reader(range))
}

struct Lowering<'a> {
    module: &'a Contents,
    ty: FuncType,
    body: Body,
    locals: Locals,
    stack: Vec<Entry>,
    /// How many entries at the bottom of the stack have a stack map that is still true.
    mapped: usize,
    blocks: Vec<Block>,
    /// In unreachable code, how many blocks have been opened within it.
    skipping: Option<u32>,
    /// The offset of the present instruction.
    offset: u32,
    is_metered: bool,
    /// The op that pays for the present instruction.
    meter: Option<usize>,
}

impl<'a> Lowering<'a> {
    fn new(module: &'a Contents, ty: FuncType, offset: u64) -> Self {
        let header = ty.exchange_slots();
        Self {
            module,
            ty,
            body: Body { header, ..Body::default() },
            locals: Locals::new(ty.params(), header + HEADER_SLOTS),
            stack: Vec::new(),
            mapped: 0,
            blocks: Vec::new(),
            skipping: None,
            offset: offset as u32,
            is_metered: false,
            meter: None,
        }
    }

    fn lower(mut self, code: BinaryReader) -> Body {
        self.reserve(self.top() + ZEROED_AT_ONCE);
        self.begin_function();
        let mut operators = OperatorsReader::new(code);
        while !operators.eof() {
            self.offset = operators.original_position() as u32;
            let operator = operators.read().expect(VALIDATED);
            if !self.skips(&operator) {
                self.use_fuel();
                self.use_fuel_for_size(&operator);
                self.instruction(operator);
            }
            if self.body.slots > MOST_SLOTS {
                return self.give_up();
            }
        }
        self.locals.describe(&mut self.body);
        shortcuts::take(&mut self.body);
        self.body
    }

    /// A frame that can never be entered needs no code.
    fn give_up(self) -> Body {
        let (Body { header, slots, .. }, offsets) = (self.body, vec![self.offset]);
        Body { ops: vec![Op::Unreachable], offsets, header, slots, ..Body::default() }
    }

    fn instruction(&mut self, operator: Operator) {
        use Operator::*;
        match operator {
            Nop | I64ExtendI32U | AnyConvertExtern | ExternConvertAny => {}
            Drop => _ = self.pop(),
            LocalGet { local_index } => self.local_get(local_index),
            LocalSet { local_index } => self.local_set(local_index),
            LocalTee { local_index } => {
                self.local_set(local_index);
                self.local_get(local_index);
            }
            _ if let Some((kind, constant)) = Constant::pushed_by(&operator) => {
                self.push_constant(kind, constant);
            }
            _ if let Some(operation) = Operation::named_as(&operator) => self.apply(operation),
            _ => {
                let families = [
                    Self::storage,
                    Self::control,
                    Self::branch,
                    Self::call,
                    Self::numeric,
                    Self::gc,
                    Self::exception,
                    Self::switching,
                    Self::atomic,
                ];
                let is_known = families.iter().any(|lower| lower(self, &operator));
                assert!(is_known, "no feature allows {operator:?}");
            }
        }
    }

    fn emit(&mut self, op: Op) {
        self.body.ops.push(op);
        self.body.offsets.push(self.offset);
    }

    /// Takes back the latest op, if it computes the temporary at `slot`.
    fn retract(&mut self, slot: Slot) -> Option<(Op, u32)> {
        let op = self.body.ops.pop_if(|op| op.dst() == Some(slot))?;
        Some((op, self.body.offsets.pop()?))
    }

    /// Has the runtime turn the top `operands` entries into `results`.
    fn serve(&mut self, service: Service, operands: usize, results: &[Kind]) {
        let site = self.site(operands, Some(service));
        self.emit(Op::Serve { site });
        self.push_all(results.iter().copied());
    }

    /// Makes the frame at least `slots` long.
    fn reserve(&mut self, slots: u32) {
        self.body.slots = self.body.slots.max(slots);
    }

    /// Fuel is paid in advance, for all that lies between two labels.
    fn use_fuel(&mut self) {
        if !self.is_metered || self.skipping.is_some() {
            return;
        }
        match self.meter.map(|index| &mut self.body.ops[index]) {
            Some(Op::UseFuel { cost, .. }) => *cost += 1,
            _ => {
                self.meter = Some(self.body.ops.len());
                self.emit(Op::UseFuel { cost: 1, size: Operand::ABSENT });
            }
        }
    }

    /// An instruction that may run for long has its size as its last operand.
    fn use_fuel_for_size(&mut self, operator: &Operator) {
        use Operator::*;
        if self.is_metered
            && let MemoryFill { .. }
            | MemoryCopy { .. }
            | MemoryInit { .. }
            | TableFill { .. }
            | TableCopy { .. }
            | TableInit { .. }
            | ArrayNew { .. }
            | ArrayNewDefault { .. }
            | ArrayNewData { .. }
            | ArrayNewElem { .. }
            | ArrayFill { .. }
            | ArrayCopy { .. }
            | ArrayInitData { .. }
            | ArrayInitElem { .. } = operator
        {
            self.emit(Op::UseFuel { cost: 0, size: self.peek(0).value });
        }
    }

    fn check_interrupt(&mut self) {
        if self.module.engine.config().interruptible {
            self.emit(Op::CheckInterrupt);
        }
    }

    fn val_type(&self, ty: wasmparser::ValType) -> ValType {
        ValType::read(ty, &|index| self.module.ty(index))
    }
}

fn kinds(types: &[ValType]) -> impl Iterator<Item = Kind> {
    types.iter().map(|ty| ty.kind())
}
