//! Structs, arrays and strings.

use waxen_ast::typing::Type;
use waxen_ast::{HeapType, Index, Indexed, NumType, Paired, RefType, Space, StorageType, ValType};
use waxen_wax_syntax::tree::{
    ArrayContents, ArrayLiteral, ExprId, ExprKind, FieldValue, StringLiteral, StructHead,
    StructLiteral,
};

use super::Builder;
use super::numeric::signed;
use super::value::{Typing, defined_type};
use crate::draft::Draft;

impl Draft<'_> {
    pub fn string(&mut self, string: &waxen_ast::StringLiteral) -> Option<ExprKind> {
        let ty = match string.ty {
            Some(ty) => Some(self.name(Space::Type, ty)?),
            None => None,
        };
        Some(ExprKind::String(Box::new(StringLiteral { ty, bytes: string.bytes.to_vec() })))
    }
}

impl Builder<'_, '_> {
    /// A literal that names its type, until a context does.
    fn annotated(&mut self, kind: ExprKind) -> ExprId {
        let expr = self.node(kind);
        self.result().typing = Typing::Annotated(expr);
        expr
    }

    pub(super) fn new_struct(&mut self, op: Indexed, ty: Index) -> Option<ExprId> {
        let is_default = matches!(op, Indexed::StructNewDefault | Indexed::StructNewDefaultDesc);
        if matches!(op, Indexed::StructNew | Indexed::StructNewDefault) {
            let head = StructHead::Named(self.draft.name(Space::Type, ty)?);
            let literal = self.struct_literal(head, ty, is_default)?;
            return Some(self.annotated(literal));
        }
        // Wax takes the type from the descriptor, which may describe an equal one of another name.
        let head = StructHead::Descriptor(self.descriptor(false)?.descriptor);
        let descriptor = defined_type(self.operands.last()?.ty.as_reference().map(ValType::Ref)?)?;
        let ty = self.draft.catalog.sub_type(descriptor)?.describes?;
        self.result().ty = Type::non_null(HeapType::Exact(ty));
        let literal = self.struct_literal(head, ty, is_default)?;
        Some(self.node(literal))
    }

    fn struct_literal(
        &mut self,
        head: StructHead,
        ty: Index,
        is_default: bool,
    ) -> Option<ExprKind> {
        let count = self.draft.catalog.struct_fields(ty)?.len();
        let fields = match is_default {
            true => None,
            false => Some((0..count).map(|it| self.field_value(ty, it)).collect::<Option<_>>()?),
        };
        Some(ExprKind::Struct(Box::new(StructLiteral { head, fields })))
    }

    fn field_value(&mut self, ty: Index, position: usize) -> Option<FieldValue> {
        let (name, value) =
            (self.draft.field_name(ty, position as u32, false)?, self.typed(position));
        let is_punned = self.draft.tree[value].kind == ExprKind::Var(name.symbol);
        Some(FieldValue { name, value, is_punned })
    }

    pub(super) fn field(&mut self, op: Paired, ty: Index, field: Index) -> Option<ExprId> {
        let position = self.draft.catalog.field_position(ty, field)?;
        let (own, object) = self.receiver(0, ty)?;
        let field = self.draft.field_name(own, position, matches!(field, Index::Id(_)))?;
        if op == Paired::StructSet {
            let value = self.typed(1);
            return Some(self.node(ExprKind::SetMember { object, field, value }));
        }
        self.set_result_type(self.draft.catalog.field(own, Index::Number(position))?.ty.into());
        self.mind_rivals(Space::Type, own);
        let read = self.node(ExprKind::Member(object, field));
        Some(match op {
            Paired::StructGet => read,
            _ => self.convert(read, signed(NumType::I32, op == Paired::StructGetS)),
        })
    }

