//! `waxen check`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Outcome;
use crate::cli::input::{self, Input};
use crate::cli::{Context, batch};

#[derive(Args)]
pub struct Check {
    /// Modules in any form, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(self, context: &Context) -> Outcome {
        let files = input::files(&self.paths, input::MODULES)?;
        if files.len() == 1 {
            waxen_parallel::leave_cleanup_to_exit();
        }
        let tally = batch::each_file(&files, context, |path| {
            Ok(Input::read(path)?.source(context.from)?.check(&context.options).into())
        });
        tally?.outcome()
    }
}
