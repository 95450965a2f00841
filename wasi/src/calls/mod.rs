//! WASI's functions, under their own names. A parameter `out` is where the result goes.

mod descriptors;
mod listing;
mod open;
mod paths;
mod poll;
mod process;
mod status;
mod transfer;

use cap_std::fs::Dir;

pub use open::Opening;
pub use status::Times;

use crate::Wasi;
use crate::abi::{Fd, LookupFlags, Pointer, Rights, flags};
use crate::errno::Result;
use crate::memory::Memory;

/// All that one call of a function can reach.
pub struct Call<'a> {
    pub wasi: &'a mut Wasi,
    pub memory: Memory<'a>,
}

/// A directory, and the address and length of a path from it.
type Place = (Fd, Pointer, u32);

impl Call<'_> {
    fn place(&self, (fd, path, length): Place, rights: Rights) -> Result<(&Dir, String)> {
        Ok((self.wasi.descriptors.dir(fd, rights)?, self.memory.path(path, length)?))
    }
}

/// Whether a symbolic link at the end of a path is to be followed.
fn follows(lookup: u32) -> Result<bool> {
    Ok(flags::<LookupFlags>(lookup)?.contains(LookupFlags::SYMLINK_FOLLOW))
}
