//! What holds for any text: every lexeme stays, in order, and a second run changes nothing.

use std::num::NonZeroU8;

use waxen_formatter::{Style, WIDTH, format, format_in_parts};
use waxen_lexer::{Lexeme, Scanner};
use waxen_testing::{Rng, corpus, files, seeds};

fn lexemes(text: &[u8]) -> impl Iterator<Item = (Lexeme, &[u8])> {
    Scanner::new(text).map(|(lexeme, span)| (lexeme, &text[span.range()]))
}

fn check(name: &str, text: &[u8], style: Style) -> Vec<u8> {
    let formatted = format(text, style);
    assert!(lexemes(text).eq(lexemes(&formatted)), "{name}: the lexemes changed");
    let [once, twice] = [&formatted, &format(&formatted, style)]
        .map(|text| String::from_utf8_lossy(text).into_owned());
    let difference = once.lines().zip(twice.lines()).enumerate().find(|(_, (a, b))| a != b);
    assert!(once == twice, "{name}: a second run changed {difference:?}");
    formatted
}

/// `text` with a numbered comment after each lexeme.
fn plant(text: &[u8], comment: impl Fn(usize) -> String) -> Vec<u8> {
    let mut planted = Vec::new();
    let mut copied = 0;
    for (number, (_, span)) in Scanner::new(text).enumerate() {
        planted.extend(&text[copied..span.end as usize]);
        planted.extend(comment(number).bytes());
        copied = span.end as usize;
    }
    planted
}

/// `text` on one line, without its line comments.
fn minify(text: &[u8]) -> Vec<u8> {
    let kept = lexemes(text).filter(|(lexeme, _)| *lexeme != Lexeme::LineComment);
    kept.map(|(_, text)| text).collect::<Vec<_>>().join(&b' ')
}

/// Balanced groups of the words that layout cares about, with any blanks between.
fn random_text(seed: u64) -> String {
    #[rustfmt::skip]
    const OPENINGS: &[&str] = &[
        "(", "(module", "(func", "(param", "(local", "(block", "(block", "(if", "(then", "(else",
        "(data", "(call", "(@if", "(@then", "(@else", "(@name", "(i32.add",
    ];
    #[rustfmt::skip]
    const ATOMS: &[&str] = &[
        "block", "else", "end", "local.get", "br_table", "i32", "$x", "$a_rather_long_name_for_it",
        "1", "@a", ";x", "\"é\"", "(;c;)", "(;c\n;)", ";; c\n", ";; c\n",
        "\"a string that is long enough to take up well over half of any line\"",
    ];
    const BREAKS: &[&str] = &["\n", "\n ", "\n  ", "\r\n\t", "\n\n\n", "   "];
    let mut random = Rng::with_seed(seed);
    let breaks_in_a_hundred = random.u8(..40);
    let (mut text, mut depth) = (String::new(), 0);
    for _ in 0..random.usize(..400) {
        let (lexeme, deeper) = match random.u8(..10) {
            0..3 => (OPENINGS[random.usize(..OPENINGS.len())], 1),
            3..6 if depth > 0 => (")", -1),
            _ => (ATOMS[random.usize(..ATOMS.len())], 0),
        };
        let is_broken = random.u8(..100) < breaks_in_a_hundred;
        text.extend([lexeme, if is_broken { BREAKS[random.usize(..BREAKS.len())] } else { " " }]);
        depth += deeper;
    }
    text + &")".repeat(depth as usize)
}

#[test]
fn random_texts_keep_their_lexemes_and_settle() {
    for seed in seeds(2000) {
        let style = Style { indent: NonZeroU8::new(1 + (seed % 4) as u8).unwrap() };
        check(&format!("seed {seed}"), random_text(seed).as_bytes(), style);
    }
}

#[test]
fn guesses_at_where_fields_start_change_nothing() {
    for seed in seeds(1000) {
        let fields = (0..4).map(|it| format!("\n(func {})", random_text(4 * seed + it)));
        let fields = String::from_iter(fields.chain([random_text(seed)]));
        let text = if seed % 2 == 0 { format!("(module{fields}\n)") } else { fields };
        let mut random = Rng::with_seed(seed);
        let openings = text.match_indices('(').map(|(at, _)| at);
        let is_guessed = |&at: &usize| text[..at].ends_with(")\n") || random.u8(..20) == 0;
        let guesses = Vec::from_iter(openings.filter(is_guessed));
        let (text, style) = (text.as_bytes(), Style::default());
        assert!(format_in_parts(text, style, &guesses) == format(text, style), "seed {seed}");
    }
}

#[test]
fn a_module_of_many_passages_is_laid_out_like_a_short_one() {
    let func = "  (func (param i32) ;; note\n    (drop (local.get 0)))\n";
    let module = format!("(module\n{})\n", func.repeat(2000));
    assert!(format(module.replace("  ", "\t").as_bytes(), Style::default()) == module.as_bytes());
}

#[test]
fn deep_nesting_takes_no_stack_and_stays_within_the_width() {
    let text = format!("(func {}{})", "(block\nloop\n".repeat(50_000), "end\n)\n".repeat(50_000));
    let formatted = check("nested blocks", text.as_bytes(), Style::default());
    assert!(formatted.split(|&byte| byte == b'\n').all(|line| line.len() <= WIDTH));
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_keeps_its_lexemes_and_settles() {
    for path in files(&corpus(), &["wat", "wast"]) {
        let text = std::fs::read(&path).unwrap();
        let variants = [
            ("minified", minify(&text)),
            ("with block comments", plant(&text, |number| format!(" (;{number};)"))),
            ("with line comments", plant(&text, |number| format!(" ;; {number}\n"))),
            ("as written", text),
        ];
        for (how, text) in variants {
            check(&format!("{} {how}", path.display()), &text, Style::default());
        }
    }
}
