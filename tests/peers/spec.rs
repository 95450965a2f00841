//! The text modules of the specification's test suites.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use waxen_lexer::Reader;
use waxen_parser::text::{Embedded, embedded};

pub struct Case {
    /// Its file and line.
    pub place: String,
    pub text: Vec<u8>,
    /// False where the script asserts that it is invalid.
    pub is_valid: bool,
}

pub fn corpus() -> PathBuf {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    std::env::var_os("WAXEN_CORPUS").map_or_else(default, PathBuf::from)
}

/// Every distinct module that is not asserted to be malformed. Some are invalid.
pub fn well_formed_modules() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in WalkDir::new(corpus().join("spec")).sort_by_file_name() {
        let path = entry.expect("the corpus is there").into_path();
        if path.extension().is_some_and(|it| it == "wast") {
            modules_of(&path, &mut cases);
        }
    }
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.text.clone()));
    cases
}

fn modules_of(path: &Path, cases: &mut Vec<Case>) {
    let script = std::fs::read(path).unwrap();
    let mut reader = Reader::new(&script);
    while reader.peek().is_some() {
        let start = reader.span();
        let mut inner = reader.clone();
        if reader
            .peek_form()
            .is_some_and(|it| it != b"module" && !it.starts_with(b"assert_malformed"))
        {
            inner.advance();
            inner.advance();
        }
        if let Some(text) = module_text(inner, &script) {
            let line = 1 + memchr::memchr_iter(b'\n', &script[..start.start as usize]).count();
            let is_valid = !reader.peek_form().is_some_and(|it| it.starts_with(b"assert_invalid"));
            cases.push(Case { place: format!("{}:{line}", path.display()), text, is_valid });
        }
        reader.advance();
        reader.skip_rest(start).unwrap();
    }
}

fn module_text(mut reader: Reader, script: &[u8]) -> Option<Vec<u8>> {
    match embedded(&mut reader).unwrap() {
        Some(Embedded::Quote(text)) => Some(text),
        Some(Embedded::Binary(_)) => None,
        None => {
            let start = reader.span();
            if !reader.take_form("module") || reader.take_word("instance") {
                return None;
            }
            reader.take_word("definition");
            let content =
                reader.last_span().end as usize..reader.skip_rest(start).unwrap().end as usize;
            Some([b"(module", &script[content]].concat())
        }
    }
}
