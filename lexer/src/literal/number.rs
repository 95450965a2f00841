//! Integers and floats as the text format spells them.

use std::str::FromStr;

/// Why a text is not a number of the type wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum NumberError {
    Malformed,
    OutOfRange,
}

use NumberError::{Malformed, OutOfRange};

/// A decimal or `0x` number without a sign.
#[inline]
pub fn unsigned(text: &[u8]) -> Result<u64, NumberError> {
    match text {
        [b'0', b'x', digits @ ..] => unsigned_in(digits, 16),
        _ => unsigned_in(text, 10),
    }
}

/// The first `length` bytes of `text`, if they are all decimal digits. They are added up all at once,
/// since no processor predicts how many there are.
#[inline(always)]
pub(super) fn short_decimal(text: [u8; 8], length: usize) -> Option<u64> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let unused = text.len().checked_sub(length)? as u32;
    let digits = (u64::from_le_bytes(text) ^ (EACH * u64::from(b'0'))).checked_shl(8 * unused)?;
    if (digits | digits.wrapping_add(EACH * (0x80 - 10))) & (EACH * 0x80) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff)
}

/// An integer of `width` bits, signed or not, in two's complement.
#[inline]
pub fn integer(text: &[u8], width: u32) -> Result<u64, NumberError> {
    let (is_negative, digits) = split_sign(text);
    let magnitude = unsigned(digits)?;
    let largest = if is_negative { 1 << (width - 1) } else { u64::MAX >> (64 - width) };
    if magnitude > largest {
        return Err(OutOfRange);
    }
    Ok(if is_negative { magnitude.wrapping_neg() } else { magnitude })
}

/// The bits of an `f32`.
pub fn f32(text: &[u8]) -> Result<u32, NumberError> {
    let format = Format { fraction_bits: 23, exponent_bits: 8 };
    format.parse(text, |value: f32| value.to_bits().into()).map(|bits| bits as u32)
}

/// The bits of an `f64`.
pub fn f64(text: &[u8]) -> Result<u64, NumberError> {
    Format { fraction_bits: 52, exponent_bits: 11 }.parse(text, f64::to_bits)
}

/// The value of a hex digit, and at least 16 for any other byte.
#[inline]
pub(super) fn digit_value(byte: u8) -> u8 {
    const VALUES: [u8; 256] = {
        let mut values = [u8::MAX; 256];
        let mut byte = 0;
        while byte < 256 {
            if let Some(value) = (byte as u8 as char).to_digit(16) {
                values[byte] = value as u8;
            }
            byte += 1;
        }
        values
    };
    VALUES[usize::from(byte)]
}

/// Digits, with single underscores between them.
#[inline]
pub(super) fn unsigned_in(digits: &[u8], radix: u8) -> Result<u64, NumberError> {
    let mut value = Some(0_u64);
    let mut needs_digit = true;
    for &byte in digits {
        let digit = digit_value(byte);
        if digit < radix {
            value = value.and_then(|it| it.checked_mul(radix.into())?.checked_add(digit.into()));
        } else if byte != b'_' || needs_digit {
            return Err(Malformed);
        }
        needs_digit = byte == b'_';
    }
    if needs_digit { Err(Malformed) } else { value.ok_or(OutOfRange) }
}

#[inline]
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

/// Rust spells a float as we do, but for underscores and for needing no digit first.
fn decimal<F: FromStr>(text: &[u8]) -> Result<F, NumberError> {
    let digits = str::from_utf8(text).map_err(|_| Malformed)?;
    match digits.parse() {
        Ok(value) if text[0].is_ascii_digit() => Ok(value),
        _ => {
            Parts::of(text, 10, b'e')?;
            digits.replace('_', "").parse().map_err(|_| Malformed)
        }
    }
}

/// A finite float's text, checked and taken apart.
struct Parts<'a> {
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i64,
}

impl<'a> Parts<'a> {
    fn of(text: &'a [u8], radix: u8, exponent_mark: u8) -> Result<Self, NumberError> {
        let (significand, exponent) = split_at_mark(text, exponent_mark);
        let (whole, fraction) = split_at_mark(significand, b'.');
        let fraction = fraction.unwrap_or_default();
        saturating(whole, radix)?;
        if !fraction.is_empty() {
            saturating(fraction, radix)?;
        }
        let (is_negative, digits) = split_sign(exponent.unwrap_or(b"0"));
        let exponent = saturating(digits, 10)?;
        Ok(Self { whole, fraction, exponent: if is_negative { -exponent } else { exponent } })
    }
}

fn split_at_mark(text: &[u8], mark: u8) -> (&[u8], Option<&[u8]>) {
    match text.iter().position(|byte| byte.eq_ignore_ascii_case(&mark)) {
        Some(at) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
    }
}

/// The value of `digits`, capped at an exponent that no input has enough digits to make up for.
fn saturating(digits: &[u8], radix: u8) -> Result<i64, NumberError> {
    match unsigned_in(digits, radix) {
        Err(Malformed) => Err(Malformed),
        value => Ok(value.unwrap_or(u64::MAX).min(1 << 40) as i64),
    }
}

#[derive(Clone, Copy)]
struct Format {
    fraction_bits: u32,
    exponent_bits: u32,
}

