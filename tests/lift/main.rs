//! Every valid module goes to Wax and comes back with the same interface and behaviour.

mod behaviour;
mod bounds;
mod corners;
mod flow;
mod programs;
mod runtime;
mod typing;

use std::mem::{Discriminant, discriminant};

use wasmparser::{Operator, Parser, Payload};
use waxen::{Options, Source};
use waxen_testing::{
    Expectation, assert_none, corpus, files, generated_module, seeds, spec_modules,
};
use waxen_validate::have_same_interface;

/// The binary of `source` after a trip through Wax.
fn through_wax(source: &Source, options: &Options, faithful: bool) -> Result<Vec<u8>, String> {
    let mut back = Vec::new();
    let mut is_same = true;
    let compare = |before: &[u8], after: &[u8]| {
        is_same &= have_same_interface(before, after);
        back = after.to_vec();
    };
    source.through_wax(options, faithful, compare).map_err(|it| it.to_string())?;
    if is_same { Ok(back) } else { Err(format!("{}: the interface changes", source.name())) }
}

/// The kinds of the instructions in each function, but for what Wax cannot spell: `select` is typed
/// only where it must be, and a cast stands in for the type that an instruction names.
fn instructions(binary: &[u8]) -> Vec<Vec<Discriminant<Operator<'_>>>> {
    let kind = |operator| match operator {
        Operator::RefCastNullable { .. } | Operator::RefCastNonNull { .. } => None,
        Operator::TypedSelect { .. } => Some(discriminant(&Operator::Select)),
        other => Some(discriminant(&other)),
    };
    let bodies = Parser::new(0).parse_all(binary).filter_map(|payload| match payload.unwrap() {
        Payload::CodeSectionEntry(body) => Some(body.get_operators_reader().unwrap()),
        _ => None,
    });
    bodies.map(|body| body.into_iter().map(Result::unwrap).filter_map(kind).collect()).collect()
}

/// Takes both trips, and gives the binary of the usual one.
fn travel(source: &Source) -> Result<Vec<u8>, String> {
    let options = Options::default();
    let faithful = through_wax(source, &options, true)?;
    if instructions(&source.assemble(&options).unwrap()) != instructions(&faithful) {
        return Err(format!("{}: the faithful trip changes instructions", source.name()));
    }
    through_wax(source, &options, false)
}

#[test]
fn generated_modules_come_back_with_their_imports() {
    let fault = |seed| {
        let binary = generated_module(seed, |_| {});
        travel(&Source::new(format!("seed {seed}"), &binary).unwrap()).err()
    };
    assert_none(&seeds(100).filter_map(fault).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs the corpus"]
fn the_modules_of_the_specification_come_back() {
    let mut failures = Vec::new();
    let mut count = 0;
    for case in spec_modules().iter().filter(|case| case.expectation == Expectation::Valid) {
        let source = Source::new(&case.place, &case.source).unwrap();
        // The conformance test lists the few that wasmparser refuses.
        let Ok(binary) = source.assemble(&Options::default()) else { continue };
        failures.extend(travel(&source).err());
        failures.extend(
            travel(&Source::new(format!("{} as a binary", case.place), &binary).unwrap()).err(),
        );
        count += 1;
    }
    assert_none(&failures);
    assert!(count > 2000, "only {count} modules");
}

#[test]
#[ignore = "needs the corpus"]
fn the_dialect_comes_back_in_every_configuration() {
    let folders = ["wax/annotated", "wax/accept", "wax/runtime", "wax/lints", "reports"];
    let mut failures = Vec::new();
    for path in folders.iter().flat_map(|folder| files(&corpus().join(folder), &["wat"])) {
        let (text, options) = (std::fs::read(&path).unwrap(), Options::default());
        let Ok(source) = Source::new(&path, &text) else { continue };
        if path.ends_with("wat-to-wax-conditional--ambig-arity.wat") {
            assert!(through_wax(&source, &options, false).unwrap_err().contains("`-D"));
        } else if !source.check(&options).has_errors() {
            failures.extend(
                [false, true].iter().find_map(|&it| through_wax(&source, &options, it).err()),
            );
        }
    }
    assert_none(&failures);
}
