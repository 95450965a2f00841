//! What the parser is fed: the lexer's tokens, and markers that let the builder take over.
//!
//! Nearly all code is a few simple kinds of instruction, and reading a run of them directly is several
//! times as fast as shifting and reducing each. Where one may start, we give [`Terminal::Run`] and
//! [`Terminal::Ran`]. The action between the two reads the run, and leaves word where to go on.

use std::cell::RefCell;
use std::collections::VecDeque;

use waxen_ast::Span;
use waxen_lexer::{Keyword, Token, Tokens};

#[derive(Clone, Copy, Debug)]
pub enum Terminal {
    Lexed(Token),
    /// Has the span of the token that it stands before.
    Run,
    Ran,
    /// Stands for the start of a form that a run has read, but not closed.
    Opened(Form),
}

/// What a parenthesis opens in folded code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// An instruction, which is set aside while its operands are read.
    Operator,
    /// A `block` or a `loop`.
    Block,
    /// An `if`, which is set aside until its first arm.
    Condition,
    /// An `if` and the arm that is being read.
    Then,
    Else,
}

/// Where a run ended.
#[derive(Default)]
pub struct Handover {
    pub position: u32,
    /// From the outermost inwards.
    pub open: VecDeque<Form>,
}

pub struct Terminals<'a> {
    tokens: Tokens<'a>,
    handover: &'a RefCell<Handover>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Lexing,
    /// The next token belongs to the grammar, since it follows a parenthesis.
    Yielding,
    Starting(Span),
    Running,
}

impl<'a> Terminals<'a> {
    pub fn new(tokens: Tokens<'a>, handover: &'a RefCell<Handover>) -> Self {
        Self { tokens, handover, state: State::Lexing }
    }

    #[inline(always)]
    fn lex(&mut self) -> Option<(Terminal, Span)> {
        let (token, span) = self.tokens.next()?;
        let word = if token == Token::Open { self.tokens.after_open() } else { Some(token) };
        if self.state == State::Lexing && word.is_some_and(may_start_run) {
            self.state = State::Starting(span);
            return Some((Terminal::Run, span));
        }
        self.state = if token == Token::Open { State::Yielding } else { State::Lexing };
        Some((Terminal::Lexed(token), span))
    }

    /// The next of the forms that a run has left open. After the last, tokens go on where it ended.
    fn reopened(&mut self) -> Option<(Terminal, Span)> {
        let Handover { position, open } = &mut *self.handover.borrow_mut();
        self.tokens.seek(*position);
        Some((Terminal::Opened(open.pop_front()?), Span::at(*position as usize)))
    }
}

fn may_start_run(word: Token) -> bool {
    use Token::*;
    matches!(
        word,
        Plain(_) | Indexed(_) | Const(_) | Access(_) | Block(_) | Keyword(self::Keyword::End)
    )
}

impl Iterator for Terminals<'_> {
    type Item = (u32, Terminal, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let marker = match self.state {
            State::Lexing | State::Yielding => None,
            State::Starting(span) => {
                self.state = State::Running;
                Some((Terminal::Ran, span))
            }
            State::Running => self.reopened(),
        };
        let (terminal, span) = if let Some(marker) = marker { marker } else { self.lex()? };
        Some((span.start, terminal, span.end))
    }
}
