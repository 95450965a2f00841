//! From a word to its token.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::Token;

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::new);

/// Common keywords fit in an integer, which is hashed and compared in a few instructions.
pub struct Vocabulary {
    short: FxHashMap<u128, Token>,
    long: FxHashMap<&'static [u8], Token>,
}

const SHORT: usize = size_of::<u128>();

impl Vocabulary {
    fn new() -> Self {
        // With room to spare, a look-up seldom has to probe twice.
        let short = FxHashMap::with_capacity_and_hasher(800, Default::default());
        let mut vocabulary = Self { short, long: FxHashMap::default() };
        for (word, token) in Token::words() {
            match word.len() {
                ..=SHORT => vocabulary.short.insert(key(word.as_bytes(), word.len()), token),
                _ => vocabulary.long.insert(word.as_bytes(), token),
            };
        }
        vocabulary
    }

    /// The token for the word of this `length` that `text` starts with.
    #[inline(always)]
    pub fn token(&self, text: &[u8], length: usize) -> Token {
        let word = &text[..length];
        let keyword = match word {
            [] => None,
            [b'0'..=b'9' | b'-' | b'+', ..] => return Token::Number,
            [b'$', ..] => return Token::Id,
            [b'o', b'f', b'f', b's', b'e', b't', b'=', ..] => return Token::Offset,
            _ if length <= SHORT => self.short.get(&key(text, length)),
            _ => self.long.get(word),
        };
        keyword.copied().unwrap_or_else(|| other(word))
    }
}

/// The first `length` bytes of `text`, padded with zeros.
#[inline(always)]
fn key(text: &[u8], length: usize) -> u128 {
    let bytes = text.first_chunk().copied().unwrap_or_else(|| {
        std::array::from_fn::<_, SHORT, _>(|at| text.get(at).copied().unwrap_or(0))
    });
    u128::from_le_bytes(bytes) & u128::MAX >> (8 * (SHORT - length))
}

fn other(word: &[u8]) -> Token {
    match word {
        b"inf" | b"nan" | [b'n', b'a', b'n', b':', ..] => Token::Number,
        _ if word.starts_with(b"align=") => Token::Align,
        _ => Token::Unknown,
    }
}
