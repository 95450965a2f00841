//! Spreads work over threads, with results in input order whatever the thread count.
//!
//! Threads are rayon's, so an embedder's own pool is respected. Small inputs start none.
//! This crate knows nothing of WebAssembly.

mod cleanup;
mod pool;
mod stream;

pub use cleanup::{discard, discard_here, leave_cleanup_to_exit, with_cleanup};
pub use pool::{use_own_pool, work_alone};
use rayon::prelude::*;
pub use stream::{stream, stream_pieces};

/// The weight of one batch. A unit is about one byte of binary code, or some 10 ns of work.
const BATCH_WEIGHT: usize = 16 << 10;

/// Cuts `items` into consecutive batches that each weigh enough to be worth a task.
pub fn batches<T>(items: &[T], weight: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let mut gathered = 0;
    let ends_batch = |item: &T| {
        gathered += weight(item);
        let is_full = gathered >= BATCH_WEIGHT;
        if is_full {
            gathered = 0;
        }
        is_full
    };
    items.split_inclusive(ends_batch).collect()
}

/// Applies `work` to every batch.
pub fn map<B: Sync, R: Send>(batches: &[B], work: impl Fn(&B) -> R + Sync + Send) -> Vec<R> {
    if pool::spreads(batches.len()) {
        batches.par_iter().with_max_len(1).map(work).collect()
    } else {
        batches.iter().map(work).collect()
    }
}

/// Does two jobs, at once if their `weight` makes that worth while.
pub fn join<A: Send, B: Send>(
    weight: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if pool::spreads(weight / BATCH_WEIGHT) {
        rayon::join(first, second)
    } else {
        (first(), second())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_input() {
        let items: Vec<usize> = (0..1000).collect();
        let batches = batches(&items, |item| item * 10);
        assert!(batches.len() > 100);
        assert_eq!(map(&batches, |batch| batch.to_vec()).concat(), items);
    }
}
