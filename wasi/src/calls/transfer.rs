//! Reading, writing and seeking.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Read, Seek, SeekFrom, Write};

use super::Call;
use crate::abi::{Fd, FdFlags, Pointer, Rights};
use crate::descriptor::{Descriptor, Object, patiently};
use crate::errno::{Errno, Result};
use crate::memory::Vectors;
use crate::{Wasi, sys};

impl Call<'_> {
    /// Nothing is read ahead, so what the program leaves of a shared input is there for the next.
    pub fn fd_read(&mut self, fd: Fd, vectors: Vectors, out: Pointer) -> Result {
        let Wasi { descriptors, spool, .. } = self.wasi;
        let Descriptor { object, flags, unread, .. } = descriptors.with(fd, Rights::FD_READ)?;
        if *unread == 0 && spool.is_in_use() {
            *unread = if let Object::File(file) = object { sys::unread(file) } else { 0 };
            // The input may be an answer to the output.
            if *unread == 0 {
                spool.flush()?;
            }
        }
        let length = self.memory.scatter(vectors, |buffers| match object {
            Object::File(file) => transfer(file, *flags, Rights::FD_READ, |it| read(it, buffers)),
            Object::Reader(reader) => Ok(reader.read_vectored(buffers)?),
            Object::Directory(_) | Object::Writer(_) => Err(Errno::Badf),
        })?;
        *unread = unread.saturating_sub(length as u64);
        self.memory.write_size(out, length)
    }

    pub fn fd_write(&mut self, fd: Fd, vectors: Vectors, out: Pointer) -> Result {
        let Wasi { descriptors, spool, .. } = self.wasi;
        let Descriptor { object, flags, is_spooled, .. } =
            descriptors.with(fd, Rights::FD_WRITE)?;
        let length = self.memory.gather(vectors, |buffers| {
            if let (Object::File(file), true) = (&*object, *is_spooled)
                && let Some(length) = spool.hold(file, buffers)?
            {
                return Ok(length);
            }
            spool.flush()?;
            match object {
                Object::File(file) => {
                    transfer(file, *flags, Rights::FD_WRITE, |it| write(it, buffers))
                }
                Object::Writer(writer) => {
                    buffers.iter().try_for_each(|buffer| writer.write_all(buffer))?;
                    writer.flush()?;
                    Ok(buffers.iter().map(|buffer| buffer.len()).sum())
                }
                Object::Directory(_) | Object::Reader(_) => Err(Errno::Badf),
            }
        })?;
        self.memory.write_size(out, length)
    }

    pub fn fd_pread(&mut self, fd: Fd, vectors: Vectors, at: u64, out: Pointer) -> Result {
        let file = self.wasi.descriptors.file(fd, Rights::FD_READ | Rights::FD_SEEK)?;
        let length = self.memory.scatter(vectors, |into| Ok(sys::read_at(file, into, at)?))?;
        self.memory.write_size(out, length)
    }

    pub fn fd_pwrite(&mut self, fd: Fd, vectors: Vectors, at: u64, out: Pointer) -> Result {
        let file = self.wasi.descriptors.file(fd, Rights::FD_WRITE | Rights::FD_SEEK)?;
        let length = self.memory.gather(vectors, |from| Ok(sys::write_at(file, from, at)?))?;
        self.memory.write_size(out, length)
    }

    pub fn fd_seek(&mut self, fd: Fd, offset: i64, whence: u32, out: Pointer) -> Result {
        let to = match whence {
            0 => SeekFrom::Start(offset.try_into().map_err(|_| Errno::Inval)?),
            1 => SeekFrom::Current(offset),
            2 => SeekFrom::End(offset),
            _ => return Err(Errno::Inval),
        };
        self.seek(fd, to, out)
    }

    pub fn fd_tell(&mut self, fd: Fd, out: Pointer) -> Result {
        self.seek(fd, SeekFrom::Current(0), out)
    }

    fn seek(&mut self, fd: Fd, to: SeekFrom, out: Pointer) -> Result {
        let descriptors = &self.wasi.descriptors;
        // The right to seek implies the right to tell, which is to seek without moving.
        let mut file = match descriptors.file(fd, Rights::FD_SEEK) {
            Err(_) if to == SeekFrom::Current(0) => descriptors.file(fd, Rights::FD_TELL)?,
            file => file?,
        };
        self.memory.write_record(out, [file.seek(to)?])
    }
}

/// Only a program that has asked not to wait is told to try again.
fn transfer(
    file: &File,
    flags: FdFlags,
    direction: Rights,
    mut attempt: impl FnMut(&File) -> io::Result<usize>,
) -> Result<usize> {
    let waits = !flags.contains(FdFlags::NONBLOCK);
    Ok(if waits { patiently(file, direction, attempt) } else { attempt(file) }?)
}

/// The plain system call is the quicker.
fn read(mut file: &File, buffers: &mut [IoSliceMut]) -> io::Result<usize> {
    if let [only] = buffers { file.read(only) } else { file.read_vectored(buffers) }
}

fn write(mut file: &File, buffers: &[IoSlice]) -> io::Result<usize> {
    if let [only] = buffers { file.write(only) } else { file.write_vectored(buffers) }
}
