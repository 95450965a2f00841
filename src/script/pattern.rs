//! Whether a value is one that a script expects.

use waxen_ast::{AbstractHeapType, Scalar};
use waxen_interp::{HeapType, ObjectKind, Ref, Store, Val, ValType};
use waxen_parser::script::{Number, Pattern};

use crate::run::literal::lane_bits;

/// Whether `value`, which has the type `ty`, is among those of `pattern`.
pub fn matches<T>(store: &Store<T>, pattern: &Pattern, value: &Val, ty: ValType) -> bool {
    match (pattern, value) {
        (&Pattern::Number(scalar @ Scalar::I32, number), &Val::I32(value)) => {
            holds(number, scalar, value as u64)
        }
        (&Pattern::Number(scalar @ Scalar::I64, number), &Val::I64(value)) => {
            holds(number, scalar, value as u64)
        }
        (&Pattern::Number(scalar @ Scalar::F32, number), &Val::F32(bits)) => {
            holds(number, scalar, bits.into())
        }
        (&Pattern::Number(scalar @ Scalar::F64, number), &Val::F64(bits)) => {
            holds(number, scalar, bits)
        }
        (Pattern::Vector(shape, lanes), &Val::V128(bits)) => {
            let width = 8 * shape.lane().width();
            let mut lanes = lanes.iter().enumerate();
            lanes.all(|(index, &lane)| holds(lane, shape.lane(), (bits >> (index * width)) as u64))
        }
        (_, Val::Ref(reference)) => suits(pattern, ty) && refers(store, pattern, reference),
        _ => false,
    }
}

/// Whether `pattern` names no hierarchy of references other than that of `ty`.
pub fn suits(pattern: &Pattern, ty: ValType) -> bool {
    match (pattern, ty) {
        (
            &(Pattern::Null(Some(heap)) | Pattern::Reference(heap) | Pattern::Host(heap, _)),
            ValType::Ref(ty),
        ) => top(heap) == ty.heap.top(),
        _ => true,
    }
}

fn holds(number: Number, ty: Scalar, bits: u64) -> bool {
    let (sign, canonical) = match ty {
        Scalar::F32 => (1 << 31, 0x7fc0_0000),
        _ => (1 << 63, 0x7ff8 << 48),
    };
    let bits = lane_bits(ty, bits);
    match number {
        Number::Bits(expected) => bits == lane_bits(ty, expected),
        Number::CanonicalNan => bits & !sign == canonical,
        Number::ArithmeticNan => bits & canonical == canonical,
    }
}

fn refers<T>(store: &Store<T>, pattern: &Pattern, reference: &Ref) -> bool {
    use AbstractHeapType as Heap;
    match (pattern, reference) {
        (Pattern::Null(_), Ref::Null) => true,
        (_, Ref::Null) => false,
        (Pattern::Host(_, number), Ref::Object(object)) => {
            object.data(store).and_then(|data| data.downcast_ref()) == Some(number)
        }
        (Pattern::Reference(Heap::Func | Heap::Extern | Heap::Any | Heap::Exn | Heap::Cont), _) => {
            true
        }
        (Pattern::Reference(Heap::Eq | Heap::I31), Ref::I31(_)) => true,
        (Pattern::Reference(heap), Ref::Object(object)) => matches!(
            (heap, object.kind(store)),
            (Heap::Eq | Heap::Struct, ObjectKind::Struct)
                | (Heap::Eq | Heap::Array, ObjectKind::Array)
        ),
        _ => false,
    }
}

fn top(heap: AbstractHeapType) -> HeapType {
    use AbstractHeapType as Heap;
    match heap {
        Heap::Func | Heap::NoFunc => HeapType::Func,
        Heap::Extern | Heap::NoExtern => HeapType::Extern,
        Heap::Any | Heap::Eq | Heap::I31 | Heap::Struct | Heap::Array | Heap::None => HeapType::Any,
        Heap::Exn | Heap::NoExn => HeapType::Exn,
        Heap::Cont | Heap::NoCont => HeapType::Cont,
    }
}
