//! Operations that take up to three values and give one. Each is a row in a table, from which come
//! its variant for slot ops, its translation from the instruction, and a type for the handlers.

use wasmparser::Operator;

use super::{Kind, Reference, Register, Scalar, Value, Vector};
use crate::Trap;

/// A row of any of the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Scalar(Scalar),
    Vector(Vector),
    Reference(Reference),
}

/// The meaning of a row. Operands that it lacks are `()`.
pub trait Function {
    const NAME: &str;
    const FLAGS: u8;
    type A: Value;
    type B: Value;
    type C: Value;
    type Result: Value;

    fn apply(a: Self::A, b: Self::B, c: Self::C) -> Result<Self::Result, Trap>;
}

/// What a row may say of itself.
pub struct Flags;

impl Flags {
    pub const TRAPS: u8 = 1;
    /// The first two operands can change places.
    pub const COMMUTES: u8 = 2;
    /// The second operand is always a constant.
    pub const FIXED_B: u8 = 4;
    /// The third operand is always a constant.
    pub const FIXED_C: u8 = 8;
    /// The result is a reference.
    pub const REF: u8 = 16;
    /// A trap leaves the first operand in the accumulator, for its message.
    pub const BLAMES_A: u8 = 32;
}

/// What lowering needs to know of a row.
#[derive(Clone, Copy)]
pub struct Shape {
    pub arity: usize,
    pub result: Kind,
    /// Where this is false it would be too rare to deserve handlers.
    pub first_may_be_constant: bool,
}

impl Shape {
    pub const fn of<F: Function>() -> Self {
        let arity = 1 + (size_of::<F::B>() > 0) as usize + (size_of::<F::C>() > 0) as usize;
        let result = match <F::Result as Value>::Register::KIND {
            Some(kind) if F::FLAGS & Flags::REF == 0 => kind,
            _ => Kind::Ref,
        };
        let is_plain = size_of::<F::A>() <= 8 && F::FLAGS & Flags::FIXED_B == 0;
        Self { arity, result, first_may_be_constant: arity == 2 && is_plain }
    }
}

/// Something to do with the type of a row.
pub trait Visitor {
    type Output;

    fn visit<F: Function>() -> Self::Output;
}

impl Visitor for Shape {
    type Output = Self;

    fn visit<F: Function>() -> Self {
        const { Self::of::<F>() }
    }
}

impl Operation {
    /// The row that is named as `operator` is.
    pub fn named_as(operator: &Operator) -> Option<Self> {
        (Scalar::named_as(operator).or_else(|| Vector::named_as(operator)))
            .or_else(|| Reference::named_as(operator))
    }

    pub fn visit<V: Visitor>(self) -> V::Output {
        match self {
            Self::Scalar(row) => row.visit::<V>(),
            Self::Vector(row) => row.visit::<V>(),
            Self::Reference(row) => row.visit::<V>(),
        }
    }

    pub fn shape(self) -> Shape {
        self.visit::<Shape>()
    }
}

/// Defines a table. Rows under `instructions` are named as wasmparser names the instruction, and
/// other instructions that mean the same follow after `|`. Lowering asks for the `helpers` itself.
macro_rules! operations {
    (
        $table:ident;
        instructions { $(
            $name:ident $(| $alias:ident)* ($($operands:tt)*) -> $result:ty
                $(where $($flag:ident),*)? = $body:expr;
        )* }
        helpers { $(
            $helper:ident ($($helper_operands:tt)*) -> $helper_result:ty
                $(where $($helper_flag:ident),*)? = $helper_body:expr;
        )* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table {
            $($name,)*
            $($helper,)*
        }

        impl $table {
            pub(super) fn named_as(operator: &wasmparser::Operator) -> Option<super::Operation> {
                use wasmparser::Operator;
                match operator {
                    $(Operator::$name $(| Operator::$alias)* => Some(Self::$name.into()),)*
                    _ => None,
                }
            }

            pub(super) fn visit<V: super::Visitor>(self) -> V::Output {
                match self {
                    $(Self::$name => V::visit::<$name>(),)*
                    $(Self::$helper => V::visit::<$helper>(),)*
                }
            }
        }

        impl From<$table> for super::Operation {
            fn from(row: $table) -> Self {
                Self::$table(row)
            }
        }

        $(super::operation::row!($name ($($operands)*) $result [$($($flag)*)?] $body);)*
        $(super::operation::row!(
            $helper ($($helper_operands)*) $helper_result [$($($helper_flag)*)?] $helper_body
        );)*
    };
}

macro_rules! row {
    ($name:ident ($a:tt: $A:ty) $($rest:tt)*) => {
        super::operation::row!($name ($a: $A, _: (), _: ()) $($rest)*);
    };
    ($name:ident ($a:tt: $A:ty, $b:tt: $B:ty) $($rest:tt)*) => {
        super::operation::row!($name ($a: $A, $b: $B, _: ()) $($rest)*);
    };
    (
        $name:ident ($a:tt: $A:ty, $b:tt: $B:ty, $c:tt: $C:ty) $result:ty [$($flag:ident)*] $body:expr
    ) => {
        pub struct $name;

        impl super::Function for $name {
            const NAME: &str = stringify!($name);
            const FLAGS: u8 = 0 $(| super::Flags::$flag)*;
            type A = $A;
            type B = $B;
            type C = $C;
            type Result = $result;

            #[inline(always)]
            fn apply($a: $A, $b: $B, $c: $C) -> Result<$result, crate::Trap> {
                let result = $body;
                Ok(result)
            }
        }
    };
}

pub(super) use {operations, row};
