//! References and the objects behind them.
//!
//! A reference is a word: 0 for null, an odd number for an `i31`, or else the address of an object,
//! whose first word is the address of its type. `any` and `extern` share this form.
//!
//! Everything here trusts that a word is a reference of its store, which the collector has kept alive
//! because it came from a root, and that an offset is from the layout of the object's type.
#![expect(unsafe_code)]

use std::ptr::{self, NonNull};

use bytemuck::Pod;

use super::entity;
use crate::types::{ARRAY_ELEMENTS, ARRAY_LENGTH, I31_BIT, NULL_BIT};
use crate::{DefinedType, HeapType, RefType, Trap};

/// Set in the first word of a live object, and only during a collection.
pub const MARK: u64 = 1;

#[inline(always)]
pub fn i31(value: u32) -> u64 {
    (value << 1 | 1).into()
}

#[inline(always)]
pub fn type_at(address: u64) -> DefinedType {
    DefinedType(entity(address))
}

#[derive(Clone, Copy)]
pub struct Object(NonNull<u8>);

impl Object {
    /// The object of any reference that has one.
    #[inline(always)]
    pub fn at(reference: u64) -> Option<Self> {
        Self::non_null(reference).filter(|_| reference & 1 == 0)
    }

    /// The object of a reference whose type excludes `i31`.
    #[inline(always)]
    pub fn non_null(reference: u64) -> Option<Self> {
        NonNull::new(ptr::with_exposed_provenance_mut(reference as usize)).map(Self)
    }

    #[inline(always)]
    pub fn array(reference: u64) -> Result<Self, Trap> {
        Self::non_null(reference).ok_or(Trap::NullArray)
    }

    #[inline(always)]
    pub fn reference(self) -> u64 {
        self.0.as_ptr().addr() as u64
    }

    #[inline(always)]
    pub fn read<T: Pod>(self, offset: u32) -> T {
        // SAFETY: see the module's comment.
        unsafe { self.0.add(offset as usize).cast().read_unaligned() }
    }

    pub fn write<T: Pod>(self, offset: u32, value: T) {
        // SAFETY: see the module's comment.
        unsafe { self.0.add(offset as usize).cast().write_unaligned(value) }
    }

    /// Lends `work` some of the object's bytes. It must not come to the same object another way.
    pub fn with_bytes<R>(self, offset: u64, count: u64, work: impl FnOnce(&mut [u8]) -> R) -> R {
        // SAFETY: see the module's comment.
        work(unsafe {
            NonNull::slice_from_raw_parts(self.0.add(offset as usize), count as usize).as_mut()
        })
    }

    #[inline(always)]
    pub fn ty(self) -> DefinedType {
        type_at(self.read(0))
    }

    #[inline(always)]
    pub fn descriptor(self) -> Option<u64> {
        Some(self.read(self.ty().layout().descriptor?))
    }

    #[inline(always)]
    pub fn length(self) -> u64 {
        self.read(ARRAY_LENGTH)
    }

    /// The address of the first of `count` elements of `size` bytes. Indices have 32 bits.
    #[inline(always)]
    pub fn locate(self, index: u64, count: u64, size: u32) -> Result<u64, Trap> {
        match index + count <= self.length() {
            true => Ok(self.reference() + u64::from(ARRAY_ELEMENTS) + index * u64::from(size)),
            false => Err(Trap::ArrayOutOfBounds),
        }
    }

    /// Lends `work` the bytes of `count` elements.
    pub fn with_elements<R>(
        self,
        index: u64,
        count: u64,
        work: impl FnOnce(&mut [u8]) -> Result<R, Trap>,
    ) -> Result<R, Trap> {
        let size = self.ty().layout().element_size;
        let offset = self.locate(index, count, size)? - self.reference();
        self.with_bytes(offset, count * u64::from(size), work)
    }

    /// Copies elements from an array of the same element size, which may be this one.
    pub fn copy_elements(self, to: u64, source: Self, from: u64, count: u64) -> Result<(), Trap> {
        let size = self.ty().layout().element_size;
        let pointer = |address| ptr::with_exposed_provenance_mut::<u8>(address as usize);
        let (to, from) = (self.locate(to, count, size)?, source.locate(from, count, size)?);
        // SAFETY: `locate` has checked both ranges.
        unsafe { pointer(to).copy_from(pointer(from), (count * u64::from(size)) as usize) };
        Ok(())
    }
}

/// How to tell whether a reference has a type, given that it is of the same hierarchy.
#[derive(Clone, Copy)]
pub enum Test {
    /// It is one of a set of kinds of things.
    Kinds(u32),
    /// The address of a defined type, with flags in its low bits.
    Type(u64),
}

impl Test {
    const NULLABLE: u64 = 1;
    const EXACT: u64 = 2;

    pub fn of(RefType { nullable, heap }: RefType) -> Self {
        match heap {
            HeapType::Defined(ty) => Self::Type(ty.address() | u64::from(nullable)),
            HeapType::Exact(ty) => Self::Type(ty.address() | u64::from(nullable) | Self::EXACT),
            _ => Self::Kinds(heap.inhabitants() | if nullable { NULL_BIT } else { 0 }),
        }
    }

    pub fn accepts(self, reference: u64) -> bool {
        match self {
            Self::Kinds(kinds) => Self::has_kind(reference, kinds),
            Self::Type(test) => Self::has_type(reference, test),
        }
    }

    #[inline(always)]
    pub fn has_kind(reference: u64, kinds: u32) -> bool {
        let kind = match Object::at(reference) {
            Some(object) => object.ty().kind().bit(),
            None if reference == 0 => NULL_BIT,
            None => I31_BIT,
        };
        kinds & kind != 0
    }

    #[inline(always)]
    pub fn has_type(reference: u64, test: u64) -> bool {
        let wanted = type_at(test & !(Self::NULLABLE | Self::EXACT));
        match Object::at(reference).map(Object::ty) {
            Some(ty) => ty == wanted || test & Self::EXACT == 0 && ty.matches(wanted),
            None => reference == 0 && test & Self::NULLABLE != 0,
        }
    }
}
