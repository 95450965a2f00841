//! Reads a run of simple instructions, flat or folded, without the parser. At anything else it
//! stops, and the grammar, which knows these instructions too, goes on from there.

use std::collections::VecDeque;

use waxen_ast::{Binder, BlockHead, BlockKind, BlockType, Index, NumType, Op, Span, Text, ValType};
use waxen_lexer::{Annotation, Keyword, Token, Unfused};

use super::{Builder, Divider, MemArg};
use crate::terminals::{Form, Handover};

/// What the grammar would take at the start of a run.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowed {
    Anything,
    Folded,
    /// One instruction, which is not worth a run.
    One,
}

/// Tokens with one of look-ahead. A step takes a copy, so that it can give up.
#[derive(Clone, Copy)]
struct Ahead<'a> {
    tokens: Unfused<'a>,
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

    /// As [`Ahead::advance`], for rare steps, which need no copy of the lexer each.
    #[inline(never)]
    fn pass(&mut self) -> Span {
        self.advance()
    }

    fn pass_if(&mut self, token: Token) -> Option<Span> {
        (self.token == token).then(|| self.pass())
    }

    /// The keyword after the parenthesis that comes next.
    fn opener(mut self) -> Option<Keyword> {
        self.pass_if(Token::Open)?;
        if let Token::Keyword(keyword) = self.token { Some(keyword) } else { None }
    }

    fn pass_opener(&mut self) -> Span {
        self.pass().to(self.pass())
    }

    fn is_index(&self) -> bool {
        matches!(self.token, Token::Number | Token::Id)
    }
}

type Open = VecDeque<Form>;

/// Each step reads one instruction, or ends one. If it cannot, it leaves the builder as it was.
impl<'a> Builder<'a> {
    pub fn run(&mut self, start: Span, allowed: Allowed) {
        let Handover { position, open } = &mut *self.handover.borrow_mut();
        *position = start.start;
        if allowed == Allowed::One {
            return;
        }
        self.tokens.seek(start.start);
        let mut ahead = Ahead {
            tokens: self.tokens,
            token: Token::Unknown,
            span: Span::at(*position as usize),
        };
        ahead.advance();
        while let Some(next) = self.step(ahead, open, allowed) {
            (ahead, *position) = (next, next.span.start);
        }
    }

