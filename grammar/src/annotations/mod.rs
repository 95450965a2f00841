//! The content of annotations. Each is a small language of its own, whose words are no keywords
//! elsewhere, so it is read by hand.

mod condition;
mod custom;
mod encoding;
mod hint;

pub use condition::condition;
pub use custom::custom;
pub use encoding::{encoding, field_encoding};
pub use hint::{hint, priority};
use waxen_ast::Diagnostic;
use waxen_lexer::Reader;

type Read<T> = Result<T, Diagnostic>;

/// The content of `(@char "c")`.
pub fn character(reader: &mut Reader) -> Read<char> {
    let text = reader.name()?;
    text.parse()
        .map_err(|_| Diagnostic::error(reader.last_span(), "expected exactly one character"))
}
