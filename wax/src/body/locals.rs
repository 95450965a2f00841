//! Variables: declaring, reading and assigning them.

use rustc_hash::FxHashMap;
use waxen_ast::{Id, Index, Indexed, Local, Op, Plain, Span, Symbol, Text};
use waxen_wax_syntax::tree::{BinaryOp, Binding, ExprId, ExprKind, Let};

use super::Checker;
use super::value::{Ty, Value};
use crate::fault::{Checked, Fault, Faults, counted};
use crate::names::binder;
use crate::scope::Entity;
use crate::types::{Type, has_default, heap, non_null};

#[derive(Default)]
pub struct Locals {
    pub declared: Vec<Local<Text>>,
    /// The lowered name and the written one of each local that must be set before it is read.
    pub without_default: Vec<(Symbol, Symbol)>,
    /// The number of the conditional that is being checked, if other configurations may skip it.
    pub conditional: Option<usize>,
    by_name: FxHashMap<Symbol, Meanings>,
    /// How many locals have each name, in each conditional and outside them.
    counts: FxHashMap<(Symbol, Option<usize>), usize>,
    /// What each `let` that is in scope hides.
    hidden: Vec<(Symbol, Option<Variable>)>,
}

struct Meanings {
    in_scope: Option<Variable>,
    /// A local belongs to its function, so it can be used after its block if it alone has its name.
    sole: Option<Variable>,
}

#[derive(Clone, Copy)]
struct Variable {
    /// No other local of the function has this name.
    lowered: Symbol,
    ty: Type,
}

impl Locals {
    pub fn mark(&self) -> usize {
        self.hidden.len()
    }

    /// Ends the scope of the locals that were declared since `mark`.
    pub fn restore(&mut self, mark: usize) {
        for (name, hidden) in self.hidden.drain(mark..).rev() {
            self.by_name.entry(name).and_modify(|meanings| meanings.in_scope = hidden);
        }
    }
}

/// What a name means in an expression.
#[derive(Clone, Copy)]
pub enum Meaning {
    Local(Index, Type),
    Entity(Entity),
}

