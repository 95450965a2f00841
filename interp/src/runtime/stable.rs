//! Things that threaded code knows by their address.
#![expect(unsafe_code)]

use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

/// Owns a `T` that never moves. Unlike a `Box` it does not claim to be the only way to it.
pub struct Stable<T>(NonNull<T>);

impl<T> Stable<T> {
    pub fn new(value: T) -> Self {
        Self(NonNull::from(Box::leak(Box::new(value))))
    }

    pub fn address(&self) -> u64 {
        self.0.as_ptr().expose_provenance() as u64
    }
}

/// The `T` at an address that a [`Stable`] gave to the code of its store. The borrow must end before
/// the runtime next changes it.
#[inline(always)]
pub fn entity<'a, T>(address: u64) -> &'a T {
    // SAFETY: a store drops none of the things that its code refers to before it is dropped itself.
    unsafe { &*ptr::with_exposed_provenance(address as usize) }
}

impl<T> Deref for Stable<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: this owns the value, and code runs only while the whole store is borrowed mutably.
        unsafe { self.0.as_ref() }
    }
}

impl<T> DerefMut for Stable<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`.
        unsafe { self.0.as_mut() }
    }
}

impl<T> Drop for Stable<T> {
    fn drop(&mut self) {
        // SAFETY: `new` took the pointer from a box.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

// SAFETY: it owns its value as a box does.
unsafe impl<T: Send> Send for Stable<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Stable<T> {}
