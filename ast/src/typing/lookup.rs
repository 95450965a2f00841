//! The types of a module's definitions.

use super::Catalog;
use super::catalog::type_use_of;
use crate::{
    AbstractHeapType, CompositeType, Entity, ExternType, FieldType, FuncType, GlobalType, HeapType,
    Index, MemoryType, RefType, Space, StringLiteral, StructField, SubType, TableType, Text,
    TypeUse, ValType,
};

impl<'a> Catalog<'a> {
    #[inline]
    pub fn sub_type(&self, index: Index) -> Option<&'a SubType<Text>> {
        match self.get(Space::Type, index)?.entity {
            Entity::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub(super) fn first_sub_type(&self, index: Index) -> Option<&'a SubType<Text>> {
        match self.first(Space::Type, index)?.entity {
            Entity::Type(ty) => Some(ty),
            _ => None,
        }
    }

    #[inline]
    pub fn func_type(&self, index: Index) -> Option<&'a FuncType<Text>> {
        self.sub_type(index)?.as_func()
    }

    /// The type of the function that the continuation type `index` runs.
    pub fn cont_target(&self, index: Index) -> Option<Index> {
        match self.sub_type(index)?.composite {
            CompositeType::Cont(func) => Some(func),
            _ => None,
        }
    }

    pub fn cont_type(&self, index: Index) -> Option<&'a FuncType<Text>> {
        self.func_type(self.cont_target(index)?)
    }

    pub fn struct_fields(&self, index: Index) -> Option<&'a [StructField<Text>]> {
        match &self.sub_type(index)?.composite {
            CompositeType::Struct(fields) => Some(fields),
            _ => None,
        }
    }

    pub fn field(&self, ty: Index, field: Index) -> Option<&'a StructField<Text>> {
        let CompositeType::Struct(fields) = &self.first_sub_type(ty)?.composite else {
            return None;
        };
        fields.get(self.field_position(ty, field)? as usize)
    }

    pub fn array_element(&self, index: Index) -> Option<FieldType<Text>> {
        match self.sub_type(index)?.composite {
            CompositeType::Array(element) => Some(element),
            _ => None,
        }
    }

    #[inline]
    pub fn signature(&self, ty: &'a TypeUse) -> Option<&'a FuncType<Text>> {
        match ty.index {
            Some(index) if ty.signature.is_empty() => self.func_type(index),
            _ => Some(&ty.signature),
        }
    }

    /// The type of a function or a tag.
    #[inline]
    pub fn type_use(&self, space: Space, index: Index) -> Option<&'a TypeUse> {
        type_use_of(self.get(space, index)?.entity)
    }

    #[inline]
    pub fn func(&self, index: Index) -> Option<&'a FuncType<Text>> {
        self.signature(self.type_use(Space::Func, index)?)
    }

    pub fn tag(&self, index: Index) -> Option<&'a FuncType<Text>> {
        self.signature(self.type_use(Space::Tag, index)?)
    }

    /// The type of a reference to the function, which is `func` unless it names its type.
    pub fn func_heap_type(&self, index: Index) -> HeapType<Text> {
        let entity = self.get(Space::Func, index).map(|it| it.entity);
        match (entity, entity.and_then(type_use_of).and_then(|ty| ty.index)) {
            (_, None) => HeapType::Abstract(AbstractHeapType::Func),
            (Some(Entity::Import(ExternType::Func { exact: false, .. })), Some(ty)) => {
                HeapType::Concrete(ty)
            }
            (_, Some(ty)) => HeapType::Exact(ty),
        }
    }

    pub fn global(&self, index: Index) -> Option<GlobalType<Text>> {
        match self.get(Space::Global, index)?.entity {
            Entity::Global(global) => Some(global.ty),
            Entity::Import(ExternType::Global(ty)) => Some(*ty),
            Entity::String(string) => {
                Some(GlobalType { mutable: false, ty: ValType::Ref(string_type(string)) })
            }
            _ => None,
        }
    }

    pub fn table(&self, index: Index) -> Option<TableType<Text>> {
        match self.get(Space::Table, index)?.entity {
            Entity::Table(table) => Some(table.ty),
            Entity::Import(ExternType::Table(ty)) => Some(*ty),
            _ => None,
        }
    }

    #[inline]
    pub fn memory(&self, index: Index) -> Option<MemoryType> {
        match self.get(Space::Memory, index)?.entity {
            Entity::Memory(memory) => Some(memory.ty),
            Entity::Import(ExternType::Memory(ty)) => Some(*ty),
            _ => None,
        }
    }

    /// The top of the hierarchy that `heap` belongs to.
    pub fn top(&self, heap: HeapType<Text>) -> Option<AbstractHeapType> {
        use AbstractHeapType as Heap;
        Some(match heap {
            HeapType::Abstract(Heap::Func | Heap::NoFunc) => Heap::Func,
            HeapType::Abstract(Heap::Extern | Heap::NoExtern) => Heap::Extern,
            HeapType::Abstract(Heap::Exn | Heap::NoExn) => Heap::Exn,
            HeapType::Abstract(Heap::Cont | Heap::NoCont) => Heap::Cont,
            HeapType::Abstract(_) => Heap::Any,
            HeapType::Concrete(ty) | HeapType::Exact(ty) => {
                match self.first_sub_type(ty)?.composite {
                    CompositeType::Func(_) => Heap::Func,
                    CompositeType::Cont(_) => Heap::Cont,
                    CompositeType::Struct(_) | CompositeType::Array(_) => Heap::Any,
                }
            }
        })
    }
}

pub(super) fn string_type(string: &StringLiteral) -> RefType<Text> {
    let heap = string.ty.map_or(HeapType::Abstract(AbstractHeapType::Array), HeapType::Concrete);
    RefType { nullable: false, heap }
}
