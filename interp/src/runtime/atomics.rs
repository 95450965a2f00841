//! Atomic accesses, and waiting for other threads.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};
use std::sync::{MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::{Shared, Vm};
use crate::Trap;
use crate::ops::{Atomic, AtomicAccess};

/// The threads that wait, and for which address, oldest first. To wake one is to remove it.
pub type Waiters = Vec<(u64, Thread)>;

/// How soon a waiting thread notices an interruption.
const INTERRUPT_PERIOD: Duration = Duration::from_millis(10);

/// What `memory.atomic.wait` gives.
#[derive(PartialEq)]
enum Waited {
    Woken,
    NotEqual,
    TimedOut,
}

impl Vm {
    pub(super) fn atomic(
        &mut self,
        memory: u32,
        access: AtomicAccess,
        base: usize,
    ) -> Result<(), Trap> {
        let AtomicAccess { operation, bytes, offset, .. } = access;
        let words = &self.stacks[self.stack_id()].words[base..];
        let [address, a, b] = [0, 1, 2].map(|index| words.get(index).copied().unwrap_or_default());
        let (memory, address) = (&self.memories[memory as usize], address.saturating_add(offset));
        let place = memory.checked(address, bytes.into())?;
        if address % u64::from(bytes) != 0 {
            return Err(Trap::UnalignedAtomic);
        }
        let result = match (operation, memory.shared()) {
            (Atomic::Wait, None) => return Err(Trap::UnsharedMemory),
            (Atomic::Wait, Some(shared)) => {
                let is_expected = || perform(Atomic::Load, place, bytes, 0, 0) == a;
                let timeout = if (b as i64) < 0 { Duration::MAX } else { Duration::from_nanos(b) };
                self.wait_on_fuel(&shared.clone(), address, is_expected, timeout)? as u64
            }
            (Atomic::Notify, shared) => shared.map_or(0, |shared| notify(shared, address, a)),
            _ => perform(operation, place, bytes, a, b),
        };
        self.stack().words[base] = result;
        Ok(())
    }

    /// A nanosecond of waiting costs a unit of fuel, about what it would cost to spin.
    fn wait_on_fuel(
        &mut self,
        shared: &Shared,
        address: u64,
        is_expected: impl Fn() -> bool,
        timeout: Duration,
    ) -> Result<Waited, Trap> {
        if !self.engine.config().fuel {
            return self.wait(shared, address, is_expected, timeout);
        }
        let (start, allowed) = (Instant::now(), timeout.min(Duration::from_nanos(*self.fuel)));
        let waited = self.wait(shared, address, is_expected, allowed)?;
        if waited != Waited::NotEqual {
            *self.fuel -= start.elapsed().min(allowed).as_nanos() as u64;
        }
        if waited == Waited::TimedOut && allowed < timeout {
            Err(Trap::OutOfFuel)
        } else {
            Ok(waited)
        }
    }

    fn wait(
        &self,
        shared: &Shared,
        address: u64,
        is_expected: impl Fn() -> bool,
        timeout: Duration,
    ) -> Result<Waited, Trap> {
        let period =
            if self.engine.config().interruptible { INTERRUPT_PERIOD } else { Duration::MAX };
        let (start, me) = (Instant::now(), thread::current());
        let mut queue = waiters(shared);
        if !is_expected() {
            return Ok(Waited::NotEqual);
        }
        queue.push((address, me.clone()));
        while let Some(place) = queue.iter().position(|(_, waiter)| waiter.id() == me.id()) {
            let left = timeout.saturating_sub(start.elapsed());
            let is_interrupted = self.interrupt.swap(false, Relaxed);
            if left.is_zero() || is_interrupted {
                queue.remove(place);
                return if is_interrupted { Err(Trap::Interrupted) } else { Ok(Waited::TimedOut) };
            }
            drop(queue);
            thread::park_timeout(left.min(period));
            queue = waiters(shared);
        }
        Ok(Waited::Woken)
    }
}

fn waiters(shared: &Shared) -> MutexGuard<'_, Waiters> {
    shared.waiters.lock().unwrap_or_else(PoisonError::into_inner)
}

fn notify(shared: &Shared, address: u64, most: u64) -> u64 {
    let mut queue = waiters(shared);
    let woken = queue.extract_if(.., |(awaited, _)| *awaited == address).take(most as usize);
    woken.inspect(|(_, waiter)| waiter.unpark()).count() as u64
}

/// Accesses `bytes` bytes at a `place` that has been checked, and gives what was there before.
#[expect(unsafe_code)]
fn perform(operation: Atomic, place: *mut u8, bytes: u8, a: u64, b: u64) -> u64 {
    macro_rules! on {
        ($atomic:ty) => {{
            // SAFETY: the place is aligned and within a memory.
            let cell = unsafe { <$atomic>::from_ptr(place.cast()) };
            u64::from(match operation {
                Atomic::Load | Atomic::Wait | Atomic::Notify => cell.load(SeqCst),
                Atomic::Store | Atomic::Exchange => cell.swap(a as _, SeqCst),
                Atomic::Add => cell.fetch_add(a as _, SeqCst),
                Atomic::Sub => cell.fetch_sub(a as _, SeqCst),
                Atomic::And => cell.fetch_and(a as _, SeqCst),
                Atomic::Or => cell.fetch_or(a as _, SeqCst),
                Atomic::Xor => cell.fetch_xor(a as _, SeqCst),
                Atomic::CompareExchange => cell
                    .compare_exchange(a as _, b as _, SeqCst, SeqCst)
                    .unwrap_or_else(|found| found),
            })
        }};
    }
    match bytes {
        1 => on!(AtomicU8),
        2 => on!(AtomicU16),
        4 => on!(AtomicU32),
        _ => on!(AtomicU64),
    }
}