    pub(super) fn descriptor_of(&mut self, ty: Index) -> Option<ExprId> {
        // A bottom reference counts as exact.
        let heap = self.operands[0].ty.as_reference().map(|it| it.heap);
        if self.operands[0].is_vague
            || !matches!(heap, Some(HeapType::Concrete(_) | HeapType::Exact(_)))
        {
            let heap = heap.filter(|it| !matches!(it, HeapType::Abstract(_)));
            self.widen(0, RefType { nullable: true, heap: heap.unwrap_or(HeapType::Exact(ty)) })?;
        }
        let (own, object) = self.receiver(0, ty)?;
        let descriptor = self.draft.catalog.sub_type(own)?.descriptor?;
        self.result().ty = Type::non_null(match self.operands[0].ty.as_reference()?.heap {
            HeapType::Exact(_) => HeapType::Exact(descriptor),
            _ => HeapType::Concrete(descriptor),
        });
        Some(self.node(ExprKind::Descriptor(object)))
    }

    fn array(&mut self, ty: Index, contents: ArrayContents) -> Option<ExprId> {
        let ty = Some(self.draft.name(Space::Type, ty)?);
        Some(self.annotated(ExprKind::Array(Box::new(ArrayLiteral { ty, contents }))))
    }

    /// `array.new`, or with only a length `array.new_default`.
    pub(super) fn new_array(&mut self, ty: Index) -> Option<ExprId> {
        let contents = match self.operands.len() {
            1 => ArrayContents::Default { length: self.typed(0) },
            _ => ArrayContents::Repeat { value: self.typed(0), length: self.typed(1) },
        };
        self.array(ty, contents)
    }

    pub(super) fn array_of_segment(
        &mut self,
        ty: Index,
        (space, index): (Space, Index),
    ) -> Option<ExprId> {
        let segment = self.draft.name(space, index)?;
        let (offset, length) = (self.typed(0), self.typed(1));
        self.array(ty, ArrayContents::Segment { segment, offset, length })
    }

    pub(super) fn array_of_elements(&mut self, ty: Index) -> Option<ExprId> {
        if let Some(text) = self.text(ty) {
            return self.string(&waxen_ast::StringLiteral {
                ty: Some(ty),
                bytes: text.into_bytes().into(),
            });
        }
        let elements = self.arguments(0);
        self.array(ty, ArrayContents::Elements(elements))
    }

    /// The text that the operands spell, if they are constants and it is fit to read.
    fn text(&self, ty: Index) -> Option<String> {
        let units = self.operands.iter().map(|it| match self.draft.tree[it.expr].kind {
            ExprKind::Int { value, .. } => Some(value),
            _ => None,
        });
        let text = match self.draft.catalog.array_element(ty)?.storage {
            StorageType::I8 => {
                String::from_utf8(units.map(|it| it?.try_into().ok()).collect::<Option<_>>()?)
                    .ok()?
            }
            StorageType::I16 => {
                let units: Option<Vec<_>> = units.map(|it| it?.try_into().ok()).collect();
                String::from_utf16(&units?).ok()?
            }
            StorageType::Val(_) => return None,
        };
        let is_readable = |it: char| !it.is_control() || matches!(it, '\t' | '\n' | '\r');
        (!text.is_empty() && text.chars().all(is_readable)).then_some(text)
    }

    pub(super) fn string(&mut self, string: &waxen_ast::StringLiteral) -> Option<ExprId> {
        let kind = self.draft.string(string)?;
        match string.ty {
            Some(ty) => self.result().ty = Type::non_null(HeapType::Exact(ty)),
            None => self.result().is_vague = true,
        }
        Some(self.annotated(kind))
    }

    pub(super) fn element(&mut self, op: Indexed, ty: Index) -> Option<ExprId> {
        let ((own, array), index) = (self.receiver(0, ty)?, self.typed(1));
        if op == Indexed::ArraySet {
            let value = self.typed(2);
            return Some(self.node(ExprKind::SetIndex { array, index, value }));
        }
        self.set_result_type(self.draft.catalog.array_element(own)?.into());
        self.mind_rivals(Space::Type, own);
        let read = self.node(ExprKind::Index(array, index));
        Some(match op {
            Indexed::ArrayGet => read,
            _ => self.convert(read, signed(NumType::I32, op == Indexed::ArrayGetS)),
        })
    }

    pub(super) fn on_array(
        &mut self,
        ty: Index,
        method: &str,
        source: Option<(Space, Index)>,
    ) -> Option<ExprId> {
        let (_, array) = self.receiver(0, ty)?;
        self.with_source(array, method, source, 1)
    }
}
