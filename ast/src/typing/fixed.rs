//! The effects that the instruction table states.

use crate::{Access, Lane, LaneAccess, NumType, Plain};

/// Without the address, for an instruction that takes one.
#[derive(Clone, Copy)]
pub struct Fixed {
    pub operands: &'static [NumType],
    pub results: &'static [NumType],
}

macro_rules! fixed {
    ([Addr $($rest:tt)*]) => { fixed!([$($rest)*]) };
    ([$($operand:ident)* -> $($result:ident)*]) => {
        Fixed { operands: &[$(NumType::$operand),*], results: &[$(NumType::$result),*] }
    };
}

macro_rules! fixed_unless_custom {
    ([custom]) => {
        None
    };
    ($effect:tt) => {
        Some(fixed!($effect))
    };
}

macro_rules! plain_effects {
    ($($variant:ident $keyword:literal $method:ident $effect:tt;)*) => {
        &[$(fixed_unless_custom!($effect),)*]
    };
}

macro_rules! effects {
    ($($variant:ident $keyword:literal $method:ident $($width:literal)? [$($effect:tt)*];)*) => {
        &[$(fixed!([$($effect)*]),)*]
    };
}

#[inline]
pub fn plain(op: Plain) -> Option<Fixed> {
    static EFFECTS: &[Option<Fixed>] = crate::for_each_plain_instr!(plain_effects);
    EFFECTS[op as usize]
}

#[inline]
pub fn lane(op: Lane) -> Fixed {
    static EFFECTS: &[Fixed] = crate::for_each_lane_instr!(effects);
    EFFECTS[op as usize]
}

#[inline]
pub fn access(op: Access) -> Fixed {
    static EFFECTS: &[Fixed] = crate::for_each_access_instr!(effects);
    EFFECTS[op as usize]
}

#[inline]
pub fn lane_access(op: LaneAccess) -> Fixed {
    static EFFECTS: &[Fixed] = crate::for_each_lane_access_instr!(effects);
    EFFECTS[op as usize]
}
