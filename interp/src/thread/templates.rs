//! Finds the step for an op that comes in many kinds.

use super::template;
use crate::exec::Template;
use crate::exec::memory::{Linear, Linear64, Load, Native, Store, Struct};
use crate::exec::steps::{Branch, Copy, TrapIf};
use crate::ops::{
    Function, Kind, Operation, Reference, Scalar, Space, V128, Visitor, Width, reference, scalar,
};

pub fn apply(operation: Operation) -> &'static Template {
    struct Itself;
    impl Visitor for Itself {
        type Output = &'static Template;

        fn visit<F: Function>() -> Self::Output {
            template!(F)
        }
    }
    operation.visit::<Itself>()
}

pub fn copy(kind: Kind) -> &'static Template {
    match kind {
        Kind::Int | Kind::Ref => template!(Copy<u64>),
        Kind::F32 => template!(Copy<f32>),
        Kind::F64 => template!(Copy<f64>),
        Kind::V128 => template!(Copy<V128>),
    }
}

macro_rules! access {
    ($step:ident, $space:expr, $width:expr, $($pattern:pat => $ty:ty),*) => {
        match ($space, $width) {
            $((Space::Linear, $pattern) => template!($step<Linear, $ty>),)*
            $((Space::Linear64, $pattern) => template!($step<Linear64, $ty>),)*
            $((Space::Struct, $pattern) => template!($step<Struct, $ty>),)*
            $((Space::Native, $pattern) => template!($step<Native, $ty>),)*
        }
    };
}

pub fn load(space: Space, width: Width) -> &'static Template {
    access! {
        Load, space, width,
        Width::U8 => u8, Width::S8 => i8, Width::U16 => u16, Width::S16 => i16, Width::U32 => u32,
        Width::U64 => u64, Width::F32 => f32, Width::F64 => f64, Width::V128 => V128
    }
}

pub fn store(space: Space, width: Width) -> &'static Template {
    access! {
        Store, space, width,
        Width::U8 | Width::S8 => u8, Width::U16 | Width::S16 => u16, Width::U32 => u32,
        Width::U64 => u64, Width::F32 => f32, Width::F64 => f64, Width::V128 => V128
    }
}

macro_rules! tests {
    ($step:ident, $test:expr, $when:expr, $($table:ident in $module:ident: $($row:ident)*;)*) => {
        match ($test, $when) {
            $($(
                (Operation::$table($table::$row), true) => template!($step<$module::$row, true>),
                (Operation::$table($table::$row), false) => template!($step<$module::$row, false>),
            )*)*
            (test, _) => unreachable!("lowering makes no such use of {test:?}"),
        }
    };
}

pub fn branch(test: Operation, when: bool) -> &'static Template {
    tests! {
        Branch, test, when,
        Scalar in scalar:
            I64Eqz I32And I32Eq I32LtS I32LtU I64Eq I64LtS I64LtU F32Eq F32Lt F32Le F64Eq F64Lt F64Le;
        Reference in reference: HasKind HasType HasDescriptor IsNullOrHasDescriptor;
    }
}

pub fn trap_if(test: Operation, when: bool) -> &'static Template {
    tests! {
        TrapIf, test, when,
        Scalar in scalar: I64Eqz;
        Reference in reference: HasKind HasType HasDescriptor IsNullOrHasDescriptor;
    }
}
