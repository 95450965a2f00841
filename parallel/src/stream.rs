//! Results that leave in order while later ones are being made.
//!
//! The calling thread consumes them, and takes a batch itself whenever none is ready. So there are no
//! more busy threads than cores, and a result seldom waits.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::time::Duration;

/// How many results of one batch may wait, and how many batches for each thread.
const WAITING_PIECES: usize = 8;
const WAITING_BATCHES: usize = 4;

/// How long the calling thread waits for a result before it looks for other work.
const PATIENCE: Duration = Duration::from_millis(1);

/// Applies `work` to every batch and hands the results, in order, to `consume` on this thread.
/// Only a few results exist at any time.
pub fn stream<B: Sync, R: Send, E>(
    batches: &[B],
    work: impl Fn(&B) -> R + Sync,
    consume: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    stream_pieces(batches, |batch, emit| emit(work(batch)), consume)
}

/// Like [`stream`], for work that emits any number of results. It waits while they pile up, so it
/// must not spread work of its own.
pub fn stream_pieces<B: Sync, R: Send, E>(
    batches: &[B],
    work: impl Fn(&B, &mut dyn FnMut(R)) + Sync,
    consume: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let jobs = Jobs(Mutex::default());
    let outlet = Outlet { waiting: VecDeque::new(), consume, failure: None };
    if !crate::pool::spreads(batches.len()) {
        return outlet.run(batches, 1, &jobs, &work, || {});
    }
    // A helper leaves when it finds no job, rather than block a thread of the pool.
    let (threads, helpers) = (rayon::current_num_threads(), AtomicUsize::new(0));
    let help = || {
        while let Some((batch, sender)) = jobs.take() {
            work(batch, &mut |piece| drop(sender.send(piece)));
        }
        helpers.fetch_sub(1, Relaxed);
    };
    // A helper that panics hangs up, and the scope passes its panic on.
    rayon::in_place_scope(|scope| {
        outlet.run(batches, WAITING_BATCHES * threads, &jobs, &work, || {
            if helpers.load(Relaxed) + 1 < threads {
                helpers.fetch_add(1, Relaxed);
                scope.spawn(|_| help());
            }
        })
    })
}

/// The batches that are due. They are taken in order, so the one that is waited for has a thread.
struct Jobs<'a, B, R>(Mutex<VecDeque<(&'a B, SyncSender<R>)>>);

impl<'a, B, R> Jobs<'a, B, R> {
    fn add(&self, batch: &'a B) -> Receiver<R> {
        let (sender, receiver) = mpsc::sync_channel(WAITING_PIECES);
        self.0.lock().expect("nobody panics while holding it").push_back((batch, sender));
        receiver
    }

    fn take(&self) -> Option<(&'a B, SyncSender<R>)> {
        self.0.lock().expect("nobody panics while holding it").pop_front()
    }
}

/// The calling thread's end.
struct Outlet<R, C, E> {
    /// One for each batch that is due or under way.
    waiting: VecDeque<Receiver<R>>,
    consume: C,
    failure: Option<E>,
}

impl<R, C: FnMut(R) -> Result<(), E>, E> Outlet<R, C, E> {
    fn run<'a, B>(
        mut self,
        batches: &'a [B],
        window: usize,
        jobs: &Jobs<'a, B, R>,
        work: &impl Fn(&B, &mut dyn FnMut(R)),
        call_for_help: impl Fn(),
    ) -> Result<(), E> {
        let mut batches = batches.iter();
        while self.failure.is_none() {
            for batch in batches.by_ref().take(window - self.waiting.len()) {
                self.waiting.push_back(jobs.add(batch));
                call_for_help();
            }
            if self.waiting.is_empty() {
                break;
            }
            if self.pass_within(Duration::ZERO) {
                continue;
            }
            match jobs.take() {
                Some((batch, sender)) => work(batch, &mut |piece| self.send_own(piece, &sender)),
                // The batch that we wait for may have spread work of its own.
                None if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                None => _ = self.pass_within(PATIENCE),
            }
        }
        self.failure.map_or(Ok(()), Err)
    }

    /// Nobody else would make room in the channel.
    fn send_own(&mut self, mut piece: R, sender: &SyncSender<R>) {
        while let Err(TrySendError::Full(refused)) = sender.try_send(piece) {
            piece = refused;
            self.pass_within(PATIENCE);
        }
        while self.pass_within(Duration::ZERO) {}
    }

    /// Takes the next piece of the first batch, or else its end, if that comes within `time`.
    fn pass_within(&mut self, time: Duration) -> bool {
        let next = self.waiting.front().map(|first| first.recv_timeout(time));
        match next.unwrap_or(Err(RecvTimeoutError::Timeout)).map(&mut self.consume) {
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => drop(self.waiting.pop_front()),
            Ok(Ok(())) => {}
            Ok(Err(failure)) => {
                self.waiting.clear();
                self.failure = Some(failure);
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_in_pieces(batches: usize) {
        let batches: Vec<usize> = (0..batches).collect();
        let mut next = 0;
        let count = |&batch: &usize, emit: &mut dyn FnMut(usize)| {
            (100 * batch..100 * (batch + 1)).for_each(emit);
        };
        let expect_next = |piece| {
            next += 1;
            if piece + 1 == next { Ok(()) } else { Err(piece) }
        };
        assert_eq!(stream_pieces(&batches, count, expect_next), Ok(()));
        assert_eq!(next, 100 * batches.len());
    }

    #[test]
    fn many_pieces_of_each_batch_keep_their_order() {
        [0, 1, 3, 40].into_iter().for_each(count_in_pieces);
    }

    #[test]
    fn streams_nest_in_a_pool_of_any_size() {
        for threads in [1, 2, 3, 8] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut done = 0;
            let count = |()| {
                done += 1;
                Ok::<(), ()>(())
            };
            pool.install(|| stream(&[10; 50], |&batches| count_in_pieces(batches), count)).unwrap();
            assert_eq!(done, 50);
        }
    }

    #[test]
    fn a_stream_stops_at_the_first_error() {
        let batches: Vec<usize> = (0..100).collect();
        let repeat =
            |&number: &usize, emit: &mut dyn FnMut(usize)| (0..20).for_each(|_| emit(number));
        let refuse_large = |number| if number < 7 { Ok(()) } else { Err(number) };
        assert_eq!(stream_pieces(&batches, repeat, refuse_large), Err(7));
    }
}
