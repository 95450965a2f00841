//! `path_open`.

use std::io;

use cap_fs_ext::{
    DirExt, FollowSymlinks, OpenOptionsFollowExt, OpenOptionsMaybeDirExt, OpenOptionsSyncExt,
};
use cap_std::fs::{Dir, File, OpenOptions};

use super::{Call, Place, follows};
use crate::abi::{FdFlags, OpenFlags, Pointer, Rights, flags};
use crate::descriptor::Descriptor;
use crate::errno::{Errno, Result};
use crate::sys;

impl Call<'_> {
    pub fn path_open(&mut self, place @ (fd, ..): Place, opening: Opening, out: Pointer) -> Result {
        let (dir, path) = self.place(place, opening.rights_of_directory())?;
        let passed_on = self.wasi.descriptors.get(fd)?.inheritable;
        if !passed_on.contains(opening.rights | opening.inheritable) {
            return Err(Errno::Notcapable);
        }
        let opening = opening.widened(passed_on);
        // Fail before the file is touched if the program could not learn its number.
        self.memory.range(out, size_of::<u32>())?;
        let descriptor = if opening.how.contains(OpenFlags::DIRECTORY) {
            opening.directory(dir, &path)?
        } else {
            opening.file_or_directory(dir, &path)?
        };
        self.memory.write(out, &self.wasi.descriptors.add(descriptor).to_le_bytes())
    }
}

/// How a path is to be opened.
#[derive(Clone, Copy)]
pub struct Opening {
    follow: bool,
    how: OpenFlags,
    rights: Rights,
    inheritable: Rights,
    flags: FdFlags,
}

impl Opening {
    /// Unknown rights are dropped, so that all ones can stand for every right.
    pub fn new(lookup: u32, how: u32, rights: u64, inheritable: u64, bits: u32) -> Result<Self> {
        Ok(Self {
            follow: follows(lookup)?,
            how: flags(how)?,
            rights: Rights::from_bits_truncate(rights),
            inheritable: Rights::from_bits_truncate(inheritable),
            flags: flags(bits)?,
        })
    }

    /// Grants all that the directory has `passed_on`, but reading and writing only if asked for.
    /// The libraries of Zig and Go ask for fewer rights than they go on to use, as other engines allow.
    fn widened(self, passed_on: Rights) -> Self {
        let rights = self.rights | (passed_on - Rights::FD_READ - Rights::FD_WRITE);
        Self { rights, inheritable: passed_on, ..self }
    }

    fn rights_of_directory(&self) -> Rights {
        let mut rights = Rights::PATH_OPEN;
        rights.set(Rights::PATH_CREATE_FILE, self.how.contains(OpenFlags::CREATE));
        rights.set(Rights::PATH_FILESTAT_SET_SIZE, self.how.contains(OpenFlags::TRUNCATE));
        rights
    }

    fn directory(&self, dir: &Dir, path: &str) -> Result<Descriptor> {
        if self.how.intersects(OpenFlags::CREATE | OpenFlags::EXCLUSIVE | OpenFlags::TRUNCATE) {
            return Err(Errno::Inval);
        }
        let opened = if self.follow { dir.open_dir(path) } else { dir.open_dir_nofollow(path) }?;
        if self.rights.contains(Rights::FD_WRITE) {
            return Err(Errno::Isdir);
        }
        Ok(Descriptor::of_directory(opened, self.rights, self.inheritable))
    }

    fn file_or_directory(&self, dir: &Dir, path: &str) -> Result<Descriptor> {
        let file = self.open(dir, path)?.into_std();
        if !self.writes() && file.metadata()?.is_dir() {
            return Ok(Descriptor::of_directory(
                Dir::from_std_file(file),
                self.rights,
                self.inheritable,
            ));
        }
        // Rust refuses to open for truncating and appending at once.
        if self.flags.contains(FdFlags::APPEND) && self.how.contains(OpenFlags::TRUNCATE) {
            sys::set_flags(&file, self.flags)?;
        }
        Ok(Descriptor::of_file(file, self.rights, self.flags))
    }

    /// A file that is there already need not be writable to be read, even with `CREATE`.
    fn open(&self, dir: &Dir, path: &str) -> io::Result<File> {
        if self.how == OpenFlags::CREATE
            && !self.rights.contains(Rights::FD_WRITE)
            && let Ok(file) = (Self { how: OpenFlags::empty(), ..*self }).open(dir, path)
            && !file.metadata()?.is_dir()
        {
            return Ok(file);
        }
        dir.open_with(path, &self.options())
    }

    /// Rust creates and truncates only what it may write; the rights still guard the descriptor.
    fn writes(&self) -> bool {
        self.rights.contains(Rights::FD_WRITE)
            || self.how.intersects(OpenFlags::CREATE | OpenFlags::TRUNCATE)
    }

    fn options(&self) -> OpenOptions {
        let (Self { follow, how, rights, flags, .. }, writes) = (*self, self.writes());
        let truncates = how.contains(OpenFlags::TRUNCATE);
        let mut options = OpenOptions::new();
        options
            .read(rights.contains(Rights::FD_READ) || !writes)
            .write(writes)
            .append(writes && !truncates && flags.contains(FdFlags::APPEND))
            .truncate(truncates)
            .create(how.contains(OpenFlags::CREATE))
            .create_new(how.contains(OpenFlags::CREATE | OpenFlags::EXCLUSIVE))
            .follow(if follow { FollowSymlinks::Yes } else { FollowSymlinks::No })
            .maybe_dir(true)
            .nonblock(flags.contains(FdFlags::NONBLOCK))
            .sync(flags.contains(FdFlags::SYNC))
            .dsync(flags.contains(FdFlags::DSYNC))
            .rsync(flags.contains(FdFlags::RSYNC));
        options
    }
}
