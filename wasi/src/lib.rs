//! WASI preview 1, all but sockets, as an ordinary host of the interpreter.
//!
//! A program gets only what its [`Wasi`] was given. Paths are resolved by cap-std, so that neither
//! `..` nor a link leads out of a folder. This crate knows nothing of the interpreter's insides.

mod abi;
mod calls;
mod descriptor;
mod errno;
mod link;
mod memory;
mod spool;
#[cfg_attr(unix, path = "sys/unix.rs")]
#[cfg_attr(windows, path = "sys/windows.rs")]
mod sys;

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Instant;

use cap_std::fs::Dir;
use io_lifetimes::AsFilelike;
use waxen_interp::{Instance, Memory};

use descriptor::{Descriptor, Descriptors};
pub use link::add_to_linker;
use spool::Spool;

/// What a program may see of the world: arguments, variables, standard streams and folders.
pub struct Wasi {
    arguments: Vec<Vec<u8>>,
    environment: Vec<Vec<u8>>,
    descriptors: Descriptors,
    /// The zero of the monotonic clock.
    started: Instant,
    spool: Spool,
    /// The instance that called last, and its memory.
    caller: Option<(Instance, Memory)>,
}

impl Wasi {
    /// A world with no arguments, variables or folders, where input is empty and output is dropped.
    pub fn new() -> Self {
        let empty = Self {
            arguments: Vec::new(),
            environment: Vec::new(),
            descriptors: Descriptors::default(),
            started: Instant::now(),
            spool: Spool::default(),
            caller: None,
        };
        empty.stdin(io::empty()).stdout(io::sink()).stderr(io::sink())
    }

    /// Adds arguments. By custom the first is the program's name.
    pub fn args(mut self, arguments: impl IntoIterator<Item: Into<Vec<u8>>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: &str, value: impl AsRef<[u8]>) -> Self {
        let prefix = [name.as_bytes(), b"="].concat();
        self.environment.retain(|entry| !entry.starts_with(&prefix));
        self.environment.push([&prefix, value.as_ref()].concat());
        self
    }

    /// Sets the standard input.
    pub fn stdin(self, reader: impl Read + Send + 'static) -> Self {
        self.with(0, Descriptor::reader(Box::new(reader)))
    }

    /// Sets the standard output.
    pub fn stdout(self, writer: impl Write + Send + 'static) -> Self {
        self.with(1, Descriptor::writer(Box::new(writer)))
    }

    /// Sets the standard error.
    pub fn stderr(self, writer: impl Write + Send + 'static) -> Self {
        self.with(2, Descriptor::writer(Box::new(writer)))
    }

    /// Shares the three standard streams of this process, with no buffer in between.
    pub fn inherit_stdio(self) -> io::Result<Self> {
        use abi::Rights;
        Ok(self
            .with(0, Descriptor::inherited(duplicate(io::stdin())?, Rights::FD_READ))
            .with(1, Descriptor::inherited(duplicate(io::stdout())?, Rights::FD_WRITE))
            .with(2, Descriptor::inherited(duplicate(io::stderr())?, Rights::FD_WRITE)))
    }

    /// If the standard output is an inherited pipe, lets many small writes to it be joined. Each waits
    /// a millisecond at most, and never past the program's next call that has an effect or waits.
    ///
    /// The host must [flush](Self::flush) or drop this before it writes there itself, or exits.
    pub fn join_small_writes(mut self) -> Self {
        self.descriptors.get_mut(1).into_iter().for_each(|output| output.is_spooled = true);
        self
    }

    /// Sends the output that [`Self::join_small_writes`] still holds.
    pub fn flush(&self) -> io::Result<()> {
        self.spool.flush()
    }

    /// Lets the program read and change all that is under the folder `host`, which it calls `guest`.
    pub fn dir(mut self, host: impl AsRef<Path>, guest: &str) -> io::Result<Self> {
        let dir = Dir::open_ambient_dir(host, cap_std::ambient_authority())?;
        self.descriptors.add(Descriptor::preopened(dir, guest));
        Ok(self)
    }

    fn with(mut self, fd: abi::Fd, descriptor: Descriptor) -> Self {
        self.descriptors.set(fd, descriptor);
        self
    }
}

impl Default for Wasi {
    fn default() -> Self {
        Self::new()
    }
}

fn duplicate(stream: impl AsFilelike) -> io::Result<File> {
    stream.as_filelike_view::<File>().try_clone()
}

/// The host error with which `proc_exit` ends a call. It holds the program's status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(pub u32);

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the program exited with status {}", self.0)
    }
}

impl std::error::Error for Exit {}

/// The host error that ends a call when nobody reads its output any more. It stands for the signal
/// `SIGPIPE`, on which programs rely to stop them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClosedPipe;

impl fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the program wrote to a closed pipe")
    }
}

impl std::error::Error for ClosedPipe {}
