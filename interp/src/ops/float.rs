//! Where WebAssembly's floats differ from Rust's, written once for both widths.

use std::ops::Add;

use crate::Trap;

pub trait Float: Copy + PartialOrd + Add<Output = Self> {
    /// Combines the bits of two floats.
    fn bitwise(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self;

    /// Sets the quiet bit of a NaN, which a library's rounding may leave clear.
    fn quiet(self) -> Self;
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Float for $float {
            #[inline(always)]
            fn bitwise(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
                Self::from_bits(combine(self.to_bits().into(), other.to_bits().into()) as _)
            }

            #[inline(always)]
            fn quiet(self) -> Self {
                let bit = if self.is_nan() { 1 << (Self::MANTISSA_DIGITS - 2) } else { 0 };
                Self::from_bits(self.to_bits() | bit)
            }
        }
    )*};
}

floats!(f32 f64);

#[inline(always)]
pub fn min<F: Float>(a: F, b: F) -> F {
    extreme(a, b, pseudo_min(a, b), |a, b| a | b)
}

#[inline(always)]
pub fn max<F: Float>(a: F, b: F) -> F {
    extreme(a, b, pseudo_max(a, b), |a, b| a & b)
}

/// Gives `ordinary`, unless the operands are zeros whose `signs` decide, or one is a NaN.
#[inline(always)]
fn extreme<F: Float>(a: F, b: F, ordinary: F, signs: impl Fn(u64, u64) -> u64) -> F {
    let ordered = if a == b { a.bitwise(b, signs) } else { ordinary };
    if a.partial_cmp(&b).is_some() { ordered } else { a + b }
}

#[inline(always)]
pub fn pseudo_min<F: Float>(a: F, b: F) -> F {
    if b < a { b } else { a }
}

#[inline(always)]
pub fn pseudo_max<F: Float>(a: F, b: F) -> F {
    if a < b { b } else { a }
}

/// Checks that `value` can be truncated to an integer of `bits` bits.
#[inline(always)]
pub fn truncatable(value: impl Into<f64>, bits: u32, signed: bool) -> Result<f64, Trap> {
    let value: f64 = value.into();
    let end = (1u128 << (bits - u32::from(signed))) as f64;
    let start = if signed { -end } else { 0.0 };
    match (start..end).contains(&value.trunc()) {
        true => Ok(value),
        false if value.is_nan() => Err(Trap::InvalidConversion),
        false => Err(Trap::IntegerOverflow),
    }
}
