//! Sets of the types that are no references.

use std::fmt;
use std::ops::{BitAnd, BitOr};

use waxen_ast::NumType::{self, F32, F64, I32, I64, V128};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Numbers(u8);

impl Numbers {
    pub const INTEGERS: Self = Self(1 << I32 as u8 | 1 << I64 as u8);
    pub const FLOATS: Self = Self(1 << F32 as u8 | 1 << F64 as u8);
    pub const SCALARS: Self = Self(Self::INTEGERS.0 | Self::FLOATS.0);

    pub fn contains(self, ty: NumType) -> bool {
        !(self & ty.into()).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = NumType> {
        NumType::ALL.iter().copied().filter(move |&ty| self.contains(ty))
    }

    pub fn only(self) -> Option<NumType> {
        self.0.is_power_of_two().then(|| self.preferred())
    }

    /// The type that a number takes when nothing chooses among these, which must not be none.
    pub fn preferred(self) -> NumType {
        [I32, I64, F64, F32].into_iter().find(|&ty| self.contains(ty)).unwrap_or(V128)
    }
}

impl From<NumType> for Numbers {
    fn from(ty: NumType) -> Self {
        Self(1 << ty as u8)
    }
}

impl BitAnd for Numbers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Numbers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::SCALARS => f.write_str("a number"),
            Self::INTEGERS => f.write_str("an integer"),
            Self::FLOATS => f.write_str("a float"),
            _ => {
                let types: Vec<_> = self.iter().map(|ty| format!("`{}`", ty.keyword())).collect();
                f.write_str(&types.join(" or "))
            }
        }
    }
}
