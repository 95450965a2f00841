//! From text to checked bytes.

mod configurations;
mod dialect;
mod early;
mod encoding;
mod messages;
mod sizes;
mod source_maps;

use waxen_ast::{Diagnostic, Module, Text};
use waxen_check::{Options, Settings};

#[track_caller]
fn parse(text: &str) -> Module<Text> {
    waxen_parser::text::parse(text.as_bytes()).unwrap()
}

fn defining(definitions: &[&str]) -> Options {
    let mut settings = Settings::default();
    definitions.iter().for_each(|definition| settings.define(definition));
    Options { settings, names: false, ..Options::default() }
}

fn strict() -> Options {
    Options { strict: true, ..defining(&[]) }
}

#[track_caller]
fn assemble(text: &str, options: &Options) -> Vec<u8> {
    waxen_check::assemble(&parse(text), options).unwrap()
}

/// One line each: the marked text, the message, the related places and the hint.
fn describe(text: &str, diagnostics: &[Diagnostic]) -> String {
    let line = |it: &Diagnostic| {
        let related =
            it.related.iter().map(|(at, label)| format!(" | {}: {label}", &text[at.range()]));
        let notes: String =
            related.chain(it.hint.iter().map(|hint| format!(" | {hint}"))).collect();
        format!("{}: {}{notes}", &text[it.span.range()], it.message)
    };
    diagnostics.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn refuses(text: &str, options: &Options, expected: &str) {
    let refusal = waxen_check::assemble(&parse(text), options).unwrap_err();
    assert_eq!(describe(text, &refusal.errors), expected);
}
