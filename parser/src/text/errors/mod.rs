//! Says why the grammar stopped, in the user's terms.

mod expected;
mod forms;
mod habits;
mod misspelt;
mod outdated;
mod parentheses;
mod site;

pub use parentheses::{after_module, closes_nothing, unclosed};
use waxen_ast::{Diagnostic, Span};
use waxen_grammar::Unexpected;
use waxen_lexer::{Annotation, Keyword, Lexeme, Scanner, Source, Token, Tokens};

use self::site::Site;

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
        if let Some(error) = self.past_the_end(stop).or_else(|| self.unbalanced(stop)) {
            return error;
        }
        match token {
            Token::Opener(clause)
                if forms::is_clause(token) && expected::wants_instruction(&stop.expected) =>
            {
                let message =
                    format!("`({} ...)` must come before the first instruction", clause.keyword());
                Diagnostic::error(stop.span, message)
            }
            Token::Annotation(_) | Token::Hint(_) => self.misplaced_annotation(token, stop.span),
            _ => self.advised(stop),
        }
    }

    /// The unknown instructions in a `part` that the grammar never reached. Old text has many.
    pub fn unknown_instrs(&self, part: Span) -> impl Iterator<Item = Diagnostic> {
        let is_instr = |word: &str| match word.split_once('.') {
            Some((family, _)) => Token::words()
                .any(|(known, _)| known.split_once('.').is_some_and(|it| it.0 == family)),
            None => outdated::advice(word).is_some(),
        };
        Tokens::within(self.source, part)
            .filter(|(token, _)| *token == Token::Unknown)
            .take(super::MOST_SYNTAX_ERRORS)
            .filter(move |&(_, span)| is_instr(&self.text(span)))
            .map(|(_, span)| {
                let word = self.text(span);
                let hint = outdated::advice(&word).or_else(|| misspelt::instruction(&word, false));
                Diagnostic { hint, ..self.unknown_instr(span) }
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
        // The word after a parenthesis says more than the parenthesis does.
        let word = self.word_after(stop.span).filter(|_| stop.token == Some(Token::Open));
        let span = stop.span.to(word.unwrap_or(stop.span));
        let found = match stop.token {
            Some(_) => Source(self.source).quoted(span),
            None => "the end of the input".into(),
        };
        let expected = expected::summary(&stop.expected);
        Diagnostic::error(span, format!("expected {expected}, found {found}"))
    }

    fn unknown_instr(&self, word: Span) -> Diagnostic {
        Diagnostic::error(word, format!("unknown instruction {}", Source(self.source).quoted(word)))
    }

    /// The error for `stop` with the most specific hint that there is.
    fn advised(&self, stop: &Unexpected) -> Diagnostic {
        let Some(site) = Site::of(self, stop) else { return self.unexpected(stop) };
        let is_unknown = site.token == Token::Unknown;
        let is_instr = is_unknown && site.wants_instruction();
        let known = || habits::advice(&site).or_else(|| forms::advice(&site)).map(String::from);
        let hint = outdated::advice(&site.word)
            .or_else(known)
            .or_else(|| misspelt::keyword(&site).filter(|_| is_unknown && !is_instr))
            .or_else(|| habits::lacking_mark(&site))
            .or_else(|| match is_instr {
                true => misspelt::instruction(&site.word, site.opens),
                false => forms::example(&site),
            });
        let error = if is_instr { self.unknown_instr(stop.span) } else { self.unexpected(stop) };
        Diagnostic { hint, ..error }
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

    /// The error for a token after the `)` that ended the module.
    fn past_the_end(&self, stop: &Unexpected) -> Option<Diagnostic> {
        let footer = self.footer.or_else(|| {
            // The grammar stops before it notes a footer that something follows.
            let before = Span { start: self.field_start, end: stop.span.start };
            Some(Tokens::within(self.source, before).last().filter(|_| stop.expected.is_empty())?.1)
        })?;
        Some(match stop.token? {
            Token::Close => closes_nothing(self.source, self.whole, stop.span),
            _ => after_module(self.source, self.whole, footer, stop.span),
        })
    }

    /// A token that is out of place is often only the first sign of an earlier slip.
    fn unbalanced(&self, stop: &Unexpected) -> Option<Diagnostic> {
        let is_structural = stop.token != Some(Token::Unknown);
        let field = Span { start: self.field_start, end: stop.span.end };
        let error = parentheses::slip_before(self.source, self.whole, field, stop);
        Some(error.filter(|_| is_structural)?.with_related(stop.span, "so this is out of place"))
    }
}
