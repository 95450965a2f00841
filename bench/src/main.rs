//! Times waxen beside its peers, as whole processes. It knows waxen only as a command.
//!
//! What is measured is the table in [`rows`]; everything that a row names is made on demand in the [`cache`].

mod cache;
mod chart;
mod growth;
mod job;
mod measure;
mod modules;
mod programs;
mod registry;
mod report;
mod rows;
mod shapes;
mod template;
mod tools;
#[cfg(feature = "train")]
mod train;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use cache::Cache;
use job::Job;
use report::Comparison;
use rows::Row;

/// Times waxen beside its peers, and prints time and peak memory as ratios.
#[derive(Parser)]
struct Options {
    /// Measure only the rows whose GROUP/INPUT name contains one of these
    filters: Vec<String>,
    /// Timed runs of each command; quick commands get more
    #[arg(long, default_value = "5")]
    runs: std::num::NonZeroUsize,
    /// Use the release binaries as they are
    #[arg(long)]
    no_build: bool,
    /// Get the peers and inputs, and list the rows without measuring them
    #[arg(long)]
    prepare: bool,
    /// Measure instead how each command's cost grows with its input, in the directions that the filters name
    #[arg(long)]
    growth: bool,
    /// Draw the result in this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Measure nothing, but choose this many superinstructions for the interpreter
    #[cfg(feature = "train")]
    #[arg(long, value_name = "COUNT")]
    train: Option<usize>,
    /// Where peers and inputs are kept [default: ~/.cache/waxen]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let cache = match &options.cache {
        Some(folder) => Cache::new(std::path::absolute(folder)?),
        None => Cache::new(
            env::home_dir().context("no home folder: give --cache")?.join(".cache/waxen"),
        ),
    };
    #[cfg(feature = "train")]
    if let Some(count) = options.train {
        return train::run(&cache, count);
    }
    if !options.no_build {
        run(Command::new("cargo")
            .args(["build", "--release", "--package=waxen", "--package=waxen-embedder"])
            .current_dir(workspace()))?;
    }
    let is_wanted = |name: &str| {
        options.filters.is_empty() || options.filters.iter().any(|filter| name.contains(filter))
    };
    if options.growth {
        return growth::run(&cache, is_wanted);
    }
    let mut rows = rows::all();
    rows.retain(|row| is_wanted(&row.name()));
    ensure!(!rows.is_empty(), "no row has such a name");
    let jobs = rows.iter().map(|row| jobs(&cache, row)).collect::<Result<Vec<_>>>()?;
    if options.prepare {
        rows.iter().for_each(|row| println!("{}", row.name()));
        return Ok(());
    }

    let mut failures = Vec::new();
    let mut table = report::Table::start();
    for (row, jobs) in rows.iter().zip(&jobs) {
        match measure::interleaved(jobs, options.runs.get(), row.same_output) {
            Ok(costs) => table.add(Comparison::new(row, &costs)),
            Err(error) => failures.push(format!("{}: {error:#}", row.name())),
        }
    }
    let summaries = table.finish();
    if let Some(file) = options.chart {
        fs::write(file, chart::draw(&summaries))?;
    }
    ensure!(failures.is_empty(), "these rows are missing above:\n{}", failures.join("\n"));
    Ok(())
}

fn jobs(cache: &Cache, row: &Row) -> Result<Vec<Job>> {
    row.commands.iter().map(|command| Job::new(cache, command)).collect()
}

/// The root of the checkout.
fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Runs a step of the preparation, keeping its output out of the table.
fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .stdout(std::io::stderr())
        .status()
        .with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
