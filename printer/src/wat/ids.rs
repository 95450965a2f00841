//! The spelling of each id, worked out once however often it is used.

use waxen_ast::{Symbol, Symbols};
use waxen_lexer::is_id_char;

use super::text;

pub struct Ids {
    text: Vec<u8>,
    /// Where each spelling starts, and where the last ends.
    starts: Vec<usize>,
}

impl Ids {
    pub fn new(symbols: &Symbols) -> Self {
        let (mut text, mut starts) = (Vec::new(), vec![0]);
        for name in symbols.iter() {
            spell(name, &mut text);
            starts.push(text.len());
        }
        Self { text, starts }
    }

    /// With a blank before it.
    #[inline]
    pub fn spelling(&self, symbol: Symbol) -> &[u8] {
        &self.text[self.starts[symbol.index()]..self.starts[symbol.index() + 1]]
    }
}

/// Writes a blank and the id, in quotes if it needs them.
pub fn spell(name: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(b" $");
    if name.bytes().all(is_id_char) {
        out.extend_from_slice(name.as_bytes());
    } else {
        text::quote(name, out);
    }
}
