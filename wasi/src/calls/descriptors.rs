//! A descriptor's number, flags and rights, and the storage behind it.

use std::fs::File;
use std::io;

use super::Call;
use crate::abi::{Fd, FdFlags, FileType, Pointer, Rights, flags};
use crate::descriptor::{Directory, Object};
use crate::errno::{Errno, Result};
use crate::sys;

/// The last kind of advice, `NOREUSE`.
const LAST_ADVICE: u32 = 5;

impl Call<'_> {
    pub fn fd_close(&mut self, fd: Fd) -> Result {
        self.wasi.descriptors.remove(fd).map(drop)
    }

    pub fn fd_renumber(&mut self, from: Fd, to: Fd) -> Result {
        let descriptors = &mut self.wasi.descriptors;
        descriptors.get(to)?;
        let moved = descriptors.remove(from)?;
        descriptors.set(to, moved);
        Ok(())
    }

    pub fn fd_fdstat_get(&mut self, fd: Fd, out: Pointer) -> Result {
        let descriptor = self.wasi.descriptors.get(fd)?;
        let ty = descriptor.metadata()?.map_or(FileType::Unknown, |data| data.file_type().into());
        let head = ty as u64 | u64::from(descriptor.flags.bits()) << 16;
        self.memory
            .write_record(out, [head, descriptor.rights.bits(), descriptor.inheritable.bits()])
    }

    pub fn fd_fdstat_set_flags(&mut self, fd: Fd, bits: u32) -> Result {
        let wanted: FdFlags = flags(bits)?;
        let descriptor = self.wasi.descriptors.with(fd, Rights::FD_FDSTAT_SET_FLAGS)?;
        let Object::File(file) = &descriptor.object else { return Err(Errno::Badf) };
        if !(FdFlags::APPEND | FdFlags::NONBLOCK).contains(wanted ^ descriptor.flags) {
            return Err(Errno::Notsup);
        }
        sys::set_flags(file, wanted)?;
        descriptor.flags = wanted;
        Ok(())
    }

    pub fn fd_fdstat_set_rights(&mut self, fd: Fd, rights: u64, inheritable: u64) -> Result {
        let [rights, inheritable] = [rights, inheritable].map(Rights::from_bits_retain);
        let descriptor = self.wasi.descriptors.get_mut(fd)?;
        if !descriptor.rights.contains(rights) || !descriptor.inheritable.contains(inheritable) {
            return Err(Errno::Notcapable);
        }
        (descriptor.rights, descriptor.inheritable) = (rights, inheritable);
        Ok(())
    }

    pub fn fd_prestat_get(&mut self, fd: Fd, out: Pointer) -> Result {
        let length = preopened_name(&self.wasi.descriptors.get(fd)?.object)?.len();
        self.memory.write_record(out, [(length as u64) << 32])
    }

    pub fn fd_prestat_dir_name(&mut self, fd: Fd, buffer: Pointer, room: u32) -> Result {
        let name = preopened_name(&self.wasi.descriptors.get(fd)?.object)?;
        if name.len() > room as usize {
            return Err(Errno::Nametoolong);
        }
        self.memory.write(buffer, name.as_bytes())
    }

    /// Advice changes nothing that a program can see, so it is only checked.
    pub fn fd_advise(&mut self, fd: Fd, advice: u32) -> Result {
        self.wasi.descriptors.file(fd, Rights::FD_ADVISE)?;
        if advice <= LAST_ADVICE { Ok(()) } else { Err(Errno::Inval) }
    }

    pub fn fd_allocate(&mut self, fd: Fd, offset: u64, length: u64) -> Result {
        let file = self.wasi.descriptors.file(fd, Rights::FD_ALLOCATE)?;
        let end = offset.checked_add(length).ok_or(Errno::Fbig)?;
        if end > file.metadata()?.len() {
            file.set_len(end)?;
        }
        Ok(())
    }

    pub fn fd_sync(&mut self, fd: Fd) -> Result {
        self.sync(fd, Rights::FD_SYNC, File::sync_all)
    }

    pub fn fd_datasync(&mut self, fd: Fd) -> Result {
        self.sync(fd, Rights::FD_DATASYNC, File::sync_data)
    }

    fn sync(&mut self, fd: Fd, right: Rights, sync: fn(&File) -> io::Result<()>) -> Result {
        match &self.wasi.descriptors.with(fd, right)?.object {
            Object::File(file) => Ok(sync(file)?),
            // cap-std holds a directory by a handle that cannot be synced.
            Object::Directory(directory) => Ok(sync(&directory.dir.open(".")?.into_std())?),
            Object::Reader(_) | Object::Writer(_) => Err(Errno::Inval),
        }
    }

    /// The answer of every socket function: no descriptor is ever a socket.
    pub fn no_socket(&mut self, fd: Fd) -> Result {
        self.wasi.descriptors.get(fd).and(Err(Errno::Notsock))
    }
}

fn preopened_name(object: &Object) -> Result<&str> {
    match object {
        Object::Directory(Directory { preopened_as: Some(name), .. }) => Ok(name),
        _ => Err(Errno::Badf),
    }
}
