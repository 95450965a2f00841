//! What the standard library and cap-std do not offer on every system: the Unix side.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut};
use std::os::unix::fs::{DirEntryExt, FileTypeExt};
use std::time::Duration;

use cap_std::fs::{DirEntry, FileType, Metadata, MetadataExt};
use rustix::event::{PollFd, PollFlags};
use rustix::fs::OFlags;
use rustix::io::Errno as Native;
use rustix::time::{ClockId, Timespec};

use crate::abi::{Clock, FdFlags, Readiness, Rights};
use crate::errno::{Errno, Result};

/// The errors that [`io::ErrorKind`] does not tell apart.
pub fn errno(error: &io::Error) -> Option<Errno> {
    Some(match Native::from_io_error(error)? {
        Native::ACCESS => Errno::Acces,
        Native::BADF => Errno::Badf,
        Native::ILSEQ => Errno::Ilseq,
        Native::LOOP => Errno::Loop,
        Native::MFILE => Errno::Mfile,
        Native::NFILE => Errno::Nfile,
        Native::NODEV => Errno::Nodev,
        Native::NXIO => Errno::Nxio,
        Native::OVERFLOW => Errno::Overflow,
        _ => return None,
    })
}

pub fn read_at(file: &File, buffers: &mut [IoSliceMut], offset: u64) -> io::Result<usize> {
    Ok(rustix::io::preadv(file, buffers, offset)?)
}

pub fn write_at(file: &File, buffers: &[IoSlice], offset: u64) -> io::Result<usize> {
    Ok(rustix::io::pwritev(file, buffers, offset)?)
}

pub fn is_pipe(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.file_type().is_fifo())
}

/// How many bytes are known to be there to read without waiting.
pub fn unread(file: &File) -> u64 {
    rustix::io::ioctl_fionread(file).unwrap_or(0)
}

/// An entry's inode and type, as the directory has them: it may be readable but not searchable.
pub fn identify(entry: &DirEntry) -> io::Result<(u64, FileType)> {
    let ty = entry.file_type()?;
    Ok((entry.ino(), if ty == FileType::unknown() { entry.metadata()?.file_type() } else { ty }))
}

/// Sets the two flags that can change after a file is opened.
pub fn set_flags(file: &File, flags: FdFlags) -> io::Result<()> {
    let mut native = rustix::fs::fcntl_getfl(file)?;
    native.set(OFlags::APPEND, flags.contains(FdFlags::APPEND));
    native.set(OFlags::NONBLOCK, flags.contains(FdFlags::NONBLOCK));
    Ok(rustix::fs::fcntl_setfl(file, native)?)
}

/// When the file's status last changed, from the Unix epoch.
pub fn status_changed(metadata: &Metadata) -> Option<Duration> {
    Some(Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?))
}

pub fn resolution(clock: Clock) -> Result<Duration> {
    rustix::time::clock_getres(clock_id(clock)).try_into().map_err(|_| Errno::Overflow)
}

pub fn processor_time(clock: Clock) -> Result<Duration> {
    rustix::time::clock_gettime(clock_id(clock)).try_into().map_err(|_| Errno::Overflow)
}

fn clock_id(clock: Clock) -> ClockId {
    match clock {
        Clock::Real => ClockId::Realtime,
        Clock::Monotonic => ClockId::Monotonic,
        Clock::Process => ClockId::ProcessCPUTime,
        Clock::Thread => ClockId::ThreadCPUTime,
    }
}

/// Waits at most `timeout` for one of `files` to be ready, and tells of each. It may return early.
pub fn poll(files: &[(&File, Rights)], timeout: Duration) -> io::Result<Vec<Option<Readiness>>> {
    /// Short enough for every system's `poll`.
    const LONGEST: Duration = Duration::from_secs(3600);

    let mut polled = Vec::from_iter(files.iter().map(|&(file, direction)| {
        PollFd::new(file, if direction == Rights::FD_READ { PollFlags::IN } else { PollFlags::OUT })
    }));
    let timeout = Timespec::try_from(timeout.min(LONGEST)).map_err(io::Error::other)?;
    match rustix::event::poll(&mut polled, Some(&timeout)) {
        Ok(_) | Err(Native::INTR) => Ok(polled.iter().map(readiness).collect()),
        Err(error) => Err(error.into()),
    }
}

fn readiness(polled: &PollFd) -> Option<Readiness> {
    let events = polled.revents();
    let waiting = events.contains(PollFlags::IN).then(|| rustix::io::ioctl_fionread(polled).ok());
    (!events.is_empty()).then_some(Readiness {
        bytes: waiting.flatten().unwrap_or(0),
        hung_up: events.intersects(PollFlags::HUP | PollFlags::ERR),
    })
}
