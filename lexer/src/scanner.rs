//! Cuts text into lexemes. Only blanks are left out.

use logos::{Lexer, Logos};
use memchr::{memchr, memchr2};
use waxen_ast::{Diagnostic, Span};

use crate::{Source, stretch};

/// A piece of text, known by its shape alone.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
pub enum Lexeme {
    /// `(`
    #[token("(")]
    Open,
    /// `)`
    #[token(")")]
    Close,
    /// `(@id`, which a [`Lexeme::Close`] matches.
    #[token("(@", annotation)]
    Annotation,
    /// A keyword, a number, or an id, which may be quoted.
    #[regex(r"[0-9A-Za-z!#$%&'*+\-./:<=>?@\\^_`|~]+")]
    Word,
    /// With its quotes. Its escapes are checked when it is decoded.
    #[token("\"", string)]
    String,
    /// Words, strings and punctuation run together, which only an annotation may hold.
    #[regex(r"[,;\[\]{}]")]
    Reserved,
    /// Without its line end.
    #[token(";;", line_comment)]
    LineComment,
    /// With those nested in it.
    #[token("(;", block_comment)]
    BlockComment,
    /// Text that is no lexeme.
    Invalid(Fault),
}

/// Why some text is no token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Fault {
    Character,
    UnclosedString,
    UnclosedComment,
    UnclosedAnnotation,
    AnnotationId,
    StringInAnnotation,
}

impl Fault {
    /// The error for this fault at `span` of `source`.
    pub fn diagnose(self, source: &[u8], span: Span) -> Diagnostic {
        let opening = |length| Span { end: span.start + length, ..span };
        match self {
            Self::Character => illegal_character(source, span.start as usize),
            Self::UnclosedString => {
                Diagnostic::error(span, "this string is not closed on its line")
            }
            Self::UnclosedComment => Diagnostic::error(opening(2), "this comment is never closed")
                .with_hint("end it with `;)`"),
            Self::UnclosedAnnotation => Diagnostic::error(span, "this annotation is never closed"),
            Self::AnnotationId => Diagnostic::error(span, "an annotation needs a name after `(@`"),
            Self::StringInAnnotation => Source(source).faulty_string_in(span).expect("it has one"),
        }
    }
}

fn illegal_character(source: &[u8], at: usize) -> Diagnostic {
    let text = source[at..source.len().min(at + 4)].utf8_chunks().next();
    let Some(character) = text.and_then(|chunk| chunk.valid().chars().next()) else {
        let message = format!("byte {:#04x} is not valid UTF-8", source[at]);
        return Diagnostic::error(Span::new(at, at + 1), message)
            .with_hint("save the file in the UTF-8 encoding");
    };
    let message = format!("unexpected character U+{:04X}", u32::from(character));
    let error = Diagnostic::error(Span::new(at, at + character.len_utf8()), message);
    match character {
        '“' | '”' | '„' => error.with_hint("this is a typographic quote: write `\"`"),
        '−' | '–' => error.with_hint("this is a typographic dash: write `-`"),
        _ if character.is_whitespace() => error.with_hint("write an ordinary space"),
        _ if character.is_alphanumeric() => {
            error.with_hint("an id with characters beyond ASCII needs quotes: `$\"...\"`")
        }
        _ => error,
    }
}

/// Whether `byte` may stand in a keyword or an unquoted id.
#[inline]
pub const fn is_id_char(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; _];
        let mut byte = b'!';
        while byte <= b'~' {
            table[byte as usize] = !matches!(byte, b'"' | b'(' | b')') && !is_punctuation(byte);
            byte += 1;
        }
        table
    };
    TABLE[byte as usize]
}

const fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'[' | b']' | b'{' | b'}')
}

/// How many bytes a byte-order mark and a `#!` line take at the start of `source`.
pub fn preamble_length(source: &[u8]) -> usize {
    let text = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    let shebang = if text.starts_with(b"#!") { line_length(text) } else { 0 };
    source.len() - text.len() + shebang
}

/// The lexemes of a text, with their spans.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    source: &'a [u8],
    position: usize,
}

impl<'a> Scanner<'a> {
    /// Scans all of `source` after its [preamble](preamble_length).
    pub fn new(source: &'a [u8]) -> Self {
        Self::within(source, Span::new(preamble_length(source), source.len()))
    }

    /// Scans a part of `source`, giving spans in the whole.
    #[inline]
    pub fn within(source: &'a [u8], part: Span) -> Self {
        Self { source: &source[..part.end as usize], position: part.start as usize }
    }

    /// The text, up to the end of the part that is scanned.
    #[inline]
    pub fn source(&self) -> &'a [u8] {
        self.source
    }

    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub(crate) fn seek(&mut self, position: usize) {
        self.position = position;
    }
}

impl Iterator for Scanner<'_> {
    type Item = (Lexeme, Span);

    /// Parentheses and plain words are nearly all of a text, and are taken without the automaton.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let start = self.position + stretch::blanks(&self.source[self.position..]);
        let (lexeme, length) = match &self.source[start..] {
            [b')', ..] => (Lexeme::Close, 1),
            [b'(', next, ..] if !matches!(next, b'@' | b';') => (Lexeme::Open, 1),
            rest => match stretch::plain_word(rest) {
                Some(length) => (Lexeme::Word, length),
                None => first_lexeme(rest)?,
            },
        };
        self.position = start + length;
        Some((lexeme, Span::new(start, self.position)))
    }
}

