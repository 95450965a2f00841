//! The command line. Only this module touches files, draws diagnostics and chooses an exit status.

pub mod batch;
mod commands;
mod compare;
mod draft;
pub mod failure;
mod heaps;
pub mod input;
mod mapping;
pub mod output;
pub mod render;
mod shared;
mod unified;
mod usage;
pub mod wabt;

use std::env;
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::commands::Command;
use self::render::{ErrorFormat, Reporter};
use self::shared::Shared;
use crate::Options;

/// A fast toolchain for WebAssembly text
#[derive(Parser)]
#[command(name = "waxen", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

impl Arguments {
    /// If the first word names a command, clap is shown no other, for it would copy the shared
    /// options into each, which is much of a short run.
    fn read() -> Result<Self, clap::Error> {
        let root = clap::Command::new("waxen");
        let commands = Command::augment_subcommands(root.clone());
        match env::args_os().nth(1).and_then(|word| commands.find_subcommand(word)) {
            Some(named) => {
                let root = Shared::augment_args(root.subcommand(named.clone()));
                Self::from_arg_matches(&root.try_get_matches()?)
            }
            None => Self::try_parse(),
        }
    }
}

/// What the options that every command takes come to.
pub struct Context {
    pub options: Options,
    pub reporter: Reporter,
    /// The syntax of text input, where its name is not to decide.
    pub from: Option<crate::Syntax>,
}

/// Runs `waxen` on the arguments of this process.
pub fn main() -> ExitCode {
    let Arguments { command, shared } = match Arguments::read() {
        Ok(arguments) => arguments,
        Err(error) => return Reporter(ErrorFormat::Human).conclude(usage::answer(error)),
    };
    let context = shared.apply();
    context.reporter.conclude(command.run(&context))
}

/// The definitions of our binaries, for completions and manual pages.
fn programs() -> Vec<clap::Command> {
    vec![
        Arguments::command(),
        wabt::command::<wabt::wat2wasm::Arguments>(),
        wabt::command::<wabt::wasm2wat::Arguments>(),
    ]
}
