//! Printed text means what its source did, to us and to the `wat` crate.

use waxen::{Options, Printing, Source};
use waxen_testing::{corpus, files};

use crate::{assert_none, spec};

fn assemble(text: &[u8], options: &Options) -> Result<Vec<u8>, String> {
    let source = Source::new("in.wat", text).map_err(|it| it.to_string())?;
    source.assemble(options).map(Vec::from).map_err(|it| it.to_string())
}

fn print(source: &[u8], fold: bool) -> Result<String, String> {
    let printing = Printing { fold, ..Printing::default() };
    let text =
        Source::new("in.wat", source).and_then(|it| it.to_text(&Options::default(), printing));
    text.map_err(|it| it.to_string())
}

/// Checks that `source`, printed both ways, gives `binary` under `assemble`.
fn expect_binary(
    source: &[u8],
    binary: &[u8],
    assemble: impl Fn(&[u8]) -> Result<Vec<u8>, String>,
) -> Result<(), String> {
    for fold in [false, true] {
        if assemble(print(source, fold)?.as_bytes())? != binary {
            return Err(format!("other bytes (folded: {fold})"));
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs the corpus"]
fn spec_modules_survive_printing_even_if_invalid() {
    let mut options = Options::default();
    options.check = false;
    let ours = |text: &[u8]| assemble(text, &options);
    let theirs = |text: &[u8]| wat::parse_bytes(text).map(Vec::from).map_err(|it| it.to_string());
    let (mut compared, mut failures) = (0, Vec::new());
    for case in spec::well_formed_modules() {
        let Ok(binary) = ours(&case.text) else { continue };
        compared += 1;
        let mut outcome = expect_binary(&case.text, &binary, ours);
        outcome = outcome.and_then(|()| expect_binary(&binary, &binary, ours));
        if let Ok(binary) = theirs(&case.text) {
            outcome = outcome.and_then(|()| expect_binary(&binary, &binary, theirs));
        }
        failures.extend(outcome.err().map(|error| format!("{}: {error}", case.place)));
    }
    assert_none(&failures);
    assert!(compared > 5000, "only {compared} modules were compared");
}

#[test]
#[ignore = "needs the corpus"]
fn the_dialect_survives_printing() {
    const DEFINITIONS: [[&str; 4]; 2] = [
        ["wasi=false", "effects=jspi", "ocaml_version=5.3.0", "oxcaml=false"],
        ["wasi=true", "effects=cps", "ocaml_version=4.14.0", "oxcaml=false"],
    ];
    let (mut compared, mut failures) = (0, Vec::new());
    for path in files(&corpus().join("wax"), &["wat"]) {
        let text = std::fs::read(&path).unwrap();
        let Ok(flat) = print(&text, false) else { continue };
        let refolded = print(&text, true).and_then(|folded| print(folded.as_bytes(), false));
        let mut outcome =
            refolded.and_then(|it| (it == flat).then_some(()).ok_or("other text".into()));
        for definitions in DEFINITIONS {
            let mut options = Options::default();
            definitions.iter().for_each(|it| options.settings.define(it));
            let Ok(binary) = assemble(&text, &options) else { continue };
            compared += 1;
            let ours = |text: &[u8]| assemble(text, &options);
            outcome = outcome.and_then(|()| expect_binary(&text, &binary, ours));
            outcome = outcome.and_then(|()| expect_binary(&binary, &binary, ours));
        }
        failures.extend(outcome.err().map(|error| format!("{}: {error}", path.display())));
    }
    assert_none(&failures);
    assert!(compared > 200, "only {compared} modules were compared");
}
