//! A cursor for reading s-expressions by hand. It passes over comments and annotations.

use waxen_ast::{Diagnostic, Scalar, Span};

use crate::tokens::skip;
use crate::{Lexeme, Scanner, Source};

/// A place in a text. Cloning it is cheap, and is the way to look ahead.
#[derive(Clone)]
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    next: Option<(Lexeme, Span)>,
    last: Span,
}

impl<'a> Reader<'a> {
    /// Reads all of `source` after its preamble.
    pub fn new(source: &'a [u8]) -> Self {
        Self::from_scanner(Scanner::new(source))
    }

    /// Reads what follows the name of the annotation at `span`.
    pub fn inside_annotation(source: &'a [u8], span: Span) -> Self {
        let mut scanner = Scanner::within(source, span);
        scanner.next();
        Self::from_scanner(scanner)
    }

    fn from_scanner(scanner: Scanner<'a>) -> Self {
        let mut reader = Self { scanner, next: None, last: Span::default() };
        reader.advance();
        reader
    }

    /// The text, for decoding literals.
    pub fn source(&self) -> Source<'a> {
        Source(self.scanner.source())
    }

    /// The next lexeme, or `None` at the end.
    pub fn peek(&self) -> Option<Lexeme> {
        self.next.map(|(lexeme, _)| lexeme)
    }

    /// The next lexeme's text, if it is a word.
    pub fn peek_word(&self) -> Option<&'a [u8]> {
        (self.peek()? == Lexeme::Word).then(|| self.source().text(self.span()))
    }

    /// The word after the next lexeme, if that is `(`.
    pub fn peek_form(&self) -> Option<&'a [u8]> {
        let mut ahead = self.clone();
        ahead.take(Lexeme::Open)?;
        ahead.peek_word()
    }

    /// Where the next lexeme is.
    pub fn span(&self) -> Span {
        self.next.map_or(Span::at(self.scanner.source().len()), |(_, span)| span)
    }

    /// Where the lexeme last read is.
    pub fn last_span(&self) -> Span {
        self.last
    }

    /// Passes the next lexeme, and gives its span.
    pub fn advance(&mut self) -> Span {
        self.last = self.span();
        self.next = loop {
            match self.scanner.next() {
                Some((Lexeme::LineComment | Lexeme::BlockComment, _)) => {}
                Some((Lexeme::Annotation, opening)) => {
                    if let Err((fault, span)) = skip(&mut self.scanner, opening, 1) {
                        break Some((Lexeme::Invalid(fault), span));
                    }
                }
                other => break other,
            }
        };
        self.last
    }

    /// Passes the next lexeme if it is `lexeme`.
    pub fn take(&mut self, lexeme: Lexeme) -> Option<Span> {
        (self.peek() == Some(lexeme)).then(|| self.advance())
    }

    /// Passes the next lexeme if it is `word`.
    pub fn take_word(&mut self, word: &str) -> bool {
        self.peek_word() == Some(word.as_bytes()) && self.take(Lexeme::Word).is_some()
    }

    /// Passes `(` and `word` if they come next.
    pub fn take_form(&mut self, word: &str) -> bool {
        self.peek_form() == Some(word.as_bytes())
            && self.take(Lexeme::Open).is_some()
            && self.take_word(word)
    }

    /// Passes an id if one comes next; [`Source::id`] decodes it.
    pub fn take_id(&mut self) -> Option<Span> {
        self.peek_word()?.starts_with(b"$").then(|| self.advance())
    }

    /// Passes `lexeme`, which messages call `what`.
    pub fn expect(&mut self, lexeme: Lexeme, what: &str) -> Result<Span, Diagnostic> {
        self.take(lexeme).ok_or_else(|| self.expected(what))
    }

    /// Reads a word that `meaning` knows.
    pub fn keyword<T>(
        &mut self,
        what: &str,
        meaning: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T, Diagnostic> {
        let meaning = self.peek_word().and_then(meaning).ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(meaning)
    }

    /// Passes `)`.
    pub fn close(&mut self) -> Result<Span, Diagnostic> {
        self.expect(Lexeme::Close, "`)`")
    }

    /// Passes all up to and including the `)` of the form that began at `opening`, and gives its span.
    pub fn skip_rest(&mut self, opening: Span) -> Result<Span, Diagnostic> {
        let mut depth = 1_usize;
        while depth > 0 {
            match self.peek() {
                Some(Lexeme::Open) => depth += 1,
                Some(Lexeme::Close) => depth -= 1,
                Some(Lexeme::Invalid(_)) => return Err(self.expected("`)`")),
                None => return Err(Diagnostic::error(opening, "this parenthesis is never closed")),
                Some(_) => {}
            }
            self.advance();
        }
        Ok(opening.to(self.last))
    }

    /// Reads an unsigned number.
    pub fn u32(&mut self) -> Result<u32, Diagnostic> {
        self.source().u32(self.expect(Lexeme::Word, "a number")?)
    }

    /// Reads a number, as [`Source::scalar`] does.
    pub fn scalar(&mut self, ty: Scalar) -> Result<u64, Diagnostic> {
        self.source().scalar(self.expect(Lexeme::Word, "a number")?, ty)
    }

    /// Reads a string that must be UTF-8.
    pub fn name(&mut self) -> Result<String, Diagnostic> {
        self.source().name(self.expect(Lexeme::String, "a string")?)
    }

    /// Reads any number of strings, and joins them.
    pub fn strings(&mut self) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::new();
        while let Some(span) = self.take(Lexeme::String) {
            self.source().append_string(span, &mut bytes)?;
        }
        Ok(bytes)
    }

    /// The error for finding the next lexeme in place of `what`.
    pub fn expected(&self, what: &str) -> Diagnostic {
        // The word after a parenthesis says more than the parenthesis does.
        let mut last = self.clone();
        if self.peek_form().is_some() {
            last.advance();
        }
        let span = self.span().to(last.span());
        let found = match self.peek() {
            Some(Lexeme::Invalid(fault)) => return fault.diagnose(self.source().0, span),
            Some(_) => self.source().quoted(span),
            None => "the end of the input".into(),
        };
        Diagnostic::error(span, format!("expected {what}, found {found}"))
    }
}
