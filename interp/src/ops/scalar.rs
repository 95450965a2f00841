//! The operations on numbers. "Greater" is lowered to "less" with its operands exchanged.

use std::hint::select_unpredictable;

use super::V128;
use super::float::{Float, max, min, truncatable};
use super::operation::operations;
use crate::Trap::{DivisionByZero, IntegerOverflow};

operations! {
    Scalar;
    instructions {
        I64Eqz | I32Eqz | RefIsNull(a: u64) -> u32 = (a == 0).into();

        I32Eq(a: u32, b: u32) -> u32 where COMMUTES = (a == b).into();
        I32Ne(a: u32, b: u32) -> u32 where COMMUTES = (a != b).into();
        I32LtS(a: i32, b: i32) -> u32 = (a < b).into();
        I32LtU(a: u32, b: u32) -> u32 = (a < b).into();
        I32LeS(a: i32, b: i32) -> u32 = (a <= b).into();
        I32LeU(a: u32, b: u32) -> u32 = (a <= b).into();
        I32Clz(a: u32) -> u32 = a.leading_zeros();
        I32Ctz(a: u32) -> u32 = a.trailing_zeros();
        I32Popcnt(a: u32) -> u32 = a.count_ones();
        I32Add(a: u32, b: u32) -> u32 where COMMUTES = a.wrapping_add(b);
        I32Sub(a: u32, b: u32) -> u32 = a.wrapping_sub(b);
        I32Mul(a: u32, b: u32) -> u32 where COMMUTES = a.wrapping_mul(b);
        I32And(a: u32, b: u32) -> u32 where COMMUTES = a & b;
        I32Or(a: u32, b: u32) -> u32 where COMMUTES = a | b;
        I32Xor(a: u32, b: u32) -> u32 where COMMUTES = a ^ b;
        I32Shl(a: u32, b: u32) -> u32 = a.wrapping_shl(b);
        I32ShrS(a: i32, b: u32) -> i32 = a.wrapping_shr(b);
        I32ShrU(a: u32, b: u32) -> u32 = a.wrapping_shr(b);
        I32Rotl(a: u32, b: u32) -> u32 = a.rotate_left(b);
        I32Rotr(a: u32, b: u32) -> u32 = a.rotate_right(b);
        I32DivS(a: i32, b: i32) -> i32 where TRAPS = a.checked_div(b).ok_or(if b == 0 { DivisionByZero } else { IntegerOverflow })?;
        I32DivU(a: u32, b: u32) -> u32 where TRAPS = a.checked_div(b).ok_or(DivisionByZero)?;
        I32RemS(a: i32, b: i32) -> i32 where TRAPS = if b == -1 { 0 } else { a.checked_rem(b).ok_or(DivisionByZero)? };
        I32RemU(a: u32, b: u32) -> u32 where TRAPS = a.checked_rem(b).ok_or(DivisionByZero)?;
        I32Extend8S(a: i8) -> i32 = a.into();
        I32Extend16S(a: i16) -> i32 = a.into();

        I64Eq | RefEq(a: u64, b: u64) -> u32 where COMMUTES = (a == b).into();
        I64Ne(a: u64, b: u64) -> u32 where COMMUTES = (a != b).into();
        I64LtS(a: i64, b: i64) -> u32 = (a < b).into();
        I64LtU(a: u64, b: u64) -> u32 = (a < b).into();
        I64LeS(a: i64, b: i64) -> u32 = (a <= b).into();
        I64LeU(a: u64, b: u64) -> u32 = (a <= b).into();
        I64Clz(a: u64) -> u32 = a.leading_zeros();
        I64Ctz(a: u64) -> u32 = a.trailing_zeros();
        I64Popcnt(a: u64) -> u32 = a.count_ones();
        I64Add(a: u64, b: u64) -> u64 where COMMUTES = a.wrapping_add(b);
        I64Sub(a: u64, b: u64) -> u64 = a.wrapping_sub(b);
        I64Mul(a: u64, b: u64) -> u64 where COMMUTES = a.wrapping_mul(b);
        I64And(a: u64, b: u64) -> u64 where COMMUTES = a & b;
        I64Or(a: u64, b: u64) -> u64 where COMMUTES = a | b;
        I64Xor(a: u64, b: u64) -> u64 where COMMUTES = a ^ b;
        I64Shl(a: u64, b: u32) -> u64 = a.wrapping_shl(b);
        I64ShrS(a: i64, b: u32) -> i64 = a.wrapping_shr(b);
        I64ShrU(a: u64, b: u32) -> u64 = a.wrapping_shr(b);
        I64Rotl(a: u64, b: u32) -> u64 = a.rotate_left(b);
        I64Rotr(a: u64, b: u32) -> u64 = a.rotate_right(b);
        I64DivS(a: i64, b: i64) -> i64 where TRAPS = a.checked_div(b).ok_or(if b == 0 { DivisionByZero } else { IntegerOverflow })?;
        I64DivU(a: u64, b: u64) -> u64 where TRAPS = a.checked_div(b).ok_or(DivisionByZero)?;
        I64RemS(a: i64, b: i64) -> i64 where TRAPS = if b == -1 { 0 } else { a.checked_rem(b).ok_or(DivisionByZero)? };
        I64RemU(a: u64, b: u64) -> u64 where TRAPS = a.checked_rem(b).ok_or(DivisionByZero)?;
        I64Extend8S(a: i8) -> i64 = a.into();
        I64Extend16S(a: i16) -> i64 = a.into();
        I64Extend32S | I64ExtendI32S(a: i32) -> i64 = a.into();

        F32Eq(a: f32, b: f32) -> u32 where COMMUTES = (a == b).into();
        F32Ne(a: f32, b: f32) -> u32 where COMMUTES = (a != b).into();
        F32Lt(a: f32, b: f32) -> u32 = (a < b).into();
        F32Le(a: f32, b: f32) -> u32 = (a <= b).into();
        F32Abs(a: f32) -> f32 = a.abs();
        F32Neg(a: f32) -> f32 = -a;
        F32Sqrt(a: f32) -> f32 = a.sqrt();
        F32Ceil(a: f32) -> f32 = a.ceil().quiet();
        F32Floor(a: f32) -> f32 = a.floor().quiet();
        F32Trunc(a: f32) -> f32 = a.trunc().quiet();
        F32Nearest(a: f32) -> f32 = a.round_ties_even().quiet();
        F32Add(a: f32, b: f32) -> f32 where COMMUTES = a + b;
        F32Sub(a: f32, b: f32) -> f32 = a - b;
        F32Mul(a: f32, b: f32) -> f32 where COMMUTES = a * b;
        F32Div(a: f32, b: f32) -> f32 = a / b;
        F32Min(a: f32, b: f32) -> f32 where COMMUTES = min(a, b);
        F32Max(a: f32, b: f32) -> f32 where COMMUTES = max(a, b);
        F32Copysign(a: f32, b: f32) -> f32 = a.copysign(b);

        F64Eq(a: f64, b: f64) -> u32 where COMMUTES = (a == b).into();
        F64Ne(a: f64, b: f64) -> u32 where COMMUTES = (a != b).into();
        F64Lt(a: f64, b: f64) -> u32 = (a < b).into();
        F64Le(a: f64, b: f64) -> u32 = (a <= b).into();
        F64Abs(a: f64) -> f64 = a.abs();
        F64Neg(a: f64) -> f64 = -a;
        F64Sqrt(a: f64) -> f64 = a.sqrt();
        F64Ceil(a: f64) -> f64 = a.ceil().quiet();
        F64Floor(a: f64) -> f64 = a.floor().quiet();
        F64Trunc(a: f64) -> f64 = a.trunc().quiet();
        F64Nearest(a: f64) -> f64 = a.round_ties_even().quiet();
        F64Add(a: f64, b: f64) -> f64 where COMMUTES = a + b;
        F64Sub(a: f64, b: f64) -> f64 = a - b;
        F64Mul(a: f64, b: f64) -> f64 where COMMUTES = a * b;
        F64Div(a: f64, b: f64) -> f64 = a / b;
        F64Min(a: f64, b: f64) -> f64 where COMMUTES = min(a, b);
        F64Max(a: f64, b: f64) -> f64 where COMMUTES = max(a, b);
        F64Copysign(a: f64, b: f64) -> f64 = a.copysign(b);

        I32WrapI64(a: u32) -> u32 = a;
        F32DemoteF64(a: f64) -> f32 = a as f32;
        F64PromoteF32(a: f32) -> f64 = a.into();
        I32ReinterpretF32(a: f32) -> u32 = a.to_bits();
        F32ReinterpretI32(a: u32) -> f32 = f32::from_bits(a);
        I64ReinterpretF64(a: f64) -> u64 = a.to_bits();
        F64ReinterpretI64(a: u64) -> f64 = f64::from_bits(a);
        I32TruncF32S(a: f32) -> i32 where TRAPS = truncatable(a, 32, true)? as i32;
        I32TruncF32U(a: f32) -> u32 where TRAPS = truncatable(a, 32, false)? as u32;
        I32TruncF64S(a: f64) -> i32 where TRAPS = truncatable(a, 32, true)? as i32;
        I32TruncF64U(a: f64) -> u32 where TRAPS = truncatable(a, 32, false)? as u32;
        I64TruncF32S(a: f32) -> i64 where TRAPS = truncatable(a, 64, true)? as i64;
        I64TruncF32U(a: f32) -> u64 where TRAPS = truncatable(a, 64, false)? as u64;
        I64TruncF64S(a: f64) -> i64 where TRAPS = truncatable(a, 64, true)? as i64;
        I64TruncF64U(a: f64) -> u64 where TRAPS = truncatable(a, 64, false)? as u64;
        I32TruncSatF32S(a: f32) -> i32 = a as i32;
        I32TruncSatF32U(a: f32) -> u32 = a as u32;
        I32TruncSatF64S(a: f64) -> i32 = a as i32;
        I32TruncSatF64U(a: f64) -> u32 = a as u32;
        I64TruncSatF32S(a: f32) -> i64 = a as i64;
        I64TruncSatF32U(a: f32) -> u64 = a as u64;
        I64TruncSatF64S(a: f64) -> i64 = a as i64;
        I64TruncSatF64U(a: f64) -> u64 = a as u64;
        F32ConvertI32S(a: i32) -> f32 = a as f32;
        F32ConvertI32U(a: u32) -> f32 = a as f32;
        F32ConvertI64S(a: i64) -> f32 = a as f32;
        F32ConvertI64U(a: u64) -> f32 = a as f32;
        F64ConvertI32S(a: i32) -> f64 = a as f64;
        F64ConvertI32U(a: u32) -> f64 = a as f64;
        F64ConvertI64S(a: i64) -> f64 = a as f64;
        F64ConvertI64U(a: u64) -> f64 = a as f64;
    }
    helpers {
        I64MulHighS(a: i64, b: i64) -> i64 where COMMUTES = ((i128::from(a) * i128::from(b)) >> 64) as i64;
        I64MulHighU(a: u64, b: u64) -> u64 where COMMUTES = ((u128::from(a) * u128::from(b)) >> 64) as u64;

        Select(condition: u32, a: u64, b: u64) -> u64 = select_unpredictable(condition != 0, a, b);
        SelectF32(condition: u32, a: f32, b: f32) -> f32 = select_unpredictable(condition != 0, a, b);
        SelectF64(condition: u32, a: f64, b: f64) -> f64 = select_unpredictable(condition != 0, a, b);
        SelectV128(condition: u32, a: V128, b: V128) -> V128 = if condition != 0 { a } else { b };
    }
}
