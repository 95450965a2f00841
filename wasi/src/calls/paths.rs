//! Making, linking, renaming and removing names.

use cap_fs_ext::DirExt;

use super::{Call, Place, follows};
use crate::abi::{Pointer, Rights};
use crate::errno::Result;

impl Call<'_> {
    pub fn path_create_directory(&mut self, place: Place) -> Result {
        let (dir, path) = self.place(place, Rights::PATH_CREATE_DIRECTORY)?;
        Ok(dir.create_dir(path)?)
    }

    pub fn path_remove_directory(&mut self, place: Place) -> Result {
        let (dir, path) = self.place(place, Rights::PATH_REMOVE_DIRECTORY)?;
        // cap-std takes `dir/` for `dir/.`, which cannot be removed.
        Ok(dir.remove_dir(path.trim_end_matches('/'))?)
    }

    pub fn path_unlink_file(&mut self, place: Place) -> Result {
        let (dir, path) = self.place(place, Rights::PATH_UNLINK_FILE)?;
        Ok(dir.remove_file_or_symlink(path)?)
    }

    pub fn path_rename(&mut self, old: Place, new: Place) -> Result {
        let (dir, path) = self.place(old, Rights::PATH_RENAME_SOURCE)?;
        let (new_dir, new_path) = self.place(new, Rights::PATH_RENAME_TARGET)?;
        // A final slash on either path asks for a directory, but cap-std sees only that of the first.
        let path = if new_path.ends_with('/') && !path.is_empty() { path + "/" } else { path };
        Ok(dir.rename(path, new_dir, new_path)?)
    }

    pub fn path_link(&mut self, old: Place, lookup: u32, new: Place) -> Result {
        let (dir, path) = self.place(old, Rights::PATH_LINK_SOURCE)?;
        let (new_dir, new_path) = self.place(new, Rights::PATH_LINK_TARGET)?;
        let path = if follows(lookup)? { dir.canonicalize(path)? } else { path.into() };
        Ok(dir.hard_link(path, new_dir, new_path)?)
    }

    pub fn path_symlink(&mut self, target: Pointer, length: u32, place: Place) -> Result {
        let (dir, path) = self.place(place, Rights::PATH_SYMLINK)?;
        Ok(DirExt::symlink(dir, self.memory.path(target, length)?, path)?)
    }

    /// As in POSIX, a target that does not fit is cut short.
    pub fn path_readlink(
        &mut self,
        place: Place,
        buffer: Pointer,
        room: u32,
        out: Pointer,
    ) -> Result {
        let (dir, path) = self.place(place, Rights::PATH_READLINK)?;
        let mut target = dir.read_link(path)?.into_os_string().into_encoded_bytes();
        target.truncate(room as usize);
        self.memory.write(buffer, &target)?;
        self.memory.write_size(out, target.len())
    }
}
