//! Files to write. A regular file is either replaced whole or left as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::failure::{Failure, Outcome};
use super::input::is_standard_stream;
use crate::Report;

/// Writes `bytes` to the file at `path`, or to standard output for `-`.
pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    let mut output = Output::create(path)?;
    output.write_all(bytes).map_err(|error| output.failure(error))?;
    output.commit()
}

/// Writes `text` to standard output.
pub fn print(text: &str) -> Outcome {
    write(Path::new("-"), text.as_bytes())
}

/// Writes `text` to standard output if anyone reads it. A verdict must not turn on that.
pub fn remark(text: &str) -> Outcome {
    match print(text) {
        Err(Failure::ClosedPipe) => Ok(()),
        other => other,
    }
}

/// Refuses an `output` that would take the place of `input`.
pub fn spare_input(input: &Path, output: &Path) -> Outcome {
    let are_files = [input, output].iter().all(|it| !is_standard_stream(it) && it.is_file());
    if are_files && fs::canonicalize(input).ok() == fs::canonicalize(output).ok() {
        let report = Report::about(output.display(), "the output would replace the input");
        return Err(report.with_hint("name another file with `-o`").into());
    }
    Ok(())
}

/// An unbuffered output. A regular file changes only on [`Output::commit`].
pub struct Output {
    path: PathBuf,
    writer: Box<dyn Write + Send>,
    /// The file that is being written, and the one that it will replace.
    draft: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// Opens the file at `path`, or standard output for `-`.
    pub fn create(path: &Path) -> Outcome<Self> {
        Self::open(path).map_err(|error| Failure::io("write", path, error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let direct = |writer| Self { path: path.to_owned(), writer, draft: None };
        if is_standard_stream(path) {
            return Ok(direct(Box::new(io::stdout())));
        }
        // Opening proves that we may write to it, which a rename would not ask.
        let existing = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let metadata = existing.as_ref().map(File::metadata).transpose()?;
        let is_regular = metadata.as_ref().is_none_or(fs::Metadata::is_file);
        let target = match (existing, follow_links(path)?) {
            (Some(file), target) if !is_regular || is_descriptor(&target) => {
                return Ok(direct(Box::new(file)));
            }
            (_, target) => target,
        };
        let (file, draft) = create_draft(&target, metadata.as_ref())?;
        Ok(Self { draft: Some((draft, target)), ..direct(Box::new(file)) })
    }

    /// The failure that an `error` in writing to this output is.
    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::io("write", &self.path, error)
    }

    /// Puts what was written in its place.
    pub fn commit(mut self) -> Outcome {
        self.writer.flush().map_err(|error| self.failure(error))?;
        let Self { path, writer, draft } = self;
        drop(writer);
        let Some((draft, target)) = draft else { return Ok(()) };
        draft.persist(target).map_err(|failed| Failure::io("write", &path, failed.error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Where `path` leads, whether or not anything is there. Opening it has ruled out a loop.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    while !is_descriptor(&path) && path.is_symlink() {
        path = path.with_file_name("").join(path.read_link()?);
    }
    Ok(path)
}

/// Whether `path` names a file that this process has open, as `/dev/stdout` does by a link.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// Makes a file beside `target`, with the owner and permissions of the `replaced` one.
fn create_draft(target: &Path, replaced: Option<&fs::Metadata>) -> io::Result<(File, TempPath)> {
    let folder = target.parent().unwrap_or(target);
    let draft =
        tempfile::Builder::new().prefix(".waxen").make_in(folder, |it| File::create_new(it));
    let (file, path) = draft?.into_parts();
    if let Some(replaced) = replaced {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else becomes its owner, as with any editor.
            let _ = fchown(&file, Some(replaced.uid()), Some(replaced.gid()));
        }
        file.set_permissions(replaced.permissions())?;
    }
    Ok((file, path))
}
