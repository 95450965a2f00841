//! The values of literals.

pub mod number;
mod string;

use std::borrow::Cow;

use number::NumberError;
use waxen_ast::{Diagnostic, Scalar, Span};

use crate::{Lexeme, Scanner};

/// A text, from which the literal at a token's span is decoded.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a [u8]);

impl<'a> Source<'a> {
    /// The bytes at `span`.
    #[inline]
    pub fn text(self, span: Span) -> &'a [u8] {
        &self.0[span.range()]
    }

    /// The text at `span` as a message shows it.
    pub fn quoted(self, span: Span) -> String {
        const LONGEST: usize = 60;
        let text = self.text(span);
        let ellipsis = if text.len() > LONGEST { "..." } else { "" };
        format!("`{}{ellipsis}`", String::from_utf8_lossy(&text[..text.len().min(LONGEST)]))
    }

    /// A number without a sign.
    #[inline(always)]
    pub fn u64(self, span: Span) -> Result<u64, Diagnostic> {
        self.unsigned(span, "u64")
    }

    /// A number without a sign.
    #[inline(always)]
    pub fn u32(self, span: Span) -> Result<u32, Diagnostic> {
        self.unsigned(span, "u32")
    }

    /// A lane's index.
    pub fn u8(self, span: Span) -> Result<u8, Diagnostic> {
        self.unsigned(span, "u8")
    }

    #[inline(always)]
    fn unsigned<T: TryFrom<u64>>(self, span: Span, ty: &str) -> Result<T, Diagnostic> {
        let short = self.short_decimal(span).and_then(|value| value.try_into().ok());
        short.map_or_else(|| self.any_unsigned(span, ty), Ok)
    }

    #[inline(always)]
    fn short_decimal(self, span: Span) -> Option<u64> {
        number::short_decimal(*self.0[span.start as usize..].first_chunk()?, span.range().len())
    }

    #[inline(never)]
    fn any_unsigned<T: TryFrom<u64>>(self, span: Span, ty: &str) -> Result<T, Diagnostic> {
        number::unsigned(self.text(span))
            .and_then(|value| value.try_into().map_err(|_| NumberError::OutOfRange))
            .map_err(|error| self.bad_number(span, error, ty))
    }

    /// The bits of a number of type `ty`, which is no vector. Negative integers fill all 64.
    #[inline(always)]
    pub fn scalar(self, span: Span, ty: Scalar) -> Result<u64, Diagnostic> {
        let short = self.short_decimal(span).filter(|_| matches!(ty, Scalar::I32 | Scalar::I64));
        short.map_or_else(|| self.any_scalar(span, ty), Ok)
    }

    #[inline(never)]
    fn any_scalar(self, span: Span, ty: Scalar) -> Result<u64, Diagnostic> {
        let text = self.text(span);
        let bits = match ty {
            Scalar::F32 => number::f32(text).map(u64::from),
            Scalar::F64 => number::f64(text),
            _ => number::integer(text, 8 * ty.width() as u32),
        };
        bits.map_err(|error| self.bad_number(span, error, ty.keyword()))
    }

    #[cold]
    fn bad_number(self, span: Span, error: NumberError, ty: &str) -> Diagnostic {
        let text = self.quoted(span);
        let message = match (error, &ty[..1]) {
            (NumberError::OutOfRange, _) => format!("{text} is out of range for {ty}"),
            (NumberError::Malformed, "u") => format!("expected an unsigned integer, found {text}"),
            (NumberError::Malformed, "i") => format!("expected an integer, found {text}"),
            (NumberError::Malformed, _) => format!("expected a number, found {text}"),
        };
        Diagnostic::error(span, message).with_hint(match (error, ty) {
            (NumberError::OutOfRange, "f32") => "the largest is about 3.4e38".to_owned(),
            (NumberError::OutOfRange, "f64") => "the largest is about 1.8e308".to_owned(),
            (NumberError::OutOfRange, _) => format!("it must fit in {} bits", &ty[1..]),
            (_, "f32" | "f64") => "write it as in `1.5`, `1e-3` or `0x1p4`".to_owned(),
            _ => "write it as in `1000`, `1_000` or `0x3e8`".to_owned(),
        })
    }

    /// Adds the bytes of a string to `bytes`.
    pub fn append_string(self, span: Span, bytes: &mut Vec<u8>) -> Result<(), Diagnostic> {
        let content = Span { start: span.start + 1, end: span.end - 1 };
        string::unescape(self.text(content), bytes).map_err(|error| error.shifted(content.start))
    }

    /// The bytes of a string.
    pub fn string(self, span: Span) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::new();
        self.append_string(span, &mut bytes)?;
        Ok(bytes)
    }

    /// The error of the first string in `part` that cannot be decoded.
    pub(crate) fn faulty_string_in(self, part: Span) -> Option<Diagnostic> {
        let mut strings = Scanner::within(self.0, part).filter(|(it, _)| *it == Lexeme::String);
        strings.find_map(|(_, span)| self.string(span).err())
    }

    /// A string that must be UTF-8.
    pub fn name(self, span: Span) -> Result<String, Diagnostic> {
        String::from_utf8(self.string(span)?)
            .map_err(|_| Diagnostic::error(span, "a name must be valid UTF-8"))
    }

    /// An id, without its `$` and its quotes.
    pub fn id(self, span: Span) -> Result<Cow<'a, str>, Diagnostic> {
        let name = Span { start: span.start + 1, ..span };
        let id = match self.text(name) {
            [b'"', ..] => self.name(name)?.into(),
            ascii => String::from_utf8_lossy(ascii),
        };
        if id.is_empty() {
            return Err(Diagnostic::error(span, "an id needs a name after its `$`"));
        }
        Ok(id)
    }

    /// The name in the opening of an annotation, unless it is malformed.
    pub fn annotation_id(self, opening: Span) -> Option<Cow<'a, str>> {
        self.id(Span { start: opening.start + 1, ..opening }).ok()
    }
}
