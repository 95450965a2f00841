//! The lints. In the files beside this one, a comment `warns: NAME...` ends each line that is reported.

use std::fs;

use waxen::{Lint, Options, Report, Severity, Source};

fn check(name: &str, bytes: &[u8], changes: &[&str]) -> Report {
    let mut options = Options::default();
    changes.iter().for_each(|change| options.lints.set(change.parse().unwrap()));
    Source::new(name, bytes).unwrap().check(&options)
}

/// The line and the lint of each entry, sorted.
fn warnings(report: &Report) -> Vec<(usize, &'static str)> {
    let mut found = Vec::from_iter(report.entries.iter().map(|entry| {
        let position = entry.place.as_ref().and_then(|place| place.position.as_ref());
        (position.map_or(0, |it| it.line), entry.lint.unwrap_or_else(|| panic!("{report}")))
    }));
    found.sort();
    found
}

fn lints(report: &Report) -> Vec<&'static str> {
    let mut lints = Vec::from_iter(warnings(report).into_iter().map(|(_, lint)| lint));
    lints.sort();
    lints
}

fn assert_warns_as_marked(name: &str, text: &str, changes: &[&str]) {
    let marks =
        text.lines().zip(1..).filter_map(|(line, at)| Some((at, line.split_once("warns: ")?.1)));
    let mut marked =
        Vec::from_iter(marks.flat_map(|(at, lints)| lints.split(' ').map(move |it| (at, it))));
    marked.sort();
    let report = check(name, text.as_bytes(), changes);
    assert_eq!(warnings(&report), marked, "\n{report}");
}

#[test]
fn code() {
    assert_warns_as_marked(
        "code.wat",
        include_str!("code.wat"),
        &["all=warning", "unused-field=hidden"],
    );
}

#[test]
fn fields() {
    assert_warns_as_marked("fields.wat", include_str!("fields.wat"), &[]);
}

#[test]
fn wax() {
    assert_warns_as_marked("notation.wax", include_str!("notation.wax"), &["all=warning"]);
}

#[test]
fn a_binary_draws_the_warnings_of_its_text_but_for_folded_selects() {
    let text = include_str!("code.wat").as_bytes();
    let source = Source::new("code.wat", text).unwrap();
    let binary = source.assemble(&Options::default()).unwrap();
    let changes = ["all=warning", "unused-field=hidden"];
    let mut expected = lints(&check("code.wat", text, &changes));
    expected.retain(|&lint| lint != "eager-select");
    assert_eq!(lints(&check("code.wasm", &binary, &changes)), expected);
}

#[test]
fn later_levels_override_earlier_ones() {
    let severities = |changes| {
        let report = check("a.wat", b"(func (local i32))", changes);
        Vec::from_iter(report.entries.iter().map(|entry| (entry.lint.unwrap(), entry.severity)))
    };
    let (field, local) = ("unused-field", "unused-local");
    assert_eq!(severities(&[]), [(field, Severity::Warning), (local, Severity::Warning)]);
    assert_eq!(severities(&["correctness=hidden"]), [(local, Severity::Warning)]);
    assert_eq!(
        severities(&["all=error", "unused-local=warning"]),
        [(field, Severity::Error), (local, Severity::Warning)]
    );
    assert!("unused-locl=error".parse::<waxen::Override>().unwrap_err().contains("`unused-local`"));
}

#[test]
fn settings_decide_what_is_used() {
    let source = Source::new("a.wat", b"(func $f) (@if $a (@then (start $f)))").unwrap();
    let mut options = Options::default();
    assert_eq!(warnings(&source.check(&options)), []);
    options.settings.define("a=false");
    assert_eq!(warnings(&source.check(&options)), [(1, "unused-field")]);
}

#[test]
fn too_many_configurations_are_a_lint() {
    let text = String::from_iter((0..20).map(|it| format!("(@if $v{it} (@then (func)))")));
    assert_eq!(warnings(&check("a.wat", text.as_bytes(), &[])), [(1, "truncated-coverage")]);
    assert_eq!(warnings(&check("a.wat", text.as_bytes(), &["truncated-coverage=hidden"])), []);
}

#[test]
fn generated_modules_are_linted_as_their_text_is() {
    for seed in waxen_testing::seeds(100) {
        let binary = waxen_testing::generated_module(seed, |_| {});
        let source = Source::new("a.wasm", &binary).unwrap();
        let text = source.to_text(&Options::default(), Default::default()).unwrap();
        let [of_binary, of_text] =
            [&binary, text.as_bytes()].map(|it| lints(&check("a", it, &["all=warning"])));
        assert_eq!(of_binary, of_text, "seed {seed}");
    }
}

#[test]
fn the_manual_lists_every_lint_with_its_groups() {
    let manual = include_str!("../../docs/lints.md");
    for lint in Lint::ALL {
        let row = manual.lines().find(|row| row.starts_with(&format!("| `{}`", lint.name())));
        let mut groups = lint.names().iter().filter(|&&name| name != "all");
        assert!(row.is_some_and(|row| groups.all(|group| row.contains(group))), "{lint:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_draws_its_warnings_and_no_others() {
    let folder = waxen_testing::corpus().join("wax/lints");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    let rows = index.lines().skip(1).map(|row| match row.split('\t').collect::<Vec<_>>()[..] {
        [file, lint, line] => (file, lint, line.parse().unwrap()),
        _ => panic!("{row}"),
    });
    let rows = Vec::from_iter(rows);
    assert_eq!(rows.len(), 354);
    for path in waxen_testing::files(&folder, &["wat", "wax"]) {
        let file = path.file_name().unwrap().to_str().unwrap();
        let mut expected = Vec::from_iter(
            rows.iter().filter(|row| row.0 == file).map(|&(_, lint, line)| (line, lint)),
        );
        expected.sort();
        assert_eq!(warnings(&check(file, &fs::read(&path).unwrap(), &[])), expected, "{file}");
    }
}
