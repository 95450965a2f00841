//! The stream of tokens that the grammar reads: no comments, and no annotations that we do not know.

use waxen_ast::{HintKind, Span};

use crate::vocabulary::{VOCABULARY, Vocabulary};
use crate::{Annotation, Fault, Lexeme, Scanner, Source, Token};

/// The tokens of a text, with their spans.
#[derive(Clone)]
pub struct Tokens<'a> {
    scanner: Scanner<'a>,
    vocabulary: &'static Vocabulary,
    /// What followed a `(` and did not fuse with it.
    pending: Option<(Token, Span)>,
}

impl<'a> Tokens<'a> {
    /// Reads a part of `source`, giving spans in the whole.
    pub fn within(source: &'a [u8], part: Span) -> Self {
        Self { scanner: Scanner::within(source, part), vocabulary: &VOCABULARY, pending: None }
    }

    /// Goes on from `position`, where a token starts.
    #[inline]
    pub fn seek(&mut self, position: u32) {
        let source = self.scanner.source();
        self.scanner = Scanner::within(source, Span::new(position as usize, source.len()));
        self.pending = None;
    }

    /// The next token, if the last was [`Token::Open`].
    #[inline]
    pub fn after_open(&self) -> Option<Token> {
        self.pending.map(|(token, _)| token)
    }

    #[inline(always)]
    fn unfused(&mut self) -> Option<(Token, Span)> {
        loop {
            let (lexeme, span) = self.scanner.next()?;
            let token = match lexeme {
                Lexeme::Word => self
                    .vocabulary
                    .token(&self.scanner.source()[span.start as usize..], span.range().len()),
                Lexeme::Open => Token::Open,
                Lexeme::Close => Token::Close,
                Lexeme::String => Token::String,
                Lexeme::Reserved => Token::Unknown,
                Lexeme::Invalid(fault) => Token::Invalid(fault),
                Lexeme::LineComment | Lexeme::BlockComment => continue,
                Lexeme::Annotation => match self.annotation(span) {
                    Ok(None) => continue,
                    Ok(Some(known)) => return Some(known),
                    Err((fault, span)) => return Some((Token::Invalid(fault), span)),
                },
            };
            return Some((token, span));
        }
    }

    #[inline(never)]
    fn annotation(&mut self, opening: Span) -> Result<Option<(Token, Span)>, (Fault, Span)> {
        let id = Source(self.scanner.source()).annotation_id(opening);
        let id = id.ok_or((Fault::AnnotationId, opening))?;
        let known = Annotation::from_keyword(id.as_bytes());
        let token =
            known.map(Token::Annotation).or(HintKind::from_keyword(id.as_bytes()).map(Token::Hint));
        let span = match known {
            // The condition comes with the opening.
            Some(Annotation::If) => skip(&mut self.scanner, opening, 0)?,
            Some(annotation) if annotation <= Annotation::String => opening,
            _ => skip(&mut self.scanner, opening, 1)?,
        };
        if token.is_none() {
            check_strings(self.scanner.source(), span)?;
        }
        Ok(token.map(|token| (token, span)))
    }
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

fn check_strings(source: &[u8], part: Span) -> Result<(), (Fault, Span)> {
    let mut strings = Scanner::within(source, part).filter(|(it, _)| *it == Lexeme::String);
    let faulty = strings.find(|&(_, span)| Source(source).string(span).is_err());
    faulty.map_or(Ok(()), |(_, span)| Err((Fault::String, span)))
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Span);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(pending) = self.pending.take() {
            return Some(pending);
        }
        let mut open: Option<Span> = None;
        loop {
            return match (open, self.unfused()) {
                (None, Some((Token::Open, span))) => {
                    open = Some(span);
                    continue;
                }
                (None, token) => token,
                (Some(open), Some((Token::Keyword(word), span))) if word.opens_form() => {
                    Some((Token::Opener(word), open.to(span)))
                }
                (Some(open), token) => {
                    self.pending = token;
                    Some((Token::Open, open))
                }
            };
        }
    }
}
