//! What the standard library and cap-std do not offer on every system: the Windows side.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Read, Seek, SeekFrom, Write};
use std::time::Duration;

use cap_fs_ext::{DirEntryExt, MetadataExt};
use cap_std::fs::{DirEntry, FileType, Metadata};

use crate::abi::{Clock, FdFlags, Readiness, Rights};
use crate::errno::{Errno, Result};

/// [`io::ErrorKind`] tells all that is needed here.
pub fn errno(_: &io::Error) -> Option<Errno> {
    None
}

pub fn read_at(file: &File, buffers: &mut [IoSliceMut], offset: u64) -> io::Result<usize> {
    at(file, offset, |mut file| file.read_vectored(buffers))
}

pub fn write_at(file: &File, buffers: &[IoSlice], offset: u64) -> io::Result<usize> {
    at(file, offset, |mut file| file.write_vectored(buffers))
}

/// Windows has no transfer that leaves the file's position alone.
fn at(
    mut file: &File,
    offset: u64,
    transfer: impl FnOnce(&File) -> io::Result<usize>,
) -> io::Result<usize> {
    let position = file.stream_position()?;
    file.seek(SeekFrom::Start(offset))?;
    let length = transfer(file);
    file.seek(SeekFrom::Start(position))?;
    length
}

/// Not one that promises to keep small writes whole.
pub fn is_pipe(_: &File) -> bool {
    false
}

pub fn unread(_: &File) -> u64 {
    0
}

pub fn identify(entry: &DirEntry) -> io::Result<(u64, FileType)> {
    entry.full_metadata().map(|metadata| (metadata.ino(), metadata.file_type()))
}

/// A file's flags are fixed when it is opened.
pub fn set_flags(_: &File, _: FdFlags) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn status_changed(_: &Metadata) -> Option<Duration> {
    None
}

pub fn resolution(clock: Clock) -> Result<Duration> {
    match clock {
        Clock::Real | Clock::Monotonic => Ok(Duration::from_nanos(100)),
        Clock::Process | Clock::Thread => processor_time(clock),
    }
}

/// WASI's answer for a clock that is not supported.
pub fn processor_time(_: Clock) -> Result<Duration> {
    Err(Errno::Inval)
}

/// Files cannot be waited for, so all count as ready.
pub fn poll(files: &[(&File, Rights)], timeout: Duration) -> io::Result<Vec<Option<Readiness>>> {
    if files.is_empty() {
        std::thread::sleep(timeout);
    }
    Ok(vec![Some(Readiness::default()); files.len()])
}
