//! Does one job on many files, in parallel, and tells of them in order.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::failure::{Failure, Outcome};
use super::{Context, output};
use crate::Report;

/// What opening a file costs, in bytes read.
const FILE_OVERHEAD: usize = 1 << 10;

/// Less input than this is done before anyone could read its progress.
const LEAST_LONG_WORK: usize = 8 << 20;

/// What the job has to say about one file.
#[derive(Default)]
pub struct Findings {
    /// For standard output.
    pub text: String,
    /// For standard error. An error in it fails the file.
    pub report: Option<Report>,
}

impl From<Report> for Findings {
    fn from(report: Report) -> Self {
        Self { text: String::new(), report: Some(report) }
    }
}

/// How many files passed and failed.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
}

impl Tally {
    /// Success, unless a file failed.
    pub fn outcome(self) -> Outcome {
        if self.failed == 0 { Ok(()) } else { Err(Failure::SHOWN) }
    }
}

/// Runs `job` on all `files`. One that fails does not stop the others.
pub fn each_file(
    files: &[PathBuf],
    context: &Context,
    job: impl Fn(&Path) -> Outcome<Findings> + Sync,
) -> Outcome<Tally> {
    let size = |path: &Path| path.metadata().map_or(0, |metadata| metadata.len() as usize);
    let files: Vec<_> = files.iter().map(|path| (path, FILE_OVERHEAD + size(path))).collect();
    let is_long = files.iter().map(|(_, size)| size).sum::<usize>() >= LEAST_LONG_WORK;
    let progress = Progress { files: files.len(), is_shown: is_long && io::stderr().is_terminal() };
    let mut tally = Tally::default();
    progress.show(tally);
    let streamed = waxen_parallel::stream(
        &waxen_parallel::batches(&files, |&(_, size)| size),
        |batch| batch.iter().map(|(path, _)| job(path)).collect::<Vec<_>>(),
        |results| {
            progress.clear();
            results.into_iter().try_for_each(|it| tell(it, context, &mut tally))?;
            progress.show(tally);
            Ok(())
        },
    );
    progress.clear();
    streamed.map(|()| tally)
}

/// The last line of a terminal. Libraries that draw one need libm, whose loading slows every start.
struct Progress {
    files: usize,
    is_shown: bool,
}

impl Progress {
    fn show(&self, Tally { passed, failed }: Tally) {
        self.draw(&format!("{} of {} files", passed + failed, self.files));
    }

    fn clear(&self) {
        self.draw("");
    }

    fn draw(&self, line: &str) {
        if self.is_shown {
            let _ = io::stderr().write_all(format!("{line:32}\r").as_bytes());
        }
    }
}

fn tell(result: Outcome<Findings>, context: &Context, tally: &mut Tally) -> Outcome {
    let Findings { text, report } = match result {
        Err(Failure::Report(report)) => report.into(),
        other => other?,
    };
    report.iter().for_each(|report| context.reporter.show(report));
    if report.is_some_and(|report| report.has_errors()) {
        tally.failed += 1;
    } else {
        tally.passed += 1;
    }
    output::remark(&text)
}
