//! The grammar of the WebAssembly text format, in a crate of its own so that it seldom rebuilds.
//!
//! It parses one piece of a module at a time, and knows nothing of files or threads.

mod annotations;
mod builder;

use std::sync::Mutex;

use lalrpop_util::{ParseError, lalrpop_mod};
use waxen_ast::{Binder, Bodies, Diagnostic, Field, Span, Symbols, Text};
use waxen_lexer::{Token, Tokens};

lalrpop_mod!(
    #[allow(clippy::all)]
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
    let mut builder = builder::Builder::new(source, symbols);
    let tokens = Tokens::within(source, part).map(|(token, span)| (span.start, token, span.end));
    let stop = wat::PieceParser::new().parse(&mut builder, tokens).err().map(Unexpected::from);
    Piece { stop, ..builder.finish() }
}

type Failure = ParseError<u32, Token, std::convert::Infallible>;

impl From<Failure> for Unexpected {
    fn from(failure: Failure) -> Self {
        let (start, token, end, expected) = match failure {
            ParseError::UnrecognizedToken { token: (start, token, end), expected } => {
                (start, Some(token), end, expected)
            }
            ParseError::ExtraToken { token: (start, token, end) } => {
                (start, Some(token), end, vec![])
            }
            ParseError::UnrecognizedEof { location, expected } => {
                (location, None, location, expected)
            }
            ParseError::InvalidToken { location } => (location, None, location, vec![]),
        };
        let expected = expected.iter().map(|name| name.trim_matches('"').to_owned()).collect();
        Self { token, span: Span { start, end }, expected }
    }
}
