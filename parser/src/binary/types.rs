//! Turns wasmparser's types into ours.

use wasmparser as wp;
use waxen_ast::{
    AbstractHeapType, Binary, BlockType, CompositeType, ExternType, FieldType, FuncType,
    GlobalType, HeapType, Limits, Local, MemoryType, NumType, RefType, Span, StorageType,
    StructField, SubType, TableType, ValType,
};

use super::fault::{Decoded, Fault, all};

pub fn val_type(ty: wp::ValType) -> Decoded<ValType<Binary>> {
    Ok(match ty {
        wp::ValType::I32 => ValType::Num(NumType::I32),
        wp::ValType::I64 => ValType::Num(NumType::I64),
        wp::ValType::F32 => ValType::Num(NumType::F32),
        wp::ValType::F64 => ValType::Num(NumType::F64),
        wp::ValType::V128 => ValType::Num(NumType::V128),
        wp::ValType::Ref(reference) => ValType::Ref(ref_type(reference)?),
    })
}

pub fn ref_type(ty: wp::RefType) -> Decoded<RefType<Binary>> {
    Ok(RefType { nullable: ty.is_nullable(), heap: heap_type(ty.heap_type())? })
}

pub fn heap_type(ty: wp::HeapType) -> Decoded<HeapType<Binary>> {
    macro_rules! by_name {
        ($ty:expr, $($name:ident)*) => {
            match $ty { $(wp::AbstractHeapType::$name => AbstractHeapType::$name,)* }
        };
    }
    Ok(match ty {
        wp::HeapType::Concrete(index) => HeapType::Concrete(type_index(index)),
        wp::HeapType::Exact(index) => HeapType::Exact(type_index(index)),
        wp::HeapType::Abstract { shared, ty } => {
            refuse_sharing(shared)?;
            HeapType::Abstract(by_name!(ty,
                Func NoFunc Extern NoExtern Any Eq I31 Struct Array None Exn NoExn Cont NoCont))
        }
    })
}

#[inline]
pub fn block_type(ty: wp::BlockType) -> Decoded<BlockType<Binary>> {
    Ok(match ty {
        wp::BlockType::Empty => BlockType::Empty,
        wp::BlockType::Type(result) => BlockType::Result(val_type(result)?),
        wp::BlockType::FuncType(index) => BlockType::Use(index),
    })
}

pub fn sub_type(ty: &wp::SubType, span: Span) -> Decoded<SubType<Binary>> {
    let index = |index: wp::PackedIndex| type_index(index.unpack());
    let field = |&ty| Ok(StructField { binder: (), ty: field_type(ty)?, span });
    let composite = &ty.composite_type;
    refuse_sharing(composite.shared)?;
    Ok(SubType {
        binder: (),
        is_final: ty.is_final,
        supertypes: ty.supertype_idxs.iter().copied().map(index).collect(),
        describes: composite.describes_idx.map(index),
        descriptor: composite.descriptor_idx.map(index),
        composite: match &composite.inner {
            wp::CompositeInnerType::Func(func) => CompositeType::Func(func_type(func, span)?),
            wp::CompositeInnerType::Array(array) => CompositeType::Array(field_type(array.0)?),
            wp::CompositeInnerType::Struct(it) => {
                CompositeType::Struct(all(it.fields.iter().map(field))?)
            }
            wp::CompositeInnerType::Cont(cont) => CompositeType::Cont(index(cont.0)),
        },
        span,
    })
}

fn func_type(ty: &wp::FuncType, span: Span) -> Decoded<FuncType<Binary>> {
    let param = |&ty| Ok(Local { binder: (), ty: val_type(ty)?, span });
    Ok(FuncType {
        params: all(ty.params().iter().map(param))?,
        results: all(ty.results().iter().copied().map(val_type))?,
    })
}

fn field_type(ty: wp::FieldType) -> Decoded<FieldType<Binary>> {
    let storage = match ty.element_type {
        wp::StorageType::I8 => StorageType::I8,
        wp::StorageType::I16 => StorageType::I16,
        wp::StorageType::Val(value) => StorageType::Val(val_type(value)?),
    };
    Ok(FieldType { mutable: ty.mutable, storage })
}

pub fn table_type(ty: wp::TableType) -> Decoded<TableType<Binary>> {
    refuse_sharing(ty.shared)?;
    let limits = Limits { is_64: ty.table64, min: ty.initial, max: ty.maximum };
    Ok(TableType { limits, element: ref_type(ty.element_type)? })
}

pub fn memory_type(ty: wp::MemoryType) -> MemoryType {
    let limits = Limits { is_64: ty.memory64, min: ty.initial, max: ty.maximum };
    MemoryType { limits, shared: ty.shared, page_size_log2: ty.page_size_log2 }
}

pub fn global_type(ty: wp::GlobalType) -> Decoded<GlobalType<Binary>> {
    refuse_sharing(ty.shared)?;
    Ok(GlobalType { mutable: ty.mutable, ty: val_type(ty.content_type)? })
}

pub fn extern_type(ty: wp::TypeRef) -> Decoded<ExternType<Binary>> {
    Ok(match ty {
        wp::TypeRef::Func(ty) => ExternType::Func { ty, exact: false },
        wp::TypeRef::FuncExact(ty) => ExternType::Func { ty, exact: true },
        wp::TypeRef::Table(table) => ExternType::Table(table_type(table)?),
        wp::TypeRef::Memory(memory) => ExternType::Memory(memory_type(memory)),
        wp::TypeRef::Global(global) => ExternType::Global(global_type(global)?),
        wp::TypeRef::Tag(tag) => ExternType::Tag(tag.func_type_idx),
    })
}

fn type_index(index: wp::UnpackedIndex) -> u32 {
    index.as_module_index().expect("only the validator makes other indices")
}

fn refuse_sharing(is_shared: bool) -> Decoded<()> {
    if is_shared { Err(Fault::unsupported("shared_everything_threads")) } else { Ok(()) }
}
