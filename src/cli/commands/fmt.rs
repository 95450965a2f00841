//! `waxen fmt`.

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::batch::{self, Findings};
use crate::cli::failure::Outcome;
use crate::cli::input::{self, Input, is_standard_stream};
use crate::cli::{Context, output, unified};
use crate::{Report, Style};

#[derive(Args)]
pub struct Fmt {
    /// Modules, scripts or folders of them; `-` formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing: show what would change, and fail if anything would
    #[arg(long)]
    check: bool,
    /// Indent each level of WAT by this much
    #[arg(long, value_name = "SPACES", default_value_t = Style::default().indent)]
    indent: NonZeroU8,
}

impl Fmt {
    pub fn run(self, context: &Context) -> Outcome {
        let files = input::files(&self.paths, &["wat", "wast", "wax"])?;
        batch::each_file(&files, context, |path| self.format(path, context))?.outcome()
    }

    fn format(&self, path: &Path, context: &Context) -> Outcome<Findings> {
        if is_standard_stream(path) {
            output::spare_input(path, path)?;
        }
        let input = Input::read(path)?;
        let source = input.source(context.from)?;
        let text = source.format(Style { indent: self.indent })?;
        let is_changed = text.as_bytes() != source.bytes();
        if self.check && is_changed {
            let (name, before) = (source.name(), String::from_utf8_lossy(source.bytes()));
            let report = Report::about(name, "this file is not formatted");
            let text = unified::diff((name, &before), (name, &text));
            return Ok(Findings { text, report: Some(report) });
        }
        if !self.check && (is_changed || is_standard_stream(path)) {
            // Windows does not let a mapped file be replaced.
            drop(input);
            output::write(path, text.as_bytes())?;
        }
        Ok(Findings::default())
    }
}
