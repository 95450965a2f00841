//! Arrays: their literals, elements and methods.

use waxen_ast::{AbstractHeapType, Id, Index, Indexed, Op, Paired, Plain, Span};
use waxen_wax_syntax::tree::{ArrayContents, ArrayLiteral, ExprId};

use super::value::Value;
use super::{Checker, exactly};
use crate::fault::{Checked, Fault};
use crate::scope::Entity;
use crate::types::{Defined, FieldType, I32, Type, any_of, has_default, is_packed, unpacked};

pub const METHODS: [&str; 4] = ["length", "fill", "copy", "init"];

impl<'a> Checker<'a> {
    fn array(&mut self, value: Value) -> Checked<(Index, FieldType)> {
        let ((ty, element), _) =
            self.referent(value, "an array", |it| Some((it, it.element()?)))?;
        Ok((self.types.index(ty), element))
    }

    fn mutable_array(&mut self, value: Value) -> Checked<(Index, FieldType)> {
        let (ty, element) = self.array(value)?;
        if !element.mutable {
            let message =
                format!("the elements of {} are not declared `mut`", self.describe(value.ty));
            self.faults.add(Fault::new(value.span, message));
        }
        Ok((ty, element))
    }

    /// `array[index]`
    pub(super) fn index(&mut self, array: ExprId, index: ExprId, span: Span) -> Checked {
        if let Some((name, Entity::Table(table))) = self.as_entity(array) {
            self.operand(index, table.address);
            return self.produce(
                Op::Indexed(Indexed::TableGet, Index::Id(name)),
                table.element,
                span,
            );
        }
        let array = self.value(array, None);
        self.operand(index, I32);
        let (ty, element) = self.array(array)?;
        let op = if is_packed(element) { Indexed::ArrayGetU } else { Indexed::ArrayGet };
        self.emit(Op::Indexed(op, ty), span);
        self.push(self.read_from(element), span);
        Ok(())
    }

    /// `array[index] = value`
    pub(super) fn set_index(
        &mut self,
        array: ExprId,
        index: ExprId,
        value: ExprId,
        span: Span,
    ) -> Checked {
        let (op, params) = if let Some((name, Entity::Table(table))) = self.as_entity(array) {
            (
                Op::Indexed(Indexed::TableSet, Index::Id(name)),
                [Type::Num(table.address), Type::Ref(table.element)],
            )
        } else {
            let array = self.value(array, None);
            let (ty, element) =
                self.mutable_array(array).or_else(|it| self.abandon(&[index, value], it))?;
            (Op::Indexed(Indexed::ArraySet, ty), [I32, unpacked(element)])
        };
        self.arguments(&[index, value], &params, span);
        self.emit(op, span);
        Ok(())
    }

    /// One of [`METHODS`].
    pub(super) fn array_method(
        &mut self,
        array: Value,
        method: &str,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked {
        if method == "length" {
            let [] = exactly(arguments, span)?;
            self.expect(array, any_of(AbstractHeapType::Array));
            return self.produce(Op::Plain(Plain::ArrayLen), I32, span);
        }
        let (ty, element) = self.mutable_array(array)?;
        let op = match method {
            "fill" => {
                self.arguments(arguments, &[I32, unpacked(element), I32], span);
                Op::Indexed(Indexed::ArrayFill, ty)
            }
            "copy" => Op::Paired(
                Paired::ArrayCopy,
                [ty, self.copy_source(element, arguments, span)?].into(),
            ),
            _ => {
                let [segment, rest @ ..] = exactly::<4>(arguments, span)?;
                let segment = self.segment_name(segment)?;
                let op = self.check_segment(
                    segment,
                    element,
                    [Paired::ArrayInitData, Paired::ArrayInitElem],
                )?;
                self.arguments(&rest, &[I32; 3], span);
                Op::Paired(op, [ty, Index::Id(segment)].into())
            }
        };
        self.emit(op, span);
        Ok(())
    }

    /// Checks the arguments of `copy`, and gives the type of its source.
    fn copy_source(
        &mut self,
        element: FieldType,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<Index> {
        let [index, source, rest @ ..] = exactly::<4>(arguments, span)?;
        self.operand(index, I32);
        let source = self.value(source, None);
        self.arguments(&rest, &[I32; 2], span);
        let (ty, source_element) = self.array(source)?;
        if !self.types.is_storage_subtype(source_element, element) {
            return Err(self.unexpected(source, "an array whose elements fit in the destination"));
        }
        Ok(ty)
    }

    /// Numbers come from a data segment and references from an element segment. This gives the
    /// instruction for the one or the other.
    fn check_segment(
        &self,
        segment: Id,
        element: FieldType,
        [for_data, for_elem]: [Paired; 2],
    ) -> Checked<Paired> {
        match unpacked(element) {
            Type::Ref(wanted) => self.scope.elem_of(segment, wanted).map(|()| for_elem),
            _ => self.scope.data(segment).map(|()| for_data),
        }
    }

    pub(super) fn array_literal(
        &mut self,
        literal: &ArrayLiteral,
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let (defined, element) = self.literal_type(literal.ty, hint, span)?;
        let (ty, item) = (self.types.index(defined), unpacked(element));
        let op = match literal.contents {
            ArrayContents::Elements(elements) => {
                self.tree[elements].iter().for_each(|&it| self.operand(it, item));
                Op::ArrayNewFixed { ty, length: elements.len() as u32 }
            }
            ArrayContents::Repeat { value, length } => {
                self.arguments(&[value, length], &[item, I32], span);
                Op::Indexed(Indexed::ArrayNew, ty)
            }
            ArrayContents::Default { .. } if !has_default(item) => {
                return Err(Fault::new(
                    span,
                    format!("`{}` has no default value", self.types.show(item)),
                ));
            }
            ArrayContents::Default { length } => {
                self.operand(length, I32);
                Op::Indexed(Indexed::ArrayNewDefault, ty)
            }
            ArrayContents::Segment { segment, offset, length } => {
                let op = self.check_segment(
                    segment,
                    element,
                    [Paired::ArrayNewData, Paired::ArrayNewElem],
                )?;
                self.arguments(&[offset, length], &[I32; 2], span);
                Op::Paired(op, [ty, Index::Id(segment)].into())
            }
        };
        self.produce(op, self.types.fresh(defined.name), span)
    }

    fn literal_type(
        &self,
        name: Option<Id>,
        hint: Option<Type>,
        span: Span,
    ) -> Checked<(&'a Defined, FieldType)> {
        let named = name.map(|name| self.types.named(name)).transpose()?;
        let expected = hint.and_then(|ty| self.types.referent(ty));
        name.inspect(|&name| {
            self.note_annotation(name.span, || expected.is_some_and(|it| it.name == name))
        });
        let defined = named.or(expected);
        defined.and_then(|it| Some((it, it.element()?))).ok_or_else(|| match name {
            Some(name) => Fault::new(
                name.span,
                format!("`{}` is not an array", self.names.written(name.symbol)),
            ),
            None if hint.is_some_and(|ty| self.types.is_faulty(ty)) => Fault::REPORTED,
            None => Fault::new(span, "nothing says which array this is")
                .with_hint("name the type: `[name| ...]`"),
        })
    }
}
