//! `as` and `is`.

use waxen_ast::{AbstractHeapType as Heap, Cast, Indexed, NumType, Op, Paired, Plain, Span};
use waxen_wax_syntax::tree::{CastTarget, DescriptorTarget, ExprId, ExprKind};

use super::Checker;
use super::value::{Ty, Value};
use crate::fault::{Checked, Fault};
use crate::table::inverse::{Family, extending_load};
use crate::table::{Conversion, Spelling, access_spelling};
use crate::types::{HeapType, I32, Numbers, RefType, Type, any_of, heap, nullable, reference};

const I31: RefType = RefType { nullable: false, heap: HeapType::Abstract(Heap::I31) };

impl Checker<'_> {
    pub(super) fn cast(&mut self, operand: ExprId, target: &CastTarget, span: Span) -> Checked {
        let start = self.code.len();
        let value = self.value(operand, None);
        let ty = match *target {
            CastTarget::Val(ty) => self.types.check(ty, &mut self.faults),
            CastTarget::Func { nullable, ref signature } => {
                let name = self
                    .types
                    .of_signature(&self.types.check_signature(signature, &mut self.faults));
                self.types.lowered(Type::Ref(RefType { nullable, heap: heap(name, false) }))
            }
            CastTarget::Signed { ty, is_signed, is_strict } => {
                let conversion = Conversion::Signed { ty, is_signed, is_strict };
                let converted = self.convert_signed(value, operand, start, conversion, span);
                self.faults.report(converted);
                self.push(ty, span);
                return Ok(());
            }
            CastTarget::Descriptor(target) => {
                let target = self.descriptor_target(target)?;
                self.tested(value, target)?;
                return self.produce(Op::Cast(Cast::DescEq, target), target, span);
            }
        };
        let cast = match ty {
            Type::Num(number) => self.cast_to_number(value, number, span),
            Type::Ref(target) if !self.types.is_faulty(ty) => {
                self.cast_to_reference(value, target, span)
            }
            _ => Ok(()),
        };
        self.faults.report(cast);
        self.push(ty, span);
        Ok(())
    }

    /// A literal or a hole takes the type if it can, and then there is nothing to convert.
    fn cast_to_number(&mut self, value: Value, ty: NumType, span: Span) -> Checked {
        if self.fits(value.ty, Type::Num(ty)) {
            return Ok(());
        }
        self.convert(value, Conversion::Bare(ty), span)
    }

    fn convert(&mut self, value: Value, conversion: Conversion, span: Span) -> Checked {
        let family = Family::of(Spelling::Cast(conversion));
        let Some(source) = self.numeric(value.ty, family.operands) else {
            return Err(self.inconvertible(value, conversion, span));
        };
        let source = self.variables.decide_number(source);
        self.emit_plain(family.member(source), span);
        Ok(())
    }

    fn convert_signed(
        &mut self,
        mut value: Value,
        operand: ExprId,
        start: usize,
        conversion: Conversion,
        span: Span,
    ) -> Checked {
        let Conversion::Signed {
            ty: ty @ (NumType::I32 | NumType::I64),
            is_signed,
            is_strict: false,
        } = conversion
        else {
            return self.convert(value, conversion, span);
        };
        if self.fuse_with_last(operand, start, conversion, span)? {
            return Ok(());
        }
        match value.ty {
            Ty::Packed(read) if is_signed => self.make_signed(read as usize),
            Ty::Packed(_) => {}
            ty if ty.is_reference() => self.unbox(value, is_signed, span)?,
            _ => return self.convert(value, conversion, span),
        }
        value.ty = I32.into();
        if ty == NumType::I32 { Ok(()) } else { self.convert(value, conversion, span) }
    }

    /// Whether the operand's last instruction can do the conversion too.
    fn fuse_with_last(
        &mut self,
        operand: ExprId,
        start: usize,
        conversion: Conversion,
        span: Span,
    ) -> Checked<bool> {
        const SIGN_EXTENSION: Conversion =
            Conversion::Signed { ty: NumType::I64, is_signed: true, is_strict: false };
        match (&self.bare(operand).kind, self.code.last_since(start)) {
            (ExprKind::Cast(..), Some(Op::Plain(op @ Plain::I32WrapI64)))
                if conversion == SIGN_EXTENSION =>
            {
                *op = Plain::I64Extend32S;
            }
            (ExprKind::Call(..), Some(Op::Access { op, .. })) => {
                match extending_load(*op, conversion) {
                    Some(load) => *op = load,
                    None if access_spelling(*op).cast.is_none() => return Ok(false),
                    None => {
                        let hint = "cast it as unsigned, then call `extend8_s()` or `extend16_s()`";
                        return Err(Fault::new(
                            span,
                            "a narrow atomic load cannot extend the sign",
                        )
                        .with_hint(hint));
                    }
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A packed value is read as unsigned until a cast says otherwise.
    fn make_signed(&mut self, read: usize) {
        match self.code.op_mut(read) {
            Op::Indexed(op, _) => *op = Indexed::ArrayGetS,
            Op::Paired(op, _) => *op = Paired::StructGetS,
            _ => unreachable!("only an element or a field is packed"),
        }
    }

    fn unbox(&mut self, value: Value, is_signed: bool, span: Span) -> Checked {
        if !self.fits(value.ty, any_of(Heap::I31)) {
            self.cast_to_reference(value, I31, span)?;
        }
        self.emit_plain(if is_signed { Plain::I31GetS } else { Plain::I31GetU }, span);
        Ok(())
    }

    #[cold]
    fn inconvertible(&mut self, value: Value, conversion: Conversion, span: Span) -> Fault {
        let (Conversion::Bare(ty) | Conversion::Signed { ty, .. }) = conversion;
        let name = ty.keyword();
        let mut takes = |conversion| {
            let operands = Family::of(Spelling::Cast(conversion)).operands;
            self.numeric(value.ty, operands).is_some()
        };
        let hint = if takes(Conversion::Signed { ty, is_signed: true, is_strict: false }) {
            Some(format!("write `as {name}_s` for signed or `as {name}_u` for unsigned"))
        } else {
            takes(Conversion::Bare(ty)).then(|| format!("write `as {name}`"))
        };
        hint.into_iter()
            .fold(self.uncastable(value, &conversion.to_string(), span), Fault::with_hint)
    }

    #[cold]
    fn uncastable(&mut self, value: Value, target: &str, span: Span) -> Fault {
        if self.is_faulty(value.ty) {
            return Fault::REPORTED;
        }
        Fault::new(span, format!("{} cannot be cast to `{target}`", self.describe(value.ty)))
    }

    fn cast_to_reference(&mut self, value: Value, target: RefType, span: Span) -> Checked {
        let wanted = Type::Ref(target);
        if self.types.top(target.heap) == Heap::Cont {
            return self.ascribe(value, target, span);
        }
        let source = match self.variables.settled(value.ty) {
            Ty::Unknown if target == I31 => self.box_integer(value, span),
            // These take the type, and only their being null is left to test.
            Ty::Null(_) | Ty::Unknown | Ty::UnknownRef => {
                self.fits(value.ty, nullable(target.heap));
                if !target.nullable {
                    self.emit(Op::Cast(Cast::Cast, target), span);
                }
                return Ok(());
            }
            Ty::Known(Type::Ref(source)) => Some(source),
            _ => self.box_integer(value, span),
        };
        let start = self.code.len() - usize::from(source.is_some() && !value.ty.is_reference());
        let Some(source) = source.and_then(|it| self.cross_hierarchies(it, target, span)) else {
            return Err(self.uncastable(value, &self.types.show(wanted), span));
        };
        // No instruction may come before a hole, and a cast to a supertype can do without one.
        let may_be_silent = self.code.len() > start || self.has_holes_left();
        if !(may_be_silent && self.types.is_subtype(Type::Ref(source), wanted)) {
            self.emit(Op::Cast(Cast::Cast, target), span);
        }
        Ok(())
    }

    fn box_integer(&mut self, value: Value, span: Span) -> Option<RefType> {
        let ty = self.numeric(value.ty, Numbers::INTEGERS)?;
        if self.variables.decide_number(ty) == NumType::I64 {
            self.emit_plain(Plain::I32WrapI64, span);
        }
        self.emit_plain(Plain::RefI31, span);
        Some(I31)
    }

    /// Brings a reference into the hierarchy of `target`, and gives its type there.
    fn cross_hierarchies(
        &mut self,
        source: RefType,
        target: RefType,
        span: Span,
    ) -> Option<RefType> {
        let top = self.types.top(target.heap);
        let op = match (self.types.top(source.heap), top) {
            (Heap::Extern, Heap::Any) => Plain::AnyConvertExtern,
            (Heap::Any, Heap::Extern) => Plain::ExternConvertAny,
            (from, _) => return (from == top).then_some(source),
        };
        self.emit_plain(op, span);
        Some(RefType { heap: HeapType::Abstract(top), ..source })
    }

    /// A continuation does not know its type when it runs, so a cast can only widen it.
    fn ascribe(&mut self, value: Value, target: RefType, span: Span) -> Checked {
        if self.fits(value.ty, Type::Ref(target)) {
            return Ok(());
        }
        let fault = self.uncastable(value, &self.types.show(Type::Ref(target)), span);
        Err(fault.with_hint("a continuation can only be cast to a supertype; give it its type where it is introduced"))
    }

    /// `operand is target`
    pub(super) fn test(&mut self, operand: ExprId, target: RefType, span: Span) -> Checked {
        let value = self.value(operand, None);
        let tested = self.types.check_heap(target.heap).and_then(|()| self.tested(value, target));
        self.faults.note(tested);
        self.produce(Op::Cast(Cast::Test, target), I32, span)
    }

    /// Checks that `value` can be tested for `target`, and gives the least type above both.
    pub(super) fn tested(&mut self, value: Value, target: RefType) -> Checked<RefType> {
        if self.types.is_faulty(Type::Ref(target)) {
            return Err(Fault::REPORTED);
        }
        let top = self.types.top(target.heap);
        if top == Heap::Cont {
            return Err(Fault::new(value.span, "the type of a continuation cannot be tested"));
        }
        if let Ty::Null(_) = value.ty {
            self.fits(value.ty, nullable(target.heap));
        }
        let source = self.reference(value)?.unwrap_or(target);
        let common =
            self.types.common_reference(source, target).map(|it| self.types.lowered(Type::Ref(it)));
        common.and_then(reference).ok_or_else(|| {
            self.unexpected(value, &format!("a reference below `&?{}`", top.keyword()))
        })
    }

    /// Evaluates the descriptor of a cast, and gives the type that the cast then proves.
    pub(super) fn descriptor_target(&mut self, target: DescriptorTarget) -> Checked<RefType> {
        let descriptor = self.value(target.descriptor, None);
        Ok(RefType { nullable: target.nullable, heap: self.described(descriptor)? })
    }

    /// What a descriptor describes. That is exact if the descriptor is.
    pub(super) fn described(&mut self, descriptor: Value) -> Checked<HeapType> {
        let (defined, is_exact) = self.referent(descriptor, "a descriptor", |it| it.describes)?;
        Ok(heap(defined, is_exact))
    }
}
