//! Guesses where fields start, without reading what lies between them.

use memchr::memmem::Finder;
use memchr::memrchr;
use waxen_ast::Span;
use waxen_lexer::{Lexeme, Scanner, Token};

/// Long enough that starting a piece costs nothing, and short enough to share work evenly.
const PIECE_LENGTH: u32 = 128 << 10;

/// Cuts `whole` into consecutive parts that each probably start with a field.
pub fn split(source: &[u8], whole: Span) -> Vec<Span> {
    let is_long = whole.end - whole.start > 4 * PIECE_LENGTH;
    let lines = is_long.then(|| FieldLines::of(source, whole)).flatten();
    let mut parts = Vec::new();
    let mut rest = whole;
    while let Some(cut) = lines.as_ref().and_then(|lines| {
        lines
            .first_in(Span { start: rest.start.saturating_add(PIECE_LENGTH).min(rest.end), ..rest })
    }) {
        parts.push(Span { end: cut, ..rest });
        rest.start = cut;
    }
    parts.push(rest);
    parts
}

/// Finds the lines that start with a field's keyword, indented as the first field is.
pub struct FieldLines<'a> {
    source: &'a [u8],
    line_start: Finder<'static>,
}

impl<'a> FieldLines<'a> {
    pub fn of(source: &'a [u8], whole: Span) -> Option<Self> {
        let mut openings = Scanner::within(source, whole).filter(|(it, _)| *it == Lexeme::Open);
        let (_, first) =
            openings.find(|(_, span)| starts_field(source, Span { end: whole.end, ..*span }))?;
        let before = &source[..first.start as usize];
        let indentation = &before[memrchr(b'\n', before).map_or(0, |newline| newline + 1)..];
        let is_blank = indentation.iter().all(u8::is_ascii_whitespace);
        let needle = [&b"\n"[..], if is_blank { indentation } else { b"" }, b"("].concat();
        Some(Self { source, line_start: Finder::new(&needle).into_owned() })
    }

    /// Where the first such line's field starts.
    pub fn first_in(&self, part: Span) -> Option<u32> {
        let to_parenthesis = self.line_start.needle().len() - 1;
        (self.line_start.find_iter(&self.source[part.range()]))
            .map(|offset| part.start + (offset + to_parenthesis) as u32)
            .find(|&start| starts_field(self.source, Span { start, ..part }))
    }
}

fn starts_field(source: &[u8], from_parenthesis: Span) -> bool {
    let word =
        source[from_parenthesis.range()][1..].split(|&byte| !waxen_lexer::is_id_char(byte)).next();
    matches!(word.map(Token::of_word), Some(Token::Keyword(keyword)) if keyword.opens_field())
}
