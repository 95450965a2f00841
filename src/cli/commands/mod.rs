//! The commands, a file each.

mod completions;
mod manual;

use clap::Subcommand;

use super::Context;
use super::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Completions(completions::Completions),
    Manual(manual::Manual),
}

impl Command {
    pub fn run(self, _context: &Context) -> Outcome {
        match self {
            Self::Completions(command) => command.run(),
            Self::Manual(command) => command.run(),
        }
    }
}
