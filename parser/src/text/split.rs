//! Guesses where fields start, without reading what lies between them.

use memchr::memmem::Finder;
use memchr::memrchr;
use waxen_ast::Span;
use waxen_lexer::{Lexeme, Scanner, Token};

/// Long enough that starting a piece costs nothing, and short enough to share work evenly.
const PIECE_LENGTH: u32 = 128 << 10;

/// Cuts a text into consecutive parts that each probably start with a field.
pub struct Cuts<'a> {
    whole: Span,
    /// Absent if the text stays whole.
    lines: Option<FieldLines<'a>>,
}

impl<'a> Cuts<'a> {
    pub fn of(source: &'a [u8], whole: Span) -> Self {
        let is_long = whole.end - whole.start > 4 * PIECE_LENGTH;
        Self { whole, lines: is_long.then(|| FieldLines::of(source, whole)).flatten() }
    }

    /// The stretches in which a part may start. Each can be looked at by another thread.
    pub fn windows(&self) -> Vec<Span> {
        let Span { start, end } = self.whole;
        if self.lines.is_none() {
            return vec![self.whole];
        }
        let window = |start: u32| Span { start, end: end.min(start.saturating_add(PIECE_LENGTH)) };
        (start..end).step_by(PIECE_LENGTH as usize).map(window).collect()
    }

    /// Where a part starts in `window`, which is not the first.
    pub fn start_in(&self, window: Span) -> Option<u32> {
        self.lines.as_ref()?.first_in(window)
    }

    /// The part that starts in `window`, if one does.
    pub fn part_from(&self, window: Span) -> Option<Span> {
        let Some(lines) = &self.lines else { return Some(self.whole) };
        let is_first = window.start == self.whole.start;
        let start = if is_first { window.start } else { lines.first_in(window)? };
        let end = lines.first_in(Span { start: window.end, ..self.whole });
        Some(Span { start, end: end.unwrap_or(self.whole.end) })
    }
}

/// Finds the lines that start with a field's keyword, indented as the first field is.
pub struct FieldLines<'a> {
    /// Up to the end of the module.
    source: &'a [u8],
    line_start: Finder<'static>,
}

impl<'a> FieldLines<'a> {
    pub fn of(source: &'a [u8], whole: Span) -> Option<Self> {
        let mut openings = Scanner::within(source, whole).filter(|(it, _)| *it == Lexeme::Open);
        let (_, first) = openings
            .find(|(_, span)| starts_field(&source[span.start as usize..whole.end as usize]))?;
        let before = &source[..first.start as usize];
        let indentation = &before[memrchr(b'\n', before).map_or(0, |newline| newline + 1)..];
        let is_blank = indentation.iter().all(u8::is_ascii_whitespace);
        let needle = [&b"\n"[..], if is_blank { indentation } else { b"" }, b"("].concat();
        Some(Self {
            source: &source[..whole.end as usize],
            line_start: Finder::new(&needle).into_owned(),
        })
    }

    /// Where the field starts on the first such line that a break in `part` leads to.
    pub fn first_in(&self, part: Span) -> Option<u32> {
        let to_parenthesis = self.line_start.needle().len() - 1;
        let end = self.source.len().min(part.end as usize + to_parenthesis);
        (self.line_start.find_iter(&self.source[part.start as usize..end]))
            .map(|offset| part.start + (offset + to_parenthesis) as u32)
            .find(|&start| starts_field(&self.source[start as usize..]))
    }
}

fn starts_field(from_parenthesis: &[u8]) -> bool {
    let word = from_parenthesis[1..].split(|&byte| !waxen_lexer::is_id_char(byte)).next();
    matches!(word.map(Token::of_word), Some(Token::Keyword(keyword)) if keyword.opens_field())
}
