//! Does one job on many files, in parallel, and tells of them in order.

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{Failure, Outcome};
use super::{Context, output};
use crate::Report;

/// What opening a file costs, in bytes read.
const FILE_OVERHEAD: usize = 1 << 10;

/// Less input than this is done before anyone could read a progress bar.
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
    let progress = progress_bar(files.len(), files.iter().map(|(_, size)| size).sum());
    let mut tally = Tally::default();
    let streamed = waxen_parallel::stream(
        &waxen_parallel::batches(&files, |&(_, size)| size),
        |batch| batch.iter().map(|(path, _)| job(path)).collect::<Vec<_>>(),
        |results| {
            progress.inc(results.len() as u64);
            progress
                .suspend(|| results.into_iter().try_for_each(|it| tell(it, context, &mut tally)))
        },
    );
    progress.finish_and_clear();
    streamed.map(|()| tally)
}

/// Draws only on a terminal.
fn progress_bar(files: usize, bytes: usize) -> ProgressBar {
    if bytes < LEAST_LONG_WORK {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {pos} of {len} files, {elapsed}");
    let bar = ProgressBar::new(files as u64).with_style(style.expect("the template is sound"));
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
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
