//! `waxen check`.

use std::path::PathBuf;

use clap::Args;

use crate::Override;
use crate::cli::failure::Outcome;
use crate::cli::input::{self, Input};
use crate::cli::{Context, batch};

/// Report errors and warnings, in every configuration
#[derive(Args)]
pub struct Check {
    /// Modules in any form, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Set a lint, a group of lints or `all` to `hidden`, `warning` or `error`
    #[arg(short = 'W', long = "warn", value_name = "LINT=LEVEL")]
    levels: Vec<Override>,
}

impl Check {
    pub fn run(self, context: &Context) -> Outcome {
        let mut options = context.options.clone();
        self.levels.iter().for_each(|&change| options.lints.set(change));
        let files = input::files(&self.paths, input::MODULES)?;
        let tally = batch::each_file(&files, context, |path| {
            Ok(Input::read(path)?.source(context.from)?.check(&options).into())
        });
        tally?.outcome()
    }
}
