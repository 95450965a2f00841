//! The instructions on numbers and vectors that are not simply a row of a table.

use wasmparser::Operator;

use super::Lowering;
use crate::ops::{Constant, Kind, Operand, Operation, Scalar, Vector, Width};

impl Lowering<'_> {
    pub(super) fn numeric(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        match *operator {
            _ if let Some(operation) = mirrored(operator) => self.apply_exchanged(operation),
            Select | TypedSelect { .. } => self.select(),
            I64Add128 => self.carrying(Scalar::I64Add),
            I64Sub128 => self.carrying(Scalar::I64Sub),
            I64MulWideS => self.multiply_wide(Scalar::I64MulHighS),
            I64MulWideU => self.multiply_wide(Scalar::I64MulHighU),
            I8x16Shuffle { lanes } => self.apply_with(Vector::Shuffle, &[Constant::vector(lanes)]),
            I8x16ExtractLaneS { lane } => self.extract_lane(Width::S8, lane),
            I8x16ExtractLaneU { lane } => self.extract_lane(Width::U8, lane),
            I16x8ExtractLaneS { lane } => self.extract_lane(Width::S16, lane),
            I16x8ExtractLaneU { lane } => self.extract_lane(Width::U16, lane),
            I32x4ExtractLane { lane } => self.extract_lane(Width::U32, lane),
            I64x2ExtractLane { lane } => self.extract_lane(Width::U64, lane),
            F32x4ExtractLane { lane } => self.extract_lane(Width::F32, lane),
            F64x2ExtractLane { lane } => self.extract_lane(Width::F64, lane),
            I8x16ReplaceLane { lane } => self.replace_lane(Width::U8, lane),
            I16x8ReplaceLane { lane } => self.replace_lane(Width::U16, lane),
            I32x4ReplaceLane { lane } => self.replace_lane(Width::U32, lane),
            I64x2ReplaceLane { lane } => self.replace_lane(Width::U64, lane),
            F32x4ReplaceLane { lane } => self.replace_lane(Width::F32, lane),
            F64x2ReplaceLane { lane } => self.replace_lane(Width::F64, lane),
            _ => return false,
        }
        true
    }

    fn apply_exchanged(&mut self, operation: Operation) {
        let shape = operation.shape();
        let b = if shape.first_may_be_constant { self.pop() } else { self.pop_variable() };
        let (a, dst) = (self.pop(), self.push(shape.result));
        self.compute(operation, dst, [b, a, Operand::ABSENT]);
    }

    fn select(&mut self) {
        let (condition, b, a) = (self.pop_variable(), self.pop(), self.pop_entry());
        let operation = match a.kind {
            Kind::Int | Kind::Ref => Scalar::Select,
            Kind::F32 => Scalar::SelectF32,
            Kind::F64 => Scalar::SelectF64,
            Kind::V128 => Scalar::SelectV128,
        };
        let dst = self.push(a.kind);
        self.compute(operation, dst, [condition, a.consumed(), b]);
    }

    pub(super) fn extract_lane(&mut self, width: Width, lane: u8) {
        let operation = match width {
            Width::U8 => Vector::ExtractU8,
            Width::S8 => Vector::ExtractS8,
            Width::U16 => Vector::ExtractU16,
            Width::S16 => Vector::ExtractS16,
            Width::U32 => Vector::ExtractU32,
            Width::U64 | Width::V128 => Vector::ExtractU64,
            Width::F32 => Vector::ExtractF32,
            Width::F64 => Vector::ExtractF64,
        };
        self.apply_with(operation, &[Constant::Word(lane.into())]);
    }

    fn replace_lane(&mut self, width: Width, lane: u8) {
        let (operation, mask) = lane_replacement(width, lane);
        self.apply_with(operation, &[mask]);
    }

    /// Adds or subtracts pairs of words.
    fn carrying(&mut self, operation: Scalar) {
        let [a_low, a_high, b_low, b_high] = [3, 2, 1, 0].map(|depth| self.peek(depth).value);
        let (low, high) = (self.scratch(0), self.scratch(1));
        let (x, y) = match operation {
            Scalar::I64Add => (Operand::slot(low), a_low),
            _ => (a_low, b_low),
        };
        self.compute(operation, low, [a_low, b_low, Operand::ABSENT]);
        self.compute(Scalar::I64LtU, high, [x, y, Operand::ABSENT]);
        self.compute(operation, high, [a_high, Operand::last_use(high), Operand::ABSENT]);
        self.compute(operation, high, [Operand::last_use(high), b_high, Operand::ABSENT]);
        self.replace_with_scratch(4);
    }

    fn multiply_wide(&mut self, high: Scalar) {
        let operands = [self.peek(1).value, self.peek(0).value, Operand::ABSENT];
        for (index, operation) in [(0, Scalar::I64Mul), (1, high)] {
            let dst = self.scratch(index);
            self.compute(operation, dst, operands);
        }
        self.replace_with_scratch(2);
    }

    /// Replaces the top `entries` with the two words above them.
    fn replace_with_scratch(&mut self, entries: usize) {
        let words = [self.scratch(0), self.scratch(1)];
        self.truncate(self.stack.len() - entries);
        words.into_iter().for_each(|word| self.push_copy(Kind::Int, Operand::last_use(word)));
    }
}

/// The operation that replaces a lane, and the mask that it takes.
pub fn lane_replacement(width: Width, lane: u8) -> (Vector, Constant) {
    let operation = match width {
        Width::U8 | Width::S8 => Vector::ReplaceU8,
        Width::U16 | Width::S16 => Vector::ReplaceU16,
        Width::U32 => Vector::ReplaceU32,
        Width::U64 | Width::V128 => Vector::ReplaceU64,
        Width::F32 => Vector::ReplaceF32,
        Width::F64 => Vector::ReplaceF64,
    };
    let in_lane = |byte| if byte as u32 / width.bytes() == lane.into() { 0xff } else { 0 };
    (operation, Constant::vector(std::array::from_fn(in_lane)))
}

/// The comparison that `operator` is once its operands are exchanged.
fn mirrored(operator: &Operator) -> Option<Operation> {
    macro_rules! mirrors {
        ($($table:ident { $($greater:ident $less:ident),* })*) => {
            match operator {
                $($(Operator::$greater => Some($table::$less.into()),)*)*
                _ => None,
            }
        };
    }
    mirrors! {
        Scalar {
            I32GtS I32LtS, I32GtU I32LtU, I32GeS I32LeS, I32GeU I32LeU,
            I64GtS I64LtS, I64GtU I64LtU, I64GeS I64LeS, I64GeU I64LeU,
            F32Gt F32Lt, F32Ge F32Le, F64Gt F64Lt, F64Ge F64Le
        }
        Vector {
            I8x16GtS I8x16LtS, I8x16GtU I8x16LtU, I8x16GeS I8x16LeS, I8x16GeU I8x16LeU,
            I16x8GtS I16x8LtS, I16x8GtU I16x8LtU, I16x8GeS I16x8LeS, I16x8GeU I16x8LeU,
            I32x4GtS I32x4LtS, I32x4GtU I32x4LtU, I32x4GeS I32x4LeS, I32x4GeU I32x4LeU,
            I64x2GtS I64x2LtS, I64x2GeS I64x2LeS,
            F32x4Gt F32x4Lt, F32x4Ge F32x4Le, F64x2Gt F64x2Lt, F64x2Ge F64x2Le
        }
    }
}
