//! The values of names and literals, found by their spans.

use std::ops::Range;

use waxen_ast::{Diagnostic, Span, Symbol};

use super::builder::Builder;
use super::syntax_error::{not_utf8, stray_char};
use crate::lexer::first_stray_char;
use crate::tree::{ExprKind, Name};

impl<'a> Builder<'a> {
    #[inline]
    pub fn name(&mut self, span: Span) -> Name {
        let known = self.known.get(&self.source[span.range()]).copied();
        Name { symbol: known.unwrap_or_else(|| self.new_name(span)), span }
    }

    fn new_name(&mut self, span: Span) -> Symbol {
        let word = self.utf8(span);
        if let Some((offset, char)) = first_stray_char(word) {
            self.errors.push(stray_char(span.start as usize + offset, char));
        }
        let symbol = self.intern(word);
        self.known.insert(word.as_bytes(), symbol);
        symbol
    }

    pub fn label(&mut self, span: Span) -> Name {
        Name { span, ..self.name(Span { start: span.start + 1, ..span }) }
    }

    pub fn integer(&mut self, span: Span) -> ExprKind {
        let digits = &self.source[span.range()];
        match integer(digits) {
            Some(value) => ExprKind::Int { value, is_hex: digits.starts_with(b"0x") },
            None => self.float(span),
        }
    }

    pub fn float(&mut self, span: Span) -> ExprKind {
        ExprKind::Float(self.utf8(span).into())
    }

    pub fn unsigned<T: TryFrom<u64> + Default>(&mut self, span: Span) -> T {
        let value = integer(&self.source[span.range()]).and_then(|value| value.try_into().ok());
        value.unwrap_or_else(|| {
            self.refuse(
                span,
                format!("expected an integer of at most {} bits", 8 * size_of::<T>()),
            );
            T::default()
        })
    }

    /// The number in a hint.
    pub fn ratio(&mut self, span: Span) -> f64 {
        let whole = integer(&self.source[span.range()]).map(|value| value as f64);
        let value = whole.or_else(|| self.utf8(span).replace('_', "").parse().ok());
        value.filter(|value| value.is_finite()).unwrap_or_else(|| {
            self.refuse(span, "expected a finite decimal number");
            0.0
        })
    }

    pub fn char(&mut self, span: Span) -> char {
        let faults = self.errors.len();
        let bytes = self.bytes(span);
        let mut chars = str::from_utf8(&bytes).unwrap_or_default().chars();
        match (&bytes[..], chars.next(), chars.next()) {
            (&[byte], ..) => byte.into(),
            (_, Some(char), None) => char,
            _ => {
                if self.errors.len() == faults {
                    self.refuse_with_hint(span, "expected one character", "a string takes `\"`");
                }
                char::REPLACEMENT_CHARACTER
            }
        }
    }

    /// A string that must be Unicode.
    pub fn text(&mut self, span: Span) -> String {
        String::from_utf8(self.bytes(span)).unwrap_or_else(|_| {
            self.refuse(span, "a name must be valid UTF-8");
            String::new()
        })
    }

    /// What stands between the quotes.
    pub fn bytes(&mut self, span: Span) -> Vec<u8> {
        let text = self.utf8(Span { start: span.start + 1, end: span.end - 1 });
        unescape(text).unwrap_or_else(|escape| {
            let at = Span::new(escape.start, escape.end);
            let hint = r#"there are \t, \n, \r, \', \", \\, \x41 and \u{1F600}"#;
            let error = Diagnostic::error(at, "malformed escape").with_hint(hint);
            self.errors.push(error.shifted(span.start + 1));
            Vec::new()
        })
    }

    fn utf8(&mut self, span: Span) -> &'a str {
        str::from_utf8(&self.source[span.range()]).unwrap_or_else(|error| {
            self.errors.push(not_utf8(span.start as usize + error.valid_up_to()));
            ""
        })
    }
}

fn integer(text: &[u8]) -> Option<u64> {
    text.strip_prefix(b"0x").map_or_else(|| in_radix(text, 10), |digits| in_radix(digits, 16))
}

#[inline]
fn in_radix(digits: &[u8], radix: u32) -> Option<u64> {
    digits.iter().filter(|&&it| it != b'_').try_fold(0u64, |value, &it| {
        value.checked_mul(radix.into())?.checked_add(digit(it, radix)?.into())
    })
}

#[inline]
fn digit(byte: u8, radix: u32) -> Option<u32> {
    char::from(byte).to_digit(radix)
}

/// The bytes of `text`, or where its first malformed escape starts.
fn unescape(text: &str) -> Result<Vec<u8>, Range<usize>> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    loop {
        rest = match rest {
            [] => return Ok(bytes),
            [b'\\', escape @ ..] => push_escape(escape, &mut bytes).ok_or_else(|| {
                let start = text.len() - escape.len();
                start - 1..text.ceil_char_boundary(start + 1)
            })?,
            [byte, rest @ ..] => {
                bytes.push(*byte);
                rest
            }
        };
    }
}

/// Reads what follows a backslash, and returns the text after it.
#[inline]
fn push_escape<'a>(escape: &'a [u8], bytes: &mut Vec<u8>) -> Option<&'a [u8]> {
    let (byte, rest) = match escape {
        [b'x', high, low, rest @ ..] => ((digit(*high, 16)? << 4 | digit(*low, 16)?) as u8, rest),
        [b't', rest @ ..] => (b'\t', rest),
        [b'n', rest @ ..] => (b'\n', rest),
        [b'r', rest @ ..] => (b'\r', rest),
        [mark @ (b'\'' | b'"' | b'\\'), rest @ ..] => (*mark, rest),
        [b'u', b'{', rest @ ..] => {
            let (digits, rest) = rest.split_at(memchr::memchr(b'}', rest)?);
            let code = in_radix(digits, 16).filter(|_| digits.iter().any(u8::is_ascii_hexdigit))?;
            let char = char::from_u32(code.try_into().ok()?)?;
            bytes.extend(char.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(&rest[1..]);
        }
        _ => return None,
    };
    bytes.push(byte);
    Some(rest)
}
