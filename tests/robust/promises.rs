//! What must hold for any bytes at all. The seeded tests and the fuzz targets share these promises.
//! Each tells whether the bytes were good, so that all of it was tried.

use waxen::{Options, Printing, Report, Source, Style, Syntax};
use waxen_parser::script::{check_syntax, commands};
use waxen_validate::{FEATURES, have_same_interface};

/// Every command copes with a binary. Its text assembles, and if it is valid, to the same bytes.
pub fn binary(bytes: &[u8]) -> bool {
    let Some(source) = open(bytes, Syntax::Binary) else { return false };
    let is_valid = is_valid(&source);
    let options = if is_valid { Options::default() } else { unchecked() };
    for text in texts(&source) {
        let again = text.as_ref().map(|text| assemble(text, &options));
        assert!(!is_valid || again.is_some_and(|it| it == bytes), "other bytes: {text:?}");
    }
    if is_valid {
        assert_names_what_is_off(&source, FEATURES[bytes.len() % FEATURES.len()].0);
    }
    is_valid
}

/// Every command copes with WAT, and all that is printed of a valid module is that module again.
pub fn wat(bytes: &[u8]) -> bool {
    open(bytes, Syntax::Wat).is_some_and(|source| text(&source))
}

/// The same holds for Wax, and what its type checker accepts is valid.
pub fn wax(bytes: &[u8]) -> bool {
    let Some(source) = open(bytes, Syntax::Wax) else { return false };
    let is_valid = text(&source);
    if !is_valid && source.assemble(&unchecked()).is_ok() {
        source.assemble(&Options::default()).expect("the type checker accepts it");
    }
    is_valid
}

/// The commands of a script lie one after another, and each reads alone as it does in its place.
pub fn script(bytes: &[u8]) -> bool {
    let Some(source) = open(bytes, Syntax::Wat) else { return false };
    let (script, mut end) = (source.bytes(), 0);
    for (_, span) in commands(script).flatten() {
        assert!(end <= span.start, "two commands overlap at {end}");
        end = span.end;
        let alone: Vec<_> = commands(&script[span.range()]).collect();
        assert!(matches!(alone[..], [Ok(_)]), "the command at {span:?} cannot stand alone");
    }
    if let Err(errors) = check_syntax(script) {
        assert_is_plain(&source.report(errors));
        return false;
    }
    if let Ok(formatted) = source.format(Style::default()) {
        let count = |script| commands(script).flatten().count();
        assert_eq!(count(formatted.as_bytes()), count(script), "{formatted}");
    }
    true
}

/// Formatting, as WAT or as Wax, keeps the module and changes nothing the second time.
pub fn formatting(bytes: &[u8]) -> bool {
    let formats = |source: Source| {
        let Ok(once) = source.format(Style::default()) else { return false };
        let formatted = open(once.as_bytes(), source.syntax()).expect("it is still text");
        assert_eq!(formatted.format(Style::default()).expect("it is still well formed"), once);
        let binaries = |it: &Source| Some(it.assemble_each_configuration(&unchecked()).ok()?.0);
        assert!(binaries(&formatted) == binaries(&source), "another module: {once}");
        true
    };
    [Syntax::Wat, Syntax::Wax].map(|it| open(bytes, it).is_some_and(formats)).contains(&true)
}

fn open(bytes: &[u8], syntax: Syntax) -> Option<Source<'_>> {
    let text_syntax = if syntax == Syntax::Binary { Syntax::Wat } else { syntax };
    Source::with_syntax("input", bytes, text_syntax).ok().filter(|it| it.syntax() == syntax)
}

fn text(source: &Source) -> bool {
    let texts = texts(source);
    if !is_valid(source) {
        return false;
    }
    let binaries = |it: &Source| it.assemble_each_configuration(&Options::default()).unwrap().0;
    let expected = binaries(source);
    for text in texts {
        let text = text.expect("a valid module prints");
        let printed = open(text.as_bytes(), Syntax::Wat).expect("it is WAT");
        assert!(binaries(&printed) == expected, "another module: {text}");
    }
    if let Ok(decided) = source.assemble(&Options::default()) {
        assert!(binary(&decided), "its binary is invalid");
        let desugared = Printing { desugar: true, ..Printing::default() };
        let text = source.to_text(&Options::default(), desugared).expect("it desugars");
        let mut strict = Options::default();
        strict.strict = true;
        let again = assemble(&text, &strict);
        assert!(have_same_interface(&decided, &again), "another interface: {text}");
    }
    true
}

/// Flat and folded.
fn texts(source: &Source) -> [Option<String>; 2] {
    let print =
        |fold| source.to_text(&Options::default(), Printing { fold, ..Printing::default() });
    [false, true].map(|fold| print(fold).inspect_err(assert_is_plain).ok())
}

/// Checking and assembling agree on this, and a valid module keeps its interface through Wax.
fn is_valid(source: &Source) -> bool {
    let options = Options::default();
    let findings = source.check(&options);
    assert_is_plain(&findings);
    let assembled = source.assemble_each_configuration(&options);
    assert_eq!(assembled.is_err(), findings.has_errors(), "{findings}");
    // Conditions may leave no one text in Wax that serves.
    if assembled.is_ok() && source.assemble(&options).is_ok() {
        for faithful in [false, true] {
            let compare = |before: &[u8], after: &[u8]| assert!(have_same_interface(before, after));
            source.through_wax(&options, faithful, compare).unwrap();
        }
    }
    assembled.is_ok()
}

/// If a valid module cannot do without `feature`, its first error says so.
fn assert_names_what_is_off(source: &Source, feature: &str) {
    let mut options = Options::default();
    options.switch(feature, false).unwrap();
    if let Err(report) = source.assemble(&options) {
        let hint = report.entries[0].hint.as_deref().unwrap_or_default();
        assert!(hint.contains(&format!("`-X {feature}`")), "without {feature}: {report}");
    }
}

fn unchecked() -> Options {
    let mut options = Options::default();
    options.check = false;
    options
}

fn assemble(text: &str, options: &Options) -> Vec<u8> {
    let source = open(text.as_bytes(), Syntax::Wat).expect("it is WAT");
    source.assemble(options).unwrap_or_else(|report| panic!("{report}\n{text}")).into()
}

/// Each entry is one line, with nothing that could command a terminal.
fn assert_is_plain(report: &Report) {
    let controls = report.to_string().matches(char::is_control).count();
    assert_eq!(controls, report.entries.len().saturating_sub(1), "{report}");
}
