//! `waxen print`.

use std::path::PathBuf;

use clap::Args;

use crate::Printing;
use crate::cli::Context;
use crate::cli::failure::Outcome;
use crate::cli::input::Input;
use crate::cli::output::{self, Output};

/// Show a module as text, valid or not
#[derive(Args)]
pub struct Print {
    /// The module in any form, or `-` for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The text, or `-` for standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Nest operands inside their instruction
    #[arg(short, long)]
    fold: bool,
    /// Expand the dialect into standard text
    #[arg(long)]
    desugar: bool,
    /// Leave out the annotations that keep a binary's exact bytes
    #[arg(long)]
    canonical: bool,
}

impl Print {
    pub fn run(self, context: &Context) -> Outcome {
        let printing =
            Printing { fold: self.fold, desugar: self.desugar, canonical: self.canonical };
        let input = Input::read(&self.input)?;
        let source = input.source(context.from)?;
        output::spare_input(&self.input, &self.output)?;
        let mut output = Output::create(&self.output)?;
        let printed = source.print(&context.options, printing, &mut output);
        let report = printed.map_err(|error| output.failure(error))?;
        if report.has_errors() {
            return Err(report.into());
        }
        context.reporter.show(&report);
        output.commit()
    }
}
