//! Our types, as wasm-encoder's.

use wasm_encoder as wasm;
use waxen_ast::{
    AbstractHeapType, Binary, BlockType, CompositeType, ExternType, FieldType, GlobalType,
    HeapType, MemoryType, NumType, RefType, StorageType, SubType, TableType, ValType,
};

use super::writer::Writer;

const SUB: u8 = 0x50;
const SUB_FINAL: u8 = 0x4f;
const DESCRIBES: u8 = 0x4c;
const DESCRIPTOR: u8 = 0x4d;
const FUNC: u8 = 0x60;
const STRUCT: u8 = 0x5f;
const ARRAY: u8 = 0x5e;
const CONT: u8 = 0x5d;

impl Writer {
    // wasm-encoder writes definitions only into a section of its own, where nothing can be marked.
    pub fn sub_type(&mut self, ty: &SubType<Binary>) {
        self.mark(ty.span);
        if !ty.is_final || !ty.supertypes.is_empty() {
            self.byte(if ty.is_final { SUB_FINAL } else { SUB });
            self.put(&ty.supertypes[..]);
        }
        for (clause, index) in [(DESCRIBES, ty.describes), (DESCRIPTOR, ty.descriptor)] {
            if let Some(index) = index {
                self.byte(clause);
                self.put(index);
            }
        }
        self.composite_type(&ty.composite);
    }

    fn composite_type(&mut self, ty: &CompositeType<Binary>) {
        match ty {
            CompositeType::Func(func) => {
                self.byte(FUNC);
                self.vector(func.param_types(), Self::val_type);
                self.vector(func.results.iter().copied(), Self::val_type);
            }
            CompositeType::Struct(fields) => {
                self.byte(STRUCT);
                self.vector(fields.iter().map(|field| field.ty), Self::field_type);
            }
            CompositeType::Array(element) => {
                self.byte(ARRAY);
                self.field_type(*element);
            }
            CompositeType::Cont(func) => {
                self.byte(CONT);
                self.put(wasm::HeapType::Concrete(*func));
            }
        }
    }

    fn field_type(&mut self, ty: FieldType<Binary>) {
        self.put(match ty.storage {
            StorageType::I8 => wasm::StorageType::I8,
            StorageType::I16 => wasm::StorageType::I16,
            StorageType::Val(ty) => wasm::StorageType::Val(val_type(ty)),
        });
        self.byte(u8::from(ty.mutable));
    }

    pub fn val_type(&mut self, ty: ValType<Binary>) {
        self.put(val_type(ty));
    }
}

pub fn val_type(ty: ValType<Binary>) -> wasm::ValType {
    match ty {
        ValType::Num(NumType::I32) => wasm::ValType::I32,
        ValType::Num(NumType::I64) => wasm::ValType::I64,
        ValType::Num(NumType::F32) => wasm::ValType::F32,
        ValType::Num(NumType::F64) => wasm::ValType::F64,
        ValType::Num(NumType::V128) => wasm::ValType::V128,
        ValType::Ref(ty) => wasm::ValType::Ref(ref_type(ty)),
    }
}

pub fn ref_type(ty: RefType<Binary>) -> wasm::RefType {
    wasm::RefType { nullable: ty.nullable, heap_type: heap_type(ty.heap) }
}

pub fn heap_type(ty: HeapType<Binary>) -> wasm::HeapType {
    match ty {
        HeapType::Abstract(ty) => wasm::HeapType::Abstract { shared: false, ty: abstract_type(ty) },
        HeapType::Concrete(index) => wasm::HeapType::Concrete(index),
        HeapType::Exact(index) => wasm::HeapType::Exact(index),
    }
}

fn abstract_type(ty: AbstractHeapType) -> wasm::AbstractHeapType {
    macro_rules! same_variant {
        ($($variant:ident)*) => {
            match ty { $(AbstractHeapType::$variant => wasm::AbstractHeapType::$variant,)* }
        };
    }
    same_variant!(Func NoFunc Extern NoExtern Any Eq I31 Struct Array None Exn NoExn Cont NoCont)
}

#[inline]
pub fn block_type(ty: &BlockType<Binary>) -> wasm::BlockType {
    match *ty {
        BlockType::Empty => wasm::BlockType::Empty,
        BlockType::Result(ty) => wasm::BlockType::Result(val_type(ty)),
        BlockType::Use(index) => wasm::BlockType::FunctionType(index),
    }
}

pub fn table_type(ty: TableType<Binary>) -> wasm::TableType {
    wasm::TableType {
        element_type: ref_type(ty.element),
        table64: ty.limits.is_64,
        minimum: ty.limits.min,
        maximum: ty.limits.max,
        shared: false,
    }
}

pub fn memory_type(ty: MemoryType) -> wasm::MemoryType {
    wasm::MemoryType {
        minimum: ty.limits.min,
        maximum: ty.limits.max,
        memory64: ty.limits.is_64,
        shared: ty.shared,
        page_size_log2: ty.page_size_log2,
    }
}

pub fn global_type(ty: GlobalType<Binary>) -> wasm::GlobalType {
    wasm::GlobalType { val_type: val_type(ty.ty), mutable: ty.mutable, shared: false }
}

pub fn tag_type(func_type_idx: u32) -> wasm::TagType {
    wasm::TagType { kind: wasm::TagKind::Exception, func_type_idx }
}

pub fn entity_type(ty: &ExternType<Binary>) -> wasm::EntityType {
    match *ty {
        ExternType::Func { ty, exact: false } => wasm::EntityType::Function(ty),
        ExternType::Func { ty, exact: true } => wasm::EntityType::FunctionExact(ty),
        ExternType::Table(ty) => table_type(ty).into(),
        ExternType::Memory(ty) => memory_type(ty).into(),
        ExternType::Global(ty) => global_type(ty).into(),
        ExternType::Tag(ty) => tag_type(ty).into(),
    }
}
