//! The size, identity and times of files.

use std::fs::FileTimes;
use std::io;
use std::time::{Duration, SystemTime};

use cap_fs_ext::{DirExt, MetadataExt, SystemTimeSpec};
use cap_std::fs::Metadata;

use super::process::nanoseconds;
use super::{Call, Place, follows};
use crate::abi::{Fd, FileType, Pointer, Rights, TimeFlags, flags};
use crate::descriptor::Object;
use crate::errno::{Errno, Result};
use crate::sys;

impl Call<'_> {
    pub fn fd_filestat_get(&mut self, fd: Fd, out: Pointer) -> Result {
        let metadata = self.wasi.descriptors.with(fd, Rights::FD_FILESTAT_GET)?.metadata()?;
        self.memory.write_record(out, metadata.as_ref().map(filestat).unwrap_or_default())
    }

    pub fn path_filestat_get(&mut self, place: Place, lookup: u32, out: Pointer) -> Result {
        let (dir, path) = self.place(place, Rights::PATH_FILESTAT_GET)?;
        // A final slash asks for a directory, which cap-std checks only when it follows links.
        let follows = follows(lookup)? || path.ends_with('/');
        let metadata = if follows { dir.metadata(path) } else { dir.symlink_metadata(path) };
        self.memory.write_record(out, filestat(&metadata?))
    }

    pub fn fd_filestat_set_size(&mut self, fd: Fd, size: u64) -> Result {
        Ok(self.wasi.descriptors.file(fd, Rights::FD_FILESTAT_SET_SIZE)?.set_len(size)?)
    }

    pub fn fd_filestat_set_times(&mut self, fd: Fd, times: Times) -> Result {
        match &self.wasi.descriptors.with(fd, Rights::FD_FILESTAT_SET_TIMES)?.object {
            Object::File(file) => Ok(file.set_times(times.of_file())?),
            Object::Directory(directory) => {
                let [accessed, modified] = times.of_path();
                Ok(directory.dir.set_times(".", accessed, modified)?)
            }
            Object::Reader(_) | Object::Writer(_) => Err(Errno::Badf),
        }
    }

    pub fn path_filestat_set_times(&mut self, place: Place, lookup: u32, times: Times) -> Result {
        let (dir, path) = self.place(place, Rights::PATH_FILESTAT_SET_TIMES)?;
        let [accessed, modified] = times.of_path();
        if follows(lookup)? {
            Ok(dir.set_times(path, accessed, modified)?)
        } else {
            Ok(dir.set_symlink_times(path, accessed, modified)?)
        }
    }
}

fn filestat(metadata: &Metadata) -> [u64; 8] {
    let timestamp = |time: io::Result<cap_std::time::SystemTime>| {
        let since = |time: cap_std::time::SystemTime| {
            time.into_std().duration_since(SystemTime::UNIX_EPOCH).ok()
        };
        time.ok().and_then(since).map_or(0, nanoseconds)
    };
    let modified = timestamp(metadata.modified());
    [
        metadata.dev(),
        metadata.ino(),
        FileType::from(metadata.file_type()) as u64,
        metadata.nlink(),
        metadata.len(),
        timestamp(metadata.accessed()),
        modified,
        sys::status_changed(metadata).map_or(modified, nanoseconds),
    ]
}

/// New times for a file; those that are absent stay as they are.
#[derive(Clone, Copy)]
pub struct Times {
    accessed: Option<SystemTime>,
    modified: Option<SystemTime>,
}

impl Times {
    pub fn new(accessed: u64, modified: u64, which: u32) -> Result<Self> {
        let which: TimeFlags = flags(which)?;
        let choose = |time, given, now| match (which.contains(given), which.contains(now)) {
            (true, true) => Err(Errno::Inval),
            (true, false) => Ok(Some(SystemTime::UNIX_EPOCH + Duration::from_nanos(time))),
            (false, now) => Ok(now.then(SystemTime::now)),
        };
        Ok(Self {
            accessed: choose(accessed, TimeFlags::ACCESSED, TimeFlags::ACCESSED_NOW)?,
            modified: choose(modified, TimeFlags::MODIFIED, TimeFlags::MODIFIED_NOW)?,
        })
    }

    fn of_file(self) -> FileTimes {
        let times = self.accessed.into_iter().fold(FileTimes::new(), FileTimes::set_accessed);
        self.modified.into_iter().fold(times, FileTimes::set_modified)
    }

    fn of_path(self) -> [Option<SystemTimeSpec>; 2] {
        let absolute = |time| SystemTimeSpec::Absolute(cap_std::time::SystemTime::from_std(time));
        [self.accessed.map(absolute), self.modified.map(absolute)]
    }
}
