//! Calls: direct, through a reference or a table, and in tail position.

use waxen_ast::{
    AbstractHeapType, CallIndirect, Id, Index, Indexed, Op, Paired, Plain, Span, TypeUse,
};
use waxen_wax_syntax::tree::{CastTarget, ExprId, ExprKind};

use super::Checker;
use super::holes::Early;
use super::value::{Ty, Value};
use crate::fault::{Checked, Fault};
use crate::scope::{Entity, Table};
use crate::types::{Signature, Type, any_of, inline_type};

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        callee: ExprId,
        arguments: &'a [ExprId],
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        if let Some((name, Entity::Func { ty, .. })) = self.as_entity(callee) {
            let signature = self.types.signature(ty).or_else(|it| self.abandon(arguments, it))?;
            self.arguments(arguments, &signature.params, span);
            self.emit(Op::Indexed(Indexed::Call, Index::Id(name)), span);
            self.push_all(&signature.results, span);
            return Ok(());
        }
        let (slot, cast) = match &self.bare(callee).kind {
            ExprKind::Member(receiver, name) => {
                return self.method(*receiver, *name, arguments, hint, span);
            }
            ExprKind::Path(path) => return self.path(**path, arguments, span),
            ExprKind::Cast(operand, target) => (*operand, Some(&**target)),
            _ => (callee, None),
        };
        if let ExprKind::Index(table, index) = self.bare(slot).kind
            && let Some((name, Entity::Table(table))) = self.as_entity(table)
            && let Some((ty, signature)) = self.slot_type(table, cast, self.tree[callee].span)
        {
            self.arguments(arguments, &signature.params, span);
            self.operand(index, table.address);
            self.emit(
                Op::CallIndirect(Box::new(CallIndirect {
                    is_tail: false,
                    table: Index::Id(name),
                    ty,
                })),
                span,
            );
            self.push_all(&signature.results, span);
            return Ok(());
        }
        let (callee, early) = self.early_value(callee, arguments);
        self.call_reference(callee, early, arguments, span)
    }

    /// The type under which a slot of `table` is called, if one instruction can do that.
    fn slot_type(
        &mut self,
        table: Table,
        cast: Option<&CastTarget>,
        span: Span,
    ) -> Option<(TypeUse, Signature)> {
        let element = Type::Ref(table.element);
        let target = match cast {
            _ if !self.types.is_subtype(element, any_of(AbstractHeapType::Func)) => return None,
            Some(CastTarget::Func { signature, .. }) => {
                let checked = self.types.check_signature(signature, &mut self.faults);
                return Some((inline_type(signature, span), checked));
            }
            Some(CastTarget::Val(ty)) => self.types.check(*ty, &mut self.faults),
            Some(CastTarget::Signed { .. } | CastTarget::Descriptor(_)) => return None,
            None => element,
        };
        let defined = self.types.referent(target)?;
        let signature = defined.signature()?.clone();
        Some((
            TypeUse { index: Some(self.types.index(defined)), span, ..TypeUse::default() },
            signature,
        ))
    }

    /// The callee is evaluated last, but its type is needed for the arguments.
    fn call_reference(
        &mut self,
        callee: Value,
        early: Early,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked {
        let found = self
            .referent(callee, "a function of a declared type", |it| Some((it, it.signature()?)));
        let (ty, signature) = self.ahead_of(early, |checker| {
            let ((ty, signature), _) = found.or_else(|it| checker.abandon(arguments, it))?;
            checker.arguments(arguments, &signature.params, span);
            Checked::Ok((ty, signature))
        })?;
        self.emit(Op::Indexed(Indexed::CallRef, self.types.index(ty)), span);
        self.push_all(&signature.results, span);
        Ok(())
    }

    /// `receiver.name(arguments)`
    fn method(
        &mut self,
        receiver: ExprId,
        name: Id,
        arguments: &'a [ExprId],
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        if let Some(called) = self.storage_method(receiver, name, arguments, hint, span) {
            return called;
        }
        let ahead = if self.evaluates_receiver_last(name, arguments) { arguments } else { &[] };
        let (receiver, mut early) = self.early_value(receiver, ahead);
        if self.is_struct(receiver.ty) {
            let span_of_field = receiver.span.to(name.span);
            let ty = self
                .read_field(receiver, name, span_of_field)
                .or_else(|it| self.abandon(arguments, it))?;
            early.extend_to(self.code.len());
            return self.call_reference(Value { ty, span: span_of_field }, early, arguments, span);
        }
        self.builtin_method(receiver, early, name, arguments, hint, span)
    }

    fn is_struct(&self, ty: Ty) -> bool {
        ty.known().and_then(|ty| self.types.referent(ty)).is_some_and(|it| it.fields().is_some())
    }

    /// Which holes are the receiver's depends on this, so it is told before the receiver is checked:
    /// by the name, or if a field may have that name too, by the value of the last hole.
    fn evaluates_receiver_last(&self, name: Id, arguments: &[ExprId]) -> bool {
        let Some(hole) = self.hole_after(arguments) else { return false };
        let owner = hole.known().and_then(|ty| self.types.referent(ty));
        !self.takes_receiver_first(name)
            || owner.is_some_and(|it| self.types.field(it, name.symbol).is_some())
    }

    /// `become call`
    pub(super) fn tail_call(&mut self, call: ExprId, span: Span) -> Checked {
        let mut inner = &self.tree[call];
        while let ExprKind::Hinted(_, id) | ExprKind::Paren(id) = inner.kind {
            inner = &self.tree[id];
        }
        if !matches!(inner.kind, ExprKind::Call(..) | ExprKind::On(..) | ExprKind::Suspend(_)) {
            return Err(Fault::new(inner.span, "`become` must be followed by a call"));
        }
        let (start, height) = (self.code.len(), self.stack.len());
        let hint = self.carried(0).and_then(|results| results.first().copied());
        self.expression(call, hint)?;
        match self.code.last_operation_since(start) {
            Some(Op::Indexed(op @ Indexed::Call, _)) => *op = Indexed::ReturnCall,
            Some(Op::Indexed(op @ Indexed::CallRef, _)) => *op = Indexed::ReturnCallRef,
            Some(Op::CallIndirect(call)) => call.is_tail = true,
            Some(
                Op::Resume(_)
                | Op::Indexed(Indexed::Suspend | Indexed::ContNew, _)
                | Op::Paired(Paired::Switch | Paired::ContBind, _),
            ) => {
                let fault = Fault::new(span, "an operation on continuations cannot be a tail call");
                return Err(fault.with_hint("write `return`"));
            }
            _ => self.emit_plain(Plain::Return, span),
        }
        self.carry(0, height, span);
        self.diverge();
        Ok(())
    }
}
