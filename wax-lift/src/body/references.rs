//! Nulls, casts and the other instructions on references of any type.

use waxen_ast::AbstractHeapType::{Any, Eq, Extern, I31};
use waxen_ast::typing::Type;
use waxen_ast::{AbstractHeapType, Cast, HeapType, Index, NumType, Plain, RefType, Text, ValType};
use waxen_wax_syntax::tree::{BinaryOp, CastTarget, DescriptorTarget, ExprId, ExprKind, UnaryOp};

use super::Builder;
use super::numeric::signed;
use super::value::{Typing, Value, defined_type};

const NON_NULL_I31: RefType<Text> = RefType { nullable: false, heap: HeapType::Abstract(I31) };

impl Builder<'_, '_> {
    pub(super) fn null(&mut self, heap: HeapType<Text>) -> Option<ExprId> {
        let null = self.node(ExprKind::Null);
        let cast = self.cast_to(null, RefType { nullable: true, heap })?;
        self.result().typing = Typing::Annotated(cast);
        Some(cast)
    }

    fn cast_to(&mut self, operand: ExprId, target: RefType<Text>) -> Option<ExprId> {
        let target = CastTarget::Val(ValType::Ref(self.draft.ref_type(target)?));
        Some(self.node(ExprKind::Cast(operand, Box::new(target))))
    }

    /// Casts an operand to a supertype of its own.
    pub(super) fn widen(&mut self, operand: usize, target: RefType<Text>) -> Option<()> {
        let value = self.operands[operand];
        // A null takes the type with no instruction, as a constant expression needs.
        let expr = match (value.typing, &self.draft.tree[value.expr].kind) {
            (Typing::Annotated(_), &ExprKind::Cast(null, _)) => null,
            (_, ExprKind::Var(_))
                if value.ty == Type::top(AbstractHeapType::None) && self.is_constant =>
            {
                self.node(ExprKind::Null)
            }
            _ => value.expr,
        };
        let cast = self.cast_to(expr, target)?;
        self.operands[operand] =
            Value { has_holes: value.has_holes, ..Value::new(cast, target.into()) };
        Some(())
    }

    /// An operand whose type tells Wax which instruction is meant, even if dead code makes it up.
    pub(super) fn reference(&mut self, operand: usize) -> Option<ExprId> {
        if self.operands[operand].ty == Type::Any {
            let expected = self.expected(operand).as_reference();
            self.widen(operand, expected.unwrap_or(RefType::nullable(Any)))?;
        }
        Some(self.operands[operand].expr)
    }

    /// Sees to it that Wax finds the defined type `ty`, or a subtype of it, in an operand.
    /// Gives the type that it will find, and the operand.
    pub(super) fn receiver(&mut self, operand: usize, ty: Index) -> Option<(Index, ExprId)> {
        let own = match self.operands[operand] {
            Value { ty: Type::Val(own), is_vague: false, .. } => defined_type(own),
            _ => None,
        };
        if own.is_none() {
            self.widen(operand, RefType { nullable: true, heap: HeapType::Concrete(ty) })?;
        }
        self.operands[operand].typing = Typing::Firm;
        Some((own.unwrap_or(ty), self.operands[operand].expr))
    }

    /// The last operand, with exactly the continuation type `ty`. Such a cast costs nothing.
    pub(super) fn continuation(&mut self, ty: Index) -> Option<ExprId> {
        let last = self.operands.len().checked_sub(1)?;
        let (own, _) = self.receiver(last, ty)?;
        if !self.draft.is_same_definition(own, ty) {
            self.widen(last, RefType { nullable: true, heap: HeapType::Concrete(ty) })?;
        }
        Some(self.operands[last].expr)
    }

    /// The last operand, from whose type Wax takes the type that it describes.
    pub(super) fn descriptor(&mut self, nullable: bool) -> Option<DescriptorTarget> {
        let last = self.operands.len().checked_sub(1)?;
        let value = self.operands[last];
        if value.is_vague || !matches!(value.ty, Type::Val(own) if defined_type(own).is_some()) {
            self.widen(last, self.expected(last).as_reference()?)?;
        }
        Some(DescriptorTarget { nullable, descriptor: self.operands[last].expr })
    }

    pub(super) fn cast(&mut self, cast: Cast, target: RefType<Text>) -> Option<ExprId> {
        // On a hole that dead code makes up, a cast would only state a type.
        let operand = if cast == Cast::Cast { self.reference(0)? } else { self.operands[0].expr };
        let kind = match cast {
            Cast::Cast => {
                let cast = self.cast_to(operand, target)?;
                let from =
                    self.operands[0].ty.as_reference().filter(|_| !self.operands[0].is_vague);
                let is_wide =
                    from.is_some_and(|it| matches!(it.heap, HeapType::Abstract(Any | Eq)));
                self.last_cast_to_i31 = (is_wide && target == NON_NULL_I31).then_some(cast);
                return Some(cast);
            }
            Cast::Test => ExprKind::Test(operand, Box::new(self.draft.ref_type(target)?)),
            Cast::DescEq => {
                self.result().is_vague = true;
                let target = CastTarget::Descriptor(self.descriptor(target.nullable)?);
                ExprKind::Cast(operand, Box::new(target))
            }
        };
        Some(self.node(kind))
    }

    pub(super) fn on_reference(&mut self, op: Plain) -> Option<ExprId> {
        let kind = match op {
            Plain::RefEq => ExprKind::Binary(BinaryOp::Eq, self.reference(0)?, self.reference(1)?),
            Plain::RefIsNull => ExprKind::Unary(UnaryOp::Not, self.reference(0)?),
            Plain::RefAsNonNull => {
                self.pass_on_non_null();
                ExprKind::NonNull(self.operands[0].expr)
            }
            Plain::RefI31 => return self.cast_to(self.operands[0].expr, NON_NULL_I31),
            Plain::I31GetS | Plain::I31GetU => {
                let operand = self.i31()?;
                return Some(self.convert(operand, signed(NumType::I32, op == Plain::I31GetS)));
            }
            Plain::AnyConvertExtern | Plain::ExternConvertAny => return self.convert_hierarchy(op),
            _ => {
                let array = self.reference(0)?;
                return Some(self.method(array, "length", Default::default()));
            }
        };
        Some(self.node(kind))
    }

    /// Makes the last result the last operand, known not to be null.
    pub(super) fn pass_on_non_null(&mut self) {
        let Some(&Value { ty, is_vague, .. }) = self.operands.last() else { return };
        let result = self.result();
        result.ty = ty.as_reference().map_or(Type::Any, |ty| Type::non_null(ty.heap));
        result.is_vague = is_vague;
    }

    fn convert_hierarchy(&mut self, op: Plain) -> Option<ExprId> {
        let nullable = self.operands[0].ty.as_reference().is_some_and(|it| it.nullable);
        let operand = self.reference(0)?;
        let heap = HeapType::Abstract(if op == Plain::AnyConvertExtern { Any } else { Extern });
        let target = RefType { nullable, heap };
        self.result().ty = target.into();
        self.result().is_vague = self.operands[0].is_vague;
        self.cast_to(operand, target)
    }

    /// The operand of `i31.get`, without the cast that Wax would add by itself.
    fn i31(&mut self) -> Option<ExprId> {
        let operand = self.reference(0)?;
        match self.draft.tree[operand].kind {
            ExprKind::Cast(inner, _) if self.last_cast_to_i31 == Some(operand) => Some(inner),
            _ => Some(operand),
        }
    }
}
