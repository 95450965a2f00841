//! Says in Wax's terms why the parser stopped.

use lalrpop_util::ParseError;
use waxen_ast::{Diagnostic, Span};

use super::habits;
use crate::lexer::{Lexer, Token, only_token};

/// `lexer` is where the parser started.
pub(super) fn describe(source: &[u8], lexer: Lexer, stop: super::Stop) -> Diagnostic {
    let (found, span, expected) = match stop {
        ParseError::User { error } => return *error,
        ParseError::UnrecognizedEof { expected, .. } => (None, Span::at(source.len()), expected),
        ParseError::UnrecognizedToken { token: (start, token, end), expected } => {
            (Some(token), Span { start, end }, expected)
        }
        ParseError::InvalidToken { .. } | ParseError::ExtraToken { .. } => {
            unreachable!("the lexer is ours, and a module runs to the end of its file")
        }
    };
    if found == Some(Token::Invalid) {
        return invalid_token(source, span);
    }
    let expected: Vec<_> = expected.iter().map(|terminal| terminal.trim_matches('"')).collect();
    Surprise { source, found, span, expected, before: Before::scan(source, lexer, span) }
        .diagnostic()
}

pub(super) fn stray_char(offset: usize, char: char) -> Diagnostic {
    let span = Span::new(offset, offset + char.len_utf8());
    Diagnostic::error(span, format!("unexpected character `{}`", char.escape_debug()))
}

pub(super) fn not_utf8(offset: usize) -> Diagnostic {
    Diagnostic::error(Span::new(offset, offset + 1), "this byte is not UTF-8")
        .with_hint("save the file as UTF-8")
}

fn invalid_token(source: &[u8], span: Span) -> Diagnostic {
    let start = span.start as usize;
    let first = |length| Span::new(start, start + length);
    match source[start..] {
        [b'"', ..] => Diagnostic::error(first(1), "this string does not end on its line"),
        [b'/', b'*', ..] => Diagnostic::error(first(2), "this comment never ends"),
        [b'\'', ..] => Diagnostic::error(first(1), "expected a label or one quoted character"),
        [b'%', ..] => Diagnostic::error(first(1), "`%` needs a sign").with_hint("use `%s` or `%u`"),
        [b'~', ..] => stray_char(start, '~').with_hint("`x ^ -1` inverts the bits of `x`"),
        [b'$', ..] => stray_char(start, '$').with_hint("a name in Wax has no `$`"),
        _ => stray_char(start, source[start].into()),
    }
}

/// What precedes the token at fault.
struct Before {
    previous: Option<Span>,
    /// The brackets still open, the innermost last, each with the indentation of its line.
    open: Vec<(Span, usize)>,
    /// The first bracket closed on a line that is indented less than its own.
    outdented: Option<Span>,
    /// The first word of the item that has not ended yet.
    item: Option<Span>,
}

impl Before {
    fn scan(source: &[u8], lexer: Lexer, stop: Span) -> Self {
        use Token::*;
        let mut before = Self { previous: None, open: Vec::new(), outdented: None, item: None };
        let (mut indentation, mut end) = (0, None);
        for (token, span) in lexer.take_while(|(_, span)| span.start < stop.start) {
            let gap = &source[end.unwrap_or(span.start) as usize..span.start as usize];
            indentation = gap.iter().rev().position(|&byte| byte == b'\n').unwrap_or(indentation);
            end = Some(span.end);
            match token {
                Comment => continue,
                OpenParen | OpenBracket | OpenBrace | OpenAttribute | OpenInnerAttribute => {
                    before.open.push((span, indentation));
                }
                CloseParen | CloseBracket | CloseBrace => {
                    let opener = before.open.pop().filter(|&(_, own)| indentation < own);
                    let opener = opener.filter(|_| token == CloseBrace).map(|(span, _)| span);
                    before.outdented = before.outdented.or(opener);
                }
                _ => {}
            }
            if before.open.is_empty() {
                before.outdented = None;
                before.item = match token {
                    Semicolon | CloseBrace => None,
                    Fn | Soft(_) => before.item.or(Some(span)),
                    _ => before.item,
                };
            }
            before.previous = Some(span);
        }
        before
    }
}

struct Surprise<'a> {
    source: &'a [u8],
    /// `None` at the end of the file.
    found: Option<Token>,
    span: Span,
    /// Terminals, as the grammar names them.
    expected: Vec<&'a str>,
    before: Before,
}

