//! Numbers, characters and strings.

use waxen_ast::{DialectOp, NumType, Op, Scalar, Shape, Span, StringLiteral, Text};
use waxen_lexer::number;
use waxen_wax_syntax::tree::{self, ExprId, ExprKind, UnaryOp};

use super::code::Blank;
use super::{Checker, check_count};
use crate::fault::{Checked, Fault};
use crate::types::{Defined, I32, Numbers, StorageType, Type};

/// A number with its sign.
#[derive(Clone, Copy)]
pub struct Literal<'a> {
    is_negative: bool,
    magnitude: Magnitude<'a>,
}

#[derive(Clone, Copy)]
enum Magnitude<'a> {
    Integer(u64),
    /// Its spelling, since rounding twice can give another `f32` than rounding once.
    Float(&'a str),
}

impl<'a> Literal<'a> {
    /// What a negation subtracts from. As a float it must be negative, to keep the sign of a zero.
    pub(super) const MINUS_ZERO: Self =
        Self { is_negative: true, magnitude: Magnitude::Integer(0) };
    pub(super) const MINUS_ONE: Self = Self { is_negative: true, magnitude: Magnitude::Integer(1) };

    pub(super) fn integer(value: u64) -> Self {
        Self { is_negative: false, magnitude: Magnitude::Integer(value) }
    }

    /// The literal that an expression consists of, with at most one sign.
    pub fn find(tree: &'a tree::Module, mut id: ExprId) -> Option<Self> {
        let mut sign = None;
        let magnitude = loop {
            id = match tree[id].kind {
                ExprKind::Int { value, .. } => break Magnitude::Integer(value),
                ExprKind::Float(ref text) => break Magnitude::Float(text),
                ExprKind::Paren(inner) => inner,
                ExprKind::Unary(op @ (UnaryOp::Neg | UnaryOp::Plus), inner) if sign.is_none() => {
                    sign = Some(op);
                    inner
                }
                _ => return None,
            };
        };
        Some(Self { is_negative: sign == Some(UnaryOp::Neg), magnitude })
    }

    pub(super) fn of(tree: &'a tree::Module, id: ExprId) -> Checked<Self> {
        Self::find(tree, id)
            .ok_or_else(|| Fault::new(tree[id].span, "this must be a literal number"))
    }

    /// Its value, if it is an integer that is not negative.
    pub fn natural(self) -> Option<u64> {
        if let Self { is_negative: false, magnitude: Magnitude::Integer(value) } = self {
            Some(value)
        } else {
            None
        }
    }

    /// The types that it can take.
    pub(super) fn types(self) -> Numbers {
        match (self.bits(Scalar::I32), self.bits(Scalar::I64)) {
            (Some(_), _) => Numbers::SCALARS,
            (None, Some(_)) => Numbers::FLOATS | NumType::I64.into(),
            (None, None) if self.bits(Scalar::F32).is_some() => Numbers::FLOATS,
            (None, None) => NumType::F64.into(),
        }
    }

    fn is_oversized(self) -> bool {
        match self.magnitude {
            Magnitude::Integer(_) => self.bits(Scalar::I64).is_none(),
            Magnitude::Float(text) => match text.strip_prefix("0x") {
                Some(digits) => !digits.contains(['.', 'p', 'P']),
                None => !text.contains(['.', 'e', 'E', 'n']),
            },
        }
    }

    /// How it is stored as a `ty`, unless it is out of range.
    #[inline]
    fn bits(self, ty: Scalar) -> Option<u64> {
        let sign_bit = 1 << (8 * ty.width().min(8) - 1);
        let unsigned = match (self.magnitude, ty) {
            (Magnitude::Integer(value), Scalar::F32) => (value as f32).to_bits().into(),
            (Magnitude::Integer(value), Scalar::F64) => (value as f64).to_bits(),
            (Magnitude::Float(text), Scalar::F32) => number::f32(text.as_bytes()).ok()?.into(),
            (Magnitude::Float(text), Scalar::F64) => number::f64(text.as_bytes()).ok()?,
            (Magnitude::Float(_), _) => return None,
            (Magnitude::Integer(value), _) if self.is_negative => {
                return (value <= sign_bit).then_some(value.wrapping_neg());
            }
            (Magnitude::Integer(value), _) => return (value >> 1 < sign_bit).then_some(value),
        };
        Some(if self.is_negative { unsigned | sign_bit } else { unsigned })
    }

