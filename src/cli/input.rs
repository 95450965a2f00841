//! Files to read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::failure::{Failure, Outcome};
use super::{heaps, mapping};
use crate::source::Backing;
use crate::{Report, Source, Syntax};

/// Below this size, reading a file is quicker than mapping it.
const SMALLEST_MAPPED: u64 = 1 << 20;

/// From this size, the work on a file makes heaps grow many times.
const SMALLEST_LARGE: u64 = 128 << 10;

/// The extensions by which a module is known in a folder.
pub const MODULES: &[&str] = &["wat", "wax", "wasm"];

/// Whether `path` stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The bytes of a file, or of standard input.
pub struct Input {
    path: PathBuf,
    bytes: Box<dyn Backing>,
}

impl Input {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(path: &Path) -> Outcome<Self> {
        let bytes = if is_standard_stream(path) { read_all(io::stdin()) } else { read_file(path) };
        Ok(Self {
            path: path.to_owned(),
            bytes: bytes.map_err(|it| Failure::io("read", path, it))?,
        })
    }

    /// Its contents, where text is in the syntax `from` or else in that of the file's name.
    pub fn source(&self, from: Option<Syntax>) -> Result<Source<'_>, Report> {
        let syntax = from.unwrap_or_else(|| Syntax::of_path(&self.path));
        Source::backed_by(&self.path, &*self.bytes, syntax)
    }
}

impl Backing for Vec<u8> {}

fn read_all(mut reader: impl Read) -> io::Result<Box<dyn Backing>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(Box::new(bytes))
}

fn read_file(path: &Path) -> io::Result<Box<dyn Backing>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size >= SMALLEST_LARGE {
        heaps::grow_at_once();
    }
    if size < SMALLEST_MAPPED {
        return read_all(file);
    }
    Ok(Box::new(mapping::map(&file, path)?))
}

/// Replaces each folder in `paths` by the files under it that have one of `extensions`, by name.
pub fn files(paths: &[PathBuf], extensions: &[&str]) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() && !is_standard_stream(path) {
            files.extend(files_under(path, extensions)?);
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

fn files_under(folder: &Path, extensions: &[&str]) -> Outcome<Vec<PathBuf>> {
    let is_wanted = |path: &Path| {
        path.extension()
            .is_some_and(|it| extensions.iter().any(|&wanted| it.eq_ignore_ascii_case(wanted)))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry.map_err(|error| Failure::io("list", folder, error.into()))?.into_path();
        if is_wanted(&path) && path.is_file() {
            files.push(path);
        }
    }
    if files.is_empty() {
        let message = format!("no file in this folder ends in .{}", extensions.join(" or ."));
        return Err(Report::about(folder.display(), message).into());
    }
    Ok(files)
}
