//! Measures blanks and plain words many bytes at a time, which an automaton cannot.

use wide::i8x16;

const WIDTH: usize = size_of::<i8x16>();

/// How many blanks `text` starts with.
#[inline(always)]
pub fn blanks(text: &[u8]) -> usize {
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\n' | b'\t' | b'\r');
    match text {
        [first, ..] if *first > b' ' => 0,
        [b' ', second, ..] if *second > b' ' => 1,
        _ => {
            let others = |it| !(is(it, b' ') | is(it, b'\n') | is(it, b'\t') | is(it, b'\r'));
            until(text, others).unwrap_or_else(|| text.iter().copied().take_while(is_blank).count())
        }
    }
}

/// The length of the word that `text` starts with, if that has only the most usual characters and
/// ends in a usual way.
#[inline(always)]
pub fn plain_word(text: &[u8]) -> Option<usize> {
    let length = until(text, |it| {
        // The comparisons are signed, so this takes in all that is beyond ASCII.
        let is_low = it.simd_lt(splat(b'*')) & !is(it, b'$');
        is_low | it.simd_gt(splat(b'z')) | is(it, b',') | is(it, b';') | is(it, b'[') | is(it, b']')
    })?;
    (length > 0 && (text[length] <= b' ') | (text[length] == b')')).then_some(length)
}

/// The position of the first byte that `stops` marks. The last few bytes may not be looked at.
#[inline(always)]
fn until(text: &[u8], stops: impl Fn(i8x16) -> i8x16) -> Option<usize> {
    let mut position = 0;
    loop {
        let chunk: &[u8; WIDTH] = text[position..].first_chunk()?;
        let marks = stops(wide::bytemuck::cast(*chunk)).to_bitmask();
        if marks != 0 {
            return Some(position + marks.trailing_zeros() as usize);
        }
        position += WIDTH;
    }
}

#[inline(always)]
fn is(chunk: i8x16, byte: u8) -> i8x16 {
    chunk.simd_eq(splat(byte))
}

#[inline(always)]
fn splat(byte: u8) -> i8x16 {
    i8x16::splat(byte.cast_signed())
}
