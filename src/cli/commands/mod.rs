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

// Building the options of all commands would be much of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Turn WAT or Wax into a binary
    Assemble(assemble::Assemble),
    /// Show a module as text, valid or not
    Print(print::Print),
    /// Lay out text in place, keeping its comments and its meaning
    Fmt(fmt::Fmt),
    /// Report errors and warnings, in every configuration
    Check(check::Check),
    /// Prove that printing, assembling and formatting lose nothing
    Roundtrip(roundtrip::Roundtrip),
    /// Compare two modules in any forms, and fail if they differ
    Diff(diff::Diff),
    /// Run a module in any form, with WASI
    Run(run::Run),
    /// Run test scripts, starting from exactly WebAssembly 3.0
    Wast(wast::Wast),
    /// Print a script that teaches a shell to complete our commands
    Completions(completions::Completions),
    /// Write the manual pages into a folder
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
