//! Values as the host sees them.

use std::any::Any;
use std::sync::Arc;

use super::{Handle, belongs};
use crate::runtime::object::{self, Object, Test};
use crate::runtime::{Bits, Function, Root, Vm, entity};
use crate::{Error, Func, ObjectKind, RefType, Result, Store, ValType};

/// A value of any type. Floats are their bits, so that every NaN survives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the specification's names")]
pub enum Val {
    I32(i32),
    I64(i64),
    F32(u32),
    F64(u64),
    V128(u128),
    Ref(Ref),
}

/// A reference of any hierarchy. Converting between `any` and `extern` changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ref {
    /// The null of any type.
    Null,
    /// A function.
    Func(Func),
    /// An unboxed integer, of which the low 31 bits count.
    I31(i32),
    /// Something on the heap.
    Object(Rooted),
}

/// Keeps an object alive for as long as any clone of it exists. Equal means the same object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rooted(Arc<Root>);

impl Rooted {
    /// Wraps a value of the host's, to be passed as an `externref` or `anyref`.
    /// The value is dropped by the first collection that finds nothing referring to it.
    ///
    /// # Panics
    /// If the store has no memory left; [`Rooted::try_new`] fails instead.
    pub fn new<T>(store: &mut Store<T>, value: impl Any + Send + Sync) -> Self {
        Self::try_new(store, value).expect("the store has room for an object")
    }

    /// As [`Rooted::new`], but traps with [`OutOfMemory`](crate::Trap::OutOfMemory).
    pub fn try_new<T>(store: &mut Store<T>, value: impl Any + Send + Sync) -> Result<Self> {
        let reference = store.vm.wrap(Box::new(value))?;
        Ok(Self::of(&mut store.vm, reference))
    }

    /// The host's value, if this wraps one.
    pub fn data<'a, T>(&self, store: &'a Store<T>) -> Option<&'a dyn Any> {
        Some(store.vm.unwrap(self.object(&store.vm).reference())?)
    }

    /// What this is.
    pub fn kind<T>(&self, store: &Store<T>) -> ObjectKind {
        self.object(&store.vm).ty().kind()
    }

    pub(crate) fn of(vm: &mut Vm, reference: u64) -> Self {
        Self(vm.root(reference))
    }

    /// The object, if it is an exception of this store.
    pub(crate) fn exception_of(&self, vm: &Vm) -> Option<Object> {
        let object = Object::at(self.reference(vm).ok()?)?;
        (object.ty().kind() == ObjectKind::Exception).then_some(object)
    }

    fn reference(&self, vm: &Vm) -> Result<u64> {
        belongs(self.0.store, vm).map(|()| self.0.reference)
    }

    #[track_caller]
    fn object(&self, vm: &Vm) -> Object {
        let reference = self.reference(vm).unwrap_or_else(|error| panic!("{error}"));
        Object::at(reference).expect("only objects are rooted")
    }
}

impl Ref {
    pub(super) fn lift(vm: &mut Vm, reference: u64) -> Self {
        match Object::at(reference).map(|object| object.ty().kind()) {
            None if reference == 0 => Self::Null,
            None => Self::I31(reference as i32 >> 1),
            Some(ObjectKind::Function) => {
                Self::Func(Func(Handle::new(vm, entity::<Function>(reference).id)))
            }
            Some(_) => Self::Object(Rooted::of(vm, reference)),
        }
    }

    /// The result must reach a root before anything else is allocated.
    pub(super) fn lower(&self, vm: &Vm, ty: RefType) -> Result<u64> {
        let reference = match self {
            Self::Null => 0,
            Self::Func(func) => vm.functions[func.0.checked(vm)? as usize].address(),
            Self::I31(value) => object::i31(*value as u32),
            Self::Object(object) => object.reference(vm)?,
        };
        match Test::of(ty).accepts(reference) {
            true => Ok(reference),
            false => Err(Error::Mismatch(format!("expected {ty}, found another reference"))),
        }
    }
}

impl Val {
    pub(super) fn lift(vm: &mut Vm, ty: ValType, words: &[u64]) -> Self {
        match ty {
            ValType::I32 => Self::I32(words[0] as i32),
            ValType::I64 => Self::I64(words[0] as i64),
            ValType::F32 => Self::F32(words[0] as u32),
            ValType::F64 => Self::F64(words[0]),
            ValType::V128 => Self::V128(bytemuck::must_cast([words[0], words[1]])),
            ValType::Ref(_) => Self::Ref(Ref::lift(vm, words[0])),
        }
    }

    pub(super) fn lift_all(vm: &mut Vm, types: &[ValType], mut words: &[u64]) -> Vec<Self> {
        let lift = |&ty: &ValType| {
            let value = Self::lift(vm, ty, words);
            words = &words[ty.kind().slots() as usize..];
            value
        };
        types.iter().map(lift).collect()
    }

    pub(super) fn lower(&self, vm: &Vm, ty: ValType) -> Result<Bits> {
        let word = match (self, ty) {
            (&Self::I32(value), ValType::I32) => (value as u32).into(),
            (&Self::I64(value), ValType::I64) => value as u64,
            (&Self::F32(bits), ValType::F32) => bits.into(),
            (&Self::F64(bits), ValType::F64) => bits,
            (&Self::V128(bits), ValType::V128) => return Ok(bytemuck::must_cast(bits)),
            (Self::Ref(reference), ValType::Ref(ty)) => reference.lower(vm, ty)?,
            _ => return Err(Error::Mismatch(format!("expected {ty}, found {}", self.type_name()))),
        };
        Ok([word, 0])
    }

    /// Replaces the contents of `words`.
    pub(super) fn lower_all(
        vm: &Vm,
        types: &[ValType],
        values: &[Self],
        words: &mut Vec<u64>,
    ) -> Result<()> {
        if values.len() != types.len() {
            let (expected, found) = (types.len(), values.len());
            return Err(Error::Mismatch(format!("expected {expected} values, found {found}")));
        }
        words.clear();
        for (value, &ty) in values.iter().zip(types) {
            words.extend(&value.lower(vm, ty)?[..ty.kind().slots() as usize]);
        }
        Ok(())
    }

    fn type_name(&self) -> &'static str {
        match self {
            Self::I32(_) => "i32",
            Self::I64(_) => "i64",
            Self::F32(_) => "f32",
            Self::F64(_) => "f64",
            Self::V128(_) => "v128",
            Self::Ref(_) => "a reference",
        }
    }
}

macro_rules! conversions {
    ($($from:ty => $variant:ident($convert:expr),)*) => {$(
        impl From<$from> for Val {
            fn from(value: $from) -> Self {
                Self::$variant($convert(value))
            }
        }
    )*};
}

conversions! {
    i32 => I32(i32::from),
    i64 => I64(i64::from),
    f32 => F32(f32::to_bits),
    f64 => F64(f64::to_bits),
    Ref => Ref(Ref::from),
    Func => Ref(Ref::Func),
    Rooted => Ref(Ref::Object),
}
