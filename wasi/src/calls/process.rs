//! Arguments, environment, clocks and randomness.

use std::time::{Duration, SystemTime};

use super::Call;
use crate::abi::{Clock, Pointer};
use crate::errno::{Errno, Result};
use crate::memory::Memory;
use crate::sys;

impl Call<'_> {
    pub fn args_get(&mut self, pointers: Pointer, strings: Pointer) -> Result {
        write_strings(&mut self.memory, &self.wasi.arguments, pointers, strings)
    }

    pub fn args_sizes_get(&mut self, count: Pointer, size: Pointer) -> Result {
        write_sizes(&mut self.memory, &self.wasi.arguments, count, size)
    }

    pub fn environ_get(&mut self, pointers: Pointer, strings: Pointer) -> Result {
        write_strings(&mut self.memory, &self.wasi.environment, pointers, strings)
    }

    pub fn environ_sizes_get(&mut self, count: Pointer, size: Pointer) -> Result {
        write_sizes(&mut self.memory, &self.wasi.environment, count, size)
    }

    pub fn clock_res_get(&mut self, clock: u32, out: Pointer) -> Result {
        self.memory.write_record(out, [nanoseconds(sys::resolution(Clock::new(clock)?)?)])
    }

    pub fn clock_time_get(&mut self, clock: u32, out: Pointer) -> Result {
        self.memory.write_record(out, [nanoseconds(self.now(Clock::new(clock)?)?)])
    }

    pub fn random_get(&mut self, buffer: Pointer, length: u32) -> Result {
        let mut bytes = vec![0; self.memory.range(buffer, length as usize)?.len()];
        getrandom::fill(&mut bytes).map_err(|_| Errno::Io)?;
        self.memory.write(buffer, &bytes)
    }

    pub(super) fn now(&self, clock: Clock) -> Result<Duration> {
        match clock {
            Clock::Real => SystemTime::UNIX_EPOCH.elapsed().map_err(|_| Errno::Overflow),
            // Go's runtime takes a reading of zero for a broken clock.
            Clock::Monotonic => Ok(self.wasi.started.elapsed() + Duration::from_secs(1)),
            Clock::Process | Clock::Thread => sys::processor_time(clock),
        }
    }
}

pub fn nanoseconds(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(u64::MAX)
}

fn write_sizes(memory: &mut Memory, list: &[Vec<u8>], count: Pointer, size: Pointer) -> Result {
    memory.write_size(count, list.len())?;
    memory.write_size(size, list.iter().map(|string| string.len() + 1).sum())
}

fn write_strings(memory: &mut Memory, list: &[Vec<u8>], pointers: Pointer, at: Pointer) -> Result {
    let (mut addresses, mut strings) = (Vec::new(), Vec::new());
    for string in list {
        addresses.extend(at.wrapping_add(strings.len() as u32).to_le_bytes());
        strings.extend(string);
        strings.push(0);
    }
    memory.write(at, &strings)?;
    memory.write(pointers, &addresses)
}
