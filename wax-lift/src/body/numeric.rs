//! Constants, operators and conversions, of numbers and of vectors.

use waxen_ast::typing::Type;
use waxen_ast::{NumType, Op, Plain, Scalar, Text, ValType};
use waxen_wax::table::{Conversion, Spelling, spelling};
use waxen_wax_syntax::tree::{
    BinaryOp, CastTarget, ExprId, ExprKind, List, Path, Precedence, UnaryOp,
};

use super::Builder;
use super::value::Typing;
use crate::literal::decimal;

pub const fn signed(ty: NumType, is_signed: bool) -> Conversion {
    Conversion::Signed { ty, is_signed, is_strict: false }
}

impl Builder<'_, '_> {
    pub(super) fn number(&mut self, op: &Op<Text>) -> Option<ExprId> {
        let (kind, is_default) = match *op {
            Op::I32Const(value) => (self.draft.integer(value.into(), 32, self.span), true),
            Op::I64Const(value) => {
                (self.draft.integer(value, 64, self.span), value.unsigned_abs() > u32::MAX.into())
            }
            Op::F32Const(bits) => (self.draft.f32(bits), false),
            Op::F64Const(bits) => (self.draft.f64(bits), true),
            _ => return None,
        };
        let anchor = self.node(kind);
        self.result().typing = Typing::Flexible { anchor, is_default };
        Some(anchor)
    }

    pub(super) fn vector(&mut self, bytes: &[u8; 16]) -> ExprId {
        let lanes = self.draft.numbers(Scalar::I32, bytes);
        self.call_path("v128", "i32x4", lanes)
    }

    pub(super) fn numeric(&mut self, op: Plain) -> Option<ExprId> {
        if op == Plain::I64Extend32S {
            let operand = self.pinned(0);
            let wrapped = self.convert(operand, Conversion::Bare(NumType::I32));
            return Some(self.convert(wrapped, signed(NumType::I64, true)));
        }
        Some(match spelling(op)? {
            Spelling::Binary(op) => self.binary(op),
            Spelling::Unary(UnaryOp::Not) => self.is_zero(),
            Spelling::Unary(op) => {
                // Wax negates by multiplying what could still be an integer.
                let operand = self.settled(0);
                self.result().typing = self.shared_typing(1);
                self.node(ExprKind::Unary(op, operand))
            }
            Spelling::Cast(conversion) => {
                let is_bare = matches!(conversion, Conversion::Bare(_));
                let operand = if is_bare { self.pinned(0) } else { self.settled(0) };
                self.convert(operand, conversion)
            }
            Spelling::Method(name) => self.on_number(name),
            Spelling::Path(space, name) => self.path_call(space, name),
        })
    }

    /// That of a result whose type is that of the first `count` operands.
    fn shared_typing(&self, count: usize) -> Typing {
        let typings = self.operands[..count].iter().map(|it| it.typing);
        let shared = typings.reduce(|left, right| match (left, right) {
            (
                Typing::Flexible { anchor, is_default },
                Typing::Flexible { is_default: other, .. },
            ) => Typing::Flexible { anchor, is_default: is_default && other },
            _ => Typing::Firm,
        });
        shared.filter(|it| matches!(it, Typing::Flexible { .. })).unwrap_or(Typing::Firm)
    }

    fn binary(&mut self, op: BinaryOp) -> ExprId {
        let typing = self.shared_typing(2);
        if op.precedence() != Precedence::Comparison {
            self.result().typing = typing;
        } else if let Typing::Flexible { is_default: false, .. } = typing {
            self.pinned(0);
        }
        self.node(ExprKind::Binary(op, self.operands[0].expr, self.operands[1].expr))
    }

    fn is_zero(&mut self) -> ExprId {
        let operand = self.settled(0);
        if !self.is_faithful()
            && let ExprKind::Binary(op @ BinaryOp::Eq, ..) = &mut self.draft.tree[operand].kind
        {
            *op = BinaryOp::Ne;
            self.draft.tree[operand].span = self.span;
            return operand;
        }
        let negation = self.node(ExprKind::Unary(UnaryOp::Not, operand));
        if self.operands[0].ty == Type::I32 {
            self.outline.note_logical_not(negation);
        }
        negation
    }

    fn on_number(&mut self, name: &str) -> ExprId {
        let keeps_type = self.operands[0].ty == self.results[0].ty;
        let receiver = if keeps_type { self.settled(0) } else { self.reinterpreted(0) };
        if keeps_type && self.operands.iter().all(|it| it.is_flexible()) {
            self.result().typing = self.shared_typing(1);
        }
        let arguments = self.list(&[], 1..self.operands.len(), Self::unchanged, &[]);
        self.method(receiver, name, arguments)
    }

    /// What is wanted of `x.to_bits()` could make an `f32` of a literal.
    fn reinterpreted(&mut self, operand: usize) -> ExprId {
        match self.result().ty.as_num() {
            Some(NumType::V128) => self.settled(operand),
            _ => self.pinned(operand),
        }
    }

    pub(super) fn on_lanes(&mut self, name: &str, lanes: &[u8]) -> ExprId {
        let lanes: Vec<_> = lanes.iter().map(|&lane| self.node(decimal(lane.into()))).collect();
        let receiver = self.settled(0);
        let arguments = self.list(&lanes, 1..self.operands.len(), Self::typed, &[]);
        self.method(receiver, name, arguments)
    }

    pub(super) fn convert(&mut self, operand: ExprId, conversion: Conversion) -> ExprId {
        let target = match conversion {
            Conversion::Bare(ty) => CastTarget::Val(ValType::Num(ty)),
            Conversion::Signed { ty, is_signed, is_strict } => {
                CastTarget::Signed { ty, is_signed, is_strict }
            }
        };
        self.node(ExprKind::Cast(operand, Box::new(target)))
    }

    /// `space::name(operands)`
    pub(super) fn path_call(&mut self, space: &str, name: &str) -> ExprId {
        let arguments = self.arguments(0);
        self.call_path(space, name, arguments)
    }

    fn call_path(&mut self, space: &str, name: &str, arguments: List) -> ExprId {
        let path = Path { space: self.draft.word(space), member: self.draft.word(name) };
        let callee = self.node(ExprKind::Path(Box::new(path)));
        self.node(ExprKind::Call(callee, arguments))
    }

    pub(super) fn select(&mut self) -> Option<ExprId> {
        let [then, otherwise, condition] = self.operands[..] else { return None };
        let declared = self.result().ty;
        let (ty, is_vague) = match (then.ty, otherwise.ty) {
            (Type::Val(a), Type::Val(b)) if self.draft.is_same_type(a, b) => {
                (then.ty, then.is_vague || otherwise.is_vague)
            }
            (Type::Any, Type::Any) => (Type::Any, false),
            (Type::Any, ty) | (ty, Type::Any) if declared == Type::Any => (ty, false),
            _ => (declared, declared.as_num().is_none()),
        };
        let typing = match (then.ty, otherwise.ty) {
            (Type::Any, _) if otherwise.is_flexible() => otherwise.typing,
            (_, Type::Any) if then.is_flexible() => then.typing,
            _ => self.shared_typing(2),
        };
        let result = self.result();
        (result.ty, result.is_vague, result.typing) = (ty, is_vague, typing);
        let (condition, then, otherwise) = (condition.expr, then.expr, otherwise.expr);
        Some(self.node(ExprKind::Select { condition, then, otherwise }))
    }
}