    fn checked_bits(self, ty: Scalar, span: Span) -> Checked<u64> {
        self.bits(ty).ok_or_else(|| {
            Fault::new(span, format!("this number does not fit in `{}`", ty.keyword()))
        })
    }
}

/// Adds the little-endian bytes of literal `numbers`, each a `ty`.
pub fn append_run(
    tree: &tree::Module,
    ty: Scalar,
    numbers: &[ExprId],
    bytes: &mut Vec<u8>,
) -> Checked {
    for &id in numbers {
        let bits = match tree[id].kind {
            ExprKind::Char(char) => Literal::integer(char.into()),
            _ => Literal::of(tree, id)?,
        }
        .checked_bits(ty, tree[id].span)?;
        bytes.extend(&bits.to_le_bytes()[..ty.width().min(8)]);
    }
    Ok(())
}

/// The bytes of `shape(lanes)`.
pub fn vector_bytes(
    tree: &tree::Module,
    shape: Shape,
    lanes: &[ExprId],
    span: Span,
) -> Checked<[u8; 16]> {
    check_count(lanes, 16 / shape.lane().width(), span)?;
    let mut bytes = Vec::with_capacity(16);
    append_run(tree, shape.lane(), lanes, &mut bytes)?;
    Ok(std::array::from_fn(|at| bytes[at]))
}

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn literal(
        &mut self,
        literal: Literal<'a>,
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let types = literal.types();
        let ty = match hint {
            Some(Type::Num(wanted)) if types.contains(wanted) => wanted.into(),
            _ => self.variables.literal(types, literal.is_oversized()),
        };
        self.emit_for(ty, Blank::Literal(literal), span);
        self.push(ty, span);
        Ok(())
    }

    #[inline]
    pub(super) fn constant(&mut self, literal: Literal, ty: NumType, span: Span) -> Op<Text> {
        let bits = self.faults.note(literal.checked_bits(ty.into(), span)).unwrap_or_default();
        match ty {
            NumType::I32 => Op::I32Const(bits as i32),
            NumType::I64 => Op::I64Const(bits as i64),
            NumType::F32 => Op::F32Const(bits as u32),
            NumType::F64 => Op::F64Const(bits),
            NumType::V128 => unreachable!("no literal is a vector"),
        }
    }

    /// An argument that is part of its instruction: `what` must be a literal below `bound`.
    pub(super) fn immediate(&self, id: ExprId, what: &str, bound: u128) -> Checked<u64> {
        let refusal = |rule| Fault::new(self.tree[id].span, format!("{what} must be {rule}"));
        match Literal::find(self.tree, id).and_then(Literal::natural) {
            Some(value) if u128::from(value) < bound => Ok(value),
            Some(_) => Err(refusal(format!("less than {bound}"))),
            None => Err(refusal("a literal integer that is not negative".to_owned())),
        }
    }

    /// `v128::shape(lanes)`
    pub(super) fn vector(&mut self, shape: Shape, lanes: &[ExprId], span: Span) -> Checked {
        self.produce(
            Op::V128Const(vector_bytes(self.tree, shape, lanes, span)?),
            NumType::V128,
            span,
        )
    }

    pub(super) fn character(&mut self, char: char, span: Span) -> Checked {
        self.produce(Op::Dialect(Box::new(DialectOp::Char(char))), I32, span)
    }

    pub(super) fn string(
        &mut self,
        literal: &tree::StringLiteral,
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let unit = |ty: &Defined| ty.element().map(|element| element.storage);
        let expected = hint.and_then(|ty| self.types.referent(ty)).filter(|&ty| unit(ty).is_some());
        let default = self.types.string();
        let ty = match literal.ty {
            Some(name) => self.types.named(name)?,
            None => expected.unwrap_or(default),
        };
        match unit(ty) {
            Some(StorageType::I16) if str::from_utf8(&literal.bytes).is_err() => {
                return Err(Fault::new(span, "a string of `i16` must be valid Unicode"));
            }
            Some(StorageType::I8 | StorageType::I16) => {}
            _ => return Err(Fault::new(span, "a string can only be an array of `i8` or `i16`")),
        }
        let index = (!ty.is_same_as(default)).then(|| self.types.index(ty));
        let string = StringLiteral { ty: index, bytes: literal.bytes[..].into() };
        self.produce(
            Op::Dialect(Box::new(DialectOp::String(string))),
            self.types.fresh(ty.name),
            span,
        )
    }
}
