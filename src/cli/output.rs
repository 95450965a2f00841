//! Files to write. A regular file is either replaced whole or left as it was.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::draft::Draft;
use super::failure::{Failure, Outcome};
use super::input::is_standard_stream;
use crate::Report;

/// Writes `bytes` to the file at `path`, or to standard output for `-`.
pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    Output::holding(path, bytes)?.commit()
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

/// Refuses an `output` that is the same file as `input`, by a name, a link or a redirection.
pub fn spare_input(input: &Path, output: &Path) -> Outcome {
    let target = regular_file(output, Handle::stdout);
    if target.is_some() && target == regular_file(input, Handle::stdin) {
        let report = Report::about(output.display(), "the output would replace the input");
        return Err(report.with_hint("write to another file").into());
    }
    Ok(())
}

/// The identity of the file at `path`, or of the `standard` stream for `-`, if it is regular.
fn regular_file(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    if is_standard_stream(path) {
        return standard().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
    }
    // To open a pipe could block.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Refuses to show a binary, whose strings could command the terminal.
pub fn spare_terminal(output: &Path) -> Outcome {
    if is_standard_stream(output) && io::stdout().is_terminal() {
        let report = Report::about(output.display(), "a binary is not written to a terminal");
        return Err(report.with_hint("name a file with `-o`, or pipe the output").into());
    }
    Ok(())
}

/// An unbuffered output. A regular file changes only on [`Output::commit`].
pub struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    /// A stream, a device or a pipe.
    Direct(Box<dyn Write + Send>),
    Draft(Draft),
}

impl Output {
    /// Opens the file at `path`, or standard output for `-`.
    pub fn create(path: &Path) -> Outcome<Self> {
        let sink = Sink::open(path).map_err(|error| Failure::io("write", path, error))?;
        Ok(Self { path: path.to_owned(), sink })
    }

    /// The same, with `bytes` written.
    pub fn holding(path: &Path, bytes: &[u8]) -> Outcome<Self> {
        let mut output = Self::create(path)?;
        output.write_all(bytes).map_err(|error| output.failure(error))?;
        Ok(output)
    }

    /// The failure that an `error` in writing to this output is.
    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::io("write", &self.path, error)
    }

    /// Puts what was written in its place.
    pub fn commit(self) -> Outcome {
        let done = match self.sink {
            Sink::Direct(mut writer) => writer.flush(),
            Sink::Draft(draft) => draft.persist(),
        };
        done.map_err(|error| Failure::io("write", &self.path, error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if is_standard_stream(path) {
            // A pipe's usual 64 KB would have us and its reader take turns all the time. Anything else
            // refuses this.
            #[cfg(target_os = "linux")]
            let _ = rustix::pipe::fcntl_setpipe_size(io::stdout(), 1 << 20);
            return Ok(Self::Direct(Box::new(io::stdout())));
        }
        // Opening proves that we may write to it, which a rename would not ask.
        let existing = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let metadata = existing.as_ref().map(File::metadata).transpose()?;
        let is_regular = metadata.as_ref().is_none_or(fs::Metadata::is_file);
        Ok(match (existing, follow_links(path)?) {
            (Some(file), target) if !is_regular || is_descriptor(&target) => {
                Self::Direct(Box::new(file))
            }
            (_, target) => Self::Draft(Draft::create(target, metadata.as_ref())?),
        })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Direct(writer) => writer,
            Self::Draft(draft) => &mut draft.file,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.writer().flush()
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
