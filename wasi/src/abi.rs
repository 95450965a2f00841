//! The numbers and records of `wasi_snapshot_preview1`.

use bitflags::{Flags, bitflags};
use cap_fs_ext::FileTypeExt;

use crate::errno::{Errno, Result};

pub type Fd = u32;
/// An address in the program's memory.
pub type Pointer = u32;

bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub struct Rights: u64 {
        const FD_DATASYNC = 1 << 0;
        const FD_READ = 1 << 1;
        const FD_SEEK = 1 << 2;
        const FD_FDSTAT_SET_FLAGS = 1 << 3;
        const FD_SYNC = 1 << 4;
        const FD_TELL = 1 << 5;
        const FD_WRITE = 1 << 6;
        const FD_ADVISE = 1 << 7;
        const FD_ALLOCATE = 1 << 8;
        const PATH_CREATE_DIRECTORY = 1 << 9;
        const PATH_CREATE_FILE = 1 << 10;
        const PATH_LINK_SOURCE = 1 << 11;
        const PATH_LINK_TARGET = 1 << 12;
        const PATH_OPEN = 1 << 13;
        const FD_READDIR = 1 << 14;
        const PATH_READLINK = 1 << 15;
        const PATH_RENAME_SOURCE = 1 << 16;
        const PATH_RENAME_TARGET = 1 << 17;
        const PATH_FILESTAT_GET = 1 << 18;
        const PATH_FILESTAT_SET_SIZE = 1 << 19;
        const PATH_FILESTAT_SET_TIMES = 1 << 20;
        const FD_FILESTAT_GET = 1 << 21;
        const FD_FILESTAT_SET_SIZE = 1 << 22;
        const FD_FILESTAT_SET_TIMES = 1 << 23;
        const PATH_SYMLINK = 1 << 24;
        const PATH_REMOVE_DIRECTORY = 1 << 25;
        const PATH_UNLINK_FILE = 1 << 26;
        const POLL_FD_READWRITE = 1 << 27;
    }

    #[derive(Clone, Copy, PartialEq)]
    pub struct FdFlags: u32 {
        const APPEND = 1 << 0;
        const DSYNC = 1 << 1;
        const NONBLOCK = 1 << 2;
        const RSYNC = 1 << 3;
        const SYNC = 1 << 4;
    }

    #[derive(Clone, Copy, PartialEq)]
    pub struct OpenFlags: u32 {
        const CREATE = 1 << 0;
        const DIRECTORY = 1 << 1;
        const EXCLUSIVE = 1 << 2;
        const TRUNCATE = 1 << 3;
    }

    #[derive(Clone, Copy)]
    pub struct LookupFlags: u32 {
        const SYMLINK_FOLLOW = 1 << 0;
    }

    #[derive(Clone, Copy)]
    pub struct TimeFlags: u32 {
        const ACCESSED = 1 << 0;
        const ACCESSED_NOW = 1 << 1;
        const MODIFIED = 1 << 2;
        const MODIFIED_NOW = 1 << 3;
    }
}

impl Rights {
    /// Those that mean nothing for a directory.
    const FILE_ONLY: Self = Self::FD_READ
        .union(Self::FD_SEEK)
        .union(Self::FD_TELL)
        .union(Self::FD_WRITE)
        .union(Self::FD_ADVISE)
        .union(Self::FD_ALLOCATE)
        .union(Self::FD_FILESTAT_SET_SIZE)
        .union(Self::POLL_FD_READWRITE);

    pub const DIRECTORY: Self = Self::all().difference(Self::FILE_ONLY);

    pub const FILE: Self = Self::FILE_ONLY
        .union(Self::FD_DATASYNC)
        .union(Self::FD_FDSTAT_SET_FLAGS)
        .union(Self::FD_SYNC)
        .union(Self::FD_FILESTAT_GET)
        .union(Self::FD_FILESTAT_SET_TIMES);

    /// What every standard stream allows, whichever way it flows.
    pub const STREAM: Self = Self::FD_FILESTAT_GET.union(Self::POLL_FD_READWRITE);
}

/// Flags as a program passed them; unknown bits are invalid.
pub fn flags<F: Flags>(bits: F::Bits) -> Result<F> {
    F::from_bits(bits).ok_or(Errno::Inval)
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum FileType {
    #[default]
    Unknown = 0,
    BlockDevice = 1,
    CharacterDevice = 2,
    Directory = 3,
    RegularFile = 4,
    SocketStream = 6,
    SymbolicLink = 7,
}

impl From<cap_std::fs::FileType> for FileType {
    fn from(ty: cap_std::fs::FileType) -> Self {
        let kinds = [
            (ty.is_file(), Self::RegularFile),
            (ty.is_dir(), Self::Directory),
            (ty.is_symlink(), Self::SymbolicLink),
            (ty.is_block_device(), Self::BlockDevice),
            (ty.is_char_device(), Self::CharacterDevice),
            (ty.is_socket(), Self::SocketStream),
        ];
        kinds.into_iter().find_map(|(is, kind)| is.then_some(kind)).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub enum Clock {
    Real,
    Monotonic,
    Process,
    Thread,
}

impl Clock {
    pub fn new(id: u32) -> Result<Self> {
        let clocks = [Self::Real, Self::Monotonic, Self::Process, Self::Thread];
        clocks.get(id as usize).copied().ok_or(Errno::Inval)
    }
}

/// What polling tells of a descriptor that is ready.
#[derive(Clone, Copy, Default)]
pub struct Readiness {
    /// How much can be read at once, where that is known.
    pub bytes: u64,
    pub hung_up: bool,
}

/// The bytes of a record. Every record of WASI is a row of 64-bit words, some of which pack
/// several small fields.
pub fn record<const N: usize>(words: [u64; N]) -> [[u8; 8]; N] {
    words.map(u64::to_le_bytes)
}
