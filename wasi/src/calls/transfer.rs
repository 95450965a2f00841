//! Reading, writing and seeking.

use std::io::{Read, Seek, SeekFrom, Write};

use super::Call;
use crate::abi::{Fd, Pointer, Rights};
use crate::descriptor::Object;
use crate::errno::{Errno, Result};
use crate::sys;

impl Call<'_> {
    pub fn fd_read(&mut self, fd: Fd, vectors: Pointer, count: u32, out: Pointer) -> Result {
        let reader: &mut dyn Read =
            match &mut self.wasi.descriptors.with(fd, Rights::FD_READ)?.object {
                Object::File(file) => file,
                Object::Reader(reader) => reader,
                Object::Directory(_) | Object::Writer(_) => return Err(Errno::Badf),
            };
        let length = self.memory.scatter(vectors, count, |buffer| Ok(reader.read(buffer)?))?;
        self.memory.write_size(out, length)
    }

    pub fn fd_write(&mut self, fd: Fd, vectors: Pointer, count: u32, out: Pointer) -> Result {
        let descriptor = self.wasi.descriptors.with(fd, Rights::FD_WRITE)?;
        let length =
            self.memory.gather(vectors, count, |buffers| match &mut descriptor.object {
                Object::File(file) => Ok(file.write_vectored(buffers)?),
                Object::Writer(writer) => {
                    buffers.iter().try_for_each(|buffer| writer.write_all(buffer))?;
                    writer.flush()?;
                    Ok(buffers.iter().map(|buffer| buffer.len()).sum())
                }
                Object::Directory(_) | Object::Reader(_) => Err(Errno::Badf),
            })?;
        self.memory.write_size(out, length)
    }

    pub fn fd_pread(
        &mut self,
        fd: Fd,
        vectors: Pointer,
        count: u32,
        at: u64,
        out: Pointer,
    ) -> Result {
        let file = self.wasi.descriptors.file(fd, Rights::FD_READ | Rights::FD_SEEK)?;
        let length =
            self.memory.scatter(vectors, count, |buffer| Ok(sys::read_at(file, buffer, at)?))?;
        self.memory.write_size(out, length)
    }

    pub fn fd_pwrite(
        &mut self,
        fd: Fd,
        vectors: Pointer,
        count: u32,
        at: u64,
        out: Pointer,
    ) -> Result {
        let file = self.wasi.descriptors.file(fd, Rights::FD_WRITE | Rights::FD_SEEK)?;
        let length =
            self.memory.gather(vectors, count, |buffers| Ok(sys::write_at(file, buffers, at)?))?;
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
