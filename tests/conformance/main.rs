//! The test suites of the specification and its proposals, under the script runner.

mod assertions;
mod exceptions;

use std::collections::BTreeSet;
use std::fs;

use waxen::script::{self, Summary};
use waxen::{Options, Printing, Report, Source};

use waxen_testing::{assert_none, corpus};

use exceptions::EXCEPTIONS;

type Switches = &'static [(&'static str, bool)];

/// Each folder of the corpus, its number of scripts, and the features that it switches.
#[rustfmt::skip]
const SUITES: [(&str, usize, Switches); 10] = [
    ("spec/core", 257, &[]),
    ("spec/custom", 3, &[]),
    ("spec/legacy", 4, &[("legacy-exceptions", true)]),
    ("spec/proposals/compact-import-section", 2, &[("compact-import-section", true)]),
    ("spec/proposals/custom-descriptors", 14, &[("custom-descriptors", true)]),
    ("spec/proposals/custom-page-sizes", 5, &[("custom-page-sizes", true)]),
    ("spec/proposals/stack-switching", 4, &[("stack-switching", true)]),
    ("spec/proposals/threads", 4, &[("threads", true), ("multi-memory", false), ("reference-types", false)]),
    ("spec/proposals/wide-arithmetic", 1, &[("wide-arithmetic", true)]),
    ("reports", 10, &[]),
];

#[test]
#[ignore = "needs the corpus"]
fn every_script_passes() {
    assert_suites_pass(script::run);
}

#[test]
#[ignore = "needs the corpus"]
fn every_script_passes_through_folded_text() {
    assert_suites_pass_through("trip.wat", |binary, options| {
        binary.to_text(options, Printing { fold: true, ..Printing::default() })
    });
}

#[test]
#[ignore = "needs the corpus"]
fn every_script_passes_through_wax() {
    for faithful in [false, true] {
        assert_suites_pass_through("trip.wax", |binary, options| {
            Ok(binary.to_wax(options, faithful)?.0)
        });
    }
}

/// Replaces each module by what comes of printing it to a file called `name` and assembling that.
fn assert_suites_pass_through(
    name: &str,
    print: impl Fn(&Source, &Options) -> Result<String, Report> + Sync,
) {
    assert_suites_pass(|source, options| {
        script::run_rewritten(source, options, &|binary| {
            let text = print(&Source::new("module", binary)?, options)?;
            Ok(Source::new(name, text.as_bytes())?.assemble(options)?.into_owned())
        })
    });
}

/// Fails on any failure that is not among the exceptions, and on any exception that passes.
fn assert_suites_pass(run: impl Fn(&Source, &Options) -> Summary) {
    let mut expected =
        BTreeSet::from_iter(EXCEPTIONS.map(|(file, line, _)| (file.to_owned(), line)));
    let mut surprises = Vec::new();
    for (folder, count, switches) in SUITES {
        let mut options = Options::default();
        for &(feature, enabled) in switches {
            options.switch(feature, enabled).unwrap();
        }
        let scripts = scripts(folder);
        assert_eq!(scripts.len(), count, "scripts in {folder}");
        for name in scripts {
            let text = fs::read(corpus().join(&name)).unwrap();
            let mut summary = run(&Source::new(&name, &text).unwrap(), &options);
            assert!(summary.passed > 0, "{name} did nothing:\n{}", summary.report);
            summary.report.entries.retain(|entry| {
                let position = entry.place.as_ref().and_then(|place| place.position.as_ref());
                !expected.remove(&(name.clone(), position.unwrap().line))
            });
            surprises.extend(summary.report.to_string().lines().take(10).map(str::to_owned));
        }
    }
    assert_none(&surprises);
    assert!(expected.is_empty(), "these exceptions pass: {expected:?}");
}

fn scripts(folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(corpus().join(folder)).expect("WAXEN_CORPUS names the corpus");
    let names = entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()));
    names.filter(|name| name.ends_with(".wast")).collect()
}
