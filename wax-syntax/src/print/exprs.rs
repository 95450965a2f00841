//! Expressions, and the parentheses that they need.

use super::layout::Step;
use super::{Printer, Rows, Sink, deeper};
use crate::tree::*;

/// Whether an expression is the first thing in its statement, where a block would be all of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    First,
    Later,
}

impl<S: Sink> Printer<'_, S> {
    pub fn expr(&mut self, id: ExprId) {
        self.bare(id, Position::Later);
    }

    /// `id` where only what binds as tightly as `least` can stand without parentheses.
    pub fn operand(&mut self, id: ExprId, least: Precedence, position: Position) {
        let kind = &self.module[id].kind;
        if kind.precedence() < least || (position == Position::First && kind.is_block()) {
            self.enclosed("(", ")", |it| it.expr(id));
        } else {
            self.bare(id, position);
        }
    }

    /// What precedes a `.`, which a number would take for its own.
    pub fn receiver(&mut self, id: ExprId, position: Position) {
        match self.module[id].kind {
            ExprKind::Int { .. } | ExprKind::Float(_) => self.enclosed("(", ")", |it| it.expr(id)),
            _ => self.operand(id, Precedence::Postfix, position),
        }
        self.token(".");
    }

    pub fn element(&mut self, array: ExprId, index: ExprId, position: Position) {
        self.operand(array, Precedence::Postfix, position);
        if !matches!(self.module[index].kind, ExprKind::Binary(..)) {
            return self.enclosed("[", "]", |it| it.expr(index));
        }
        // A long index moves to a line of its own before it is split.
        self.enclosed("[", "]", |it| {
            it.sink.step(Step::Open);
            it.sink.step(Step::Break);
            it.expr(index);
            it.sink.step(Step::CloseBelow);
        });
    }

    #[inline]
    pub fn bare(&mut self, id: ExprId, position: Position) {
        match self.module[id].kind {
            ExprKind::Var(symbol) => self.token(&self.module.symbols[symbol]),
            ExprKind::Int { value, is_hex } => self.integer(value, is_hex),
            _ => deeper(|| self.form(&self.module[id], position)),
        }
    }

    fn form(&mut self, expr: &Expr, position: Position) {
        use Precedence::{Cast, Postfix};
        match expr.kind {
            ExprKind::Float(ref text) => self.sink.literal(|out| out.extend(text.as_bytes())),
            ExprKind::Char(char) => self.char(char),
            ExprKind::String(ref string) => {
                if let Some(ty) = string.ty {
                    self.name(ty);
                    self.infix("#");
                }
                self.string(&string.bytes);
            }
            ExprKind::Null => self.token("null"),
            ExprKind::Hole => self.token("_"),
            ExprKind::Path(ref path) => {
                self.name(path.space);
                self.token("::");
                self.name(path.member);
            }
            ExprKind::Paren(inner) => self.enclosed("(", ")", |it| it.expr(inner)),
            ExprKind::Tuple(values) => self.enclosed("(", ")", |it| it.arguments(values)),
            ExprKind::Unary(op, operand) => self.unary(op, operand),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right, position),
            ExprKind::Select { condition, then, otherwise } => {
                self.operand(condition, Precedence::Comparison, position);
                self.continued(|it| {
                    it.word("?");
                    it.expr(then);
                    it.space();
                    it.sink.step(Step::Break);
                    it.word(":");
                    it.expr(otherwise);
                });
            }
            ExprKind::Cast(operand, ref target) => {
                self.operand(operand, Cast, position);
                self.infix("as");
                self.cast_target(target);
            }
            ExprKind::Test(operand, ref ty) => {
                self.operand(operand, Cast, position);
                self.infix("is");
                self.ref_type(ty);
            }
            ExprKind::NonNull(operand) => {
                self.operand(operand, Postfix, position);
                self.token("!");
            }
            ExprKind::Member(object, name) => {
                self.receiver(object, position);
                self.name(name);
            }
            ExprKind::Descriptor(object) => {
                self.receiver(object, position);
                self.token("descriptor");
            }
            ExprKind::Index(array, index) => self.element(array, index, position),
            ExprKind::Call(callee, arguments) => {
                self.operand(callee, Postfix, position);
                self.enclosed("(", ")", |it| it.arguments(arguments));
            }
            ExprKind::Labelled(label, value) => {
                self.named(label);
                self.expr(value);
            }
            ExprKind::On(call, ref handlers) => {
                self.operand(call, Postfix, position);
                self.infix("on");
                self.bracketed(handlers, Self::handler);
            }
            ExprKind::Suspend(ref call) => self.tag_call("suspend", call),
            ExprKind::Struct(ref literal) => self.struct_literal(literal),
            ExprKind::Array(ref literal) => self.enclosed("[", "]", |it| it.array_literal(literal)),
            ExprKind::Tee(name, value) => {
                self.name(name);
                self.infix(":=");
                self.expr(value);
            }
            ExprKind::Hinted(ref hint, hinted) => {
                self.enclosed("#[", "]", |it| it.hint(hint));
                self.space();
                self.bare(hinted, position);
            }
            _ => self.control(expr),
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId) {
        self.token(op.spelling());
        // `++` is a token.
        if op == UnaryOp::Plus
            && matches!(self.module[operand].kind, ExprKind::Unary(UnaryOp::Plus, _))
        {
            self.space();
        }
        self.operand(operand, Precedence::Unary, Position::Later);
    }

    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, position: Position) {
        let (own, tighter) = (op.precedence(), op.precedence().tighter());
        let module = self.module;
        let least = |operand: ExprId, needed| {
            let is_unclear =
                S::CLARIFIES && own.is_confused_with(module[operand].kind.precedence());
            if is_unclear { Precedence::Postfix } else { needed }
        };
        self.operand(
            left,
            least(left, if own == Precedence::Comparison { tighter } else { own }),
            position,
        );
        self.continued(|it| {
            it.word(op.spelling());
            it.operand(right, least(right, tighter), Position::Later);
        });
    }

    /// Expressions between commas. Mere numbers and names fill their lines.
    pub fn arguments(&mut self, list: List) {
        const FEWEST_FILLED: usize = 7;
        let module = self.module;
        let is_short = |&id: &ExprId| {
            let id = if let ExprKind::Unary(_, operand) = module[id].kind { operand } else { id };
            matches!(module[id].kind, ExprKind::Int { .. } | ExprKind::Float(_) | ExprKind::Var(_))
        };
        let fills = list.len() >= FEWEST_FILLED && module[list].iter().all(is_short);
        let rows = if fills { Rows::Filled } else { Rows::OneEach };
        self.separated(rows, &module[list], |it, &id| it.expr(id));
    }

    pub fn tag_call(&mut self, keyword: &str, call: &TagCall) {
        self.word(keyword);
        self.name(call.tag);
        self.enclosed("(", ")", |it| it.arguments(call.arguments));
    }

    pub fn descriptor(&mut self, target: DescriptorTarget) {
        self.token_if(target.nullable, "?");
        self.token("descriptor");
        self.enclosed("(", ")", |it| it.expr(target.descriptor));
    }

    fn handler(&mut self, handler: &Handler) {
        self.name(handler.tag);
        self.infix("->");
        match handler.label {
            Some(label) => self.label(label),
            None => self.token("switch"),
        }
    }

    fn struct_literal(&mut self, literal: &StructLiteral) {
        self.token("{");
        match literal.head {
            StructHead::Inferred => {}
            StructHead::Named(ty) => self.name(ty),
            StructHead::Descriptor(descriptor) => {
                self.descriptor(DescriptorTarget { nullable: false, descriptor })
            }
        }
        if literal.head != StructHead::Inferred {
            self.token("|");
            if literal.fields.as_ref().is_none_or(|fields| !fields.is_empty()) {
                self.space();
            }
        }
        match &literal.fields {
            None => self.token(".."),
            Some(fields) => self.separated(Rows::OneEach, fields, |it, field| {
                it.name(field.name);
                if !field.is_punned {
                    it.word(":");
                    it.expr(field.value);
                }
            }),
        }
        self.token("}");
    }

    fn array_literal(&mut self, literal: &ArrayLiteral) {
        if let Some(ty) = literal.ty {
            self.name(ty);
            self.token("|");
            if !matches!(literal.contents, ArrayContents::Elements(list) if list.is_empty()) {
                self.space();
            }
        }
        let is_untyped = literal.ty.is_none();
        let element =
            |it: &mut Self, id, is_first| match is_untyped && is_first && it.looks_typed(id) {
                true => it.enclosed("(", ")", |it| it.expr(id)),
                false => it.expr(id),
            };
        let length = match literal.contents {
            ArrayContents::Elements(list) => {
                return match &self.module[list] {
                    all @ [first, ..] if self.looks_typed(*first) => {
                        self.separated(Rows::OneEach, all, |it, id| element(it, *id, id == first));
                    }
                    _ => self.arguments(list),
                };
            }
            ArrayContents::Repeat { value, length } => {
                element(self, value, true);
                length
            }
            ArrayContents::Default { length } => {
                self.token("..");
                length
            }
            ArrayContents::Segment { segment, offset, length } => {
                self.name(segment);
                self.infix("@");
                self.expr(offset);
                length
            }
        };
        self.word(";");
        self.expr(length);
    }

    /// Whether `id` starts with `name |`, which after `[` names the array's type.
    fn looks_typed(&self, mut id: ExprId) -> bool {
        loop {
            id = match self.module[id].kind {
                ExprKind::Binary(BinaryOp::Or, left, _)
                    if matches!(self.module[left].kind, ExprKind::Var(_)) =>
                {
                    return true;
                }
                ExprKind::Binary(op, left, _)
                    if self.module[left].kind.precedence() >= op.precedence() =>
                {
                    left
                }
                ExprKind::Select { condition, .. } => condition,
                _ => return false,
            };
        }
    }

    fn hint(&mut self, hint: &Hint) {
        match hint {
            Hint::Likely => self.token("likely"),
            Hint::Unlikely => self.token("unlikely"),
            Hint::NeverOpt => self.token("never_opt"),
            Hint::AlwaysOpt => self.token("always_opt"),
            Hint::Freq(runs) => {
                self.word("freq");
                self.word("=");
                self.ratio(*runs);
            }
            Hint::Targets(targets) => {
                self.token("targets");
                self.parenthesised(targets, |it, &(func, share)| {
                    it.named(func);
                    it.ratio(share);
                });
            }
        }
    }
}
