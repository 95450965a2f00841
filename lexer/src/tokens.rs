//! The stream of tokens that the grammar reads: no comments, and no annotations that we do not know.

use waxen_ast::{HintKind, Span};

use crate::vocabulary::{VOCABULARY, Vocabulary};
use crate::{Annotation, Fault, Lexeme, Scanner, Source, Token};

/// The tokens of a text, with their spans.
#[derive(Clone)]
pub struct Tokens<'a> {
    unfused: Unfused<'a>,
    /// What followed a `(` and did not fuse with it.
    pending: Option<(Token, Span)>,
}

impl<'a> Tokens<'a> {
    /// Reads a part of `source`, giving spans in the whole.
    pub fn within(source: &'a [u8], part: Span) -> Self {
        Self { unfused: Unfused::within(source, part), pending: None }
    }

    /// Goes on from `position`, where a token starts.
    #[inline]
    pub fn seek(&mut self, position: u32) {
        self.unfused.seek(position);
        self.pending = None;
    }

    /// The next token, if the last was [`Token::Open`].
    #[inline]
    pub fn after_open(&self) -> Option<Token> {
        self.pending.map(|(token, _)| token)
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Span);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(pending) = self.pending.take() {
            return Some(pending);
        }
        let (token, span) = self.unfused.next()?;
        if token == Token::Open {
            match self.unfused.next() {
                Some((Token::Keyword(word), last)) if word.opens_form() => {
                    return Some((Token::Opener(word), span.to(last)));
                }
                next => self.pending = next,
            }
        }
        Some((token, span))
    }
}

/// As [`Tokens`], but a `(` is always a token of its own.
#[derive(Clone, Copy)]
pub struct Unfused<'a> {
    scanner: Scanner<'a>,
    vocabulary: &'static Vocabulary,
}

impl<'a> Unfused<'a> {
    /// Reads a part of `source`, giving spans in the whole.
    pub fn within(source: &'a [u8], part: Span) -> Self {
        Self { scanner: Scanner::within(source, part), vocabulary: &VOCABULARY }
    }

    /// Goes on from `position`, where a token starts.
    #[inline]
    pub fn seek(&mut self, position: u32) {
        self.scanner.seek(position as usize);
    }

    #[inline(always)]
    fn usual(&self, lexeme: Lexeme, span: Span) -> Option<Token> {
        match lexeme {
            Lexeme::Word => {
                let text = &self.scanner.source()[span.start as usize..];
                Some(self.vocabulary.token(text, span.range().len()))
            }
            Lexeme::Open => Some(Token::Open),
            Lexeme::Close => Some(Token::Close),
            _ => None,
        }
    }

    /// The token that starts with this lexeme, or else the next.
    #[inline(never)]
    fn unusual(&mut self, mut lexeme: Lexeme, mut span: Span) -> Option<(Token, Span)> {
        loop {
            let token = match lexeme {
                Lexeme::Word | Lexeme::Open | Lexeme::Close => self.usual(lexeme, span),
                Lexeme::String => Some(Token::String),
                Lexeme::Reserved => Some(Token::Unknown),
                Lexeme::Invalid(fault) => Some(Token::Invalid(fault)),
                Lexeme::LineComment | Lexeme::BlockComment => None,
                Lexeme::Annotation => {
                    let token;
                    (token, span) = annotation(&mut self.scanner, span)
                        .unwrap_or_else(|(fault, span)| (Some(Token::Invalid(fault)), span));
                    token
                }
            };
            if let Some(token) = token {
                return Some((token, span));
            }
            (lexeme, span) = self.scanner.next()?;
        }
    }
}

impl Iterator for Unfused<'_> {
    type Item = (Token, Span);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (lexeme, span) = self.scanner.next()?;
        if let Some(token) = self.usual(lexeme, span) {
            return Some((token, span));
        }
        // A copy, so that a caller's own may stay in registers.
        let mut copy = *self;
        let token = copy.unusual(lexeme, span);
        self.scanner.seek(copy.scanner.position());
        token
    }
}

/// The token that `opening` starts, unless we do not know that annotation, and how far it reaches.
fn annotation(rest: &mut Scanner, opening: Span) -> Result<(Option<Token>, Span), (Fault, Span)> {
    let source = rest.source();
    let id = Source(source).annotation_id(opening).ok_or((Fault::AnnotationId, opening))?;
    let known = Annotation::from_keyword(id.as_bytes());
    let token =
        known.map(Token::Annotation).or(HintKind::from_keyword(id.as_bytes()).map(Token::Hint));
    let span = match known {
        // The condition comes with the opening.
        Some(Annotation::If) => skip(rest, opening, 0)?,
        Some(annotation) if annotation <= Annotation::String => opening,
        _ => skip(rest, opening, 1)?,
    };
    if token.is_none() && Source(source).faulty_string_in(span).is_some() {
        return Err((Fault::StringInAnnotation, span));
    }
    Ok((token, span))
}

/// Reads on from `opening` until `depth` parentheses have closed, or with none, over one item.
pub(crate) fn skip(
    scanner: &mut Scanner,
    opening: Span,
    mut depth: isize,
) -> Result<Span, (Fault, Span)> {
    for (lexeme, span) in scanner {
        match lexeme {
            Lexeme::Open | Lexeme::Annotation => depth += 1,
            Lexeme::Close => depth -= 1,
            Lexeme::Invalid(fault) => return Err((fault, span)),
            Lexeme::LineComment | Lexeme::BlockComment => continue,
            Lexeme::Word | Lexeme::String | Lexeme::Reserved => {}
        }
        if depth <= 0 {
            return Ok(opening.to(span));
        }
    }
    Err((Fault::UnclosedAnnotation, opening))
}
