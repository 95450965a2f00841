//! The traversal of types.

use crate::{
    CompositeType, Convert, ExternType, FieldType, Form, GlobalType, HeapType, RefType, Space,
    StorageType, StructField, SubType, TableType, TypeUser,
};

pub fn ref_type<A: Form, B: Form>(pass: &mut impl Convert<A, B>, ty: RefType<A>) -> RefType<B> {
    RefType { nullable: ty.nullable, heap: heap_type(pass, ty.heap) }
}

pub fn heap_type<A: Form, B: Form>(pass: &mut impl Convert<A, B>, ty: HeapType<A>) -> HeapType<B> {
    match ty {
        HeapType::Abstract(heap) => HeapType::Abstract(heap),
        HeapType::Concrete(index) => HeapType::Concrete(pass.index(Space::Type, index)),
        HeapType::Exact(index) => HeapType::Exact(pass.index(Space::Type, index)),
    }
}

pub fn sub_type<A: Form, B: Form>(pass: &mut impl Convert<A, B>, ty: &SubType<A>) -> SubType<B> {
    SubType {
        binder: pass.bind(Space::Type, ty.binder),
        is_final: ty.is_final,
        supertypes: ty.supertypes.iter().map(|&index| pass.index(Space::Type, index)).collect(),
        describes: ty.describes.map(|index| pass.index(Space::Type, index)),
        descriptor: ty.descriptor.map(|index| pass.index(Space::Type, index)),
        composite: match &ty.composite {
            CompositeType::Func(func) => CompositeType::Func(pass.func_type(func)),
            CompositeType::Struct(fields) => {
                CompositeType::Struct(fields.iter().map(|it| struct_field(pass, it)).collect())
            }
            CompositeType::Array(element) => CompositeType::Array(field_type(pass, *element)),
            CompositeType::Cont(func) => CompositeType::Cont(pass.index(Space::Type, *func)),
        },
        span: ty.span,
    }
}

fn struct_field<A: Form, B: Form>(
    pass: &mut impl Convert<A, B>,
    field: &StructField<A>,
) -> StructField<B> {
    let binder = pass.bind(Space::Field, field.binder);
    StructField { binder, ty: field_type(pass, field.ty), span: field.span }
}

fn field_type<A: Form, B: Form>(pass: &mut impl Convert<A, B>, ty: FieldType<A>) -> FieldType<B> {
    let storage = match ty.storage {
        StorageType::I8 => StorageType::I8,
        StorageType::I16 => StorageType::I16,
        StorageType::Val(value) => StorageType::Val(pass.val_type(value)),
    };
    FieldType { mutable: ty.mutable, storage }
}

pub fn table_type<A: Form, B: Form>(
    pass: &mut impl Convert<A, B>,
    ty: TableType<A>,
) -> TableType<B> {
    TableType { limits: ty.limits, element: ref_type(pass, ty.element) }
}

pub fn global_type<A: Form, B: Form>(
    pass: &mut impl Convert<A, B>,
    ty: GlobalType<A>,
) -> GlobalType<B> {
    GlobalType { mutable: ty.mutable, ty: pass.val_type(ty.ty) }
}

pub fn extern_type<A: Form, B: Form>(
    pass: &mut impl Convert<A, B>,
    ty: &ExternType<A>,
) -> ExternType<B> {
    match ty {
        ExternType::Func { ty, exact } => {
            ExternType::Func { ty: pass.type_use(TypeUser::ImportedFunc, ty), exact: *exact }
        }
        ExternType::Table(table) => ExternType::Table(table_type(pass, *table)),
        ExternType::Memory(memory) => ExternType::Memory(*memory),
        ExternType::Global(global) => ExternType::Global(global_type(pass, *global)),
        ExternType::Tag(ty) => ExternType::Tag(pass.type_use(TypeUser::Tag, ty)),
    }
}
