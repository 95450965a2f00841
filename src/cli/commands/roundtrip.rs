//! `waxen roundtrip`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::cli::batch::{self, Findings, Tally};
use crate::cli::compare::{Changes, compare};
use crate::cli::failure::Outcome;
use crate::cli::input::{self, Input};
use crate::cli::{Context, output};
use crate::{Options, Printing, Report, Source, Style, Syntax};

#[derive(Args)]
pub struct Roundtrip {
    /// Modules in any form, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Go through this syntax instead, and say what changes
    #[arg(long, value_name = "SYNTAX")]
    via: Option<Via>,
    /// Keep the sequence of instructions wherever Wax can spell it
    #[arg(long, requires = "via")]
    faithful: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Via {
    Wax,
}

impl Roundtrip {
    pub fn run(self, context: &Context) -> Outcome {
        let files = input::files(&self.paths, input::MODULES)?;
        let tally = batch::each_file(&files, context, |path| match self.via {
            Some(Via::Wax) => travel_through_wax(path, context, self.faithful),
            None => travel(path, context),
        })?;
        let Tally { passed, failed } = tally;
        output::remark(&format!("{passed} passed, {failed} failed\n"))?;
        tally.outcome()
    }
}

/// Takes a file on each trip, in each of its configurations, until one loses something.
fn travel(path: &Path, Context { options, from, .. }: &Context) -> Outcome<Findings> {
    let input = Input::read(path)?;
    let source = input.source(*from)?;
    let (binaries, warnings) = source.assemble_each_configuration(options)?;
    if source.syntax() != Syntax::Binary {
        let formatted = after_formatting(&source, options)?;
        for (before, after) in binaries.iter().zip(&formatted) {
            if let Some(findings) = loss(&source, "formatting", before, after)? {
                return Ok(findings);
            }
        }
    }
    for before in &binaries {
        for (trip, fold) in [("flat text", false), ("folded text", true)] {
            let name = format!("{} as {trip}", source.name());
            let after = through_text(&Source::new(&name, before)?, fold)?;
            if let Some(findings) = loss(&source, trip, before, &after)? {
                return Ok(findings);
            }
        }
    }
    Ok(warnings.into())
}

/// Wax keeps a module's interface and behaviour, but not its bytes.
fn travel_through_wax(path: &Path, context: &Context, faithful: bool) -> Outcome<Findings> {
    let input = Input::read(path)?;
    let source = input.source(context.from)?;
    let mut changes = Changes::default();
    let warnings =
        source.through_wax(&context.options, faithful, |old, new| changes.add(old, new))?;
    let report = match changes.is_lossy() {
        true => Report::about(source.name(), "the trip through Wax loses something"),
        false => warnings,
    };
    Ok(Findings { text: format!("{}: {changes}", report.file), report: Some(report) })
}

fn after_formatting(source: &Source, options: &Options) -> Result<Vec<Vec<u8>>, Report> {
    // The formatter takes only UTF-8, and what is not can only be in a comment.
    let text = String::from_utf8_lossy(source.bytes());
    let text = Source::with_syntax(source.name(), text.as_bytes(), source.syntax())?;
    let formatted = text.format(Style::default())?;
    let name = format!("{} as formatted", source.name());
    let formatted = Source::with_syntax(name, formatted.as_bytes(), source.syntax())?;
    Ok(formatted.assemble_each_configuration(options)?.0)
}

fn through_text(binary: &Source, fold: bool) -> Result<Vec<u8>, Report> {
    // If the same bytes come back, they are valid.
    let mut options = Options::default();
    options.check = false;
    let text = binary.to_text(&options, Printing { fold, ..Printing::default() })?;
    Ok(Source::new(binary.name(), text.as_bytes())?.assemble(&options)?.into_owned())
}

/// What `trip` changed, if anything.
fn loss(
    source: &Source,
    trip: &str,
    before: &[u8],
    after: &[u8],
) -> Result<Option<Findings>, Report> {
    if before == after {
        return Ok(None);
    }
    let (before, after) = (Source::new("before", before)?, Source::new("after", after)?);
    let report =
        Report::about(source.name(), format!("the trip through {trip} changes the binary"));
    let comparison = compare(&before, &after, &[])?;
    let text = comparison.map(|it| format!("{}: {it}", report.file)).unwrap_or_default();
    Ok(Some(Findings { text, report: Some(report) }))
}
