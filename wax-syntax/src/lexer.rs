//! Wax's tokens. They carry no text: a span finds it.

use logos::Logos;
use waxen_ast::Span;

use crate::tree::BinaryOp::{self, *};

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(subpattern word = r"(?-u)[a-zA-Z_\x80-\xff][a-zA-Z0-9_'\x80-\xff]*")]
#[logos(subpattern digits = r"[0-9](_?[0-9])*")]
#[logos(subpattern hex = r"[0-9a-fA-F](_?[0-9a-fA-F])*")]
#[rustfmt::skip]
pub(crate) enum Token {
    /// Letters beyond ASCII are checked when it is interned.
    #[regex("(?&word)")] Identifier,
    #[regex("'(?&word)")] Label,
    #[regex("(?&digits)|0x(?&hex)", priority = 10)] Int,
    #[regex(r"(?&digits)(\.(?&digits)?)?([eE][+-]?(?&digits))?", priority = 9)]
    #[regex(r"0x(?&hex)(\.(?&hex)?)?([pP][+-]?(?&digits))?", priority = 9)]
    #[regex("inf|nan|nan:0x(?&hex)", priority = 9)] Float,
    #[regex(r"(?-u)'([^'\\\n]|[\xc0-\xff][\x80-\xbf]+|\\[^\n][0-9a-zA-Z{}_]*)'", priority = 9)]
    Char,
    #[token("\"", string)] String,
    #[token("//", line_comment)]
    #[token("/*", block_comment)] Comment,

    #[token("as")] As,
    #[token("become")] Become,
    #[token("br")] Br,
    #[token("br_if")] BrIf,
    #[token("br_on_cast")] BrOnCast,
    #[token("br_on_cast_fail")] BrOnCastFail,
    #[token("br_on_non_null")] BrOnNonNull,
    #[token("br_on_null")] BrOnNull,
    #[token("br_table")] BrTable,
    #[token("catch")] Catch,
    #[token("const")] Const,
    #[token("descriptor")] Descriptor,
    #[token("dispatch")] Dispatch,
    #[token("do")] Do,
    #[token("else")] Else,
    #[token("fn")] Fn,
    #[token("if")] If,
    #[token("is")] Is,
    #[token("let")] Let,
    #[token("loop")] Loop,
    #[token("match")] Match,
    #[token("mut")] Mut,
    #[token("nop")] Nop,
    #[token("null")] Null,
    #[token("return")] Return,
    #[token("suspend")] Suspend,
    #[token("throw")] Throw,
    #[token("throw_ref")] ThrowRef,
    #[token("try")] Try,
    #[token("try_legacy")] TryLegacy,
    #[token("unreachable")] Unreachable,
    #[token("while")] While,
    #[token("_", priority = 9)] Underscore,

    #[token("cont", |_| Soft::Cont)]
    #[token("custom", |_| Soft::Custom)]
    #[token("data", |_| Soft::Data)]
    #[token("delegate", |_| Soft::Delegate)]
    #[token("describes", |_| Soft::Describes)]
    #[token("elem", |_| Soft::Elem)]
    #[token("import", |_| Soft::Import)]
    #[token("memory", |_| Soft::Memory)]
    #[token("on", |_| Soft::On)]
    #[token("open", |_| Soft::Open)]
    #[token("pagesize", |_| Soft::Pagesize)]
    #[token("rec", |_| Soft::Rec)]
    #[token("rethrow", |_| Soft::Rethrow)]
    #[token("shared", |_| Soft::Shared)]
    #[token("table", |_| Soft::Table)]
    #[token("tag", |_| Soft::Tag)]
    #[token("type", |_| Soft::Type)] Soft(Soft),

    #[token("*", |_| Mul)] #[token("/", |_| Div)] #[token("/s", |_| DivS)] #[token("/u", |_| DivU)]
    #[token("%s", |_| RemS)] #[token("%u", |_| RemU)] #[token("^", |_| Xor)]
    #[token("<<", |_| Shl)] #[token(">>s", |_| ShrS)] #[token(">>u", |_| ShrU)]
    #[token("==", |_| Eq)] #[token("!=", |_| Ne)]
    #[token("<", |_| Lt)] #[token("<s", |_| LtS)] #[token("<u", |_| LtU)]
    #[token("<=", |_| Le)] #[token("<=s", |_| LeS)] #[token("<=u", |_| LeU)]
    #[token(">", |_| Gt)] #[token(">s", |_| GtS)] #[token(">u", |_| GtU)]
    #[token(">=", |_| Ge)] #[token(">=s", |_| GeS)] #[token(">=u", |_| GeU)] Operator(BinaryOp),

    #[token("+=", |_| Add)] #[token("-=", |_| Sub)] #[token("*=", |_| Mul)]
    #[token("/=", |_| Div)] #[token("/s=", |_| DivS)] #[token("/u=", |_| DivU)]
    #[token("%s=", |_| RemS)] #[token("%u=", |_| RemU)]
    #[token("&=", |_| And)] #[token("|=", |_| Or)] #[token("^=", |_| Xor)]
    #[token("<<=", |_| Shl)] #[token(">>s=", |_| ShrS)] #[token(">>u=", |_| ShrU)]
    Compound(BinaryOp),

