//! Why a command stops early.

use std::io;
use std::path::Path;

use crate::Report;

/// What a command, or a part of one, comes to.
pub type Outcome<T = ()> = Result<T, Failure>;

/// The ways in which a command can end, other than by finishing its work.
#[derive(Debug)]
pub enum Failure {
    /// Show this, and exit with status 1.
    Report(Report),
    /// All is said: exit with this status.
    Status(u8),
    /// Nobody reads our output any more, which is no fault.
    ClosedPipe,
}

impl Failure {
    /// The status of a failure that has been shown.
    pub const SHOWN: Self = Self::Status(1);

    /// The failure to `act` on the file at `path`.
    pub fn io(act: &str, path: &Path, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Report::about(path.display(), format!("cannot {act}: {error}")).into(),
        }
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Report(report)
    }
}
