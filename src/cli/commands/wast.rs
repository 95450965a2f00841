//! `waxen wast`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use clap::Args;

use crate::cli::batch::{self, Findings};
use crate::cli::failure::Outcome;
use crate::cli::input::{self, Input};
use crate::cli::{Context, output};
use crate::script::{self, Summary};
use crate::{Report, Syntax};

#[derive(Args)]
pub struct Wast {
    /// Scripts, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Wast {
    pub fn run(self, context: &Context) -> Outcome {
        let files = input::files(&self.paths, &["wast"])?;
        let [all_passed, all_failed] = [0, 0].map(AtomicUsize::new);
        let tally = batch::each_file(&files, context, |path| {
            // A file that cannot be read counts as one failure.
            let Summary { passed, failed, report, printed } =
                run_file(path, context).inspect_err(|_| {
                    all_failed.fetch_add(1, Relaxed);
                })?;
            all_passed.fetch_add(passed, Relaxed);
            all_failed.fetch_add(failed, Relaxed);
            Ok(Findings { text: printed, report: Some(report) })
        })?;
        let [passed, failed] = [all_passed, all_failed].map(AtomicUsize::into_inner);
        output::remark(&format!("{passed} passed, {failed} failed\n"))?;
        tally.outcome()
    }
}

fn run_file(path: &Path, context: &Context) -> Outcome<Summary> {
    let input = Input::read(path)?;
    let source = input.source(context.from)?;
    if source.syntax() != Syntax::Wat {
        let report = Report::about(source.name(), "this is a module, not a script");
        return Err(report.with_hint("`waxen run` runs it").into());
    }
    Ok(script::run(&source, &context.options))
}
