//! A file in the making, which takes the place of another in one step or not at all.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub struct Draft {
    pub file: File,
    /// It has none where the system allows that, so that even a kill leaves nothing behind.
    name: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    /// Makes a file beside `target`, with the owner and permissions of the `replaced` one.
    pub fn create(target: PathBuf, replaced: Option<&Metadata>) -> io::Result<Self> {
        let (file, name) = match unnamed::create(&target.with_file_name(".")) {
            Ok(file) => (file, None),
            Err(_) => beside(&target, |it| File::create_new(it)).map(|it| (it.0, Some(it.1)))?,
        };
        if let Some(replaced) = replaced {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away; anyone else becomes its owner, as with any editor.
                let _ = fchown(&file, Some(replaced.uid()), Some(replaced.gid()));
            }
            file.set_permissions(replaced.permissions())?;
        }
        Ok(Self { file, name, target })
    }

    /// Puts it in the place of its target.
    pub fn persist(self) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            None => beside(&self.target, |it| unnamed::link(&self.file, it))?.1,
        };
        drop(self.file);
        name.persist(self.target).map_err(|failed| failed.error)
    }
}

/// Lets `make` put something under a fresh name in the folder of `target`.
fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    let folder = target.parent().unwrap_or(target);
    Ok(tempfile::Builder::new().prefix(".waxen").make_in(folder, make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    const DESCRIPTORS: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> io::Result<File> {
        // Without it, the file could never get a name.
        Path::new(DESCRIPTORS).metadata()?;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::from(0o666))?.into())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let descriptor = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
