//! The program's memory. Every access is checked, and a bad address is `EFAULT`.

use std::array;
use std::borrow::Cow;
use std::io::{IoSlice, IoSliceMut};
use std::ops::Range;

use smallvec::SmallVec;
use waxen_interp::SharedMemory;

use crate::abi::{Pointer, record};
use crate::errno::{Errno, Result};

/// POSIX's `IOV_MAX`. A read or write with more buffers is a short one.
const MOST_BUFFERS: usize = 1024;
/// Longer than any system's own limit.
const LONGEST_PATH: usize = 1 << 16;

/// The address and length of an array of buffers.
pub type Vectors = (Pointer, u32);

type Few<T> = SmallVec<[T; 4]>;

pub enum Memory<'a> {
    Own(&'a mut [u8]),
    /// Other threads may change it at any time, so its bytes are only ever copied.
    Shared(SharedMemory),
}

impl Memory<'_> {
    pub fn bytes(&self, at: Pointer, length: usize) -> Result<Cow<'_, [u8]>> {
        self.copy_or_lend(self.range(at, length)?)
    }

    pub fn path(&self, at: Pointer, length: u32) -> Result<String> {
        if length as usize > LONGEST_PATH {
            return Err(Errno::Nametoolong);
        }
        String::from_utf8(self.bytes(at, length as usize)?.into()).map_err(|_| Errno::Ilseq)
    }

    /// An array of `count` records, each of `N` words.
    pub fn records<const N: usize>(
        &self,
        at: Pointer,
        count: u32,
    ) -> Result<impl Iterator<Item = [u64; N]>> {
        let bytes = self.bytes(at, count as usize * N * 8)?;
        Ok((0..count as usize).map(move |record| {
            array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[record * N + word]))
        }))
    }

    pub fn write(&mut self, at: Pointer, bytes: &[u8]) -> Result {
        let range = self.range(at, bytes.len())?;
        match self {
            Self::Own(memory) => memory[range].copy_from_slice(bytes),
            Self::Shared(memory) => memory.write(range.start, bytes).map_err(|_| Errno::Fault)?,
        }
        Ok(())
    }

    pub fn write_size(&mut self, at: Pointer, size: usize) -> Result {
        self.write(at, &u32::try_from(size).map_err(|_| Errno::Overflow)?.to_le_bytes())
    }

    pub fn write_record<const N: usize>(&mut self, at: Pointer, words: [u64; N]) -> Result {
        self.write(at, record(words).as_flattened())
    }

    /// Hands the contents of an array of `ciovec`s to `write`.
    pub fn gather(
        &self,
        vectors: Vectors,
        write: impl FnOnce(&[IoSlice]) -> Result<usize>,
    ) -> Result<usize> {
        let buffers = self.buffers(vectors)?;
        if let Self::Own(memory) = self {
            return write(&Few::from_iter(buffers.into_iter().map(|it| IoSlice::new(&memory[it]))));
        }
        let copies = buffers.into_iter().map(|buffer| self.copy_or_lend(buffer));
        write(&[IoSlice::new(&copies.collect::<Result<Vec<_>>>()?.concat())])
    }

    /// Fills an array of `iovec`s by a single call of `read`, since a second one might block.
    pub fn scatter(
        &mut self,
        vectors: Vectors,
        read: impl FnOnce(&mut [IoSliceMut]) -> Result<usize>,
    ) -> Result<usize> {
        let buffers = self.buffers(vectors)?;
        if let Self::Own(memory) = self {
            // C's streams give two buffers: the caller's and their own.
            if let [only] = &buffers[..] {
                return read(&mut [IoSliceMut::new(&mut memory[only.clone()])]);
            } else if let [first, second] = &buffers[..]
                && let Ok(both) = memory.get_disjoint_mut([first.clone(), second.clone()])
            {
                return read(&mut both.map(IoSliceMut::new));
            }
        }
        let mut whole = vec![0; buffers.iter().map(Range::len).sum()];
        let length = read(&mut [IoSliceMut::new(&mut whole)])?;
        let mut rest = &whole[..length];
        for buffer in buffers {
            let (part, after) = rest.split_at(buffer.len().min(rest.len()));
            self.write(buffer.start as Pointer, part)?;
            rest = after;
        }
        Ok(length)
    }

    pub fn range(&self, at: Pointer, length: usize) -> Result<Range<usize>> {
        let range = at as usize..at as usize + length;
        if range.end <= self.length() { Ok(range) } else { Err(Errno::Fault) }
    }

    /// Buffers may overlap, but a transfer is cut short at the size of the memory, to bound copies.
    fn buffers(&self, (vectors, count): Vectors) -> Result<Few<Range<usize>>> {
        let vectors = self.records(vectors, count)?.map(|[word]| (word as u32, word >> 32));
        let mut room = self.length();
        let buffer = |(at, length)| {
            let Range { start, end } = self.range(at, length as usize)?;
            let length = room.min(end - start);
            room -= length;
            Ok(start..start + length)
        };
        vectors.filter(|&(_, length)| length > 0).take(MOST_BUFFERS).map(buffer).collect()
    }

    fn copy_or_lend(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Own(memory) => Ok(memory[range].into()),
            Self::Shared(memory) => {
                let mut copy = vec![0; range.len()];
                memory.read(range.start, &mut copy).map_err(|_| Errno::Fault)?;
                Ok(copy.into())
            }
        }
    }

    fn length(&self) -> usize {
        match self {
            Self::Own(memory) => memory.len(),
            Self::Shared(memory) => memory.data_size(),
        }
    }
}