impl Checker<'_> {
    #[inline]
    pub(super) fn meaning(&self, name: Id) -> Checked<Meaning> {
        let local =
            |it: Variable| Meaning::Local(Index::Id(Id { symbol: it.lowered, ..name }), it.ty);
        let meanings = self.locals.by_name.get(&name.symbol);
        if let Some(variable) = meanings.and_then(|it| it.in_scope) {
            return Ok(local(variable));
        }
        match (self.scope.value(name), meanings) {
            (Ok(entity), _) => Ok(Meaning::Entity(entity)),
            (Err(_), Some(meanings)) => meanings.sole.map(local).ok_or_else(|| {
                let message = format!(
                    "several blocks that have ended declare `{}`",
                    self.names.written(name.symbol)
                );
                Fault::new(name.span, message)
                    .with_hint("declare it once before them, and assign it there")
            }),
            (Err(fault), None) => Err(self.suggest_local(name, fault)),
        }
    }

    #[cold]
    fn suggest_local(&self, name: Id, fault: Fault) -> Fault {
        if self.faults.0.len() >= Faults::MOST_SUGGESTIONS {
            return fault;
        }
        let locals = self.locals.by_name.keys().map(|&it| self.names.written(it));
        fault.map(|error| error.with_suggestion("", self.names.written(name.symbol), locals))
    }

    /// Whether a local hides whatever else has this name.
    pub(super) fn is_local(&self, name: Id) -> bool {
        self.locals.by_name.get(&name.symbol).is_some_and(|it| it.in_scope.is_some())
    }

    /// What the module has under the name that an expression consists of.
    pub(super) fn as_entity(&self, id: ExprId) -> Option<(Id, Entity)> {
        let name = self.as_name(id).filter(|&name| !self.is_local(name))?;
        Some((name, self.scope.find_value(name)?))
    }

    #[inline]
    pub(super) fn variable(&mut self, name: Id) -> Checked {
        let (op, ty) = self.read(name)?;
        self.produce(op, ty, name.span)
    }

    /// The instruction that gives the value of a name, and the type of that.
    #[inline]
    pub(super) fn read(&self, name: Id) -> Checked<(Op<Text>, Type)> {
        let (op, index, ty) = match self.meaning(name)? {
            Meaning::Local(index, ty) => (Indexed::LocalGet, index, ty),
            Meaning::Entity(Entity::Global { ty, .. }) => (Indexed::GlobalGet, Index::Id(name), ty),
            Meaning::Entity(Entity::Func { ty, is_exact }) => {
                (Indexed::RefFunc, Index::Id(name), non_null(heap(ty, is_exact)))
            }
            Meaning::Entity(entity) => return Err(self.scope.misused(name, entity, "a value")),
        };
        Ok((Op::Indexed(op, index), ty))
    }

    /// `name = value` or `name += value`
    pub(super) fn assign(
        &mut self,
        name: Id,
        op: Option<BinaryOp>,
        value: ExprId,
        span: Span,
    ) -> Checked {
        let (set, index, ty) = self.assignable(name).or_else(|it| self.abandon(&[value], it))?;
        if let Some(op) = op {
            self.emit(self.read(name)?.0, name.span);
            let left = Value { ty: ty.into(), span: name.span };
            let result = self.apply_binary(op, left, value, None, span)?;
            self.expect(Value { ty: result, span }, ty);
        } else {
            self.operand(value, ty);
        }
        self.emit(Op::Indexed(set, index), span);
        Ok(())
    }

    fn assignable(&self, name: Id) -> Checked<(Indexed, Index, Type)> {
        match self.meaning(name)? {
            Meaning::Local(index, ty) => Ok((Indexed::LocalSet, index, ty)),
            Meaning::Entity(Entity::Global { ty, mutable: true }) => {
                Ok((Indexed::GlobalSet, Index::Id(name), ty))
            }
            Meaning::Entity(entity @ Entity::Global { .. }) => Err(self
                .scope
                .misused(name, entity, "a variable")
                .with_hint("declare it with `let`")),
            Meaning::Entity(entity) => Err(self.scope.misused(name, entity, "a variable")),
        }
    }

    /// `name := value`
    pub(super) fn tee(&mut self, name: Id, value: ExprId, span: Span) -> Checked {
        let fault = match self.meaning(name) {
            Ok(Meaning::Local(index, ty)) => {
                self.operand(value, ty);
                return self.produce(Op::Indexed(Indexed::LocalTee, index), ty, span);
            }
            Ok(Meaning::Entity(entity)) => {
                self.scope.misused(name, entity, "a local, which `:=` needs")
            }
            Err(fault) => fault,
        };
        self.abandon(&[value], fault)
    }

    /// `_: ty = value`
    pub(super) fn discard(&mut self, ty: Option<Type>, id: ExprId, span: Span) -> Checked {
        let ty = ty.map(|ty| self.types.check(ty, &mut self.faults));
        let value = self.value(id, ty);
        if let Some(ty) = ty {
            self.note_binding(span, ty, id, value);
            self.expect(value, ty);
        }
        self.emit_plain(Plain::Drop, span);
        Ok(())
    }

    /// `let bindings = value`
    pub(super) fn bind(&mut self, Let { bindings, value }: &Let, span: Span) -> Checked {
        let mut check =
            |binding: &Binding| binding.ty.map(|ty| self.types.check(ty, &mut self.faults));
        match (&bindings[..], *value) {
            ([binding], Some(id)) => {
                let ty = check(binding);
                let value = self.value(id, ty);
                ty.inspect(|&ty| self.note_binding(binding.span, ty, id, value));
                self.initialise(binding, ty, value, span);
            }
            (_, Some(id)) => {
                let types: Vec<_> = bindings.iter().map(check).collect();
                let values = self.several_values(id, &types);
                let is_tuple = matches!(self.bare(id).kind, ExprKind::Tuple(_));
                for ((binding, ty), value) in bindings.iter().zip(types).zip(values).rev() {
                    ty.filter(|_| !is_tuple)
                        .inspect(|&ty| self.note_binding(binding.span, ty, id, value));
                    self.initialise(binding, ty, value, span);
                }
            }
            (_, None) => bindings.iter().for_each(|binding| self.declare_unset(binding)),
        }
        Ok(())
    }

    /// As many values as there are `hints`.
    fn several_values(&mut self, id: ExprId, hints: &[Option<Type>]) -> Vec<Value> {
        let start = self.push_operands(id, |_, position, _| hints.get(position).copied().flatten());
        let (values, span) = (self.stack.split_off(start), self.tree[id].span);
        if values.len() == hints.len() {
            return values.into_iter().map(|value| Value { span, ..value }).collect();
        }
        if values.iter().all(|value| value.ty != Ty::Faulty) {
            let (wanted, found) = (counted(hints.len(), "value"), counted(values.len(), "value"));
            self.faults.add(Fault::new(span, format!("expected {wanted}, but this gives {found}")));
        }
        vec![Value { ty: Ty::Faulty, span }; hints.len()]
    }

    /// Pops `value` into a new local. `ty` is the checked type of the binding, if it has one.
    pub(super) fn initialise(
        &mut self,
        binding: &Binding,
        ty: Option<Type>,
        value: Value,
        span: Span,
    ) {
        ty.inspect(|&ty| self.expect(value, ty));
        let Some(name) = binding.name else { return self.emit_plain(Plain::Drop, span) };
        let ty = match (ty, value.ty) {
            (Some(ty), _) => ty,
            (None, Ty::Faulty) => Type::Alias(name),
            (None, open) => self.types.lowered(self.variables.decide(open)),
        };
        let index = self.declare(name, binding, ty);
        self.emit(Op::Indexed(Indexed::LocalSet, index), span);
    }

    fn declare_unset(&mut self, binding: &Binding) {
        let ty = binding.ty.map(|ty| self.types.check(ty, &mut self.faults));
        if ty.is_none() {
            self.faults.add(Fault::new(binding.span, "a `let` without a value needs a type"));
        }
        match (binding.name, binding.ty) {
            (Some(name), _) => drop(self.declare(name, binding, ty.unwrap_or(Type::Alias(name)))),
            (None, Some(ty)) => {
                self.locals.declared.push(Local { binder: binder(None), ty, span: binding.span })
            }
            (None, None) => {}
        }
    }

    fn declare(&mut self, name: Id, binding: &Binding, ty: Type) -> Index {
        let id = Id { symbol: self.bring_into_scope(name, ty), ..name };
        let written = binding.ty.unwrap_or(ty);
        self.locals.declared.push(Local { binder: id.into(), ty: written, span: binding.span });
        if !has_default(ty) {
            self.locals.without_default.push((id.symbol, name.symbol));
        }
        Index::Id(id)
    }

    pub(super) fn declare_param(&mut self, name: Id, ty: Type) {
        self.bring_into_scope(name, ty);
    }

    /// Gives the lowered name, which is the same in every configuration.
    fn bring_into_scope(&mut self, name: Id, ty: Type) -> Symbol {
        let Locals { by_name, counts, hidden, conditional, .. } = &mut self.locals;
        let count = counts.entry((name.symbol, *conditional)).or_default();
        *count += 1;
        let spelling = self.names.written(name.symbol);
        let lowered = match (*conditional, *count) {
            (None, 1) => name,
            (None, count) => self.names.invent(&format!("{spelling}.{count}")),
            (Some(number), count) => self.names.invent(&format!("{spelling}.{number}.{count}")),
        };
        let variable = Variable { lowered: lowered.symbol, ty };
        let sole = (!by_name.contains_key(&name.symbol)).then_some(variable);
        let before = by_name.insert(name.symbol, Meanings { in_scope: Some(variable), sole });
        hidden.push((name.symbol, before.and_then(|it| it.in_scope)));
        variable.lowered
    }
}
