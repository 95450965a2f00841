//! Types, and their definitions.

use waxen_ast::Index;

use super::{Printer, Rows, Sink};
use crate::tree::*;

impl<S: Sink> Printer<'_, S> {
    pub fn val_type(&mut self, ty: &ValType) {
        match ty {
            ValType::Num(ty) => self.token(ty.keyword()),
            ValType::Ref(ty) => self.ref_type(ty),
            ValType::Alias(name) => self.name(*name),
        }
    }

    /// `: type`
    pub fn annotation(&mut self, ty: Option<&ValType>) {
        if let Some(ty) = ty {
            self.word(":");
            self.val_type(ty);
        }
    }

    pub fn ref_type(&mut self, ty: &RefType) {
        self.token("&");
        self.token_if(ty.nullable, "?");
        self.token_if(matches!(ty.heap, HeapType::Exact(_)), "!");
        match ty.heap {
            HeapType::Abstract(heap) => self.token(heap.keyword()),
            HeapType::Concrete(index) | HeapType::Exact(index) => self.type_name(index),
        }
    }

    fn type_name(&mut self, index: Index) {
        match index {
            Index::Id(name) => self.name(name),
            Index::Number(_) => unreachable!("in Wax's tree every index is an id"),
        }
    }

    pub fn signature(&mut self, signature: &Signature) {
        self.parenthesised(&signature.params, |it, param| {
            param.binder.id.into_iter().for_each(|name| it.named(name));
            it.val_type(&param.ty);
        });
        if !signature.results.is_empty() {
            self.infix("->");
        }
        match &signature.results[..] {
            [] => {}
            [result] => self.val_type(result),
            results => self.parenthesised(results, Self::val_type),
        }
    }

    pub fn type_use(&mut self, ty: &TypeUse, is_exact: bool) {
        if ty.name.is_some() {
            self.word(":");
        }
        self.token_if(is_exact, "!");
        ty.name.into_iter().for_each(|name| self.name(name));
        if let Some(signature) = &ty.signature {
            if ty.name.is_some() {
                self.space();
            }
            self.signature(signature);
        }
    }

    pub fn block_type(&mut self, ty: &BlockType) {
        match ty {
            BlockType::Inferred => {}
            BlockType::Value(ty) => self.val_type(ty),
            BlockType::Signature(signature) => self.signature(signature),
        }
    }

    pub fn cast_target(&mut self, target: &CastTarget) {
        match target {
            CastTarget::Val(ty) => self.val_type(ty),
            &CastTarget::Signed { ty, is_signed, is_strict } => {
                let suffixes = [["_u", "_u_strict"], ["_s", "_s_strict"]];
                self.sink
                    .token(ty.keyword(), suffixes[usize::from(is_signed)][usize::from(is_strict)]);
            }
            CastTarget::Func { nullable, signature } => {
                self.token("&");
                self.token_if(*nullable, "?");
                self.token("fn");
                self.signature(signature);
            }
            CastTarget::Descriptor(target) => self.descriptor(*target),
        }
    }

    pub fn type_def(&mut self, TypeDef { ty, inherits }: &TypeDef) {
        self.word("type");
        self.name_or_blank(ty.binder.id);
        if let Some(&supertype) = ty.supertypes.first() {
            self.word(":");
            self.type_name(supertype);
        }
        self.infix("=");
        if !ty.is_final {
            self.word("open");
        }
        for (keyword, related) in [("describes", ty.describes), ("descriptor", ty.descriptor)] {
            if let Some(related) = related {
                self.word(keyword);
                self.type_name(related);
                self.space();
            }
        }
        match &ty.composite {
            CompositeType::Func(signature) => {
                self.token("fn");
                self.signature(signature);
            }
            CompositeType::Struct(fields) => self.struct_type(*inherits, fields),
            CompositeType::Array(element) => self.enclosed("[", "]", |it| it.field_type(element)),
            CompositeType::Cont(func) => {
                self.word("cont");
                self.type_name(*func);
            }
        }
        self.token(";");
    }

    fn struct_type(&mut self, inherits: bool, fields: &[Field]) {
        let members = inherits.then_some(None).into_iter().chain(fields.iter().map(Some));
        self.token("{");
        if inherits || !fields.is_empty() {
            self.space();
            self.separated(Rows::OneEach, members, |it, member| {
                let Some(field) = member else { return it.token("..") };
                it.name_or_blank(field.binder.id);
                it.word(":");
                it.field_type(&field.ty);
            });
            self.space();
        }
        self.token("}");
    }

    fn field_type(&mut self, ty: &FieldType) {
        if ty.mutable {
            self.word("mut");
        }
        match &ty.storage {
            StorageType::I8 => self.token("i8"),
            StorageType::I16 => self.token("i16"),
            StorageType::Val(ty) => self.val_type(ty),
        }
    }
}
