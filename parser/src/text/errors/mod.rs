//! Says why the grammar stopped, in the user's terms.

mod expected;
mod forms;
mod misspelt;
mod outdated;
mod parentheses;

pub use parentheses::{after_module, closes_nothing, unclosed};
use waxen_ast::{Diagnostic, Span};
use waxen_grammar::Unexpected;
use waxen_lexer::{Annotation, Keyword, Lexeme, Scanner, Source, Token, Tokens};

/// What is known around a syntax error.
pub struct Context<'a> {
    pub source: &'a [u8],
    pub whole: Span,
    /// The end of the last field that was read in full.
    pub field_start: u32,
    /// The `)` that ended the module, if one has.
    pub footer: Option<Span>,
}

impl Context<'_> {
    pub fn explain(&self, stop: &Unexpected) -> Diagnostic {
        let Some(token) = stop.token else {
            return unclosed(self.source, self.whole).unwrap_or_else(|| self.unexpected(stop));
        };
        if let Token::Invalid(fault) = token {
            return fault.diagnose(self.source, stop.span);
        }
        if let Some(error) = self.script_command(stop) {
            return error;
        }
        if let Some(footer) = self.footer {
            if token == Token::Close {
                return closes_nothing(self.source, self.whole, stop.span);
            }
            return after_module(self.source, self.whole, footer, stop.span);
        }
        if let Some(error) = self.extra_or_missing_parenthesis(token, stop) {
            return error;
        }
        let error = match token {
            Token::Opener(
                clause @ (Keyword::Local | Keyword::Param | Keyword::Result | Keyword::Export),
            ) if expected::wants_instruction(&stop.expected) => {
                let message =
                    format!("`({} ...)` must come before the first instruction", clause.keyword());
                Diagnostic::error(stop.span, message)
            }
            Token::Unknown => self.unknown_word(stop),
            Token::Annotation(_) | Token::Hint(_) => self.misplaced_annotation(token, stop.span),
            // The word after a parenthesis says more than the parenthesis does.
            Token::Open => match self.word_after(stop.span) {
                Some(word) => self.unexpected(&Unexpected {
                    span: stop.span.to(word),
                    expected: stop.expected.clone(),
                    ..*stop
                }),
                None => self.unexpected(stop),
            },
            _ => self.unexpected(stop),
        };
        let before = Span { start: self.field_start, end: stop.span.start };
        let form = parentheses::innermost_keyword(self.source, before).map(|it| self.text(it));
        let advice =
            forms::advice(form.as_deref().unwrap_or("module"), token, &self.text(error.span));
        Diagnostic { hint: advice.map(String::from).or(error.hint), ..error }
    }

    /// The unknown instructions in a `part` that the grammar never reached. Old text has many.
    pub fn unknown_instrs(&self, part: Span) -> impl Iterator<Item = Diagnostic> {
        let is_instr = |word: &str| match word.split_once('.') {
            Some((family, _)) => Token::words()
                .any(|(known, _)| known.split_once('.').is_some_and(|it| it.0 == family)),
            None => outdated::advice(word).is_some(),
        };
        let expected = vec![expected::INSTRUCTION.to_owned()];
        Tokens::within(self.source, part)
            .filter(|(token, _)| *token == Token::Unknown)
            .take(super::MOST_SYNTAX_ERRORS)
            .filter(move |&(_, span)| is_instr(&self.text(span)))
            .map(move |(token, span)| {
                self.unknown_word(&Unexpected {
                    token: Some(token),
                    span,
                    expected: expected.clone(),
                })
            })
    }

    fn text(&self, span: Span) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.source[span.range()])
    }

    fn word_after(&self, span: Span) -> Option<Span> {
        let rest = Span { start: span.end, ..self.whole };
        let (lexeme, word) = Scanner::within(self.source, rest).next()?;
        matches!(lexeme, Lexeme::Word | Lexeme::Reserved).then_some(word)
    }

    fn unexpected(&self, stop: &Unexpected) -> Diagnostic {
        let found = match stop.token {
            Some(_) => Source(self.source).quoted(stop.span),
            None => "the end of the input".into(),
        };
        let expected = expected::summary(&stop.expected);
        let error = Diagnostic::error(stop.span, format!("expected {expected}, found {found}"));
        let text = self.text(stop.span);
        match text.strip_prefix('(').map(str::trim_start) {
            Some(word) => {
                let forms = stop.expected.iter().filter_map(|name| name.strip_prefix('('));
                error.with_suggestion("(", word, forms)
            }
            None => match outdated::advice(&text) {
                Some(advice) => error.with_hint(advice),
                None => error,
            },
        }
    }

    fn unknown_word(&self, stop: &Unexpected) -> Diagnostic {
        let word = self.text(stop.span);
        let error = match expected::wants_instruction(&stop.expected) {
            true => {
                let word = Source(self.source).quoted(stop.span);
                Diagnostic::error(stop.span, format!("unknown instruction {word}"))
            }
            false => self.unexpected(stop),
        };
        if let Some(advice) = outdated::advice(&word) {
            return error.with_hint(advice);
        }
        if word.starts_with("//") || word.starts_with("/*") || word.starts_with([';', '#']) {
            return error.with_hint("a comment starts with `;;`, or stands between `(;` and `;)`");
        }
        if word.contains(['"', ',']) {
            return error.with_hint("words, ids and strings are separated by blanks alone");
        }
        misspelt::suggest(error, &word)
    }

    fn misplaced_annotation(&self, token: Token, span: Span) -> Diagnostic {
        use Annotation::*;
        let (name, place) = match token {
            Token::Hint(kind @ waxen_ast::HintKind::Priority) => {
                (kind.keyword(), "in a function, before its first instruction")
            }
            Token::Hint(kind) => (kind.keyword(), "in a function, before an instruction"),
            Token::Annotation(annotation) => (
                annotation.keyword(),
                match annotation {
                    If | String => "among the fields of a module or among instructions",
                    Then | Else => "in an `(@if ...)`, after the condition",
                    Type => {
                        "for the type of a value, not of a table, segment or cast, or among the fields"
                    }
                    Encoding => {
                        "among the fields of a module, or after an instruction's immediates"
                    }
                    Char => "among instructions",
                    Name => "once, right after a definition's keyword and id",
                    Custom | Producers | Dylink | Feature => "among the fields of a module",
                },
            ),
            _ => unreachable!("the token is an annotation"),
        };
        Diagnostic::error(span, format!("misplaced `@{name}` annotation"))
            .with_hint(format!("it can only stand {place}"))
    }

    fn script_command(&self, stop: &Unexpected) -> Option<Diagnostic> {
        let word = match stop.token? {
            Token::Open => self.word_after(stop.span)?,
            Token::Opener(Keyword::Module) if self.footer.is_some() => stop.span,
            _ => return None,
        };
        let (message, hint) = match &*self.text(word) {
            "component" => ("this is a component, not a module", "waxen reads core modules only"),
            command
                if command.starts_with("assert_")
                    || command.ends_with("module")
                    || ["invoke", "register"].contains(&command) =>
            {
                ("this is a script, not a single module", "run it with `waxen wast`")
            }
            _ => return None,
        };
        Some(Diagnostic::error(stop.span.to(word), message).with_hint(hint))
    }

    /// A token that is out of place is often only the first sign of an earlier slip.
    fn extra_or_missing_parenthesis(&self, token: Token, stop: &Unexpected) -> Option<Diagnostic> {
        let field = Span { start: self.field_start, end: stop.span.end };
        let is_structural = !matches!(token, Token::Unknown);
        let error =
            parentheses::slip_before(self.source, self.whole, field).filter(|_| is_structural)?;
        Some(error.with_related(stop.span, "so this is out of place"))
    }
}
