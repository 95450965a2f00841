//! The built-in methods of values, and the functions of `i64::`, `v128::` and `atomic::`.

use waxen_ast::typing::fixed::{self, Fixed};
use waxen_ast::{AbstractHeapType, Diagnostic, Id, Lane, NumType, Op, Shape, Span, Text};
use waxen_wax_syntax::tree::{ExprId, Path};

use super::code::Blank;
use super::holes::Early;
use super::value::{Ty, Value};
use super::{Checker, arrays, check_count, continuations, exactly};
use crate::fault::{Checked, Fault, Faults};
use crate::table::inverse::{self, Family, ValueMethod, value_methods};
use crate::types::{Type, any_of};

impl<'a> Checker<'a> {
    pub(super) fn takes_receiver_first(&self, name: Id) -> bool {
        let method = self.names.written(name.symbol);
        arrays::METHODS.contains(&method) || value_methods().contains_key(method)
    }

    pub(super) fn is_method_of(&self, ty: Ty, name: Id) -> bool {
        let is_array = |ty| self.types.is_subtype(ty, any_of(AbstractHeapType::Array));
        let has_methods = matches!(ty, Ty::Number(_) | Ty::Known(Type::Num(_)))
            || ty.known().is_some_and(is_array);
        has_methods && self.takes_receiver_first(name) && !self.is_faulty(ty)
    }

    pub(super) fn builtin_method(
        &mut self,
        receiver: Value,
        early: Early,
        name: Id,
        arguments: &'a [ExprId],
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let method = self.names.written(name.symbol);
        match value_methods().get(method) {
            _ if self.is_faulty(receiver.ty) => self.abandon(arguments, Fault::REPORTED),
            Some(ValueMethod::Plain(family)) => {
                self.numeric_method(receiver, *family, arguments, hint, span)
            }
            Some(ValueMethod::Lane(op)) => self.lane_method(receiver, *op, arguments, span),
            Some(ValueMethod::Shuffle) => self.shuffle(receiver, arguments, span),
            None if arrays::METHODS.contains(&method) => {
                self.array_method(receiver, method, arguments, span)
            }
            None if continuations::METHODS.contains(&method) => {
                self.continuation_method(receiver, early, method, arguments, &[], span)
            }
            None => {
                let owner = self.describe(receiver.ty);
                let known = value_methods()
                    .keys()
                    .copied()
                    .chain(arrays::METHODS)
                    .chain(continuations::METHODS);
                let fault = self.unknown_member(&owner, "method", name, known);
                self.abandon(arguments, fault)
            }
        }
    }

    #[cold]
    pub(super) fn unknown_member<'n>(
        &self,
        owner: &str,
        noun: &str,
        name: Id,
        known: impl Iterator<Item = &'n str>,
    ) -> Fault {
        let spelling = self.names.written(name.symbol);
        let known = known.take_while(|_| self.faults.0.len() < Faults::MOST_SUGGESTIONS);
        let error =
            Diagnostic::error(name.span, format!("{owner} has no {noun} called `{spelling}`"));
        error.with_suggestion("", spelling, known).into()
    }

    fn numeric_method(
        &mut self,
        receiver: Value,
        family: Family,
        arguments: &[ExprId],
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let ty = self.numeric(receiver.ty, family.operands);
        let mut ty = ty.ok_or_else(|| self.unexpected(receiver, &family.operands.to_string()))?;
        let gives = |operand, result| family.effect(operand).results == [result];
        if family.operands.only().is_some() || !family.operands.iter().all(|it| gives(it, it)) {
            // The type of the result is not that of the receiver, so it cannot wait for it.
            let hinted = family
                .operands
                .iter()
                .find(|&it| matches!(hint, Some(Type::Num(result)) if gives(it, result)));
            hinted.and_then(|it| self.numeric(ty, it.into()));
            let operand = self.variables.decide_number(ty);
            return self.apply(
                Op::Plain(family.member(operand)),
                family.effect(operand),
                1,
                arguments,
                span,
            );
        }
        check_count(
            arguments,
            family.effect(family.operands.preferred()).operands.len() - 1,
            span,
        )?;
        for &argument in arguments {
            let value = self.value(argument, ty.known());
            let joined = self.join(ty, value.ty).and_then(|it| self.numeric(it, family.operands));
            ty = joined.ok_or_else(|| {
                let wanted = self.describe(ty);
                self.unexpected(value, &wanted)
            })?;
        }
        self.emit_for(ty, Blank::Overloaded(family), span);
        self.push(ty, span);
        Ok(())
    }

    /// Emits `op`, of whose operands the first `evaluated` are done and the rest are `arguments`.
    pub(super) fn apply(
        &mut self,
        op: Op<Text>,
        effect: Fixed,
        evaluated: usize,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked {
        self.arguments(arguments, &effect.operands[evaluated..], span);
        self.emit(op, span);
        self.push_all(effect.results, span);
        Ok(())
    }

    fn lane_method(
        &mut self,
        receiver: Value,
        op: Lane,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked {
        let effect = fixed::lane(op);
        check_count(arguments, effect.operands.len(), span)?;
        self.expect(receiver, Type::Num(NumType::V128));
        let shape = Shape::ALL.iter().find(|shape| op.keyword().starts_with(shape.keyword()));
        let lane = self.lane(arguments[0], shape.map_or(1, |shape| 16 / shape.lane().width()))?;
        self.apply(Op::Lane(op, lane), effect, 1, &arguments[1..], span)
    }

    pub(super) fn lane(&self, id: ExprId, count: usize) -> Checked<u8> {
        Ok(self.immediate(id, "the lane", count as u128)? as u8)
    }

    fn shuffle(&mut self, receiver: Value, arguments: &[ExprId], span: Span) -> Checked {
        let [written @ .., other] = exactly::<17>(arguments, span)?;
        let mut lanes = [0; 16];
        for (lane, id) in lanes.iter_mut().zip(written) {
            *lane = self.lane(id, 32)?;
        }
        self.expect(receiver, Type::Num(NumType::V128));
        self.operand(other, NumType::V128);
        self.produce(Op::Shuffle(lanes), NumType::V128, span)
    }

    /// `space::member(arguments)`
    pub(super) fn path(&mut self, path: Path, arguments: &[ExprId], span: Span) -> Checked {
        let [space, member] = [path.space, path.member].map(|it| self.names.written(it.symbol));
        let others: &[&str] = match (space, member) {
            ("atomic", "fence") => {
                return self.apply(
                    Op::AtomicFence,
                    Fixed { operands: &[], results: &[] },
                    0,
                    arguments,
                    span,
                );
            }
            ("atomic", _) => &["fence"],
            _ if waxen_wax_syntax::is_builtin_type(space) => &[],
            _ => return self.continuation_constructor(path, arguments, span),
        };
        let shapes = Shape::ALL.iter().copied().filter(|_| space == "v128");
        if let Some(shape) = shapes.clone().find(|shape| shape.keyword() == member) {
            return self.vector(shape, arguments, span);
        }
        if let Some((_, op)) = inverse::paths(space).find(|&(name, _)| name == member) {
            return self.apply(Op::Plain(op), inverse::effect(op), 0, arguments, span);
        }
        let known = inverse::paths(space).map(|(name, _)| name).chain(others.iter().copied());
        let known = known.chain(shapes.map(Shape::keyword));
        Err(self.unknown_member(&format!("`{space}`"), "function", path.member, known))
    }
}
