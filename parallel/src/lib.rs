//! Spreads work over threads, with results in input order whatever the thread count.
//!
//! Threads are rayon's, so an embedder's own pool is respected. Small inputs start none.
//! This crate knows nothing of WebAssembly.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::mpsc;

use rayon::prelude::*;

/// The weight of one batch. A unit is about one byte of binary code, or some 10 ns of work.
const BATCH_WEIGHT: usize = 16 << 10;

/// With fewer batches than this, starting threads costs more than it saves.
const FEWEST_PARALLEL_BATCHES: usize = 4;

/// Sets how many threads this process works on. It has no effect once parallel work has begun.
pub fn limit_threads(count: NonZeroUsize) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.get());
    let pool = if count.get() == 1 { pool.use_current_thread() } else { pool };
    // The only failure that matters is that a pool exists, and that one then serves.
    let _ = pool.build_global();
}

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
    if batches.len() < FEWEST_PARALLEL_BATCHES {
        batches.iter().map(work).collect()
    } else {
        batches.par_iter().with_max_len(1).map(work).collect()
    }
}

/// Applies `work` to every batch and hands the results, in order, to `consume` on this thread.
/// Only a few results exist at any time.
pub fn stream<B: Sync, R: Send, E>(
    batches: &[B],
    work: impl Fn(&B) -> R + Sync,
    consume: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    stream_pieces(batches, |batch, emit| emit(work(batch)), consume)
}

/// Like [`stream`], for work that emits any number of results. It waits while they pile up.
pub fn stream_pieces<B: Sync, R: Send, E>(
    batches: &[B],
    work: impl Fn(&B, &mut dyn FnMut(R)) + Sync,
    mut consume: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    const WAITING_PIECES: usize = 8;
    // A pool's own thread must not block on its siblings: they may all be waiting too.
    if batches.len() < FEWEST_PARALLEL_BATCHES || rayon::current_thread_index().is_some() {
        return batches.iter().try_for_each(|batch| {
            let mut outcome = Ok(());
            work(batch, &mut |piece| {
                if outcome.is_ok() {
                    outcome = consume(piece);
                }
            });
            outcome
        });
    }
    // Tasks start in order, so the one that we wait for never lacks a thread.
    rayon::in_place_scope_fifo(|scope| {
        let work = &work;
        let mut started = batches.iter().map(|batch| {
            let (sender, receiver) = mpsc::sync_channel(WAITING_PIECES);
            scope.spawn_fifo(move |_| work(batch, &mut |piece| drop(sender.send(piece))));
            receiver
        });
        let mut window: VecDeque<_> =
            started.by_ref().take(4 * rayon::current_num_threads()).collect();
        // A task that panics hangs up, and the scope passes its panic on.
        while let Some(receiver) = window.pop_front() {
            window.extend(started.next());
            receiver.into_iter().try_for_each(&mut consume)?;
        }
        Ok(())
    })
}

/// Does two jobs, at once if their `weight` makes that worth while.
pub fn join<A: Send, B: Send>(
    weight: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if weight >= FEWEST_PARALLEL_BATCHES * BATCH_WEIGHT {
        rayon::join(first, second)
    } else {
        (first(), second())
    }
}

/// Drops `value`, on another thread if its `weight` makes that worth while.
pub fn discard(value: impl Send + 'static, weight: usize) {
    if weight >= FEWEST_PARALLEL_BATCHES * BATCH_WEIGHT {
        rayon::spawn(move || drop(value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_input() {
        let items: Vec<usize> = (0..1000).collect();
        let batches = batches(&items, |item| item * 10);
        assert!(batches.len() > FEWEST_PARALLEL_BATCHES);
        assert_eq!(map(&batches, |batch| batch.to_vec()).concat(), items);

        let mut streamed = Vec::new();
        let gather = |batch: Vec<usize>| {
            streamed.extend(batch);
            Ok::<(), ()>(())
        };
        stream(&batches, |batch| batch.to_vec(), gather).unwrap();
        assert_eq!(streamed, items);
    }

    #[test]
    fn many_pieces_of_each_batch_keep_their_order() {
        let batches: Vec<usize> = (0..40).collect();
        let mut next = 0;
        let count = |&batch: &usize, emit: &mut dyn FnMut(usize)| {
            (100 * batch..100 * (batch + 1)).for_each(emit);
        };
        let expect_next = |piece| {
            next += 1;
            if piece + 1 == next { Ok(()) } else { Err(piece) }
        };
        assert_eq!(stream_pieces(&batches, count, expect_next), Ok(()));
        assert_eq!(next, 4000);
    }

    #[test]
    fn a_stream_stops_at_the_first_error() {
        let batches: Vec<usize> = (0..100).collect();
        let refuse_large = |number| if number < 7 { Ok(()) } else { Err(number) };
        assert_eq!(stream(&batches, |&number| number, refuse_large), Err(7));
    }
}
