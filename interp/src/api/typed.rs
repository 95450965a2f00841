//! Calls with Rust's own types, in both directions.

use std::marker::PhantomData;
use std::sync::Arc;

use self::sealed::{Source, Target, Values};
use super::func::HostFunction;
use crate::{Caller, Error, Func, FuncType, Ref, RefType, Result, Store, ValType};

/// Nothing outside may implement or call these: the runtime trusts the words that they make.
mod sealed {
    use crate::runtime::Vm;
    use crate::{Result, ValType};

    pub struct Source<'a>(pub(super) &'a mut Vm, pub(super) std::slice::Iter<'a, u64>);
    pub struct Target<'a>(pub(super) &'a Vm, pub(super) &'a mut Vec<u64>);

    pub trait Values: Sized {
        fn types(each: &mut impl FnMut(ValType));
        fn lift(source: &mut Source) -> Self;
        fn lower(self, target: &mut Target) -> Result<()>;
    }
}

/// Parameters or results: `i32`, `u32`, `i64`, `u64`, `f32`, `f64`, `u128` for `v128`, `Option<Func>` for
/// `funcref`, [`Ref`] for `externref`, or a tuple of up to sixteen of these.
pub trait WasmValues: Values {}

impl<V: Values> WasmValues for V {}

/// What a host function may return: [`WasmValues`], or a [`Result`] of them.
pub trait HostResult {
    /// The results when all goes well.
    type Values: WasmValues;

    /// Puts plain values into a `Result`.
    fn into_result(self) -> Result<Self::Values>;
}

/// A closure that takes a [`Caller`] and then single [`WasmValues`], and returns a [`HostResult`].
pub trait IntoFunc<T, Params, Results> {
    #[doc(hidden)]
    fn into_function(self) -> HostFunction<T>;
}

/// A function whose type has been checked.
pub struct TypedFunc<Params, Results>(Func, PhantomData<fn(Params) -> Results>);

impl<Params: WasmValues, Results: WasmValues> TypedFunc<Params, Results> {
    pub(super) fn new(func: Func, found: FuncType) -> Result<Self> {
        if !are::<Params>(found.params()) || !are::<Results>(found.results()) {
            let expected = FuncType::new(types::<Params>(), types::<Results>());
            return Err(Error::Mismatch(format!("expected {expected}, found {found}")));
        }
        Ok(Self(func, PhantomData))
    }

    /// Calls the function.
    pub fn call<T>(&self, store: &mut Store<T>, params: Params) -> Result<Results> {
        let mut words = std::mem::take(&mut store.words);
        lower(store, params, &mut words)?;
        self.0.call_with_words(store, &mut words)?;
        let results = lift(store, &words);
        store.words = words;
        Ok(results)
    }

    /// The function, without its type.
    pub fn func(&self) -> Func {
        self.0
    }
}

impl<Params, Results> Clone for TypedFunc<Params, Results> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Params, Results> Copy for TypedFunc<Params, Results> {}

fn types<V: Values>() -> Vec<ValType> {
    let mut types = Vec::new();
    V::types(&mut |ty| types.push(ty));
    types
}

fn are<V: Values>(types: &[ValType]) -> bool {
    let (mut rest, mut agree) = (types.iter(), true);
    V::types(&mut |ty| agree &= rest.next() == Some(&ty));
    agree && rest.next().is_none()
}

#[inline]
fn lift<T, V: Values>(store: &mut Store<T>, words: &[u64]) -> V {
    V::lift(&mut Source(&mut store.vm, words.iter()))
}

#[inline]
fn lower<T>(store: &Store<T>, values: impl Values, words: &mut Vec<u64>) -> Result<()> {
    words.clear();
    values.lower(&mut Target(&store.vm, words))
}

impl Source<'_> {
    #[inline]
    fn word(&mut self) -> u64 {
        *self.1.next().expect("the types have been checked")
    }

    fn reference(&mut self) -> Ref {
        let word = self.word();
        Ref::lift(self.0, word)
    }
}

macro_rules! values {
    ($($rust:ty: $ty:expr, |$source:ident| $lift:expr, |$vm:tt, $value:ident| $lower:expr;)*) => {$(
        impl Values for $rust {
            fn types(each: &mut impl FnMut(ValType)) {
                each($ty);
            }

            #[inline]
            fn lift($source: &mut Source) -> Self {
                $lift
            }

            #[inline]
            fn lower(self, Target($vm, words): &mut Target) -> Result<()> {
                let $value = self;
                for word in $lower {
                    words.push(word);
                }
                Ok(())
            }
        }
    )*};
}

values! {
    i32: ValType::I32, |source| source.word() as i32, |_, value| [(value as u32).into()];
    u32: ValType::I32, |source| source.word() as u32, |_, value| [value.into()];
    i64: ValType::I64, |source| source.word() as i64, |_, value| [value as u64];
    u64: ValType::I64, |source| source.word(), |_, value| [value];
    f32: ValType::F32, |source| f32::from_bits(source.word() as u32), |_, value| [value.to_bits().into()];
    f64: ValType::F64, |source| f64::from_bits(source.word()), |_, value| [value.to_bits()];
    u128: ValType::V128,
        |source| bytemuck::must_cast([source.word(), source.word()]),
        |_, value| [value as u64, (value >> 64) as u64];
    Ref: ValType::Ref(RefType::EXTERNREF),
        |source| source.reference(),
        |vm, value| [Ref::lower(&value, vm, RefType::EXTERNREF)?];
    Option<Func>: ValType::Ref(RefType::FUNCREF),
        |source| if let Ref::Func(func) = source.reference() { Some(func) } else { None },
        |vm, value| [Ref::lower(&value.map_or(Ref::Null, Ref::Func), vm, RefType::FUNCREF)?];
}

impl<V: WasmValues> HostResult for V {
    type Values = V;

    fn into_result(self) -> Result<V> {
        Ok(self)
    }
}

impl<V: WasmValues> HostResult for Result<V> {
    type Values = V;

    fn into_result(self) -> Self {
        self
    }
}

/// Implements the traits for the tuple of these members, and for each shorter one.
macro_rules! tuples {
    ($($member:ident $value:ident)*) => {
        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($member: Values),*> Values for ($($member,)*) {
            fn types(each: &mut impl FnMut(ValType)) {
                $($member::types(each);)*
            }

            #[inline]
            fn lift(source: &mut Source) -> Self {
                ($($member::lift(source),)*)
            }

            #[inline]
            fn lower(self, target: &mut Target) -> Result<()> {
                let ($($value,)*) = self;
                $($value.lower(target)?;)*
                Ok(())
            }
        }

        impl<T, Closure, R: HostResult, $($member: WasmValues),*> IntoFunc<T, ($($member,)*), R> for Closure
        where
            Closure: Fn(Caller<'_, T>, $($member),*) -> R + Send + Sync + 'static,
        {
            fn into_function(self) -> HostFunction<T> {
                let call = move |mut caller: Caller<'_, T>, words: &mut Vec<u64>| {
                    let ($($value,)*) = lift(&mut caller, words);
                    let results = self(caller.reborrow(), $($value),*).into_result()?;
                    lower(&caller, results, words)
                };
                let ty = FuncType::new(types::<($($member,)*)>(), types::<R::Values>());
                HostFunction { ty, call: Arc::new(call) }
            }
        }

        tuples!(@shorter $($member $value)*);
    };
    (@shorter) => {};
    (@shorter $member:ident $value:ident $($rest:ident)*) => { tuples!($($rest)*); };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l M m N n O o P p);
