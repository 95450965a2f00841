//! What surrounds a token that the grammar had no place for.

use std::borrow::Cow;

use waxen_ast::Span;
use waxen_grammar::Unexpected;
use waxen_lexer::{Annotation, Token, Tokens};

use super::{Context, expected};

pub struct Site<'a> {
    /// The token at fault, or the one after it if it is a lone `(`.
    pub token: Token,
    /// Its text, without any `(`.
    pub word: Cow<'a, str>,
    /// Whether a `(` comes just before the word.
    pub opens: bool,
    /// The keyword of the innermost form around it.
    pub form: Cow<'a, str>,
    /// That of the form around that one.
    pub parent: Cow<'a, str>,
    /// The keyword of the instruction whose immediates it would continue, or nothing.
    pub instr: Cow<'a, str>,
    pub previous: Option<Token>,
    pub next: Option<Token>,
    pub expected: &'a [String],
}

impl<'a> Site<'a> {
    pub fn of(context: &'a Context, stop: &'a Unexpected) -> Option<Self> {
        let Before { mut forms, instr, previous } = Before::scan(context, stop.span);
        let mut rest = Tokens::within(context.source, Span { end: context.whole.end, ..stop.span });
        let first = rest.next()?;
        let (token, span) = if first.0 == Token::Open { rest.next()? } else { first };
        let follows_open = previous == Some(Token::Open);
        if follows_open {
            forms.pop();
        }
        let word = |span| context.text(keyword(context.source, span));
        let mut outwards = forms.into_iter().rev().map(word);
        Some(Self {
            token,
            word: word(span),
            opens: follows_open || matches!(first.0, Token::Open | Token::Opener(_)),
            form: outwards.next().unwrap_or("module".into()),
            parent: outwards.next().unwrap_or("module".into()),
            instr: instr.map(word).unwrap_or_default(),
            previous,
            next: rest.next().map(|(token, _)| token),
            expected: &stop.expected,
        })
    }

    /// Whether the grammar would have taken `terminal`.
    pub fn expects(&self, terminal: &str) -> bool {
        self.expected.iter().any(|name| name == terminal)
    }

    pub fn wants_instruction(&self) -> bool {
        expected::wants_instruction(self.expected)
    }

    /// Whether the innermost form is a folded instruction.
    pub fn is_in_instr(&self) -> bool {
        Token::of_word(self.form.as_bytes()).is_instruction()
    }
}

/// What the tokens of a field leave, up to some place.
#[derive(Default)]
struct Before {
    /// The keywords of the forms that are open.
    forms: Vec<Span>,
    instr: Option<Span>,
    previous: Option<Token>,
}

impl Before {
    fn scan(context: &Context, place: Span) -> Self {
        let mut before = Self::default();
        let part = Span { start: context.field_start, end: place.start };
        for (token, span) in Tokens::within(context.source, part) {
            if let (Some(Token::Open), Some(form)) = (before.previous, before.forms.last_mut()) {
                *form = span;
            }
            let is_parenthesis = opens_form(token) || token == Token::Close;
            if opens_form(token) {
                before.forms.push(span);
            } else if token == Token::Close {
                before.forms.pop();
            }
            before.instr = match token.is_instruction() {
                true => Some(span),
                false => before.instr.filter(|_| !is_parenthesis),
            };
            before.previous = Some(token);
        }
        before
    }
}

fn opens_form(token: Token) -> bool {
    match token {
        Token::Annotation(annotation) => annotation <= Annotation::String,
        _ => matches!(token, Token::Open | Token::Opener(_)),
    }
}

/// A token without its parenthesis.
fn keyword(source: &[u8], token: Span) -> Span {
    let text = &source[token.range()];
    let length = text.strip_prefix(b"(").unwrap_or(text).trim_ascii_start().len();
    Span { start: token.end - length as u32, ..token }
}
