//! Structs: their literals, fields and descriptors.

use waxen_ast::{Id, Index, Indexed, Op, Paired, Span};
use waxen_wax_syntax::tree::{ExprId, FieldValue, StructHead, StructLiteral};

use super::Checker;
use super::value::{Ty, Value};
use crate::fault::{Checked, Fault, Namespace};
use crate::types::{
    self, Defined, FieldType, HeapType, Type, concrete, has_default, is_packed, unpacked,
};

impl<'a> Checker<'a> {
    /// Picks something from the definition that `value` refers to, or reports that it is not `wanted`.
    /// It also tells whether the reference is exact.
    pub(super) fn referent<T>(
        &mut self,
        value: Value,
        wanted: &str,
        pick: impl FnOnce(&'a Defined) -> Option<T>,
    ) -> Checked<(T, bool)> {
        let ty = self.variables.settled(value.ty).known();
        let is_exact =
            ty.and_then(types::reference).is_some_and(|it| matches!(it.heap, HeapType::Exact(_)));
        match ty.and_then(|ty| self.types.referent(ty)).and_then(pick) {
            Some(picked) => Ok((picked, is_exact)),
            None => Err(self.unexpected(value, wanted)),
        }
    }

    /// `object.name`
    pub(super) fn member(&mut self, object: ExprId, name: Id, span: Span) -> Checked {
        let object = self.value(object, None);
        if self.is_method_of(object.ty, name) {
            let spelling = self.names.written(name.symbol);
            let fault = Fault::new(name.span, format!("`{spelling}` is a method, not a field"));
            return Err(fault.with_hint(format!("call it: `{spelling}(...)`")));
        }
        let ty = self.read_field(object, name, span)?;
        self.push(ty, span);
        Ok(())
    }

    pub(super) fn read_field(&mut self, object: Value, name: Id, span: Span) -> Checked<Ty> {
        let (indices, field) = self.field(object, name)?;
        let op = if is_packed(field) { Paired::StructGetU } else { Paired::StructGet };
        self.emit(Op::Paired(op, indices.into()), span);
        Ok(self.read_from(field))
    }

    /// `object.name = value`
    pub(super) fn set_member(
        &mut self,
        object: ExprId,
        name: Id,
        value: ExprId,
        span: Span,
    ) -> Checked {
        let object = self.value(object, None);
        let (indices, field) = self.field(object, name).or_else(|it| self.abandon(&[value], it))?;
        if !field.mutable {
            let message =
                format!("the field `{}` is not declared `mut`", self.names.written(name.symbol));
            self.faults.add(Fault::new(name.span, message));
        }
        self.operand(value, unpacked(field));
        self.emit(Op::Paired(Paired::StructSet, indices.into()), span);
        Ok(())
    }

    fn field(&mut self, object: Value, name: Id) -> Checked<([Index; 2], FieldType)> {
        let (owner, _) = self.referent(object, "a struct", |it| it.fields().map(|_| it))?;
        let (_, field) = self.position(owner, name)?;
        Ok(([self.types.index(owner), Index::Id(name)], field))
    }

    fn position(&self, owner: &Defined, name: Id) -> Checked<(usize, FieldType)> {
        self.types.field(owner, name.symbol).ok_or_else(|| {
            let noun = format!("field of `{}`", self.names.written(owner.name.symbol));
            Fault::unknown(&noun, name, Namespace::Fields(owner.name), self.names)
        })
    }

    /// `object.descriptor`
    pub(super) fn descriptor(&mut self, object: ExprId, span: Span) -> Checked {
        let object = self.value(object, None);
        let wanted = "a struct that has a descriptor";
        let ((owner, descriptor), is_exact) =
            self.referent(object, wanted, |it| Some((it, it.descriptor?)))?;
        let op = Op::Indexed(Indexed::RefGetDesc, self.types.index(owner));
        self.produce(op, types::non_null(types::heap(descriptor, is_exact)), span)
    }

    pub(super) fn struct_literal(
        &mut self,
        literal: &StructLiteral,
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let fields = literal.fields.as_deref();
        let values = || fields.into_iter().flatten().map(|field| field.value).collect::<Vec<_>>();
        let ty = match literal.head {
            StructHead::Descriptor(descriptor) => {
                return self.described_struct(descriptor, fields, &values(), span);
            }
            StructHead::Named(name) => {
                self.note_annotation(name.span, || {
                    self.infer_struct(fields, hint, span).is_ok_and(|it| it.name == name)
                });
                self.types.named(name)
            }
            StructHead::Inferred => self.infer_struct(fields, hint, span),
        };
        let ty = ty.or_else(|fault| self.abandon(&values(), fault))?;
        if ty.descriptor.is_some() {
            let fault = Fault::new(
                span,
                format!("a `{}` needs its descriptor", self.names.written(ty.name.symbol)),
            );
            return Err(fault.with_hint("write `{descriptor(d)| ...}`"));
        }
        self.struct_fields(ty, fields, span)?;
        let op = if fields.is_some() { Indexed::StructNew } else { Indexed::StructNewDefault };
        self.produce(Op::Indexed(op, self.types.index(ty)), self.types.fresh(ty.name), span)
    }

    fn described_struct(
        &mut self,
        descriptor: ExprId,
        fields: Option<&[FieldValue]>,
        values: &[ExprId],
        span: Span,
    ) -> Checked {
        let (descriptor, early) = self.early_value(descriptor, values);
        let described = self.described(descriptor)?;
        let ty = concrete(described).and_then(|it| self.types.get(it)).ok_or(Fault::REPORTED)?;
        ty.descriptor
            .inspect(|&it| self.expect(descriptor, types::nullable(types::heap(it, true))));
        self.ahead_of(early, |it| it.struct_fields(ty, fields, span))?;
        let op =
            if fields.is_some() { Indexed::StructNewDesc } else { Indexed::StructNewDefaultDesc };
        self.produce(Op::Indexed(op, self.types.index(ty)), self.types.fresh(ty.name), span)
    }

    /// The one struct that has these fields, or else the one that is expected.
    fn infer_struct(
        &self,
        fields: Option<&[FieldValue]>,
        hint: Option<Type>,
        span: Span,
    ) -> Checked<&'a Defined> {
        let names = fields.map(|fields| fields.iter().map(|field| field.name.symbol).collect());
        let candidates = names.map_or(&[][..], |names| self.types.structs_with(names));
        let expected =
            hint.and_then(|ty| self.types.referent(ty)).filter(|it| it.fields().is_some());
        let message = match (candidates, expected) {
            ([only], _) => return self.types.named(*only),
            (_, Some(expected)) => return Ok(expected),
            _ if hint.is_some_and(|ty| self.types.is_faulty(ty)) => return Err(Fault::REPORTED),
            ([], _) if fields.is_some() => "no struct has just these fields".to_owned(),
            ([], _) => "nothing says which struct this is".to_owned(),
            ([a, b, ..], _) => {
                let [a, b] = [a, b].map(|it| self.names.written(it.symbol));
                format!("this could be a `{a}` or a `{b}`")
            }
        };
        Err(Fault::new(span, message).with_hint("name the type: `{name| ...}`"))
    }

