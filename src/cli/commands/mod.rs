//! The commands, a file each.

mod assemble;
mod check;
mod completions;
mod diff;
mod fmt;
mod manual;
mod print;
mod roundtrip;
mod run;
mod wast;

use clap::Subcommand;

use super::Context;
use super::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Assemble(assemble::Assemble),
    Print(print::Print),
    Fmt(fmt::Fmt),
    Check(check::Check),
    Roundtrip(roundtrip::Roundtrip),
    Diff(diff::Diff),
    Run(run::Run),
    Wast(wast::Wast),
    Completions(completions::Completions),
    Manual(manual::Manual),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Assemble(command) => command.run(context),
            Self::Print(command) => command.run(context),
            Self::Fmt(command) => command.run(context),
            Self::Check(command) => command.run(context),
            Self::Roundtrip(command) => command.run(context),
            Self::Diff(command) => command.run(context),
            Self::Run(command) => command.run(context),
            Self::Wast(command) => command.run(context),
            Self::Completions(command) => command.run(),
            Self::Manual(command) => command.run(),
        }
    }
}
