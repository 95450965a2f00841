//! Finds the parenthesis at fault when they do not balance. The count shows that one is, and the
//! indentation shows which.

use memchr::memrchr2;
use waxen_ast::{Diagnostic, Span};
use waxen_grammar::Unexpected;
use waxen_lexer::{Lexeme, Scanner, Source, Token, is_id_char};

const ONE_TOO_MANY: &str = "there is probably one `)` too many here";

/// The error for a text that has more `(` than `)`, if it has.
pub fn unclosed(source: &[u8], whole: Span) -> Option<Diagnostic> {
    let survey = Survey::of(source, whole);
    let innermost = survey.open.last()?.at;
    Some(never_closed(source, survey.overrun.unwrap_or(innermost)))
}

/// The error for a `)` that has no `(`.
pub fn closes_nothing(source: &[u8], whole: Span, close: Span) -> Diagnostic {
    let early = Survey::of(source, whole).cut_short;
    early.map_or_else(
        || Diagnostic::error(close, "this `)` closes nothing"),
        |it| one_too_many(source, it),
    )
}

/// The error for finding something at `extra`, after the `)` that ended the module.
pub fn after_module(source: &[u8], whole: Span, footer: Span, extra: Span) -> Diagnostic {
    match Survey::of(source, whole) {
        Survey { surplus: Some(close), .. } => closes_nothing(source, whole, close),
        _ => Diagnostic::error(extra, "this comes after the end of the module")
            .with_related(footer, "the module ends here"),
    }
}

/// The error for a missing or extra parenthesis in `field`, which ends with `stop`, if there is one.
pub fn slip_before(
    source: &[u8],
    whole: Span,
    field: Span,
    stop: &Unexpected,
) -> Option<Diagnostic> {
    let all = Survey::of(source, whole);
    let before = Survey::of(source, Span { end: stop.span.start, ..field });
    let expects = |terminal| stop.expected.iter().any(|name| name == terminal);
    if all.surplus.is_some() {
        let is_in_field = |(_, close): &(u32, Span)| (field.start..=field.end).contains(&close.end);
        if let Some(early) = all.cut_short.filter(is_in_field) {
            return Some(one_too_many(source, early));
        }
        // A field has just ended, and a part of it follows on the same line.
        let at = source[..stop.span.start as usize].strip_suffix(b") ")?.len();
        let is_part = expects("(start") && matches!(stop.token?, Token::Open | Token::Opener(_));
        return is_part.then(|| Diagnostic::error(Span::new(at, at + 1), ONE_TOO_MANY));
    }
    all.open.last()?;
    // Where the indentation blames nothing later, a `)` right here would mend the count.
    let is_blamed_later = all.overrun.is_some_and(|open| open > stop.span.start);
    let innermost = before.open.last().filter(|_| expects(")") && !is_blamed_later);
    let open = Survey::of(source, field).overrun.or(innermost.map(|open| open.at))?;
    Some(never_closed(source, open))
}

fn never_closed(source: &[u8], open: u32) -> Diagnostic {
    let opening = opening(source, open);
    Diagnostic::error(opening, format!("this {} is never closed", Source(source).quoted(opening)))
        .with_hint("a `)` is missing")
}

fn one_too_many(source: &[u8], (open, close): (u32, Span)) -> Diagnostic {
    Diagnostic::error(close, ONE_TOO_MANY)
        .with_related(opening(source, open), "it closes this, which the indentation says goes on")
}

/// A parenthesis with its keyword.
fn opening(source: &[u8], open: u32) -> Span {
    let keyword = source[open as usize + 1..].iter().take_while(|&&byte| is_id_char(byte));
    Span { start: open, end: open + 1 + keyword.count() as u32 }
}

#[derive(Clone, Copy)]
struct Open {
    at: u32,
    /// Of its line.
    indentation: usize,
    starts_line: bool,
}

#[derive(Default)]
struct Survey {
    /// What is still open at the end.
    open: Vec<Open>,
    /// The first `)` with nothing to close.
    surplus: Option<Span>,
    /// The first `(` that is still open on a line indented no further than its own.
    overrun: Option<u32>,
    /// The first `(` and `)` of a form that is closed although the next line is indented under it.
    cut_short: Option<(u32, Span)>,
}

impl Survey {
    fn of(source: &[u8], part: Span) -> Self {
        let mut survey = Self::default();
        let (mut previous_end, mut indentation) = (part.start as usize, 0);
        let mut outermost_closed = None;
        for (lexeme, span) in Scanner::within(source, part) {
            let blanks = &source[previous_end..span.start as usize];
            let newline = memrchr2(b'\n', b'\r', blanks);
            let starts_line = newline.is_some() || previous_end == part.start as usize;
            previous_end = span.end as usize;
            if starts_line {
                indentation = blanks.len() - newline.map_or(0, |at| at + 1);
                if !matches!(lexeme, Lexeme::LineComment | Lexeme::BlockComment) {
                    survey.start_line(
                        indentation,
                        lexeme == Lexeme::Close,
                        outermost_closed.take(),
                    );
                }
            }
            match lexeme {
                Lexeme::Open | Lexeme::Annotation => {
                    survey.open.push(Open { at: span.start, indentation, starts_line });
                }
                Lexeme::Close => match survey.open.pop() {
                    Some(open) => outermost_closed = Some((open, span)),
                    None => survey.surplus = survey.surplus.or(Some(span)),
                },
                _ => {}
            }
        }
        survey
    }

    fn start_line(&mut self, indentation: usize, closes: bool, closed: Option<(Open, Span)>) {
        // A module's fields are often not indented, so the outermost form proves nothing.
        let is_overrun = |open: &&Open| {
            indentation + usize::from(closes) <= open.indentation
                && (indentation, self.open.len()) != (0, 1)
        };
        self.overrun = self.overrun.or(self.open.last().filter(is_overrun).map(|open| open.at));
        let goes_on = |(open, _): &(Open, Span)| {
            open.starts_line && indentation + usize::from(closes) > open.indentation
        };
        self.cut_short =
            self.cut_short.or(closed.filter(goes_on).map(|(open, close)| (open.at, close)));
    }
}
