//! `waxen print`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::Context;
use crate::cli::failure::Outcome;
use crate::cli::input::Input;
use crate::cli::output::{self, Output};
use crate::cli::shared::TextSyntax;
use crate::{Printing, Syntax};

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
    /// The syntax to print; by default that of OUT's extension, or else WAT
    #[arg(long, value_name = "SYNTAX")]
    to: Option<TextSyntax>,
    /// In Wax, keep the sequence of instructions wherever it can be spelt
    #[arg(long)]
    faithful: bool,
}

impl Print {
    pub fn run(self, context: &Context) -> Outcome {
        waxen_parallel::leave_cleanup_to_exit();
        let printing =
            Printing { fold: self.fold, desugar: self.desugar, canonical: self.canonical };
        let target = self.target();
        let input = Input::read(&self.input)?;
        let source = input.source(context.from)?;
        if context.options.strict && source.syntax() == Syntax::Wat {
            let mut options = context.options.clone();
            options.check = false;
            source.assemble(&options)?;
        }
        output::spare_input(&self.input, &self.output)?;
        let mut output = Output::create(&self.output)?;
        let printed = match target {
            TextSyntax::Wat => source.print(&context.options, printing, &mut output),
            TextSyntax::Wax => source.print_wax(&context.options, self.faithful, &mut output),
        };
        let report = printed.map_err(|error| output.failure(error))?;
        if report.has_errors() {
            return Err(report.into());
        }
        context.reporter.show(&report);
        output.commit()
    }

    fn target(&self) -> TextSyntax {
        let is_wax_file = Syntax::of_path(&self.output) == Syntax::Wax;
        let target = self.to.unwrap_or(if is_wax_file { TextSyntax::Wax } else { TextSyntax::Wat });
        let conflict = match target {
            TextSyntax::Wat if self.faithful => "`--faithful` is for Wax: add `--to wax`",
            TextSyntax::Wax if self.fold || self.desugar => {
                "`--fold` and `--desugar` are for WAT, not Wax"
            }
            _ => return target,
        };
        let error =
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{conflict}\n"));
        error.exit()
    }
}