impl Format {
    fn parse<F: FromStr>(self, text: &[u8], bits_of: fn(F) -> u64) -> Result<u64, NumberError> {
        let infinity = ((1 << self.exponent_bits) - 1) << self.fraction_bits;
        let finite = |bits| if bits < infinity { Ok(bits) } else { Err(OutOfRange) };
        let (is_negative, text) = split_sign(text);
        let magnitude = match text {
            b"inf" => infinity,
            b"nan" => infinity | 1 << (self.fraction_bits - 1),
            [b'n', b'a', b'n', b':', b'0', b'x', payload @ ..] => match unsigned_in(payload, 16)? {
                payload if payload == 0 || payload >> self.fraction_bits != 0 => Err(OutOfRange)?,
                payload => infinity | payload,
            },
            [b'0', b'x', digits @ ..] => finite(self.round(&Parts::of(digits, 16, b'p')?))?,
            _ => finite(bits_of(decimal(text)?))?,
        };
        Ok(u64::from(is_negative) << (self.fraction_bits + self.exponent_bits) | magnitude)
    }

    /// The bits nearest to a hex float, ties to even. Too large a value gives at least infinity's.
    fn round(self, parts: &Parts) -> u64 {
        let digits = |text| <[u8]>::iter(text).filter(|&&byte| byte != b'_');
        let mut exponent = parts.exponent - 4 * digits(parts.fraction).count() as i64;
        let mut significand = 0_u64;
        for digit in digits(parts.whole).chain(digits(parts.fraction)).map(|&it| digit_value(it)) {
            if significand >> 60 == 0 {
                significand = significand << 4 | u64::from(digit);
            } else {
                // Digits that do not fit only break ties.
                significand |= u64::from(digit != 0);
                exponent += 4;
            }
        }
        if significand == 0 {
            return 0;
        }

        let lowest = 2 - (1 << (self.exponent_bits - 1));
        let magnitude = (exponent + i64::from(significand.ilog2())).max(lowest);
        let excess = magnitude - i64::from(self.fraction_bits) - exponent;
        let rounded = if excess <= 0 {
            significand << -excess
        } else {
            let (significand, excess) = (u128::from(significand), excess.min(100));
            let is_odd = significand >> excess & 1;
            ((significand + (1 << (excess - 1)) - 1 + is_odd) >> excess) as u64
        };
        // The leading one, and any carry from rounding, add to the exponent.
        let biased = (magnitude - lowest).min(1 << self.exponent_bits) as u64;
        (biased << self.fraction_bits) + rounded
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_may_be_signed_or_unsigned() {
        assert_eq!(integer(b"0xffff_ffff", 32), Ok(0xffff_ffff));
        assert_eq!(integer(b"-128", 8), Ok(-128_i64 as u64));
        assert_eq!(integer(b"-129", 8), Err(OutOfRange));
        assert_eq!(integer(b"18446744073709551616", 64), Err(OutOfRange));
        for malformed in ["", "-", "0x", "1__0", "_1", "1_", "0x_1", "1.0", "1a"] {
            assert_eq!(integer(malformed.as_bytes(), 32), Err(Malformed), "{malformed}");
        }
    }

    #[test]
    fn short_decimals_are_only_digits() {
        for text in [*b"90817263", *b"99999999", *b"1_234567", *b"12:45678", *b"12/4567\xb0"] {
            for length in 0..=text.len() {
                let is_short = text[..length].iter().all(u8::is_ascii_digit);
                let expected = unsigned(&text[..length]).ok().filter(|_| is_short);
                assert_eq!(short_decimal(text, length), expected);
            }
        }
    }

    #[test]
    fn hex_floats_round_to_even() {
        assert_eq!(f32(b"0x1.000001p0"), Ok(0x3f80_0000));
        assert_eq!(f32(b"0x1.000003p0"), Ok(0x3f80_0002));
        assert_eq!(f32(b"0x1.00000100000000000000000001p0"), Ok(0x3f80_0001));
        assert_eq!(f32(b"0x1p-150"), Ok(0));
        assert_eq!(f32(b"-0x1.1p-150"), Ok(0x8000_0001));
        assert_eq!(f32(b"0x1.fffffefp127"), Ok(f32::MAX.to_bits()));
        assert_eq!(f32(b"0x1.ffffffp127"), Err(OutOfRange));
        assert_eq!(f64(b"0x1p99999999999999999999999"), Err(OutOfRange));
        assert_eq!(f64(b"0x0.0000000000001p-1022"), Ok(1));
    }

    #[test]
    fn other_floats_keep_their_bits() {
        assert_eq!(f64(b"1_0.2_5E-0_1"), Ok(1.025_f64.to_bits()));
        assert_eq!(f32(b"-nan:0x1"), Ok(0xff80_0001));
        assert_eq!(f32(b"nan:0x80_0000"), Err(OutOfRange));
        assert_eq!(f32(b"1e39"), Err(OutOfRange));
        for malformed in [".5", "1e", "1._0", "0x1p", "infinity", "nan:1"] {
            assert_eq!(f64(malformed.as_bytes()), Err(Malformed), "{malformed}");
        }
    }
}
