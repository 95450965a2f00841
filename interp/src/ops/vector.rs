//! The operations on vectors. The relaxed ones give the results of the deterministic profile.

use std::array::from_fn;

use bytemuck::must_cast;

use super::V128;
use super::float::{Float, max, min, pseudo_max, pseudo_min};
use super::lanes::*;
use super::operation::operations;

operations! {
    Vector;
    instructions {
        V128Not(a: V128) -> V128 = map(a, |a| !a);
        V128And(a: V128, b: V128) -> V128 where COMMUTES = zip(a, b, |a, b| a & b);
        V128AndNot(a: V128, b: V128) -> V128 = zip(a, b, |a, b| a & !b);
        V128Or(a: V128, b: V128) -> V128 where COMMUTES = zip(a, b, |a, b| a | b);
        V128Xor(a: V128, b: V128) -> V128 where COMMUTES = zip(a, b, |a, b| a ^ b);
        V128AnyTrue(a: V128) -> u32 = (a[0] | a[1] != 0).into();
        V128Bitselect | I8x16RelaxedLaneselect | I16x8RelaxedLaneselect | I32x4RelaxedLaneselect
            | I64x2RelaxedLaneselect(a: V128, b: V128, mask: V128) -> V128 = bitselect(a, b, mask);

        I8x16Splat(a: u8) -> [u8; 16] = [a; _];
        I8x16Eq(a: [u8; 16], b: [u8; 16]) -> [i8; 16] where COMMUTES = compare(a, b, |a, b| a == b);
        I8x16Ne(a: [u8; 16], b: [u8; 16]) -> [i8; 16] where COMMUTES = compare(a, b, |a, b| a != b);
        I8x16LtS(a: [i8; 16], b: [i8; 16]) -> [i8; 16] = compare(a, b, |a, b| a < b);
        I8x16LtU(a: [u8; 16], b: [u8; 16]) -> [i8; 16] = compare(a, b, |a, b| a < b);
        I8x16LeS(a: [i8; 16], b: [i8; 16]) -> [i8; 16] = compare(a, b, |a, b| a <= b);
        I8x16LeU(a: [u8; 16], b: [u8; 16]) -> [i8; 16] = compare(a, b, |a, b| a <= b);
        I8x16Abs(a: [i8; 16]) -> [i8; 16] = map(a, i8::wrapping_abs);
        I8x16Neg(a: [i8; 16]) -> [i8; 16] = map(a, i8::wrapping_neg);
        I8x16AllTrue(a: [u8; 16]) -> u32 = (bitmask::<i8, _>(compare(a, [0; _], |a, b| a == b)) == 0).into();
        I8x16Bitmask(a: [i8; 16]) -> u32 = bitmask(a);
        I8x16Shl(a: [u8; 16], b: u32) -> [u8; 16] = map(a, |a| a.wrapping_shl(b));
        I8x16ShrS(a: [i8; 16], b: u32) -> [i8; 16] = map(a, |a| a.wrapping_shr(b));
        I8x16ShrU(a: [u8; 16], b: u32) -> [u8; 16] = map(a, |a| a.wrapping_shr(b));
        I8x16Add(a: [u8; 16], b: [u8; 16]) -> [u8; 16] where COMMUTES = zip(a, b, u8::wrapping_add);
        I8x16Sub(a: [u8; 16], b: [u8; 16]) -> [u8; 16] = zip(a, b, u8::wrapping_sub);
        I8x16AddSatS(a: [i8; 16], b: [i8; 16]) -> [i8; 16] where COMMUTES = zip(a, b, i8::saturating_add);
        I8x16AddSatU(a: [u8; 16], b: [u8; 16]) -> [u8; 16] where COMMUTES = zip(a, b, u8::saturating_add);
        I8x16SubSatS(a: [i8; 16], b: [i8; 16]) -> [i8; 16] = zip(a, b, i8::saturating_sub);
        I8x16SubSatU(a: [u8; 16], b: [u8; 16]) -> [u8; 16] = zip(a, b, u8::saturating_sub);
        I8x16AvgrU(a: [u8; 16], b: [u8; 16]) -> [u8; 16] where COMMUTES = zip(a, b, |a, b| ((u32::from(a) + u32::from(b) + 1) >> 1) as u8);
        I8x16NarrowI16x8S(a: [i16; 8], b: [i16; 8]) -> [i8; 16] = narrow(a, b, |a| a.clamp(-0x80, 0x7f) as i8);
        I8x16NarrowI16x8U(a: [i16; 8], b: [i16; 8]) -> [u8; 16] = narrow(a, b, |a| a.clamp(0, 0xff) as u8);
        I8x16MinS(a: [i8; 16], b: [i8; 16]) -> [i8; 16] where COMMUTES = zip(a, b, Ord::min);
        I8x16MinU(a: [u8; 16], b: [u8; 16]) -> [u8; 16] where COMMUTES = zip(a, b, Ord::min);
        I8x16MaxS(a: [i8; 16], b: [i8; 16]) -> [i8; 16] where COMMUTES = zip(a, b, Ord::max);
        I8x16MaxU(a: [u8; 16], b: [u8; 16]) -> [u8; 16] where COMMUTES = zip(a, b, Ord::max);

        I16x8Splat(a: u16) -> [u16; 8] = [a; _];
        I16x8Eq(a: [u16; 8], b: [u16; 8]) -> [i16; 8] where COMMUTES = compare(a, b, |a, b| a == b);
        I16x8Ne(a: [u16; 8], b: [u16; 8]) -> [i16; 8] where COMMUTES = compare(a, b, |a, b| a != b);
        I16x8LtS(a: [i16; 8], b: [i16; 8]) -> [i16; 8] = compare(a, b, |a, b| a < b);
        I16x8LtU(a: [u16; 8], b: [u16; 8]) -> [i16; 8] = compare(a, b, |a, b| a < b);
        I16x8LeS(a: [i16; 8], b: [i16; 8]) -> [i16; 8] = compare(a, b, |a, b| a <= b);
        I16x8LeU(a: [u16; 8], b: [u16; 8]) -> [i16; 8] = compare(a, b, |a, b| a <= b);
        I16x8Abs(a: [i16; 8]) -> [i16; 8] = map(a, i16::wrapping_abs);
        I16x8Neg(a: [i16; 8]) -> [i16; 8] = map(a, i16::wrapping_neg);
        I16x8AllTrue(a: [u16; 8]) -> u32 = (bitmask::<i16, _>(compare(a, [0; _], |a, b| a == b)) == 0).into();
        I16x8Bitmask(a: [i16; 8]) -> u32 = bitmask(a);
        I16x8Shl(a: [u16; 8], b: u32) -> [u16; 8] = map(a, |a| a.wrapping_shl(b));
        I16x8ShrS(a: [i16; 8], b: u32) -> [i16; 8] = map(a, |a| a.wrapping_shr(b));
        I16x8ShrU(a: [u16; 8], b: u32) -> [u16; 8] = map(a, |a| a.wrapping_shr(b));
        I16x8Add(a: [u16; 8], b: [u16; 8]) -> [u16; 8] where COMMUTES = zip(a, b, u16::wrapping_add);
        I16x8Sub(a: [u16; 8], b: [u16; 8]) -> [u16; 8] = zip(a, b, u16::wrapping_sub);
        I16x8Mul(a: [u16; 8], b: [u16; 8]) -> [u16; 8] where COMMUTES = zip(a, b, u16::wrapping_mul);
        I16x8AddSatS(a: [i16; 8], b: [i16; 8]) -> [i16; 8] where COMMUTES = zip(a, b, i16::saturating_add);
        I16x8AddSatU(a: [u16; 8], b: [u16; 8]) -> [u16; 8] where COMMUTES = zip(a, b, u16::saturating_add);
        I16x8SubSatS(a: [i16; 8], b: [i16; 8]) -> [i16; 8] = zip(a, b, i16::saturating_sub);
        I16x8SubSatU(a: [u16; 8], b: [u16; 8]) -> [u16; 8] = zip(a, b, u16::saturating_sub);
        I16x8AvgrU(a: [u16; 8], b: [u16; 8]) -> [u16; 8] where COMMUTES = zip(a, b, |a, b| ((u32::from(a) + u32::from(b) + 1) >> 1) as u16);
        I16x8NarrowI32x4S(a: [i32; 4], b: [i32; 4]) -> [i16; 8] = narrow(a, b, |a| a.clamp(-0x8000, 0x7fff) as i16);
        I16x8NarrowI32x4U(a: [i32; 4], b: [i32; 4]) -> [u16; 8] = narrow(a, b, |a| a.clamp(0, 0xffff) as u16);
        I16x8MinS(a: [i16; 8], b: [i16; 8]) -> [i16; 8] where COMMUTES = zip(a, b, Ord::min);
        I16x8MinU(a: [u16; 8], b: [u16; 8]) -> [u16; 8] where COMMUTES = zip(a, b, Ord::min);
        I16x8MaxS(a: [i16; 8], b: [i16; 8]) -> [i16; 8] where COMMUTES = zip(a, b, Ord::max);
        I16x8MaxU(a: [u16; 8], b: [u16; 8]) -> [u16; 8] where COMMUTES = zip(a, b, Ord::max);
        I16x8ExtendLowI8x16S(a: [i8; 16]) -> [i16; 8] = low(a);
        I16x8ExtendHighI8x16S(a: [i8; 16]) -> [i16; 8] = high(a);
        I16x8ExtMulLowI8x16S(a: [i8; 16], b: [i8; 16]) -> [i16; 8] where COMMUTES = zip(low(a), low(b), i16::wrapping_mul);
        I16x8ExtMulHighI8x16S(a: [i8; 16], b: [i8; 16]) -> [i16; 8] where COMMUTES = zip(high(a), high(b), i16::wrapping_mul);
        I16x8ExtAddPairwiseI8x16S(a: [i8; 16]) -> [i16; 8] = pairs(map(a, i16::from), i16::wrapping_add);
        I16x8ExtendLowI8x16U(a: [u8; 16]) -> [u16; 8] = low(a);
        I16x8ExtendHighI8x16U(a: [u8; 16]) -> [u16; 8] = high(a);
        I16x8ExtMulLowI8x16U(a: [u8; 16], b: [u8; 16]) -> [u16; 8] where COMMUTES = zip(low(a), low(b), u16::wrapping_mul);
        I16x8ExtMulHighI8x16U(a: [u8; 16], b: [u8; 16]) -> [u16; 8] where COMMUTES = zip(high(a), high(b), u16::wrapping_mul);
        I16x8ExtAddPairwiseI8x16U(a: [u8; 16]) -> [u16; 8] = pairs(map(a, u16::from), u16::wrapping_add);

        I32x4Splat(a: u32) -> [u32; 4] = [a; _];
        I32x4Eq(a: [u32; 4], b: [u32; 4]) -> [i32; 4] where COMMUTES = compare(a, b, |a, b| a == b);
        I32x4Ne(a: [u32; 4], b: [u32; 4]) -> [i32; 4] where COMMUTES = compare(a, b, |a, b| a != b);
        I32x4LtS(a: [i32; 4], b: [i32; 4]) -> [i32; 4] = compare(a, b, |a, b| a < b);
        I32x4LtU(a: [u32; 4], b: [u32; 4]) -> [i32; 4] = compare(a, b, |a, b| a < b);
        I32x4LeS(a: [i32; 4], b: [i32; 4]) -> [i32; 4] = compare(a, b, |a, b| a <= b);
        I32x4LeU(a: [u32; 4], b: [u32; 4]) -> [i32; 4] = compare(a, b, |a, b| a <= b);
        I32x4Abs(a: [i32; 4]) -> [i32; 4] = map(a, i32::wrapping_abs);
        I32x4Neg(a: [i32; 4]) -> [i32; 4] = map(a, i32::wrapping_neg);
        I32x4AllTrue(a: [u32; 4]) -> u32 = (bitmask::<i32, _>(compare(a, [0; _], |a, b| a == b)) == 0).into();
        I32x4Bitmask(a: [i32; 4]) -> u32 = bitmask(a);
        I32x4Shl(a: [u32; 4], b: u32) -> [u32; 4] = map(a, |a| a.wrapping_shl(b));
        I32x4ShrS(a: [i32; 4], b: u32) -> [i32; 4] = map(a, |a| a.wrapping_shr(b));
        I32x4ShrU(a: [u32; 4], b: u32) -> [u32; 4] = map(a, |a| a.wrapping_shr(b));
        I32x4Add(a: [u32; 4], b: [u32; 4]) -> [u32; 4] where COMMUTES = zip(a, b, u32::wrapping_add);
        I32x4Sub(a: [u32; 4], b: [u32; 4]) -> [u32; 4] = zip(a, b, u32::wrapping_sub);
        I32x4Mul(a: [u32; 4], b: [u32; 4]) -> [u32; 4] where COMMUTES = zip(a, b, u32::wrapping_mul);
        I32x4MinS(a: [i32; 4], b: [i32; 4]) -> [i32; 4] where COMMUTES = zip(a, b, Ord::min);
        I32x4MinU(a: [u32; 4], b: [u32; 4]) -> [u32; 4] where COMMUTES = zip(a, b, Ord::min);
        I32x4MaxS(a: [i32; 4], b: [i32; 4]) -> [i32; 4] where COMMUTES = zip(a, b, Ord::max);
        I32x4MaxU(a: [u32; 4], b: [u32; 4]) -> [u32; 4] where COMMUTES = zip(a, b, Ord::max);
        I32x4ExtendLowI16x8S(a: [i16; 8]) -> [i32; 4] = low(a);
        I32x4ExtendHighI16x8S(a: [i16; 8]) -> [i32; 4] = high(a);
        I32x4ExtMulLowI16x8S(a: [i16; 8], b: [i16; 8]) -> [i32; 4] where COMMUTES = zip(low(a), low(b), i32::wrapping_mul);
        I32x4ExtMulHighI16x8S(a: [i16; 8], b: [i16; 8]) -> [i32; 4] where COMMUTES = zip(high(a), high(b), i32::wrapping_mul);
        I32x4ExtAddPairwiseI16x8S(a: [i16; 8]) -> [i32; 4] = pairs(map(a, i32::from), i32::wrapping_add);
        I32x4ExtendLowI16x8U(a: [u16; 8]) -> [u32; 4] = low(a);
        I32x4ExtendHighI16x8U(a: [u16; 8]) -> [u32; 4] = high(a);
        I32x4ExtMulLowI16x8U(a: [u16; 8], b: [u16; 8]) -> [u32; 4] where COMMUTES = zip(low(a), low(b), u32::wrapping_mul);
        I32x4ExtMulHighI16x8U(a: [u16; 8], b: [u16; 8]) -> [u32; 4] where COMMUTES = zip(high(a), high(b), u32::wrapping_mul);
        I32x4ExtAddPairwiseI16x8U(a: [u16; 8]) -> [u32; 4] = pairs(map(a, u32::from), u32::wrapping_add);

        I64x2Splat(a: u64) -> [u64; 2] = [a; _];
        I64x2Eq(a: [u64; 2], b: [u64; 2]) -> [i64; 2] where COMMUTES = compare(a, b, |a, b| a == b);
        I64x2Ne(a: [u64; 2], b: [u64; 2]) -> [i64; 2] where COMMUTES = compare(a, b, |a, b| a != b);
        I64x2LtS(a: [i64; 2], b: [i64; 2]) -> [i64; 2] = compare(a, b, |a, b| a < b);
        I64x2LeS(a: [i64; 2], b: [i64; 2]) -> [i64; 2] = compare(a, b, |a, b| a <= b);
        I64x2Abs(a: [i64; 2]) -> [i64; 2] = map(a, i64::wrapping_abs);
        I64x2Neg(a: [i64; 2]) -> [i64; 2] = map(a, i64::wrapping_neg);
        I64x2AllTrue(a: [u64; 2]) -> u32 = (bitmask::<i64, _>(compare(a, [0; _], |a, b| a == b)) == 0).into();
        I64x2Bitmask(a: [i64; 2]) -> u32 = bitmask(a);
        I64x2Shl(a: [u64; 2], b: u32) -> [u64; 2] = map(a, |a| a.wrapping_shl(b));
        I64x2ShrS(a: [i64; 2], b: u32) -> [i64; 2] = map(a, |a| a.wrapping_shr(b));
        I64x2ShrU(a: [u64; 2], b: u32) -> [u64; 2] = map(a, |a| a.wrapping_shr(b));
        I64x2Add(a: [u64; 2], b: [u64; 2]) -> [u64; 2] where COMMUTES = zip(a, b, u64::wrapping_add);
        I64x2Sub(a: [u64; 2], b: [u64; 2]) -> [u64; 2] = zip(a, b, u64::wrapping_sub);
        I64x2Mul(a: [u64; 2], b: [u64; 2]) -> [u64; 2] where COMMUTES = zip(a, b, u64::wrapping_mul);
        I64x2ExtendLowI32x4S(a: [i32; 4]) -> [i64; 2] = low(a);
        I64x2ExtendHighI32x4S(a: [i32; 4]) -> [i64; 2] = high(a);
        I64x2ExtMulLowI32x4S(a: [i32; 4], b: [i32; 4]) -> [i64; 2] where COMMUTES = zip(low(a), low(b), i64::wrapping_mul);
        I64x2ExtMulHighI32x4S(a: [i32; 4], b: [i32; 4]) -> [i64; 2] where COMMUTES = zip(high(a), high(b), i64::wrapping_mul);
        I64x2ExtendLowI32x4U(a: [u32; 4]) -> [u64; 2] = low(a);
        I64x2ExtendHighI32x4U(a: [u32; 4]) -> [u64; 2] = high(a);
        I64x2ExtMulLowI32x4U(a: [u32; 4], b: [u32; 4]) -> [u64; 2] where COMMUTES = zip(low(a), low(b), u64::wrapping_mul);
        I64x2ExtMulHighI32x4U(a: [u32; 4], b: [u32; 4]) -> [u64; 2] where COMMUTES = zip(high(a), high(b), u64::wrapping_mul);

        F32x4Splat(a: f32) -> [f32; 4] = [a; _];
        F32x4Eq(a: [f32; 4], b: [f32; 4]) -> [i32; 4] where COMMUTES = compare(a, b, |a, b| a == b);
        F32x4Ne(a: [f32; 4], b: [f32; 4]) -> [i32; 4] where COMMUTES = compare(a, b, |a, b| a != b);
        F32x4Lt(a: [f32; 4], b: [f32; 4]) -> [i32; 4] = compare(a, b, |a, b| a < b);
        F32x4Le(a: [f32; 4], b: [f32; 4]) -> [i32; 4] = compare(a, b, |a, b| a <= b);
        F32x4Abs(a: [f32; 4]) -> [f32; 4] = map(a, f32::abs);
        F32x4Neg(a: [f32; 4]) -> [f32; 4] = map(a, |a| -a);
        F32x4Sqrt(a: [f32; 4]) -> [f32; 4] = map(a, f32::sqrt);
        F32x4Ceil(a: [f32; 4]) -> [f32; 4] = map(a, |a| a.ceil().quiet());
        F32x4Floor(a: [f32; 4]) -> [f32; 4] = map(a, |a| a.floor().quiet());
        F32x4Trunc(a: [f32; 4]) -> [f32; 4] = map(a, |a| a.trunc().quiet());
        F32x4Nearest(a: [f32; 4]) -> [f32; 4] = map(a, |a| a.round_ties_even().quiet());
        F32x4Add(a: [f32; 4], b: [f32; 4]) -> [f32; 4] where COMMUTES = zip(a, b, |a, b| a + b);
        F32x4Sub(a: [f32; 4], b: [f32; 4]) -> [f32; 4] = zip(a, b, |a, b| a - b);
        F32x4Mul(a: [f32; 4], b: [f32; 4]) -> [f32; 4] where COMMUTES = zip(a, b, |a, b| a * b);
        F32x4Div(a: [f32; 4], b: [f32; 4]) -> [f32; 4] = zip(a, b, |a, b| a / b);
        F32x4Min | F32x4RelaxedMin(a: [f32; 4], b: [f32; 4]) -> [f32; 4] where COMMUTES = zip(a, b, min);
        F32x4Max | F32x4RelaxedMax(a: [f32; 4], b: [f32; 4]) -> [f32; 4] where COMMUTES = zip(a, b, max);
        F32x4PMin(a: [f32; 4], b: [f32; 4]) -> [f32; 4] = zip(a, b, pseudo_min);
        F32x4PMax(a: [f32; 4], b: [f32; 4]) -> [f32; 4] = zip(a, b, pseudo_max);
        F32x4RelaxedMadd(a: [f32; 4], b: [f32; 4], c: [f32; 4]) -> [f32; 4] where COMMUTES = from_fn(|i| a[i] * b[i] + c[i]);
        F32x4RelaxedNmadd(a: [f32; 4], b: [f32; 4], c: [f32; 4]) -> [f32; 4] where COMMUTES = from_fn(|i| c[i] - a[i] * b[i]);

        F64x2Splat(a: f64) -> [f64; 2] = [a; _];
        F64x2Eq(a: [f64; 2], b: [f64; 2]) -> [i64; 2] where COMMUTES = compare(a, b, |a, b| a == b);
        F64x2Ne(a: [f64; 2], b: [f64; 2]) -> [i64; 2] where COMMUTES = compare(a, b, |a, b| a != b);
        F64x2Lt(a: [f64; 2], b: [f64; 2]) -> [i64; 2] = compare(a, b, |a, b| a < b);
        F64x2Le(a: [f64; 2], b: [f64; 2]) -> [i64; 2] = compare(a, b, |a, b| a <= b);
        F64x2Abs(a: [f64; 2]) -> [f64; 2] = map(a, f64::abs);
        F64x2Neg(a: [f64; 2]) -> [f64; 2] = map(a, |a| -a);
        F64x2Sqrt(a: [f64; 2]) -> [f64; 2] = map(a, f64::sqrt);
        F64x2Ceil(a: [f64; 2]) -> [f64; 2] = map(a, |a| a.ceil().quiet());
        F64x2Floor(a: [f64; 2]) -> [f64; 2] = map(a, |a| a.floor().quiet());
        F64x2Trunc(a: [f64; 2]) -> [f64; 2] = map(a, |a| a.trunc().quiet());
        F64x2Nearest(a: [f64; 2]) -> [f64; 2] = map(a, |a| a.round_ties_even().quiet());
        F64x2Add(a: [f64; 2], b: [f64; 2]) -> [f64; 2] where COMMUTES = zip(a, b, |a, b| a + b);
        F64x2Sub(a: [f64; 2], b: [f64; 2]) -> [f64; 2] = zip(a, b, |a, b| a - b);
        F64x2Mul(a: [f64; 2], b: [f64; 2]) -> [f64; 2] where COMMUTES = zip(a, b, |a, b| a * b);
        F64x2Div(a: [f64; 2], b: [f64; 2]) -> [f64; 2] = zip(a, b, |a, b| a / b);
        F64x2Min | F64x2RelaxedMin(a: [f64; 2], b: [f64; 2]) -> [f64; 2] where COMMUTES = zip(a, b, min);
        F64x2Max | F64x2RelaxedMax(a: [f64; 2], b: [f64; 2]) -> [f64; 2] where COMMUTES = zip(a, b, max);
        F64x2PMin(a: [f64; 2], b: [f64; 2]) -> [f64; 2] = zip(a, b, pseudo_min);
        F64x2PMax(a: [f64; 2], b: [f64; 2]) -> [f64; 2] = zip(a, b, pseudo_max);
        F64x2RelaxedMadd(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> [f64; 2] where COMMUTES = from_fn(|i| a[i] * b[i] + c[i]);
        F64x2RelaxedNmadd(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> [f64; 2] where COMMUTES = from_fn(|i| c[i] - a[i] * b[i]);

        I32x4TruncSatF32x4S | I32x4RelaxedTruncF32x4S(a: [f32; 4]) -> [i32; 4] = map(a, |a| a as i32);
        I32x4TruncSatF64x2SZero | I32x4RelaxedTruncF64x2SZero(a: [f64; 2]) -> [i32; 4] = narrow(a, [0.0; 2], |a| a as i32);
        F32x4ConvertI32x4S(a: [i32; 4]) -> [f32; 4] = map(a, |a| a as f32);
        F64x2ConvertLowI32x4S(a: [i32; 4]) -> [f64; 2] = low(a);
        I32x4TruncSatF32x4U | I32x4RelaxedTruncF32x4U(a: [f32; 4]) -> [u32; 4] = map(a, |a| a as u32);
        I32x4TruncSatF64x2UZero | I32x4RelaxedTruncF64x2UZero(a: [f64; 2]) -> [u32; 4] = narrow(a, [0.0; 2], |a| a as u32);
        F32x4ConvertI32x4U(a: [u32; 4]) -> [f32; 4] = map(a, |a| a as f32);
        F64x2ConvertLowI32x4U(a: [u32; 4]) -> [f64; 2] = low(a);
        F32x4DemoteF64x2Zero(a: [f64; 2]) -> [f32; 4] = narrow(a, [0.0; 2], |a| a as f32);
        F64x2PromoteLowF32x4(a: [f32; 4]) -> [f64; 2] = low(a);

        I8x16Popcnt(a: [u8; 16]) -> [u8; 16] = map(a, |a| a.count_ones() as u8);
        I8x16Swizzle | I8x16RelaxedSwizzle(a: [u8; 16], b: [u8; 16]) -> [u8; 16] = swizzle(a, b);
        I16x8Q15MulrSatS | I16x8RelaxedQ15mulrS(a: [i16; 8], b: [i16; 8]) -> [i16; 8] where COMMUTES = zip(a, b, q15_product);
        I32x4DotI16x8S(a: [i16; 8], b: [i16; 8]) -> [i32; 4] where COMMUTES = pairs(products(a, b), i32::wrapping_add);
        I16x8RelaxedDotI8x16I7x16S(a: [i8; 16], b: [i8; 16]) -> [i16; 8] = dot_bytes(a, b);
        I32x4RelaxedDotI8x16I7x16AddS(a: [i8; 16], b: [i8; 16], c: [i32; 4]) -> [i32; 4] =
            zip(pairs(map(dot_bytes(a, b), i32::from), i32::wrapping_add), c, i32::wrapping_add);
    }
    helpers {
        FromLow(a: u64) -> V128 = [a, 0];
        Shuffle(a: [u8; 16], b: [u8; 16], lanes: [u8; 16]) -> [u8; 16] where FIXED_C =
            zip(swizzle(a, lanes), swizzle(b, map(lanes, |lane| lane ^ 16)), |a, b| a | b);

        ExtractU8(a: [u8; 16], lane: u32) -> u8 where FIXED_B = a[lane as usize % 16];
        ExtractS8(a: [i8; 16], lane: u32) -> i8 where FIXED_B = a[lane as usize % 16];
        ExtractU16(a: [u16; 8], lane: u32) -> u16 where FIXED_B = a[lane as usize % 8];
        ExtractS16(a: [i16; 8], lane: u32) -> i16 where FIXED_B = a[lane as usize % 8];
        ExtractU32(a: [u32; 4], lane: u32) -> u32 where FIXED_B = a[lane as usize % 4];
        ExtractU64(a: [u64; 2], lane: u32) -> u64 where FIXED_B = a[lane as usize % 2];
        ExtractF32(a: [f32; 4], lane: u32) -> f32 where FIXED_B = a[lane as usize % 4];
        ExtractF64(a: [f64; 2], lane: u32) -> f64 where FIXED_B = a[lane as usize % 2];
        ReplaceU8(a: [u8; 16], b: u8, mask: V128) -> V128 where FIXED_C = bitselect(must_cast([b; 16]), must_cast(a), mask);
        ReplaceU16(a: [u16; 8], b: u16, mask: V128) -> V128 where FIXED_C = bitselect(must_cast([b; 8]), must_cast(a), mask);
        ReplaceU32(a: [u32; 4], b: u32, mask: V128) -> V128 where FIXED_C = bitselect(must_cast([b; 4]), must_cast(a), mask);
        ReplaceU64(a: [u64; 2], b: u64, mask: V128) -> V128 where FIXED_C = bitselect(must_cast([b; 2]), must_cast(a), mask);
        ReplaceF32(a: [f32; 4], b: f32, mask: V128) -> V128 where FIXED_C = bitselect(must_cast([b; 4]), must_cast(a), mask);
        ReplaceF64(a: [f64; 2], b: f64, mask: V128) -> V128 where FIXED_C = bitselect(must_cast([b; 2]), must_cast(a), mask);
    }
}
