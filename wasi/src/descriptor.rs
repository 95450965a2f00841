//! What a file descriptor stands for, and the rights that guard it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::time::Duration;

use cap_std::fs::{Dir, Metadata};

use crate::abi::{Fd, FdFlags, Rights};
use crate::errno::{Errno, Result};
use crate::sys;

pub struct Descriptor {
    pub object: Object,
    pub rights: Rights,
    /// The most that a descriptor opened through this one may have.
    pub inheritable: Rights,
    pub flags: FdFlags,
    /// Whether its writes may go through the spool.
    pub is_spooled: bool,
    /// How many bytes are known to be there to read without waiting.
    pub unread: u64,
    /// The rights that it began with.
    granted: Rights,
}

pub enum Object {
    File(File),
    Directory(Directory),
    Reader(Box<dyn Read + Send>),
    Writer(Box<dyn Write + Send>),
}

pub struct Directory {
    pub dir: Dir,
    /// The program's name for a folder that it was given at the start.
    pub preopened_as: Option<String>,
    /// The `dirent` records of the listing in progress. A cookie is an index here.
    pub listing: Vec<Vec<u8>>,
}

impl Descriptor {
    fn new(object: Object, rights: Rights, inheritable: Rights) -> Self {
        let flags = FdFlags::empty();
        Self { object, rights, inheritable, flags, is_spooled: false, unread: 0, granted: rights }
    }

    pub fn of_file(file: File, rights: Rights, flags: FdFlags) -> Self {
        Self { flags, ..Self::new(Object::File(file), rights & Rights::FILE, Rights::empty()) }
    }

    pub fn of_directory(dir: Dir, rights: Rights, inheritable: Rights) -> Self {
        let directory = Directory { dir, preopened_as: None, listing: Vec::new() };
        Self::new(Object::Directory(directory), rights & Rights::DIRECTORY, inheritable)
    }

    pub fn preopened(dir: Dir, name: &str) -> Self {
        let directory = Directory { dir, preopened_as: Some(name.to_owned()), listing: Vec::new() };
        Self::new(Object::Directory(directory), Rights::DIRECTORY, Rights::all())
    }

    /// A standard stream of this process. Its flags cannot be set, for other processes share them.
    pub fn inherited(file: File, direction: Rights) -> Self {
        let mut rights = direction | Rights::STREAM | Rights::FD_SYNC | Rights::FD_DATASYNC;
        // C libraries know a terminal as a character device that has no right to seek.
        rights.set(Rights::FD_SEEK | Rights::FD_TELL, !file.is_terminal());
        Self::of_file(file, rights, FdFlags::empty())
    }

    pub fn reader(reader: Box<dyn Read + Send>) -> Self {
        Self::new(Object::Reader(reader), Rights::FD_READ | Rights::STREAM, Rights::empty())
    }

    pub fn writer(writer: Box<dyn Write + Send>) -> Self {
        Self::new(Object::Writer(writer), Rights::FD_WRITE | Rights::STREAM, Rights::empty())
    }

    pub fn require(&self, rights: Rights) -> Result {
        let access = rights & (Rights::FD_READ | Rights::FD_WRITE);
        if self.rights.contains(rights) {
            Ok(())
        } else if self.granted.contains(access) {
            Err(Errno::Notcapable)
        } else {
            // As in POSIX, for a descriptor that was not opened for reading, or not for writing.
            Err(Errno::Badf)
        }
    }

    /// What the host knows of the object; nothing, of an embedder's stream.
    pub fn metadata(&self) -> Result<Option<Metadata>> {
        Ok(match &self.object {
            Object::File(file) => Some(Metadata::from_file(file)?),
            Object::Directory(directory) => Some(directory.dir.dir_metadata()?),
            Object::Reader(_) | Object::Writer(_) => None,
        })
    }
}

/// Makes a transfer block, even if another process has made a stream that we share non-blocking.
pub fn patiently<T>(
    file: &File,
    direction: Rights,
    mut transfer: impl FnMut(&File) -> io::Result<T>,
) -> io::Result<T> {
    loop {
        match transfer(file) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                sys::poll(&[(file, direction)], Duration::MAX)?;
            }
            outcome => return outcome,
        }
    }
}

#[derive(Default)]
pub struct Descriptors {
    open: Vec<Option<Descriptor>>,
    closed: BTreeSet<Fd>,
}

impl Descriptors {
    /// Gives `descriptor` the lowest free number.
    pub fn add(&mut self, descriptor: Descriptor) -> Fd {
        let fd = self.closed.pop_first().unwrap_or(self.open.len() as Fd);
        self.set(fd, descriptor);
        fd
    }

    pub fn set(&mut self, fd: Fd, descriptor: Descriptor) {
        self.open.resize_with(self.open.len().max(fd as usize + 1), || None);
        self.closed.remove(&fd);
        self.open[fd as usize] = Some(descriptor);
    }

    pub fn remove(&mut self, fd: Fd) -> Result<Descriptor> {
        let descriptor =
            self.open.get_mut(fd as usize).and_then(Option::take).ok_or(Errno::Badf)?;
        self.closed.insert(fd);
        Ok(descriptor)
    }

    pub fn get(&self, fd: Fd) -> Result<&Descriptor> {
        self.open.get(fd as usize).and_then(Option::as_ref).ok_or(Errno::Badf)
    }

    pub fn get_mut(&mut self, fd: Fd) -> Result<&mut Descriptor> {
        self.open.get_mut(fd as usize).and_then(Option::as_mut).ok_or(Errno::Badf)
    }

    /// The descriptor `fd`, if it has `rights`.
    pub fn with(&mut self, fd: Fd, rights: Rights) -> Result<&mut Descriptor> {
        let descriptor = self.get_mut(fd)?;
        descriptor.require(rights)?;
        Ok(descriptor)
    }

    /// The file behind `fd`, if it has `rights`.
    pub fn file(&self, fd: Fd, rights: Rights) -> Result<&File> {
        let descriptor = self.get(fd)?;
        match &descriptor.object {
            Object::File(file) => descriptor.require(rights).map(|()| file),
            Object::Directory(_) => Err(Errno::Badf),
            Object::Reader(_) | Object::Writer(_) => Err(Errno::Spipe),
        }
    }

    /// The directory behind `fd`, if it has `rights`.
    pub fn dir(&self, fd: Fd, rights: Rights) -> Result<&Dir> {
        let descriptor = self.get(fd)?;
        match &descriptor.object {
            Object::Directory(directory) => descriptor.require(rights).map(|()| &directory.dir),
            _ => Err(Errno::Notdir),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::fd::OwnedFd;

    use super::*;

    #[test]
    fn a_stream_that_another_has_made_non_blocking_is_waited_for() {
        let (reader, mut writer) = io::pipe().unwrap();
        let reader = File::from(OwnedFd::from(reader));
        sys::set_flags(&reader, FdFlags::NONBLOCK).unwrap();
        let read_then_write = |mut reader: &File| {
            let outcome = reader.read(&mut [0; 8]);
            writer.write_all(b"late").and(outcome)
        };
        assert_eq!(patiently(&reader, Rights::FD_READ, read_then_write).unwrap(), 4);
    }
}
