//! Modules that are given as strings: `(module binary "...")` and `(module quote "...")`.

use waxen_ast::Diagnostic;
use waxen_lexer::Reader;

/// The strings of such a module, joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Embedded {
    /// The bytes of a binary.
    Binary(Vec<u8>),
    /// Text that is yet to be parsed.
    Quote(Vec<u8>),
}

/// Reads such a module if one comes next, and otherwise leaves `reader` where it was.
pub fn embedded(reader: &mut Reader) -> Result<Option<Embedded>, Diagnostic> {
    let mut ahead = reader.clone();
    if !ahead.take_form("module") {
        return Ok(None);
    }
    ahead.take_word("definition");
    ahead.take_id();
    let module = if ahead.take_word("binary") {
        Embedded::Binary(ahead.strings()?)
    } else if ahead.take_word("quote") {
        Embedded::Quote(ahead.strings()?)
    } else {
        return Ok(None);
    };
    ahead.close()?;
    *reader = ahead;
    Ok(Some(module))
}