impl Surprise<'_> {
    fn diagnostic(&self) -> Diagnostic {
        let message = format!("expected {}, found {}", self.expectation(), self.finding());
        let mut error = Diagnostic::error(self.span, message);
        if let Some(opener) = self.unclosed() {
            error = error.with_related(opener, "this is not closed");
        }
        Diagnostic { hint: self.hint(), ..error }
    }

    fn expects(&self, terminal: &str) -> bool {
        self.expected.contains(&terminal)
    }

    /// The phrase that stands for most of what is expected, and the terminals worth adding to it.
    fn summary(&self) -> Option<(&'static str, &'static [&'static str])> {
        const CLOSERS: &[&str] = &[")", "]", "}"];
        Some(match () {
            () if self.expects_item() => ("an item such as `fn` or `type`", CLOSERS),
            () if self.expects("nop") => ("a statement", CLOSERS),
            () if self.expects("character") => ("an expression", CLOSERS),
            () if self.expects("as") => {
                ("an operator", &[";", ",", ":", ")", "]", "}", "{", "[ labels"])
            }
            () if self.expects("&") && self.expects("name") && !self.expects("null") => {
                ("a type", &[")", "{"])
            }
            () => return None,
        })
    }

    fn expectation(&self) -> String {
        let summary = self.summary();
        let is_worth_listing = |terminal: &&str| match summary {
            Some((_, additions)) => additions.contains(terminal),
            // Where a name may stand, so may every soft keyword.
            None => !(self.expects("name") && matches!(only_token(terminal), Some(Token::Soft(_)))),
        };
        let terminals = self.expected.iter().copied().filter(is_worth_listing).filter_map(in_words);
        let mut choices =
            Vec::from_iter(summary.map(|(phrase, _)| phrase.into()).into_iter().chain(terminals));
        let last = choices.pop().unwrap_or_default();
        if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
    }

    fn finding(&self) -> String {
        const LONGEST_QUOTED: usize = 40;
        let text = self.text(self.span);
        match self.found {
            None => "the end of the file".into(),
            Some(Token::String) => "a string".into(),
            Some(Token::Char) => "a character".into(),
            Some(_) if text.len() > LONGEST_QUOTED => "a long word".into(),
            Some(_) => format!("`{}`", text.escape_debug()).replace("\\'", "'"),
        }
    }

    /// The bracket that most likely lacks its partner.
    fn unclosed(&self) -> Option<Span> {
        use Token::*;
        let &(innermost, _) = self.before.open.last()?;
        let closes_another = match (self.found, self.source[innermost.end as usize - 1]) {
            (Some(CloseParen), b'(') | (Some(CloseBracket), b'[') | (Some(CloseBrace), b'{') => {
                false
            }
            (Some(CloseParen | CloseBracket | CloseBrace), _) | (Some(Semicolon), b'(') => true,
            (None | Some(Fn), _) => return self.before.outdented.or(Some(innermost)),
            _ => false,
        };
        closes_another.then_some(innermost)
    }

    fn hint(&self) -> Option<String> {
        let found = self.text(self.span);
        let previous = self.before.previous.map(|span| self.text(span)).unwrap_or_default();
        let wants_name = self.expects("name") && !self.expects("character");
        let hint = match (&*previous, &*found) {
            _ if self.expects_item() => habits::for_item(&previous, &found)?,
            _ if let Some(advice) = habits::for_pair(&previous, &found) => advice,
            (_, "=") if self.expects("as") => {
                "`==` compares, and `:=` assigns inside an expression"
            }
            (_, "}") if wants_name && self.expects("null") => {
                "a `match` ends with a `_ => { ... }` arm"
            }
            _ if wants_name && is_reserved(&found) => {
                return Some(format!("`{found}` is a reserved word"));
            }
            _ if self.lacks_semicolon() => "the line before may lack its `;`",
            (_, "{")
                if self.expects("as") && self.expects(";") && crate::is_identifier(&previous) =>
            {
                return Some(format!("a struct is made by `{{{previous}| field: value}}`"));
            }
            (_, "->") if self.expects("as") => "a field is read by `.`, also through a reference",
            _ if self.continues_number() => "a number is decimal or `0x...`, with no suffix",
            _ => return self.example(),
        };
        Some(hint.into())
    }

    fn expects_item(&self) -> bool {
        self.expects("rec") && self.expects("fn")
    }

    fn continues_number(&self) -> bool {
        let is_digit = |at: u32| self.source[at as usize].is_ascii_digit();
        let adjoins = |previous: Span| previous.end == self.span.start && is_digit(previous.start);
        self.text(self.span).starts_with(char::is_alphabetic)
            && self.before.previous.is_some_and(adjoins)
    }

    /// How the item is written, unless the fault is in code.
    fn example(&self) -> Option<String> {
        let keyword = self.text(self.before.item?);
        let is_in_braces = self.before.open.iter().any(|&(open, _)| self.text(open) == "{");
        let example = habits::example(&keyword).filter(|_| keyword == "type" || !is_in_braces)?;
        Some(format!("it is written as in `{example}`"))
    }

    fn lacks_semicolon(&self) -> bool {
        let starts_line = |previous: Span| {
            self.source[previous.end as usize..self.span.start as usize].contains(&b'\n')
        };
        let follows_end = self.expects("nop") || self.expects("fn");
        self.expects(";")
            && !follows_end
            && self.found.is_some()
            && self.before.previous.is_some_and(starts_line)
    }

    fn text(&self, span: Span) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.source[span.range()])
    }
}

fn is_reserved(word: &str) -> bool {
    word.is_ascii()
        && word.starts_with(|first: char| first.is_ascii_lowercase())
        && !crate::is_identifier(word)
}

/// A terminal as a message names it, unless another stands for it.
fn in_words(terminal: &str) -> Option<String> {
    Some(match terminal {
        "{ block" | "[ typed" | "compound assignment" => return None,
        "[ labels" => "labels in `[...]`".into(),
        "integer" | "operator" => format!("an {terminal}"),
        "name" | "label" | "float" | "string" => format!("a {terminal}"),
        _ => format!("`{terminal}`"),
    })
}
