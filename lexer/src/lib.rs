//! The tokens and literals of the WebAssembly text format.
//!
//! The [`Scanner`] cuts bytes into lexemes and keeps comments, for the formatter. On top of it,
//! [`Tokens`] feed the grammar, and a [`Reader`] serves the small parsers of annotations and scripts.
//! This crate knows no grammar.

mod literal;
mod reader;
mod scanner;
mod stretch;
mod token;
mod tokens;
mod vocabulary;

pub use literal::{Source, number};
pub use reader::Reader;
pub use scanner::{Fault, Lexeme, Scanner, is_id_char, preamble_length};
pub use token::{Annotation, Keyword, Token};
pub use tokens::{Tokens, Unfused};
