//! Unary and binary operators, and `?:`.

use waxen_ast::{AbstractHeapType, Op, Plain, Span};
use waxen_wax_syntax::tree::{BinaryOp, ExprId, Precedence, UnaryOp};

use super::code::Blank;
use super::value::{Ty, Value};
use super::{Checker, Literal};
use crate::fault::{Checked, Fault};
use crate::table::Spelling;
use crate::table::inverse::Family;
use crate::types::{I32, Numbers, RefType, Type, any_of};

impl Checker<'_> {
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let gives = |ty: &Type| matches!(*ty, Type::Num(it) if family(op).operands.contains(it));
        let hint = hint.filter(|ty| !is_comparison(op) && gives(ty));
        let left = self.value(left, hint);
        let result = self.apply_binary(op, left, right, hint, span)?;
        self.push(result, span);
        Ok(())
    }

    /// Gives the type of the result.
    pub(super) fn apply_binary(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: ExprId,
        hint: Option<Type>,
        span: Span,
    ) -> Checked<Ty> {
        let right = self.value(right, left.ty.number().map(Type::Num).or(hint));
        if matches!(op, BinaryOp::Eq | BinaryOp::Ne)
            && (left.ty.is_reference() || right.ty.is_reference())
        {
            return self.identity(op, left, right, span);
        }
        let family = family(op);
        let joined = if left.ty == right.ty { Some(left.ty) } else { self.join(left.ty, right.ty) };
        let Some(ty) = joined.and_then(|ty| self.numeric(ty, family.operands)) else {
            return Err(self.inapplicable(op, left, right, span));
        };
        self.emit_for(ty, Blank::Overloaded(family), span);
        Ok(if is_comparison(op) { I32.into() } else { ty })
    }

    fn identity(&mut self, op: BinaryOp, left: Value, right: Value, span: Span) -> Checked<Ty> {
        for value in [left, right] {
            // Comparing does not say which heap type a null has.
            if let Ty::Null(_) = value.ty {
                self.variables.decide(value.ty);
            }
            if !self.fits(value.ty, any_of(AbstractHeapType::Eq)) {
                let fault = self.inapplicable(op, left, right, span);
                return Err(fault.with_hint(
                    "only references below `&?eq` have an identity; `!x` tests for null",
                ));
            }
        }
        self.emit_plain(Plain::RefEq, span);
        if op == BinaryOp::Ne {
            self.emit_plain(Plain::I32Eqz, span);
        }
        Ok(I32.into())
    }

    #[cold]
    fn inapplicable(&mut self, op: BinaryOp, left: Value, right: Value, span: Span) -> Fault {
        if self.is_faulty(left.ty) || self.is_faulty(right.ty) {
            return Fault::REPORTED;
        }
        let (spelling, takes) = (op.spelling(), family(op).operands);
        let (a, b) = (self.describe(left.ty), self.describe(right.ty));
        let fault = Fault::new(span, format!("`{spelling}` cannot be applied to {a} and {b}"));
        let has = |family: Numbers| {
            [left, right].iter().any(|it| it.ty.number().is_some_and(|it| family.contains(it)))
        };
        if takes == Numbers::FLOATS && has(Numbers::INTEGERS) && !has(Numbers::FLOATS) {
            fault.with_hint(format!(
                "on integers, write `{spelling}s` for signed or `{spelling}u` for unsigned"
            ))
        } else {
            fault.with_hint(format!("it takes {takes} on each side, both of one type"))
        }
    }

    pub(super) fn unary(
        &mut self,
        op: UnaryOp,
        operand: ExprId,
        id: ExprId,
        hint: Option<Type>,
    ) -> Checked {
        let span = self.tree[id].span;
        if let Some(literal) = Literal::find(self.tree, id) {
            return self.literal(literal, hint, span);
        }
        if op == UnaryOp::Not {
            return self.not(operand, span);
        }
        let (start, holes) = (self.code.len(), self.holes_used());
        let value = self.value(operand, hint);
        let ty = self
            .numeric(value.ty, Numbers::SCALARS)
            .ok_or_else(|| self.unexpected(value, "a number"))?;
        if op == UnaryOp::Neg {
            self.negate(
                ty,
                (self.holes_used() == holes).then_some(start),
                value.ty == Ty::Unknown,
                span,
            );
        }
        self.push(ty, span);
        Ok(())
    }

    /// Only floats have an instruction for this. Another number is subtracted from a zero that goes
    /// at `start`, before its code. Nothing can go before a hole, which is multiplied instead.
    fn negate(&mut self, ty: Ty, start: Option<usize>, prefers_float: bool, span: Span) {
        let negation = Family::of(Spelling::Unary(UnaryOp::Neg));
        let is_float = match ty {
            Ty::Number(it) => {
                prefers_float || (self.variables.numbers(it) & Numbers::INTEGERS).is_empty()
            }
            _ => true,
        };
        if is_float && self.numeric(ty, negation.operands).is_some() {
            return self.emit_for(ty, Blank::Overloaded(negation), span);
        }
        let end = self.code.len();
        let (literal, op) = match start {
            Some(_) => (Literal::MINUS_ZERO, BinaryOp::Sub),
            None => (Literal::MINUS_ONE, BinaryOp::Mul),
        };
        self.emit_for(ty, Blank::Literal(literal), span);
        self.code.delay(start.unwrap_or(end)..end);
        self.emit_for(ty, Blank::Overloaded(family(op)), span);
    }

    fn not(&mut self, operand: ExprId, span: Span) -> Checked {
        let value = self.value(operand, None);
        if value.ty.is_reference() {
            return self.produce(Op::Plain(Plain::RefIsNull), I32, span);
        }
        let family = Family::of(Spelling::Unary(UnaryOp::Not));
        let ty = self.numeric(value.ty, family.operands);
        let ty = ty.ok_or_else(|| self.unexpected(value, "an integer or a reference"))?;
        self.emit_for(ty, Blank::Overloaded(family), span);
        self.push(I32, span);
        Ok(())
    }

    /// `operand!`
    pub(super) fn non_null(&mut self, operand: ExprId, span: Span) -> Checked {
        let value = self.value(operand, None);
        let ty = self.without_null(value)?;
        self.produce(Op::Plain(Plain::RefAsNonNull), ty, span)
    }

    /// The type of a reference that is found not to be null.
    pub(super) fn without_null(&mut self, value: Value) -> Checked<Ty> {
        let ty = self.reference(value)?;
        Ok(ty.map_or(Ty::UnknownRef, |ty| RefType { nullable: false, ..ty }.into()))
    }

    pub(super) fn select(
        &mut self,
        condition: ExprId,
        arms: [ExprId; 2],
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let [a, b] = arms.map(|arm| self.value(arm, hint));
        self.operand(condition, I32);
        let mut ty = self.join_or_report(a, b, "the two sides of this `?:`", span);
        if ty == Ty::UnknownRef {
            ty = hint
                .filter(|it| matches!(it, Type::Ref(_)))
                .unwrap_or(self.variables.decide(ty))
                .into();
        }
        self.emit_for(ty, Blank::Select, span);
        self.push(ty, span);
        Ok(())
    }
}

fn family(op: BinaryOp) -> Family {
    Family::of(Spelling::Binary(op))
}

fn is_comparison(op: BinaryOp) -> bool {
    op.precedence() == Precedence::Comparison
}
