//! Shows reports on standard error.

mod human;
mod json;

use std::io::Write;
use std::process::ExitCode;

use clap::ValueEnum;

use super::failure::{Failure, Outcome};
use crate::Report;
use crate::report::printable;

/// The forms that a report can take.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ErrorFormat {
    /// With the source quoted and marked
    Human,
    /// One line each: `FILE:LINE:COL: error: MESSAGE`
    Short,
    /// One JSON object a line
    Json,
}

/// Shows reports in one format.
#[derive(Clone, Copy)]
pub struct Reporter(pub ErrorFormat);

impl Reporter {
    /// Writes `report` to standard error.
    pub fn show(self, report: &Report) {
        if report.entries.is_empty() {
            return;
        }
        let text = match self.0 {
            ErrorFormat::Human => human::render(report),
            ErrorFormat::Short => format!("{report}\n"),
            ErrorFormat::Json => json::render(report),
        };
        to_stderr(&text);
    }

    /// Writes the `items` that go with the last report, if there are any.
    pub fn list(self, title: &str, items: &[String]) {
        if items.is_empty() {
            return;
        }
        let items = items.iter().map(|item| printable(item));
        to_stderr(&match self.0 {
            ErrorFormat::Json => json::render_list(title, items.collect()),
            _ => items.fold(format!("{title}:\n"), |text, item| text + "  " + &item + "\n"),
        });
    }

    /// Shows what `outcome` has left to say, and gives its exit status.
    pub fn conclude(self, outcome: Outcome) -> ExitCode {
        match outcome {
            Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
            Err(Failure::Status(status)) => status.into(),
            Err(Failure::Report(report)) => {
                self.show(&report);
                ExitCode::FAILURE
            }
        }
    }
}

/// Writes `text` to standard error, without its colours where they are not wanted.
pub fn to_stderr(text: &str) {
    // If standard error is gone, only the exit status is left to tell.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
