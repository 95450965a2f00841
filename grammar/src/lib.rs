//! The grammar of the WebAssembly text format, in a crate of its own so that it seldom rebuilds.
//!
//! It parses one piece of a module at a time, and knows nothing of files or threads.

mod annotations;
mod builder;
mod terminals;

use std::cell::RefCell;
use std::convert::Infallible;
use std::sync::Mutex;

use lalrpop_util::{ParseError, lalrpop_mod};
use waxen_ast::{Binder, Bodies, Diagnostic, Field, Span, Symbols, Text};
use waxen_lexer::{Token, Tokens};

use crate::terminals::{Terminal, Terminals};

lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    wat
);

/// A run of whole fields, perhaps after the start of a module and perhaps before its end.
#[derive(Default)]
pub struct Piece {
    /// `(module $id`.
    pub header: Option<(Binder, Span)>,
    /// Their function bodies are numbered within the piece.
    pub fields: Vec<Field<Text>>,
    /// The bodies of its functions.
    pub bodies: Bodies<Text>,
    /// A `)` after the last field.
    pub footer: Option<Span>,
    /// The errors that did not stop the parser.
    pub errors: Vec<Diagnostic>,
    /// The error that did.
    pub stop: Option<Unexpected>,
}

/// A token that the grammar has no place for.
pub struct Unexpected {
    /// `None` at the end of the piece.
    pub token: Option<Token>,
    /// Where it is.
    pub span: Span,
    /// The terminals that could have come instead, as the grammar names them.
    pub expected: Vec<String>,
}

/// Parses a `part` of `source`. Pieces of one module share their `symbols`.
pub fn parse_piece(source: &[u8], part: Span, symbols: &Mutex<Symbols>) -> Piece {
    let (tokens, handover) = (Tokens::within(source, part), RefCell::default());
    let mut builder = builder::Builder::new(source, part, &handover, symbols);
    let terminals = Terminals::new(tokens.clone(), &handover);
    let failure = wat::PieceParser::new().parse(&mut builder, terminals).err();
    Piece { stop: failure.map(|failure| unexpected(failure, tokens)), ..builder.finish() }
}

fn unexpected(failure: ParseError<u32, Terminal, Infallible>, mut tokens: Tokens) -> Unexpected {
    let (found, expected) = match failure {
        ParseError::UnrecognizedToken { token, expected } => (Ok(token), expected),
        ParseError::ExtraToken { token } => (Ok(token), Vec::new()),
        ParseError::UnrecognizedEof { location, expected } => (Err(location), expected),
        ParseError::InvalidToken { location } => (Err(location), Vec::new()),
    };
    let names = expected.iter().map(|name| name.trim_matches('"').to_owned());
    let expected = names.filter(|name| !name.starts_with('<')).collect();
    let (token, span) = match found {
        Ok((start, Terminal::Lexed(token), end)) => (Some(token), Span { start, end }),
        Ok((start, _marker, end)) => {
            tokens.seek(start);
            (tokens.next().map(|(token, _)| token), Span { start, end })
        }
        Err(end) => (None, Span { start: end, end }),
    };
    Unexpected { token, span, expected }
}
