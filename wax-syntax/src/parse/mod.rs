//! From text to tree.

mod attributes;
mod builder;
mod habits;
mod items;
mod literals;
mod pieces;
mod syntax_error;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/parse/grammar.rs"
);

use std::sync::{Mutex, PoisonError};

use builder::Builder;

use waxen_ast::{Diagnosed, Diagnostic, MAX_INPUT_SIZE, Span, Symbols, unless_faulty};

use crate::lexer::{Lexer, Soft, Token};
use crate::tree::{Comment, Module};

/// After this many syntax errors the rest of a file is left unread.
const MAX_SYNTAX_ERRORS: usize = 20;

/// Reads a Wax file. After a syntax error it goes on with the next item, to report more.
pub fn parse(source: &[u8]) -> Diagnosed<Module> {
    if source.len() > MAX_INPUT_SIZE {
        let message = format!("the input is past the limit of {MAX_INPUT_SIZE} bytes");
        return Err(Diagnostic::error(Span::default(), message).into());
    }
    let symbols = Mutex::default();
    let mut module =
        pieces::parse(source, &symbols).map_or_else(|| parse_whole(source, &symbols), Ok)?;
    module.symbols = symbols.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(module)
}

fn parse_whole(source: &[u8], symbols: &Mutex<Symbols>) -> Diagnosed<Module> {
    let mut lexer = Lexer::new(source);
    let mut errors = Vec::new();
    loop {
        let mut builder = Builder::new(source, Module::default(), symbols);
        let error = match builder.read(lexer.clone()) {
            Ok(()) if errors.is_empty() => return unless_faulty(builder.module, builder.errors),
            Ok(()) => return Err(errors),
            Err(stop) => syntax_error::describe(source, lexer.clone(), stop),
        };
        let next = next_item(source, lexer, error.span);
        errors.push(error);
        match next {
            Some(start) if errors.len() < MAX_SYNTAX_ERRORS => lexer = Lexer::at(source, start),
            _ => return Err(errors),
        }
    }
}

/// Why the parser gave up.
type Stop = lalrpop_util::ParseError<u32, Token, Box<Diagnostic>>;

impl<'a> Builder<'a> {
    /// Reads all that `lexer` has left.
    fn read(&mut self, lexer: Lexer<'a>) -> Result<(), Stop> {
        let mut tokens =
            Tokens { source: self.source, lexer, comments: Vec::new(), code_end: None };
        self.module.items = grammar::ModuleParser::new().parse(self, &mut tokens)?;
        self.module.comments = tokens.comments;
        Ok(())
    }
}

/// The offset of the first line from `error` on that can only start an item.
fn next_item(source: &[u8], lexer: Lexer, error: Span) -> Option<usize> {
    let starts_item = |&(token, span): &(Token, Span)| {
        matches!(token, Token::Fn | Token::Const | Token::Soft(Soft::Import | Soft::Type))
            && span.start >= error.start
            && source[span.start as usize - 1] == b'\n'
    };
    lexer.skip(1).find(starts_item).map(|(_, span)| span.start as usize)
}

/// What the grammar reads. Comments are put aside.
struct Tokens<'a> {
    source: &'a [u8],
    lexer: Lexer<'a>,
    comments: Vec<Comment>,
    /// Where the last token, or comment on its line, ended.
    code_end: Option<u32>,
}

impl Tokens<'_> {
    fn keep_comment(&mut self, span: Span) {
        let on_same_line =
            |&end: &u32| !self.source[end as usize..span.start as usize].contains(&b'\n');
        self.code_end = self.code_end.filter(on_same_line).map(|_| span.end);
        let text = String::from_utf8_lossy(&self.source[span.range()]).into();
        self.comments.push(Comment::new(text, self.source, span, self.code_end.is_some()));
    }
}

impl Iterator for Tokens<'_> {
    type Item = (u32, Token, u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (token, span) = self.lexer.next()?;
            let token = match token {
                Token::Comment => {
                    self.keep_comment(span);
                    continue;
                }
                Token::OpenBrace | Token::OpenBracket => self.lexer.refine(token),
                _ => token,
            };
            self.code_end = Some(span.end);
            return Some((span.start, token, span.end));
        }
    }
}