    /// Evaluates the fields in the order of their declaration.
    fn struct_fields(&mut self, ty: &Defined, given: Option<&[FieldValue]>, span: Span) -> Checked {
        let (names, owner) = (self.names, self.names.written(ty.name.symbol));
        let declared =
            ty.fields().ok_or_else(|| Fault::new(span, format!("`{owner}` is not a struct")))?;
        let complaint = |name: Id, what| {
            Fault::new(
                span,
                format!("the field `{}` of `{owner}` {what}", names.written(name.symbol)),
            )
        };
        let Some(given) = given else {
            let bare = declared.iter().find(|field| !has_default(unpacked(field.1)));
            return bare.map_or(Ok(()), |field| Err(complaint(field.0, "has no default value")));
        };
        let mut ordered: Vec<Option<&FieldValue>> = vec![None; declared.len()];
        for field in given {
            if let Some(first) = ordered[self.position(ty, field.name)?.0].replace(field) {
                let spelling = names.written(field.name.symbol);
                return Err(Fault::duplicate(
                    "a field",
                    spelling,
                    field.name.span,
                    first.name.span,
                ));
            }
        }
        for (&(name, field), given) in declared.iter().zip(ordered) {
            self.operand(
                given.ok_or_else(|| complaint(name, "is missing"))?.value,
                unpacked(field),
            );
        }
        Ok(())
    }
}
