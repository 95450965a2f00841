//! The runtime of wasm_of_ocaml, beside what the Wax toolchain makes of it.

use std::fs;

use waxen::{Options, Source};
use waxen_lexer::{Lexeme, Scanner};
use waxen_testing::{corpus, files};

const DEFINITIONS: [[&str; 4]; 2] = [
    ["wasi=false", "effects=jspi", "ocaml_version=5.3.0", "oxcaml=false"],
    ["wasi=true", "effects=cps", "ocaml_version=4.14.0", "oxcaml=false"],
];

#[test]
#[ignore = "needs the corpus"]
fn it_converts_with_its_conditionals_and_comments_and_is_no_longer() {
    let (mut ours, mut theirs) = (0, 0);
    for path in files(&corpus().join("wax/runtime/source"), &["wat"]) {
        let wat = fs::read_to_string(&path).unwrap();
        let source = Source::new(&path, wat.as_bytes()).unwrap();
        let (wax, _) = source.to_wax(&Options::default(), false).unwrap();
        assert_comments_kept(&wat, &wax);
        assert_eq!(wat.contains("(@if"), wax.contains("if("), "{path:?}");
        for definitions in DEFINITIONS {
            let mut options = Options::default();
            definitions.iter().for_each(|it| options.settings.define(it));
            Source::new("lifted.wax", wax.as_bytes()).unwrap().assemble(&options).unwrap();
        }
        let reference = corpus().join("wax/runtime/wax").join(path.file_name().unwrap());
        ours += tokens(&wax);
        theirs += tokens(&fs::read_to_string(reference.with_extension("wax")).unwrap());
    }
    println!("{ours} tokens against {theirs}");
    assert!(ours * 10 <= theirs * 11, "{ours} tokens against {theirs}");
}

/// Each line of each comment is found, in order.
fn assert_comments_kept(wat: &str, mut wax: &str) {
    for (lexeme, span) in Scanner::new(wat.as_bytes()) {
        if matches!(lexeme, Lexeme::LineComment | Lexeme::BlockComment) {
            for line in wat[span.range()].lines() {
                let line = line.trim_matches(|it: char| it.is_whitespace() || "(;)".contains(it));
                let at = wax.find(line).unwrap_or_else(|| panic!("the comment {line:?} is lost"));
                wax = &wax[at + line.len()..];
            }
        }
    }
}

/// Counts words and marks, outside line comments.
fn tokens(wax: &str) -> usize {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    let code = wax.lines().filter_map(|line| line.split("//").next());
    let count = |line: &str| {
        let words = line.split(|it| !is_in_word(it)).filter(|word| !word.is_empty()).count();
        words + line.chars().filter(|&it| !is_in_word(it) && !it.is_whitespace()).count()
    };
    code.map(count).sum()
}