    #[inline(always)]
    fn step(&mut self, start: Ahead<'a>, open: &mut Open, allowed: Allowed) -> Option<Ahead<'a>> {
        let mut ahead = start;
        match (ahead.token, open.back()) {
            (Token::Open, _) => _ = ahead.advance(),
            (Token::Close, Some(Form::Operator)) => {
                ahead.advance();
                open.pop_back();
                self.undefer();
                return Some(ahead);
            }
            (Token::Close, _) => return self.close_form(ahead, open),
            (_, Some(Form::Operator | Form::Condition)) => return None,
            (_, None) if allowed == Allowed::Folded => return None,
            _ => {}
        }
        let is_folded = start.token == Token::Open;
        let keyword = ahead.token;
        let span = ahead.advance();
        match keyword {
            Token::Plain(op) => self.push(Op::Plain(op), span),
            Token::Indexed(op) if ahead.is_index() => {
                let index = self.index(ahead.token, ahead.span);
                self.push(Op::Indexed(op, index), span.to(ahead.advance()));
            }
            Token::Const(ty) if ahead.token == Token::Number && ty != NumType::V128 => {
                let op = self.constant(ty, ahead.span);
                self.push(op, span.to(ahead.advance()));
            }
            Token::Access(op) if !ahead.is_index() => {
                let offset = (ahead.token == Token::Offset).then(|| ahead.advance());
                let align = (ahead.token == Token::Align).then(|| ahead.advance());
                let op = self.access(op, MemArg { memory: None, offset, align });
                self.push(op, span.to(align.or(offset).unwrap_or(span)));
            }
            Token::Paired(_) | Token::Keyword(Keyword::BrTable) if ahead.is_index() => {
                ahead = self.instr_with_indices(keyword, span, ahead);
            }
            _ if is_folded => return self.open_form(keyword, span, ahead, open),
            // The grammar would not know of flat blocks inside the forms that it is handed.
            _ if open.is_empty() => return self.flat_control(keyword, span, ahead),
            _ => return None,
        }
        if ahead.token == Token::Annotation(Annotation::Encoding) {
            self.encoding(ahead.advance());
        }
        if is_folded && ahead.token == Token::Close {
            ahead.advance();
        } else if is_folded {
            self.defer();
            open.push_back(Form::Operator);
        }
        Some(ahead)
    }

    #[inline(always)]
    fn index(&mut self, token: Token, span: Span) -> Index {
        match token {
            Token::Id => Index::Id(self.id(span)),
            _ => Index::Number(self.literal(|source| source.u32(span))),
        }
    }

    #[inline(never)]
    fn instr_with_indices(&mut self, keyword: Token, at: Span, mut ahead: Ahead<'a>) -> Ahead<'a> {
        let (mut indices, mut span) = (Vec::new(), at);
        while ahead.is_index() {
            indices.push(self.index(ahead.token, ahead.span));
            span = span.to(ahead.pass());
        }
        let op = match keyword {
            Token::Paired(op) => self.paired(op, &indices, at),
            _ => Op::BrTable(indices.into()),
        };
        self.push(op, span);
        ahead
    }

    #[inline(never)]
    fn flat_control(
        &mut self,
        keyword: Token,
        at: Span,
        mut ahead: Ahead<'a>,
    ) -> Option<Ahead<'a>> {
        let divider = match keyword {
            Token::Block(kind) => {
                let head = self.simple_head(&mut ahead)?;
                self.push(Op::Block { kind, head }, at);
                self.open_flat();
                return Some(ahead);
            }
            Token::Keyword(Keyword::Else) => Divider::Else,
            Token::Keyword(Keyword::End) => Divider::End,
            _ => return None,
        };
        let label = ahead.pass_if(Token::Id).map(|span| self.id(span));
        self.divide(divider, label, at);
        Some(ahead)
    }

    #[inline(never)]
    fn open_form(
        &mut self,
        keyword: Token,
        at: Span,
        mut ahead: Ahead<'a>,
        open: &mut Open,
    ) -> Option<Ahead<'a>> {
        match keyword {
            Token::Block(kind) if kind != BlockKind::Try => {
                let head = self.simple_head(&mut ahead)?;
                self.push(Op::Block { kind, head }, at);
                if kind == BlockKind::If {
                    self.defer();
                }
                open.push_back(if kind == BlockKind::If { Form::Condition } else { Form::Block });
            }
            Token::Keyword(Keyword::Then) => {
                *open.back_mut().filter(|form| **form == Form::Condition)? = Form::Then;
                self.undefer();
            }
            _ => return None,
        }
        Some(ahead)
    }

    #[inline(never)]
    fn close_form(&mut self, mut ahead: Ahead<'a>, open: &mut Open) -> Option<Ahead<'a>> {
        let form = open.back_mut()?;
        let close = ahead.pass();
        let end = match *form {
            Form::Block => close,
            Form::Then if ahead.opener() == Some(Keyword::Else) => {
                self.push(Op::Else, ahead.pass_opener());
                *form = Form::Else;
                return Some(ahead);
            }
            Form::Then | Form::Else => ahead.pass_if(Token::Close)?,
            Form::Operator | Form::Condition => return None,
        };
        open.pop_back();
        self.push(Op::End, end);
        Some(ahead)
    }

    /// Reads the label and type of a block, if it has no more than an id and a number type.
    fn simple_head(&mut self, ahead: &mut Ahead) -> Option<Option<Box<BlockHead<Text>>>> {
        let label = ahead.pass_if(Token::Id);
        let mut ty = BlockType::Empty;
        while let Some(clause @ (Keyword::Type | Keyword::Param | Keyword::Result)) = ahead.opener()
        {
            ahead.pass_opener();
            ty = match (clause, ahead.token, ty) {
                (Keyword::Result, Token::NumType(number), BlockType::Empty) => {
                    BlockType::Result(ValType::Num(number))
                }
                _ => return None,
            };
            ahead.pass();
            ahead.pass_if(Token::Close)?;
        }
        if matches!(ahead.token, Token::Annotation(_)) {
            return None;
        }
        let label = label.map_or_else(Binder::default, |span| self.id(span).into());
        Some(BlockHead { label, ty }.boxed())
    }
}
