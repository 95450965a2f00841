//! Error numbers, and how the host's errors map to them.

use std::io::{self, ErrorKind};

use crate::sys;

pub type Result<T = ()> = std::result::Result<T, Errno>;

/// The error numbers of WASI that files and clocks can give.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(windows, expect(dead_code, reason = "some arise only on Unix"))]
pub enum Errno {
    Acces = 2,
    Again = 6,
    Badf = 8,
    Busy = 10,
    Connreset = 15,
    Dquot = 19,
    Exist = 20,
    Fault = 21,
    Fbig = 22,
    Ilseq = 25,
    Intr = 27,
    Inval = 28,
    Io = 29,
    Isdir = 31,
    Loop = 32,
    Mfile = 33,
    Mlink = 34,
    Nametoolong = 37,
    Nfile = 41,
    Nodev = 43,
    Noent = 44,
    Nomem = 48,
    Nospc = 51,
    Nosys = 52,
    Notdir = 54,
    Notempty = 55,
    Notsock = 57,
    Notsup = 58,
    Nxio = 60,
    Overflow = 61,
    Perm = 63,
    Pipe = 64,
    Rofs = 69,
    Spipe = 70,
    Stale = 72,
    Timedout = 73,
    Txtbsy = 74,
    Xdev = 75,
    Notcapable = 76,
}

/// The number that a program sees for an outcome.
pub fn number(outcome: Result) -> u32 {
    outcome.map_or_else(|errno| errno as u32, |()| 0)
}

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        sys::errno(&error).unwrap_or(match error.kind() {
            // Also cap-std's answer to a path that leads outside.
            ErrorKind::PermissionDenied => Self::Perm,
            ErrorKind::AlreadyExists => Self::Exist,
            ErrorKind::BrokenPipe => Self::Pipe,
            ErrorKind::ConnectionReset => Self::Connreset,
            ErrorKind::CrossesDevices => Self::Xdev,
            ErrorKind::DirectoryNotEmpty => Self::Notempty,
            ErrorKind::ExecutableFileBusy => Self::Txtbsy,
            ErrorKind::FileTooLarge => Self::Fbig,
            ErrorKind::Interrupted => Self::Intr,
            ErrorKind::InvalidFilename => Self::Nametoolong,
            ErrorKind::InvalidInput => Self::Inval,
            ErrorKind::IsADirectory => Self::Isdir,
            ErrorKind::NotADirectory => Self::Notdir,
            ErrorKind::NotFound => Self::Noent,
            ErrorKind::NotSeekable => Self::Spipe,
            ErrorKind::OutOfMemory => Self::Nomem,
            ErrorKind::QuotaExceeded => Self::Dquot,
            ErrorKind::ReadOnlyFilesystem => Self::Rofs,
            ErrorKind::ResourceBusy => Self::Busy,
            ErrorKind::StaleNetworkFileHandle => Self::Stale,
            ErrorKind::StorageFull => Self::Nospc,
            ErrorKind::TimedOut => Self::Timedout,
            ErrorKind::TooManyLinks => Self::Mlink,
            ErrorKind::Unsupported => Self::Notsup,
            ErrorKind::WouldBlock => Self::Again,
            _ => Self::Io,
        })
    }
}
