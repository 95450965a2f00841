//! Tests of the parser, the printer and the formatter.

mod corpus;
mod errors;
mod layout;
mod precedence;

use waxen_wax_syntax::tree::Module;

/// Every form of the language, as the printer writes it.
const EVERYTHING: &str = include_str!("everything.wax");

fn parse(source: &str) -> Module {
    waxen_wax_syntax::parse(source.as_bytes()).unwrap_or_else(|errors| panic!("{errors:?}"))
}

fn print(module: &Module) -> String {
    let mut out = Vec::new();
    waxen_wax_syntax::print(module, &mut out);
    String::from_utf8(out).unwrap()
}

fn format(source: &str) -> String {
    let out = waxen_wax_syntax::format(source.as_bytes());
    String::from_utf8(out.unwrap_or_else(|errors| panic!("{errors:?}"))).unwrap()
}

/// Formats `source`, and checks that its tree and comments stay and that a second run does nothing.
fn format_faithfully(source: &str) -> String {
    let essence = |source| {
        let mut module = parse(source);
        let comments = std::mem::take(&mut module.comments);
        (print(&module), Vec::from_iter(comments.iter().map(|it| it.text.trim_end().to_owned())))
    };
    let formatted = format(source);
    assert_eq!(essence(&formatted), essence(source));
    assert_same_text(&format(&formatted), &formatted);
    formatted
}

#[track_caller]
fn assert_same_text(actual: &str, expected: &str) {
    for (number, (actual, expected)) in actual.lines().zip(expected.lines()).enumerate() {
        assert_eq!(actual, expected, "on line {}", number + 1);
    }
    assert_eq!(actual, expected);
}

/// The line and the column of an offset, from 1.
fn position(source: &[u8], offset: u32) -> (usize, usize) {
    let lines = source[..offset as usize].split(|&byte| byte == b'\n');
    (lines.clone().count(), lines.clone().next_back().unwrap().len() + 1)
}

/// A seeded source of numbers below a bound.
fn random(seed: u64) -> impl FnMut(usize) -> usize {
    let mut rng = waxen_testing::Rng::with_seed(seed);
    move |bound| rng.usize(..bound)
}
