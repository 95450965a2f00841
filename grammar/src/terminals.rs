//! What the parser is fed: the lexer's tokens, and markers that let the builder take over.
//!
//! Nearly all code is a few simple kinds of instruction, and reading a run of them directly is about
//! twice as fast as shifting and reducing each. Where one may start, we give [`Terminal::Run`] and
//! [`Terminal::Ran`]. The action between the two reads the run, and leaves word where to go on.

use std::cell::Cell;

use waxen_ast::Span;
use waxen_lexer::{Token, Tokens};

#[derive(Clone, Copy, Debug)]
pub enum Terminal {
    Lexed(Token),
    /// Has the span of the token that it stands before.
    Run,
    Ran,
    /// A folded instruction that a run has read and set aside, but not closed.
    Operator,
}

/// Where a run ended.
#[derive(Clone, Copy, Default)]
pub struct Handover {
    pub position: u32,
    pub open_operators: usize,
}

pub struct Terminals<'a> {
    tokens: Tokens<'a>,
    handover: &'a Cell<Handover>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Lexing,
    /// The next token belongs to the grammar: it ended a run, or it follows a parenthesis.
    Yielding,
    Starting,
    Running,
    Reopening(usize),
}

impl<'a> Terminals<'a> {
    pub fn new(tokens: Tokens<'a>, handover: &'a Cell<Handover>) -> Self {
        Self { tokens, handover, state: State::Lexing }
    }

    fn lex(&mut self) -> Option<(Terminal, Span)> {
        let (token, span) = self.tokens.next()?;
        let word = if token == Token::Open { self.tokens.after_open() } else { Some(token) };
        let is_simple = |word| {
            matches!(word, Token::Plain(_) | Token::Indexed(_) | Token::Const(_) | Token::Access(_))
        };
        if self.state == State::Lexing && word.is_some_and(is_simple) {
            self.state = State::Starting;
            return Some((Terminal::Run, span));
        }
        self.state = if token == Token::Open { State::Yielding } else { State::Lexing };
        Some((Terminal::Lexed(token), span))
    }
}

impl Iterator for Terminals<'_> {
    type Item = (u32, Terminal, u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Handover { position, open_operators } = self.handover.get();
        if self.state == State::Running {
            self.tokens.seek(position);
            self.state = State::Reopening(open_operators);
        }
        let marker;
        (marker, self.state) = match self.state {
            State::Starting => (Terminal::Ran, State::Running),
            State::Reopening(count @ 1..) => (Terminal::Operator, State::Reopening(count - 1)),
            _ => return self.lex().map(|(terminal, span)| (span.start, terminal, span.end)),
        };
        Some((position, marker, position))
    }
}
