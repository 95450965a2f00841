//! `wat2wasm` and `wasm2wat`, which take wabt's flags and keep its conventions.

mod listing;
mod render;
mod sections;
mod switches;
pub mod wasm2wat;
pub mod wat2wasm;

use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, Parser};

use self::render::show;
pub use self::switches::Switches;
use super::failure::{Failure, Outcome};
use super::render::to_stderr;

/// The release of wabt that we stand in for, which is what install probes want to read.
const VERSION: &str = "1.0.40";

/// The definition of a tool, with wabt's rules for arguments.
pub fn command<A: Parser>() -> Command {
    let version = Arg::new("version").long("version").action(ArgAction::Version);
    A::command()
        .infer_long_args(true)
        .args_override_self(true)
        .version(VERSION)
        .disable_version_flag(true)
        .arg(version.help("Print the version of wabt that this replaces"))
}

/// Runs `tool` on the arguments of this process. Every failure has the status 1.
pub fn main<A: Parser>(tool: impl FnOnce(A) -> Outcome) -> ExitCode {
    match std::env::var("FORCE_COLOR").as_deref() {
        Ok("0") => anstream::ColorChoice::Never.write_global(),
        Ok(_) => anstream::ColorChoice::Always.write_global(),
        Err(_) => {}
    }
    super::heaps::share_under_a_cap();
    waxen_parallel::use_own_pool(None);
    waxen_parallel::leave_cleanup_to_exit();
    let mut command = command::<A>();
    let arguments = command.try_get_matches_from_mut(std::env::args_os());
    let outcome = match arguments.and_then(|it| A::from_arg_matches(&it)) {
        Ok(arguments) => tool(arguments),
        Err(error) => answer(&error, command.get_name()),
    };
    match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Status(_)) => ExitCode::FAILURE,
        Err(Failure::Report(report)) => {
            show(&report);
            ExitCode::FAILURE
        }
    }
}

/// Answers arguments that ask for no work.
fn answer(error: &clap::Error, tool: &str) -> Outcome {
    let message = match (error.kind(), error.get(ContextKind::InvalidArg)) {
        (ErrorKind::DisplayVersion, _) => return super::output::print(&format!("{VERSION}\n")),
        (ErrorKind::DisplayHelp, _) => return super::output::print(&error.to_string()),
        (ErrorKind::UnknownArgument, Some(it)) if it.to_string().starts_with('-') => {
            format!("unknown option '{it}'\nTry '--help' for more information.\n")
        }
        _ => error.to_string(),
    };
    to_stderr(&format!("{tool}: {message}"));
    Err(Failure::SHOWN)
}
