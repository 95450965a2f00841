//! Dropping a large tree takes a good part of the time that it took to make it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::{BATCH_WEIGHT, pool};

static IS_LAST_WORK: AtomicBool = AtomicBool::new(false);

/// For a process that ends after its present work: what is discarded is left to the system.
pub fn leave_cleanup_to_exit() {
    IS_LAST_WORK.store(true, Relaxed);
}

/// Does `work` that discards again and again, so that nothing can be left to the system.
pub fn with_cleanup<T>(work: impl FnOnce() -> T) -> T {
    let was_last = IS_LAST_WORK.swap(false, Relaxed);
    let result = work();
    IS_LAST_WORK.fetch_or(was_last, Relaxed);
    result
}

/// Drops the `value` that some work ends with.
pub fn discard_here(value: impl Sized) {
    if IS_LAST_WORK.load(Relaxed) {
        std::mem::forget(value);
    }
}

/// The same, on another thread if its `weight` makes that worth while.
pub fn discard(value: impl Send + 'static, weight: usize) {
    if !IS_LAST_WORK.load(Relaxed) && pool::spreads(weight / BATCH_WEIGHT) {
        rayon::spawn(move || drop(value));
    } else {
        discard_here(value);
    }
}
