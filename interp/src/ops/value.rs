//! The Rust types that operations work on, and the registers that hold them.

#[cfg(target_arch = "aarch64")]
pub use std::arch::aarch64::uint8x16_t as VectorRegister;
#[cfg(target_arch = "x86_64")]
pub use std::arch::x86_64::__m128i as VectorRegister;

use bytemuck::{Pod, must_cast};

#[cfg(not(any(target_arch = "aarch64", target_arch = "x86_64")))]
pub type VectorRegister = u128;

/// A vector whose lanes do not matter.
pub type V128 = [u64; 2];

/// As much of a value's type as lowering needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Int,
    /// Held as an integer is, but traced by the collector.
    Ref,
    F32,
    F64,
    V128,
}

/// What one access reads or writes. Signed widths extend to 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    U8,
    S8,
    U16,
    S16,
    U32,
    U64,
    F32,
    F64,
    V128,
}

impl Kind {
    pub fn slots(self) -> u32 {
        if self == Self::V128 { 2 } else { 1 }
    }

    pub fn width(self) -> Width {
        match self {
            Self::Int | Self::Ref => Width::U64,
            Self::F32 => Width::F32,
            Self::F64 => Width::F64,
            Self::V128 => Width::V128,
        }
    }
}

impl Width {
    pub fn bytes(self) -> u32 {
        match self {
            Self::U8 | Self::S8 => 1,
            Self::U16 | Self::S16 => 2,
            Self::U32 | Self::F32 => 4,
            Self::U64 | Self::F64 => 8,
            Self::V128 => 16,
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::F32 => Kind::F32,
            Self::F64 => Kind::F64,
            Self::V128 => Kind::V128,
            _ => Kind::Int,
        }
    }
}

/// The latest result of each kind.
#[derive(Clone, Copy)]
pub struct Accumulators {
    pub int: u64,
    pub f32: f32,
    pub f64: f64,
    pub vector: VectorRegister,
}

/// The contents of a machine register, which is also what a slot holds.
pub trait Register: Pod {
    /// `None` for the absent operand, `()`.
    const KIND: Option<Kind>;

    fn accumulator(all: &mut Accumulators) -> &mut Self;

    fn pinned(_: &mut u64) -> &mut Self {
        unreachable!("only integers and references are pinned")
    }
}

impl Register for u64 {
    const KIND: Option<Kind> = Some(Kind::Int);

    #[inline(always)]
    fn accumulator(all: &mut Accumulators) -> &mut Self {
        &mut all.int
    }

    #[inline(always)]
    fn pinned(pin: &mut u64) -> &mut Self {
        pin
    }
}

impl Register for () {
    const KIND: Option<Kind> = None;

    fn accumulator(_: &mut Accumulators) -> &mut Self {
        unreachable!("an absent operand has no place")
    }
}

macro_rules! registers {
    ($($ty:ty: $kind:ident in $field:ident,)*) => {$(
        impl Register for $ty {
            const KIND: Option<Kind> = Some(Kind::$kind);

            #[inline(always)]
            fn accumulator(all: &mut Accumulators) -> &mut Self {
                &mut all.$field
            }
        }
    )*};
}

registers! {
    f32: F32 in f32,
    f64: F64 in f64,
    VectorRegister: V128 in vector,
}

/// An operand or a result.
pub trait Value: Pod {
    const NAME: &str;
    type Register: Register;

    fn from_register(register: Self::Register) -> Self;
    fn into_register(self) -> Self::Register;
}

macro_rules! values {
    ($($($ty:ty),* => $register:ty: $from:expr, $into:expr;)*) => {$($(
        impl Value for $ty {
            const NAME: &str = stringify!($ty);
            type Register = $register;

            #[inline(always)]
            fn from_register(register: $register) -> Self {
                $from(register)
            }

            #[inline(always)]
            fn into_register(self) -> $register {
                $into(self)
            }
        }
    )*)*};
}

values! {
    u8, i8, u16, i16, u32, i32 => u64: |word| word as Self, |value| value as u64 & 0xffff_ffff;
    u64, i64 => u64: must_cast, must_cast;
    f32 => f32: must_cast, must_cast;
    f64 => f64: must_cast, must_cast;
    () => (): must_cast, must_cast;
    [u8; 16], [i8; 16], [u16; 8], [i16; 8], [u32; 4], [i32; 4], [u64; 2], [i64; 2], [f32; 4], [f64; 2]
        => VectorRegister: must_cast, must_cast;
}
