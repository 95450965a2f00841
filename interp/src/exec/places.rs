//! Where a step finds its sources and leaves its result.

use crate::ops::{Kind, Register, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    None,
    Accumulator,
    Pin0,
    Pin1,
    Slot,
    /// Of a source: in the code.
    Immediate,
    /// Of a result: in a slot and in the accumulator.
    Both,
}

impl Place {
    /// How the list of superinstructions spells each.
    #[cfg(tail_calls)]
    pub const LETTERS: &[u8; 7] = b"-apqsib";

    const ALL: [Self; 7] = [
        Self::None,
        Self::Accumulator,
        Self::Pin0,
        Self::Pin1,
        Self::Slot,
        Self::Immediate,
        Self::Both,
    ];

    #[inline(always)]
    pub const fn numbered(number: u8) -> Self {
        Self::ALL[number as usize]
    }

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The places of a step's three sources and of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places {
    pub a: Place,
    pub b: Place,
    pub c: Place,
    pub result: Place,
}

impl Places {
    pub const NONE: Self = Self::numbered([0; 4]);

    #[inline(always)]
    pub const fn numbered([a, b, c, result]: [u8; 4]) -> Self {
        Self {
            a: Place::numbered(a),
            b: Place::numbered(b),
            c: Place::numbered(c),
            result: Place::numbered(result),
        }
    }

    pub const fn numbers(self) -> [u8; 4] {
        [self.a as u8, self.b as u8, self.c as u8, self.result as u8]
    }
}

/// The places that a step has handlers for, for one of its sources or its result.
#[derive(Clone, Copy)]
pub struct Port {
    places: u8,
    /// The length of an immediate.
    pub words: u8,
}

impl Port {
    pub const NONE: Self = Self { places: Place::None.bit(), words: 0 };

    /// A word that is in a slot, or else is zero.
    pub const SLOT_OR_ZERO: Self = Self { places: Place::Slot.bit(), words: 0 }.or_zero();

    /// A source that is never a constant.
    pub const fn variable<V: Value>() -> Self {
        Self::of::<V>(Place::Accumulator.bit() | Place::Slot.bit())
    }

    pub const fn source<V: Value>() -> Self {
        Self::of::<V>(Self::variable::<V>().places | Place::Immediate.bit())
    }

    pub const fn fixed<V: Value>() -> Self {
        Self { places: Place::Immediate.bit(), ..Self::source::<V>() }
    }

    pub const fn result<V: Value>() -> Self {
        Self::of::<V>(Place::Accumulator.bit() | Place::Both.bit())
    }

    /// A result that leaves the accumulator alone.
    pub const fn destination<V: Value>() -> Self {
        Self::of::<V>(Place::Slot.bit())
    }

    const fn of<V: Value>(places: u8) -> Self {
        let pins = match V::Register::KIND {
            None => return Self::NONE,
            Some(Kind::Int) => Place::Pin0.bit() | Place::Pin1.bit(),
            Some(_) => 0,
        };
        Self { places: places | pins, words: size_of::<V>().div_ceil(4) as u8 }
    }

    /// Lets a source be absent, when it reads as zero.
    pub const fn or_zero(self) -> Self {
        Self { places: self.places | Place::None.bit(), ..self }
    }

    pub const fn allows(self, place: u8) -> bool {
        self.places & (1 << place) != 0
    }
}
