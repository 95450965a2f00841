//! The modules in the scripts of the corpus.

use std::collections::HashSet;
use std::path::Path;

use waxen_lexer::Reader;

use crate::{corpus, files};

/// One module of a script.
pub struct Case {
    /// Its file and line.
    pub place: String,
    /// Its text, or the binary that the script spells out.
    pub source: Vec<u8>,
    /// Which of those it is.
    pub is_binary: bool,
    /// What the script says of it.
    pub expectation: Expectation,
}

/// What a script asserts of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Expectation {
    Valid,
    Invalid,
    Malformed,
}

/// Every distinct module of the specification's suites and of the reports.
pub fn spec_modules() -> Vec<Case> {
    let scripts = ["spec", "reports"].map(|folder| files(&corpus().join(folder), &["wast"]));
    let mut cases: Vec<_> = scripts.iter().flatten().flat_map(|path| modules_of(path)).collect();
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.source.clone()));
    cases
}

fn modules_of(path: &Path) -> Vec<Case> {
    let script = std::fs::read(path).unwrap();
    let mut reader = Reader::new(&script);
    let mut cases = Vec::new();
    while let Some(command) = reader.peek_form() {
        let mut module = reader.clone();
        if command != b"module" {
            module.advance();
            module.advance();
        }
        let start = reader.advance();
        reader.skip_rest(start).unwrap();
        let Some((source, is_binary)) = source_of(module) else { continue };
        let line = script[..start.start as usize].split(|&byte| byte == b'\n').count();
        let expectation = match command {
            _ if command.starts_with(b"assert_malformed") => Expectation::Malformed,
            _ if command.starts_with(b"assert_invalid") => Expectation::Invalid,
            _ => Expectation::Valid,
        };
        cases.push(Case {
            place: format!("{}:{line}", path.display()),
            source,
            is_binary,
            expectation,
        });
    }
    cases
}

fn source_of(mut reader: Reader) -> Option<(Vec<u8>, bool)> {
    let start = reader.span();
    if !reader.take_form("module") || reader.take_word("instance") {
        return None;
    }
    reader.take_word("definition");
    let content = reader.last_span().end as usize;
    reader.take_id();
    let is_binary = reader.take_word("binary");
    if is_binary || reader.take_word("quote") {
        return Some((reader.strings().unwrap(), is_binary));
    }
    let end = reader.skip_rest(start).unwrap().end as usize;
    Some(([b"(module", &reader.source().0[content..end]].concat(), false))
}
