//! The instruction table: one macro for each shape of immediates, and the enum that it expands to.
//!
//! Variants have wasmparser's names and methods have wasm-encoder's, so decoding and encoding expand
//! from the same rows. Irregular instructions are spelt out in [`Op`](crate::Op).

mod indexed;
mod lane;
mod memory;
mod plain;

use crate::Space;
use crate::keyword_enum;

macro_rules! define_plain {
    ($($variant:ident $keyword:literal $method:ident $effect:tt;)*) => {
        keyword_enum! {
            /// An instruction without immediates.
            Plain { $($variant $keyword,)* }
        }
    };
}
crate::for_each_plain_instr!(define_plain);

macro_rules! define_lane {
    ($($variant:ident $keyword:literal $method:ident $effect:tt;)*) => {
        keyword_enum! {
            /// An instruction that reads or replaces one lane.
            Lane { $($variant $keyword,)* }
        }
    };
}
crate::for_each_lane_instr!(define_lane);

macro_rules! define_memory_enum {
    ($name:ident $($variant:ident $keyword:literal $method:ident $width:literal $effect:tt;)*) => {
        keyword_enum! {
            /// An instruction that addresses a memory.
            $name { $($variant $keyword,)* }
        }

        impl $name {
            /// The alignment that the text leaves unsaid, as a power of two.
            #[inline]
            pub const fn natural_align(self) -> u8 {
                const ALIGNS: &[u8] = &[$(u8::ilog2($width) as u8,)*];
                ALIGNS[self as usize]
            }
        }
    };
}
macro_rules! define_access { ($($rows:tt)*) => { define_memory_enum!(Access $($rows)*); } }
macro_rules! define_lane_access { ($($rows:tt)*) => { define_memory_enum!(LaneAccess $($rows)*); } }
crate::for_each_access_instr!(define_access);
crate::for_each_lane_access_instr!(define_lane_access);

macro_rules! define_indexed {
    ($($variant:ident $keyword:literal $method:ident $space:ident;)*) => {
        keyword_enum! {
            /// An instruction with one index.
            Indexed { $($variant $keyword,)* }
        }

        impl Indexed {
            #[inline]
            pub const fn space(self) -> Space {
                const SPACES: &[Space] = &[$(Space::$space,)*];
                SPACES[self as usize]
            }
        }
    };
}
crate::for_each_indexed_instr!(define_indexed);

macro_rules! define_paired {
    ($($variant:ident $keyword:literal $method:ident $first:ident $second:ident;)*) => {
        keyword_enum! {
            /// An instruction with two indices.
            Paired { $($variant $keyword,)* }
        }

        impl Paired {
            pub const fn spaces(self) -> [Space; 2] {
                match self {
                    $(Self::$variant => [Space::$first, Space::$second],)*
                }
            }
        }
    };
}
crate::for_each_paired_instr!(define_paired);
