//! `poll_oneoff`: waiting for clocks and descriptors.

use std::fs::File;
use std::time::{Duration, Instant};

use super::Call;
use crate::abi::{Clock, Pointer, Readiness, Rights, record};
use crate::descriptor::Object;
use crate::errno::{self, Errno, Result};
use crate::sys;

const CLOCK: u8 = 0;
const FD_READ: u8 = 1;
const FD_WRITE: u8 = 2;
/// Set in a clock's flags when its timeout is a moment, not a length of time.
const ABSOLUTE: u64 = 1;

struct Subscription<'a> {
    user_data: u64,
    tag: u8,
    awaited: Result<Awaited<'a>>,
}

enum Awaited<'a> {
    /// The time from the start of the call.
    Delay(Duration),
    /// A file, and `FD_READ` or `FD_WRITE`.
    File(&'a File, Rights),
    /// An embedder's stream, which counts as always ready.
    Stream,
}

impl Call<'_> {
    pub fn poll_oneoff(
        &mut self,
        list: Pointer,
        events: Pointer,
        count: u32,
        out: Pointer,
    ) -> Result {
        if count == 0 {
            return Err(Errno::Inval);
        }
        let subscriptions = self.memory.records(list, count)?.map(|words| self.subscription(words));
        let happened = wait(&subscriptions.collect::<Result<Vec<_>>>()?)?;
        self.memory.write(events, happened.as_flattened().as_flattened())?;
        self.memory.write_size(out, happened.len())
    }

    fn subscription(&self, words: [u64; 6]) -> Result<Subscription<'_>> {
        let [user_data, tag, id, timeout, _precision, flags] = words;
        let awaited = match tag as u8 {
            CLOCK => self.delay(id as u32, Duration::from_nanos(timeout), flags & ABSOLUTE != 0),
            FD_READ => self.descriptor(id as u32, Rights::FD_READ),
            FD_WRITE => self.descriptor(id as u32, Rights::FD_WRITE),
            _ => return Err(Errno::Inval),
        };
        Ok(Subscription { user_data, tag: tag as u8, awaited })
    }

    fn delay(&self, clock: u32, timeout: Duration, absolute: bool) -> Result<Awaited<'_>> {
        match Clock::new(clock)? {
            // These stand still while we wait.
            Clock::Process | Clock::Thread => Err(Errno::Notsup),
            clock if absolute => Ok(Awaited::Delay(timeout.saturating_sub(self.now(clock)?))),
            _ => Ok(Awaited::Delay(timeout)),
        }
    }

    fn descriptor(&self, fd: u32, direction: Rights) -> Result<Awaited<'_>> {
        let descriptor = self.wasi.descriptors.get(fd)?;
        descriptor.require(direction | Rights::POLL_FD_READWRITE)?;
        Ok(match &descriptor.object {
            Object::File(file) => Awaited::File(file, direction),
            _ => Awaited::Stream,
        })
    }
}

/// Blocks until something has happened, and gives the `event` records.
fn wait(subscriptions: &[Subscription]) -> Result<Vec<[[u8; 8]; 4]>> {
    let start = Instant::now();
    let mut files = Vec::new();
    let mut first_due = Duration::MAX;
    for subscription in subscriptions {
        match subscription.awaited {
            Ok(Awaited::File(file, direction)) => files.push((file, direction)),
            Ok(Awaited::Delay(delay)) => first_due = first_due.min(delay),
            Ok(Awaited::Stream) | Err(_) => first_due = Duration::ZERO,
        }
    }
    loop {
        let mut files = sys::poll(&files, first_due.saturating_sub(start.elapsed()))?.into_iter();
        let waited = start.elapsed();
        let events = Vec::from_iter(subscriptions.iter().filter_map(|subscription| {
            let outcome = match subscription.awaited {
                Ok(Awaited::File(..)) => Ok(files.next().flatten()?),
                Ok(Awaited::Delay(delay)) if delay > waited => return None,
                Ok(Awaited::Delay(_) | Awaited::Stream) => Ok(Readiness::default()),
                Err(errno) => Err(errno),
            };
            Some(subscription.event(outcome))
        }));
        if !events.is_empty() {
            return Ok(events);
        }
    }
}

impl Subscription<'_> {
    fn event(&self, outcome: Result<Readiness>) -> [[u8; 8]; 4] {
        let head = u64::from(errno::number(outcome.map(drop))) | u64::from(self.tag) << 16;
        let Readiness { bytes, hung_up } = outcome.unwrap_or_default();
        record([self.user_data, head, bytes, hung_up.into()])
    }
}
