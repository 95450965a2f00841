//! Our own cases. A file holds several, each after a line `// --- title`.

use std::fs::read_to_string;
use std::path::Path;

use waxen_testing::{assert_none, files};
use waxen_wax::Options;

use crate::{difference, line_of, lower, meanings, options};

/// Each starts with its title, as a comment.
pub fn cases(folder: &str) -> Vec<String> {
    let paths =
        files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/wax").join(folder), &["wax"]);
    let split =
        |text: String| text.split("// ---").skip(1).map(|it| format!("//{it}")).collect::<Vec<_>>();
    paths.iter().flat_map(|path| split(read_to_string(path).unwrap())).collect()
}

/// The WAT is on the lines that start with `//=`.
#[test]
fn programs_lower_to_their_wat() {
    let options = Options::default();
    let failures = cases("lowered").into_iter().filter_map(|wax| {
        let wat: String = wax.lines().filter_map(|line| line.strip_prefix("//=")).collect();
        Some(format!("{wax}{}", difference(lower(&wax, &options), &wat, &options)?))
    });
    assert_none(&failures.collect::<Vec<_>>());
}

/// Each `//! words` stands for one error on its line, whose message or hint has those words.
#[test]
fn faults_are_reported_in_place() {
    let failures = cases("refused").into_iter().filter_map(|wax| {
        let errors = lower(&wax, &Options::default()).err().unwrap_or_default();
        let describe = |it: &waxen_ast::Diagnostic| {
            format!("{}; {}", it.message, it.hint.as_deref().unwrap_or_default())
        };
        let found: Vec<_> = errors.iter().map(|it| (line_of(&wax, it), describe(it))).collect();
        let lines = wax.lines().zip(1..);
        let expected: Vec<_> = lines
            .flat_map(|(line, number)| line.split("//!").skip(1).map(move |it| (number, it.trim())))
            .collect();
        let agree = found.len() == expected.len()
            && found.iter().zip(&expected).all(|(a, b)| a.0 == b.0 && a.1.contains(b.1));
        (!agree).then(|| format!("{wax}{found:#?}"))
    });
    assert_none(&failures.collect::<Vec<_>>());
}

#[test]
fn only_types_that_would_be_inferred_are_redundant() {
    let wax = "type a = [i32]; const one: i32 = 1; const two: i64 = 2;
        fn f(x: i64, r: &a) -> &a {
            let sum: i64 = x + 1; let wide: &any = r; let pinned: &a = [0; 1];
            _ = [a| 1]; _ = do f32 { 1; };
            do &a { [a| 2]; }
        }";
    let tree = waxen_wax_syntax::parse(wax.as_bytes()).unwrap();
    let spans = waxen_wax::redundant_annotations(&tree, &Options::default()).unwrap();
    let found: Vec<_> = spans.iter().map(|span| &wax[span.range()]).collect();
    assert_eq!(found, ["one", "sum: i64", "do &a { [a| 2]; }", "a"]);
}

#[test]
fn names_comments_and_conditionals_reach_the_wat() {
    let wax = "/// Doubles.\nfn twice(n: i32) -> i32 { #[if(fast)] { return n << 1; } let m = n; 'sum: do { n + m; } }";
    let mut text = Vec::new();
    let module = lower(wax, &Options::default()).unwrap();
    waxen_printer::print(&module, Default::default(), &mut text, &mut Vec::new()).unwrap();
    let text = String::from_utf8(text).unwrap();
    for part in [
        ";; Doubles.\n  (func $twice",
        "(param $n i32)",
        "(local $m i32)",
        "(@if $fast",
        "block $sum",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

/// Twelve variables have more configurations than are visited.
#[test]
fn variants_are_exact_or_refused_past_the_limit_on_configurations() {
    let global =
        |n| format!("#[if(v{n})] {{ const g{n}: i32 = 1; }} #[else] {{ const g{n}: i64 = 1; }}\n");
    let using = |count| {
        let uses = String::from_iter((12 - count..12).map(|n| format!("_ = g{n} + g{n};")));
        format!("{}fn f() {{ {uses} }}", String::from_iter((0..12).map(global)))
    };
    let open = lower(&using(3), &Options::default()).unwrap();
    for bits in (0..1 << 12).step_by(97) {
        let flags = (0..12).map(|n| format!("-D v{n}={} ", bits >> n & 1 == 1));
        let options = options(&String::from_iter(flags));
        let decided = lower(&using(3), &options).unwrap();
        assert_eq!(meanings(&open, &options).unwrap(), meanings(&decided, &options).unwrap());
    }
    for count in [7, 12] {
        let errors = lower(&using(count), &Options::default()).unwrap_err();
        assert!(errors[0].message.contains("limit of 256 configurations"));
    }
}
