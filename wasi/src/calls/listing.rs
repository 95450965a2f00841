//! `fd_readdir`.

use std::io::{self, ErrorKind};

use cap_fs_ext::MetadataExt;
use cap_std::fs::Dir;

use super::Call;
use crate::abi::{Fd, FileType, Pointer, Rights, record};
use crate::descriptor::Object;
use crate::errno::{Errno, Result};
use crate::sys;

impl Call<'_> {
    /// The directory is read once for each pass over it, so that a pass takes linear time and
    /// skips nothing when the program removes entries on its way.
    pub fn fd_readdir(
        &mut self,
        fd: Fd,
        buffer: Pointer,
        room: u32,
        cookie: u64,
        out: Pointer,
    ) -> Result {
        self.wasi.descriptors.dir(fd, Rights::FD_READDIR)?;
        let Object::Directory(directory) = &mut self.wasi.descriptors.get_mut(fd)?.object else {
            return Err(Errno::Notdir);
        };
        if cookie == 0 || directory.listing.is_empty() {
            directory.listing = list(&directory.dir)?;
        }
        let rest = directory.listing.iter().skip(cookie.try_into().unwrap_or(usize::MAX));
        // The last record may be cut short: a full buffer tells the program that more follows.
        let records = Vec::from_iter(rest.flatten().copied().take(room as usize));
        self.memory.write(buffer, &records)?;
        self.memory.write_size(out, records.len())
    }
}

fn list(dir: &Dir) -> io::Result<Vec<Vec<u8>>> {
    // The parent may lie outside, so `..` tells of this directory as well.
    let own = dir.dir_metadata().map(|metadata| (metadata.ino(), metadata.file_type()))?;
    let mut records = vec![dirent(1, b".", own), dirent(2, b"..", own)];
    for entry in dir.entries()? {
        let entry = entry?;
        let identity = match sys::identify(&entry) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            identity => identity?,
        };
        records.push(dirent(records.len() + 1, entry.file_name().as_encoded_bytes(), identity));
    }
    Ok(records)
}

fn dirent(next: usize, name: &[u8], (inode, ty): (u64, cap_std::fs::FileType)) -> Vec<u8> {
    let ty = FileType::from(ty) as u64;
    let head = record([next as u64, inode, name.len() as u64 | ty << 32]);
    [head.as_flattened(), name].concat()
}
