//! What to say, and which status to exit with, when a run stops early.

use super::backtrace::{self, Call};
use super::entry::Refusal;
use super::limits::OUT_OF_TIME;
use super::program::{Part, Program, Stop};
use crate::Report;
use crate::cli::Context;
use crate::cli::failure::Failure;
use crate::run::wasi::{ClosedPipe, Exit, Wasi};
use crate::run::{Error, ImportError, Store, Trap, literal};

/// The status of a process that aborts.
pub const TRAPPED: u8 = 134;

pub fn explain(
    stop: Stop,
    store: &mut Store<Wasi>,
    program: &Program,
    context: &Context,
) -> Failure {
    match stop {
        Stop::Error(part, error) => failure(&error, &cause(&error, store), part, program, context),
        Stop::NoEntry(Refusal { report, exports }) => {
            context.reporter.show(&report);
            context.reporter.list("exports", &exports);
            Failure::SHOWN
        }
    }
}

fn failure(
    error: &Error,
    cause: &str,
    part: &Part,
    program: &Program,
    context: &Context,
) -> Failure {
    if let Some(&Exit(status)) = error.downcast_ref() {
        // As in POSIX, only the low byte is passed on, but a failure must not become a success.
        return Failure::Status((status as u8).max(u8::from(status != 0)));
    } else if let Some(ClosedPipe) = error.downcast_ref() {
        return Failure::ClosedPipe;
    } else if let Error::Link(imports) = error {
        return unlinked(imports, part).into();
    }
    let Some(trace) = error.backtrace() else { return Report::about(&part.name, error).into() };
    let calls = backtrace::locate(trace, program, context);
    let mut report = Report::about(calls.first().map_or(&*part.name, |call| call.file), cause);
    report.entries[0].place = calls.first().and_then(|Call { place, .. }| place.clone());
    if let Some(limit) = error.trap().and_then(limit) {
        report = report.with_hint(limit);
    }
    context.reporter.show(&report);
    context.reporter.list("backtrace", &backtrace::lines(&calls));
    Failure::Status(TRAPPED)
}

fn limit(trap: Trap) -> Option<&'static str> {
    match trap {
        Trap::StackExhausted => Some("the limit is 64 MiB of frames, or a lower --max-memory"),
        Trap::OutOfMemory => Some("the limit is --max-memory, and less than 4 GiB for an array"),
        _ => None,
    }
}

fn cause(error: &Error, store: &mut Store<Wasi>) -> String {
    match error {
        Error::Trap(Trap::Interrupted, ..) => OUT_OF_TIME.to_owned(),
        Error::Trap(Trap::OutOfFuel, ..) => "the limit of --fuel was reached".to_owned(),
        Error::Trap(..) => format!("trap: {error}"),
        Error::Exception(exception, _) => {
            let (_, payload) = exception.as_exception(store).unzip();
            let payload =
                Vec::from_iter(payload.iter().flatten().map(|it| literal::show(store, it)));
            format!("{error}, which carries [{}]", payload.join(", "))
        }
        _ => error.to_string(),
    }
}

fn unlinked(imports: &[ImportError], part: &Part) -> Report {
    let mut report = Report::about(&part.name, &imports[0]);
    report.entries.extend(imports[1..].iter().flat_map(|it| Report::about(&part.name, it).entries));
    report.with_hint(
        "`--preload NAME=FILE` supplies imports; only `wasi_snapshot_preview1` is built in",
    )
}
