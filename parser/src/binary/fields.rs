//! Turns the items of sections into fields.

use wasmparser as wp;
use waxen_ast::{
    Binary, Data, Destination, Elem, ElemItems, ElemMode, Export, ExternKind, FieldKind, Global,
    Import, ImportItem, ImportLayout, Memory, Span, Table, Tag, TypeGroup,
};

use super::fault::{Decoded, Fault, all};
use super::instrs::expr;
use super::types::{extern_type, global_type, memory_type, ref_type, sub_type, table_type};

type Field = Decoded<FieldKind<Binary>>;

pub fn types(group: wp::RecGroup, span: Span) -> Field {
    let types = all(group.types().map(|ty| sub_type(ty, span)))?;
    Ok(FieldKind::Types(TypeGroup { is_rec: group.is_explicit_rec_group(), types }))
}

pub fn import(imports: wp::Imports, span: Span) -> Field {
    let (module, layout, unused_type) = match &imports {
        wp::Imports::Single(_, import) => (import.module, ImportLayout::Single, None),
        wp::Imports::Compact1 { module, .. } => (*module, ImportLayout::Group, None),
        wp::Imports::Compact2 { module, ty, names } => {
            (*module, ImportLayout::SharedType, (names.count() == 0).then_some(*ty))
        }
    };
    let item = |item: wp::Result<(u64, wp::Import)>| {
        let (_, wp::Import { name, ty, .. }) = item?;
        Ok(ImportItem { name: name.into(), binder: (), ty: extern_type(ty)?, span })
    };
    let mut items = imports.into_iter().map(item).collect::<Decoded<Vec<_>>>()?;
    items.shrink_to_fit();
    Ok(FieldKind::Import(Import {
        module: module.into(),
        layout,
        items,
        unused_type: unused_type.map(extern_type).transpose()?.map(Box::new),
    }))
}

pub fn table(table: wp::Table, _: Span) -> Field {
    let init = match table.init {
        wp::TableInit::RefNull => None,
        wp::TableInit::Expr(init) => Some(expr(&init)?),
    };
    Ok(FieldKind::Table(Table { binder: (), ty: table_type(table.ty)?, init }))
}

pub fn memory(ty: wp::MemoryType, _: Span) -> Field {
    Ok(FieldKind::Memory(Memory { binder: (), ty: memory_type(ty) }))
}

pub fn tag(ty: wp::TagType, _: Span) -> Field {
    Ok(FieldKind::Tag(Tag { binder: (), ty: ty.func_type_idx }))
}

pub fn global(global: wp::Global, _: Span) -> Field {
    let (ty, init) = (global_type(global.ty)?, expr(&global.init_expr)?);
    Ok(FieldKind::Global(Global { binder: (), ty, init }))
}

pub fn export(export: wp::Export, _: Span) -> Field {
    let kind = match export.kind {
        wp::ExternalKind::Func => ExternKind::Func,
        wp::ExternalKind::Table => ExternKind::Table,
        wp::ExternalKind::Memory => ExternKind::Memory,
        wp::ExternalKind::Global => ExternKind::Global,
        wp::ExternalKind::Tag => ExternKind::Tag,
        wp::ExternalKind::FuncExact => return Err(Fault::new("malformed export kind")),
    };
    Ok(FieldKind::Export(Export { name: export.name.into(), kind, target: export.index }))
}

pub fn elem(elem: wp::Element, _: Span) -> Field {
    let mode = match elem.kind {
        wp::ElementKind::Passive => ElemMode::Passive,
        wp::ElementKind::Declared => ElemMode::Declared,
        wp::ElementKind::Active { table_index, offset_expr } => {
            ElemMode::Active(Destination { target: table_index, offset: expr(&offset_expr)? })
        }
    };
    let items = match elem.items {
        wp::ElementItems::Functions(funcs) => {
            ElemItems::Funcs(funcs.into_iter().collect::<wp::Result<_>>()?)
        }
        wp::ElementItems::Expressions(ty, exprs) => ElemItems::Exprs(
            ref_type(ty)?,
            exprs.into_iter().map(|item| expr(&item?)).collect::<Decoded<_>>()?,
        ),
    };
    Ok(FieldKind::Elem(Elem { binder: (), mode, items }))
}

pub fn data(data: wp::Data, _: Span) -> Field {
    let destination = match data.kind {
        wp::DataKind::Passive => None,
        wp::DataKind::Active { memory_index, offset_expr } => Some(Destination {
            target: (memory_index != 0).then_some(memory_index),
            offset: expr(&offset_expr)?,
        }),
    };
    Ok(FieldKind::Data(Data { binder: (), destination, bytes: data.data.into(), runs: Vec::new() }))
}
