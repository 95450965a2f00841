//! LEB128 numbers of a chosen width, which no library writes.

/// The range of a number, which limits its width.
#[derive(Clone, Copy, PartialEq)]
pub enum Range {
    U32,
    U64,
    /// Also the 33 bits of a type's index.
    S32,
    S64,
}

impl Range {
    fn is_signed(self) -> bool {
        matches!(self, Self::S32 | Self::S64)
    }

    fn widest(self) -> u8 {
        if matches!(self, Self::U32 | Self::S32) { 5 } else { 10 }
    }
}

#[derive(Clone, Copy)]
pub struct Number {
    /// Sign-extended, if the range is signed.
    pub bits: u64,
    pub range: Range,
}

impl Number {
    /// The number that `bytes` start with, and its width.
    #[inline]
    pub fn read(bytes: &[u8], range: Range) -> (Self, u8) {
        let (mut bits, mut width) = (0, 0);
        for &byte in bytes.iter().take(10) {
            bits |= u64::from(byte & 0x7f) << (7 * width);
            width += 1;
            if byte < 0x80 {
                if range.is_signed() && byte & 0x40 != 0 && width < 10 {
                    bits |= u64::MAX << (7 * width);
                }
                break;
            }
        }
        (Self { bits, range }, width)
    }

    #[inline]
    pub fn least_width(self) -> u8 {
        let significant = match self.range.is_signed() {
            true => 65 - (self.bits ^ (self.bits as i64 >> 63) as u64).leading_zeros(),
            false => 64 - (self.bits | 1).leading_zeros(),
        };
        significant.div_ceil(7) as u8
    }

    /// Takes more bytes than `width` if it needs them, and no more than the format allows.
    pub fn write(self, width: u8, out: &mut Vec<u8>) {
        let width = width.min(self.range.widest()).max(self.least_width());
        let bits =
            if self.range.is_signed() { i128::from(self.bits as i64) } else { self.bits.into() };
        let digit =
            |at: u8| (bits >> (7 * at)) as u8 & 0x7f | if at + 1 < width { 0x80 } else { 0 };
        out.extend((0..width).map(digit));
    }
}

/// Writes `value` in at least `width` bytes, up to five.
pub fn write_unsigned(value: u32, width: u8, out: &mut Vec<u8>) {
    Number { bits: value.into(), range: Range::U32 }.write(width, out);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(value: i64, range: Range, width: u8) -> Vec<u8> {
        let mut out = Vec::new();
        Number { bits: value as u64, range }.write(width, &mut out);
        let (read, read_width) = Number::read(&out, range);
        assert_eq!((read.bits as i64, usize::from(read_width)), (value, out.len()));
        out
    }

    #[test]
    fn padding_keeps_the_sign() {
        assert_eq!(written(64, Range::U32, 3), [0xc0, 0x80, 0x00]);
        assert_eq!(written(64, Range::S32, 0), [0xc0, 0x00]);
        assert_eq!(written(-64, Range::S32, 2), [0xc0, 0x7f]);
        assert_eq!(written(i64::MIN, Range::S64, 0).len(), 10);
    }

    #[test]
    fn a_width_gives_way_to_the_value_and_to_the_format() {
        assert_eq!(written(1 << 20, Range::U32, 2).len(), 3);
        assert_eq!(written(1, Range::U32, 200).len(), 5);
    }
}
