//! Reads a run of simple instructions, flat or folded, without the parser. At anything else it
//! stops, and the grammar, which knows these instructions too, goes on from there.

use waxen_ast::{Index, NumType, Op, Span};
use waxen_lexer::{Annotation, Keyword, Token, Tokens};

use super::{Builder, Divider, MemArg};
use crate::terminals::Handover;

/// What the grammar would take at the start of a run.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowed {
    Anything,
    Folded,
    /// One instruction, which is not worth a run.
    One,
}

/// Tokens with one of look-ahead.
struct Ahead<'a> {
    tokens: Tokens<'a>,
    token: Token,
    span: Span,
}

impl Ahead<'_> {
    #[inline(always)]
    fn advance(&mut self) -> Span {
        let passed = self.span;
        let end = (Token::Unknown, Span { start: passed.end, ..passed });
        (self.token, self.span) = self.tokens.next().unwrap_or(end);
        passed
    }
}

impl Builder<'_> {
    pub fn run(&mut self, start: Span, allowed: Allowed) {
        let mut handover = Handover { position: start.start, open_operators: 0 };
        if allowed != Allowed::One {
            let mut tokens = self.tokens.clone();
            tokens.seek(start.start);
            let mut ahead =
                Ahead { tokens, token: Token::Unknown, span: Span::at(start.start as usize) };
            ahead.advance();
            while self.step(&mut ahead, &mut handover.open_operators, allowed).is_some() {
                handover.position = ahead.span.start;
            }
        }
        self.handover.set(handover);
    }

    /// Reads one instruction, or closes one. If it cannot, it leaves the builder as it was.
    #[inline(always)]
    fn step(&mut self, ahead: &mut Ahead, open: &mut usize, allowed: Allowed) -> Option<()> {
        let is_folded = ahead.token == Token::Open;
        if is_folded {
            ahead.advance();
        } else if ahead.token == Token::Close && *open > 0 {
            ahead.advance();
            self.undefer();
            *open -= 1;
            return Some(());
        } else if *open > 0 || allowed == Allowed::Folded {
            return None;
        }

        self.simple_instr(ahead, is_folded)?;
        if ahead.token == Token::Annotation(Annotation::Encoding) {
            self.encoding(ahead.advance());
        }
        if is_folded && ahead.token == Token::Close {
            ahead.advance();
        } else if is_folded {
            self.defer();
            *open += 1;
        }
        Some(())
    }

    #[inline(always)]
    fn simple_instr(&mut self, ahead: &mut Ahead, is_folded: bool) -> Option<()> {
        let keyword = ahead.token;
        let mut span = ahead.advance();
        match (keyword, ahead.token) {
            (Token::Plain(op), _) => self.push(Op::Plain(op), span),
            (Token::Indexed(op), Token::Number | Token::Id) => {
                let index = match ahead.token {
                    Token::Id => Index::Id(self.id(ahead.span)),
                    _ => Index::Number(self.literal(|source| source.u32(ahead.span))),
                };
                self.push(Op::Indexed(op, index), span.to(ahead.advance()));
            }
            (Token::Const(ty), Token::Number) if ty != NumType::V128 => {
                let op = self.constant(ty, ahead.span);
                self.push(op, span.to(ahead.advance()));
            }
            (Token::Access(op), next) if !matches!(next, Token::Number | Token::Id) => {
                let mut arg = MemArg::default();
                for (key, value) in
                    [(Token::Offset, &mut arg.offset), (Token::Align, &mut arg.align)]
                {
                    if ahead.token == key {
                        *value = Some(ahead.span);
                        span = span.to(ahead.advance());
                    }
                }
                let op = self.access(op, arg);
                self.push(op, span);
            }
            (_, Token::Id | Token::Opener(_) | Token::Annotation(_)) => return None,
            (Token::Block(kind), _) if !is_folded => {
                self.push(Op::Block { kind, head: None }, span);
                self.open_flat();
            }
            (Token::Keyword(Keyword::End), _) if !is_folded => {
                self.divide(Divider::End, None, span)
            }
            _ => return None,
        }
        Some(())
    }
}
