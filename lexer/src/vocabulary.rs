//! From a word to its token.

use std::sync::LazyLock;

use crate::Token;

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::new);

/// A hash table so sparse that nearly every look-up is one multiplication and one comparison.
pub struct Vocabulary {
    /// One more than a position in `entries`, or zero.
    slots: [u16; SLOTS],
    entries: Vec<Entry>,
}

struct Entry {
    head: u128,
    word: &'static str,
    token: Token,
}

const SLOTS: usize = 1 << 12;

/// This much of a word is hashed and compared as an integer.
const HEAD: usize = size_of::<u128>();

impl Vocabulary {
    fn new() -> Self {
        let entry = |(word, token): (&'static str, _)| Entry {
            head: head(word.as_bytes(), word.len()),
            word,
            token,
        };
        let mut vocabulary =
            Self { slots: [0; SLOTS], entries: Token::words().map(entry).collect() };
        for position in 0..vocabulary.entries.len() {
            let Entry { head, word, .. } = vocabulary.entries[position];
            vocabulary.slots[vocabulary.find(head, word.as_bytes()).0] = position as u16 + 1;
        }
        vocabulary
    }

    /// The token for the word of this `length` that `text` starts with.
    #[inline(always)]
    pub fn token(&self, text: &[u8], length: usize) -> Token {
        let word = &text[..length];
        match word {
            [b'0'..=b'9' | b'-' | b'+', ..] => Token::Number,
            [b'$', ..] => Token::Id,
            [b'o', b'f', b'f', b's', b'e', b't', b'=', ..] => Token::Offset,
            _ => self.find(head(text, length), word).1.map_or_else(|| other(word), |it| it.token),
        }
    }

    /// The slot for `word`, and its entry if it has one.
    #[inline(always)]
    fn find(&self, head: u128, word: &[u8]) -> (usize, Option<&Entry>) {
        // Any odd number works. With this one, the most frequent words have their slots to themselves.
        const SCATTER: u64 = 0x3dfa_a1f4_b4c8_201d;
        let folded = head as u64 ^ ((head >> 64) as u64).rotate_left(5);
        let mut slot = (folded.wrapping_mul(SCATTER) >> (64 - SLOTS.ilog2())) as usize;
        loop {
            match self.entries.get(usize::from(self.slots[slot]).wrapping_sub(1)) {
                Some(it) if it.head != head || word.len() >= HEAD && it.word.as_bytes() != word => {
                    slot = (slot + 1) % SLOTS;
                }
                entry => return (slot, entry),
            }
        }
    }
}

/// The first bytes of the word of this `length` that `text` starts with, padded with zeros.
#[inline(always)]
fn head(text: &[u8], length: usize) -> u128 {
    static MASKS: [[u8; HEAD]; 2] = [[u8::MAX; HEAD], [0; HEAD]];
    let mask = MASKS.as_flattened()[HEAD - length.min(HEAD)..].first_chunk();
    let bytes = text.first_chunk().copied().unwrap_or_else(|| padded(text));
    u128::from_le_bytes(bytes) & u128::from_le_bytes(*mask.expect("a whole head follows"))
}

#[cold]
fn padded(text: &[u8]) -> [u8; HEAD] {
    let mut bytes = [0; HEAD];
    bytes[..text.len()].copy_from_slice(text);
    bytes
}

fn other(word: &[u8]) -> Token {
    match word {
        b"inf" | b"nan" | [b'n', b'a', b'n', b':', ..] => Token::Number,
        _ if word.starts_with(b"align=") => Token::Align,
        _ => Token::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn a_word_is_known_only_by_all_of_its_letters() {
        let words: HashMap<_, _> = Token::words().collect();
        for word in words.keys() {
            let longer = format!("{word}x");
            for length in 1..=longer.len() {
                let expected = words.get(&longer[..length]).copied().unwrap_or(Token::Unknown);
                assert_eq!(VOCABULARY.token(longer.as_bytes(), length), expected, "{longer}");
            }
        }
    }
}