    #[token("(")] OpenParen,
    #[token(")")] CloseParen,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token("{")] OpenBrace,
    #[token("}")] CloseBrace,
    #[token("#[")] OpenAttribute,
    #[token("#![")] OpenInnerAttribute,
    #[token("&")] Ampersand,
    #[token("->")] Arrow,
    #[token("@")] At,
    #[token("!")] Bang,
    #[token("|")] Bar,
    #[token(":")] Colon,
    #[token("::")] ColonColon,
    #[token(":=")] ColonEquals,
    #[token(",")] Comma,
    #[token(".")] Dot,
    #[token("..")] DotDot,
    #[token("=")] Equals,
    #[token("=>")] FatArrow,
    #[token("#")] Hash,
    #[token("-")] Minus,
    #[token("+")] Plus,
    #[token("++")] PlusPlus,
    #[token("?")] Question,
    #[token(";")] Semicolon,

    /// A `[` before `name |`.
    OpenTypedArray,
    /// A `[` before a list of labels.
    OpenJumpTable,
    /// A `{` that cannot start a struct.
    OpenBlock,
    /// What is no token, or a string or a comment that does not end.
    Invalid,
}

/// A word that is a keyword only where no name could stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Soft {
    Cont, Custom, Data, Delegate, Describes, Elem, Import, Memory, On, Open, Pagesize, Rec, Rethrow,
    Shared, Table, Tag, Type,
}

impl Token {
    pub fn is_name(self) -> bool {
        matches!(self, Self::Identifier | Self::Soft(_))
    }
}

/// Whether `word` can name something in Wax.
pub fn is_identifier(word: &str) -> bool {
    only_token(word).is_some_and(Token::is_name) && first_stray_char(word).is_none()
}

/// Whether `word` can follow the `'` of a label, as a reserved word can.
pub fn is_label(word: &str) -> bool {
    only_token(&format!("'{word}")) == Some(Token::Label) && first_stray_char(word).is_none()
}

pub(crate) fn only_token(text: &str) -> Option<Token> {
    let (token, span) = Lexer::at(text.as_bytes(), 0).next()?;
    (span == Span::new(0, text.len())).then_some(token)
}

/// The first character of a lexed word that may not stand where it does, and its offset.
pub(crate) fn first_stray_char(word: &str) -> Option<(usize, char)> {
    if word.is_ascii() {
        return None;
    }
    word.char_indices().find(|&(offset, char)| match offset {
        0 => char != '_' && !unicode_ident::is_xid_start(char),
        _ => char != '\'' && !unicode_ident::is_xid_continue(char),
    })
}

/// The tokens of a text, comments included.
#[derive(Clone)]
pub(crate) struct Lexer<'a>(logos::Lexer<'a, Token>);

impl<'a> Lexer<'a> {
    /// Starts after a byte-order mark and a `#!` line.
    pub fn new(source: &'a [u8]) -> Self {
        Self::at(source, preamble(source).end)
    }

    pub fn at(source: &'a [u8], offset: usize) -> Self {
        let mut lexer = Token::lexer(source);
        lexer.bump(offset);
        Self(lexer)
    }

    /// Tells apart the uses of `[` and `{` that LR(1) cannot, by the two tokens that follow.
    pub fn refine(&self, opener: Token) -> Token {
        use Token::*;
        let mut ahead = self.clone().map(|(token, _)| token).filter(|&token| token != Comment);
        let Some(first) = ahead.next() else { return opener };
        match (opener, first) {
            (OpenBracket, Else) => OpenJumpTable,
            (OpenBracket, Label) if ahead.next() != Some(Colon) => OpenJumpTable,
            (OpenBracket, _) if first.is_name() && ahead.next() == Some(Bar) => OpenTypedArray,
            (OpenBrace, CloseBrace | DotDot | Descriptor) => OpenBrace,
            (OpenBrace, _) if !first.is_name() => OpenBlock,
            (OpenBrace, _) => match ahead.next() {
                Some(Colon | Comma | CloseBrace | Bar) => OpenBrace,
                _ => OpenBlock,
            },
            _ => opener,
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = (Token, Span);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let token = self.0.next()?.unwrap_or(Token::Invalid);
        let range = self.0.span();
        Some((token, Span::new(range.start, range.end)))
    }
}

/// Where the `#!` line is. Without one, this is empty and follows any byte-order mark.
pub(crate) fn preamble(source: &[u8]) -> std::ops::Range<usize> {
    let text = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let start = source.len() - text.len();
    let is_script = text.starts_with(b"#!") && !text.starts_with(b"#![");
    start..start + if is_script { line_length(text) } else { 0 }
}

fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

fn line_comment(lexer: &mut logos::Lexer<Token>) {
    lexer.bump(line_length(lexer.remainder()));
}

/// Block comments nest.
fn block_comment(lexer: &mut logos::Lexer<Token>) -> bool {
    let mut depth = 1;
    while depth > 0 {
        let length = match lexer.remainder() {
            [] => return false,
            [b'/', b'*', ..] => {
                depth += 1;
                2
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                2
            }
            _ => 1,
        };
        lexer.bump(length);
    }
    true
}

/// A string ends at a quote that follows an even number of backslashes.
fn string(lexer: &mut logos::Lexer<Token>) -> bool {
    let rest = lexer.remainder();
    let is_escaped = |at| rest[..at].iter().rev().take_while(|&&it| it == b'\\').count() % 2 == 1;
    let mut stops = memchr::memchr2_iter(b'"', b'\n', rest);
    let end = stops.find(|&at| rest[at] == b'\n' || !is_escaped(at)).unwrap_or(rest.len());
    let is_closed = rest.get(end) == Some(&b'"');
    lexer.bump(end + usize::from(is_closed));
    is_closed
}