/// The lexeme that `text` starts with, and its length.
#[inline(never)]
fn first_lexeme(text: &[u8]) -> Option<(Lexeme, usize)> {
    let mut lexer = Lexeme::lexer(text);
    let mut lexeme = lexer.next()?.unwrap_or(Lexeme::Invalid(Fault::Character));
    if matches!(lexeme, Lexeme::Word | Lexeme::String | Lexeme::Reserved) {
        lexeme = glue(&mut lexer, lexeme);
    }
    Some((lexeme, lexer.span().end))
}

/// Takes in all that touches the atom just read. Only `$` and a string make a token so.
fn glue(lexer: &mut Lexer<Lexeme>, first: Lexeme) -> Lexeme {
    let mut lexeme = first;
    loop {
        lexeme = match lexer.remainder() {
            [b'"', ..] => {
                let is_id = lexer.slice() == b"$";
                lexer.bump(1);
                match string(lexer) {
                    Lexeme::String if is_id => Lexeme::Word,
                    Lexeme::String => Lexeme::Reserved,
                    invalid => return invalid,
                }
            }
            [b';', b';', ..] => return lexeme,
            &[byte, ..] if is_id_char(byte) || is_punctuation(byte) => {
                lexer.bump(1);
                Lexeme::Reserved
            }
            _ => return lexeme,
        }
    }
}

fn annotation(lexer: &mut Lexer<Lexeme>) -> Lexeme {
    if lexer.remainder().starts_with(b"\"") {
        lexer.bump(1);
        return if string(lexer) == Lexeme::String {
            Lexeme::Annotation
        } else {
            Lexeme::Invalid(Fault::UnclosedString)
        };
    }
    lexer.bump(lexer.remainder().iter().take_while(|&&byte| is_id_char(byte)).count());
    Lexeme::Annotation
}

/// Looks for quotes and only then for backslashes, since data is full of escapes.
fn string(lexer: &mut Lexer<Lexeme>) -> Lexeme {
    loop {
        let rest = lexer.remainder();
        match memchr2(b'"', b'\n', rest) {
            Some(quote) if rest[quote] == b'"' => {
                lexer.bump(quote + 1);
                let backslashes = rest[..quote].iter().rev().take_while(|&&byte| byte == b'\\');
                if backslashes.count() % 2 == 0 {
                    return Lexeme::String;
                }
            }
            _ => {
                lexer.bump(line_length(rest));
                return Lexeme::Invalid(Fault::UnclosedString);
            }
        }
    }
}

fn line_comment(lexer: &mut Lexer<Lexeme>) {
    lexer.bump(line_length(lexer.remainder()));
}

fn line_length(text: &[u8]) -> usize {
    memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

fn block_comment(lexer: &mut Lexer<Lexeme>) -> Lexeme {
    let mut depth = 1_usize;
    while depth > 0 {
        let rest = lexer.remainder();
        let Some(semicolon) = memchr(b';', rest) else {
            lexer.bump(rest.len());
            return Lexeme::Invalid(Fault::UnclosedComment);
        };
        lexer.bump(semicolon + 1);
        if rest[..semicolon].ends_with(b"(") {
            depth += 1;
        } else if rest.get(semicolon + 1) == Some(&b')') {
            lexer.bump(1);
            depth -= 1;
        }
    }
    Lexeme::BlockComment
}

#[cfg(test)]
mod tests {
    use super::Lexeme::*;
    use super::*;

    fn check(text: &str, expected: &[(Lexeme, &str)]) {
        let lexemes = Scanner::new(text.as_bytes()).map(|(it, span)| (it, &text[span.range()]));
        assert_eq!(lexemes.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn comments_nest_and_end_at_any_line_end() {
        check(
            "(;(;);)(;;);)a;;b\rc",
            &[(BlockComment, "(;(;);)(;;);)"), (Word, "a"), (LineComment, ";;b"), (Word, "c")],
        );
        check("(;)", &[(Invalid(Fault::UnclosedComment), "(;)")]);
    }

    #[test]
    fn atoms_that_touch_are_reserved() {
        check(
            r#"$"a b" $"a"b "a""b" a,b "\\" "\"""#,
            &[
                (Word, r#"$"a b""#),
                (Reserved, r#"$"a"b"#),
                (Reserved, r#""a""b""#),
                (Reserved, "a,b"),
                (String, r#""\\""#),
                (String, r#""\"""#),
            ],
        );
    }

    #[test]
    fn the_shortcuts_agree_with_the_automaton() {
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..2000 {
            let byte = |_| match random.choice(b"aaaa$0.  \n\t\r()?").unwrap() {
                b'?' => random.u8(..),
                &usual => usual,
            };
            let text: Vec<u8> = (0..100).map(byte).collect();
            let mut end = 0;
            for (lexeme, span) in Scanner::within(&text, Span::new(0, text.len())) {
                let start = span.start as usize;
                assert!(text[end..start].iter().all(|byte| b" \n\t\r".contains(byte)));
                assert_eq!(first_lexeme(&text[start..]), Some((lexeme, span.range().len())));
                end = span.end as usize;
            }
            assert!(text[end..].trim_ascii().is_empty());
        }
    }

    #[test]
    fn a_preamble_and_long_indentation_are_skipped() {
        check(
            "\u{feff}#!/bin/run (\n                   \t(@a)",
            &[(Annotation, "(@a"), (Close, ")")],
        );
    }
}
