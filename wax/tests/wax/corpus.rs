//! The conformance data of the language. Each test lists the cases in which we depart from it.

use std::fs::read_to_string;
use std::path::PathBuf;

use crate::{difference, line_of, lower, options, own_options};

fn folder(name: &str) -> PathBuf {
    waxen_testing::corpus().join("wax").join(name)
}

/// The name and text of each Wax file.
fn cases(name: &str) -> Vec<(String, String)> {
    let paths = waxen_testing::files(&folder(name), &["wax"]).into_iter();
    let read = |path: PathBuf| {
        (path.file_stem().unwrap().display().to_string(), read_to_string(&path).unwrap())
    };
    let mut cases: Vec<_> = paths.map(read).collect();
    assert!(!cases.is_empty());
    cases.sort();
    cases
}

/// `expected` has the name of each case that is known to depart, and the reason.
fn assert_departures(found: impl Iterator<Item = (String, String)>, expected: &[(&str, &str)]) {
    let found: Vec<_> =
        found.inspect(|(name, how)| println!("{name}: {how}\n")).map(|it| it.0).collect();
    assert_eq!(found, expected.iter().map(|&(name, _)| name).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs the corpus"]
fn accepted_programs_compile_to_their_wat() {
    let departures = cases("accept").into_iter().filter_map(|(name, wax)| {
        let wat = read_to_string(folder("accept").join(format!("{name}.wat"))).unwrap();
        let options = own_options(&wax);
        Some((name, difference(lower(&wax, &options), &wat, &options)?))
    });
    assert_departures(
        departures,
        &[("cont-new-const--const", "wasmparser takes no `cont.new` in a constant")],
    );
}

#[test]
#[ignore = "needs the corpus"]
fn rejected_programs_are_refused_on_their_line() {
    let index = read_to_string(folder("reject").join("index.tsv")).unwrap();
    let departures = cases("reject").into_iter().filter_map(|(name, wax)| {
        let row =
            index.lines().find_map(|row| row.strip_prefix(&name)?.strip_prefix('\t')).unwrap();
        let Err(errors) = lower(&wax, &own_options(&wax)) else { panic!("{name} is accepted") };
        let line = line_of(&wax, &errors[0]);
        (!row.starts_with(&format!("{line}\t")))
            .then(|| (name, format!("{line}: {}", errors[0].message)))
    });
    assert_departures(departures, &[]);
}

/// With no definitions, every configuration is compared.
#[test]
#[ignore = "needs the corpus"]
fn the_runtime_compiles_to_its_lowered_form() {
    const DEFINITIONS: [&str; 3] = [
        "-D wasi=false -D effects=jspi -D ocaml_version=5.3.0 -D oxcaml=false",
        "-D wasi=true -D effects=cps -D ocaml_version=4.14.0 -D oxcaml=false",
        "",
    ];
    let departures = cases("runtime/wax").into_iter().filter_map(|(name, wax)| {
        let wat = read_to_string(folder("runtime/lowered").join(format!("{name}.wat"))).unwrap();
        let compare = |options| difference(lower(&wax, &options), &wat, &options);
        Some((name, DEFINITIONS.into_iter().map(options).find_map(compare)?))
    });
    assert_departures(departures, &[]);
}

#[test]
#[ignore = "needs the corpus"]
fn mutants_are_refused_or_valid() {
    let programs = [cases("accept"), cases("reject"), cases("lints")].concat().into_iter();
    let programs = programs.filter(|(name, _)| !name.starts_with("cont-new-const"));
    crate::soundness::check_mutants(&programs.map(|(_, wax)| wax).collect::<Vec<_>>(), 20_000);
}
