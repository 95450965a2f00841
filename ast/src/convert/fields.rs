//! The traversal of module fields.

use super::types::{extern_type, global_type, ref_type, sub_type, table_type};
use crate::{
    Convert, Data, Destination, Elem, ElemItems, ElemMode, Export, FieldKind, Form, Func, Global,
    Import, ImportItem, Memory, Space, Table, Tag, TypeGroup, TypeUser,
};

pub fn field<A: Form, B: Form>(
    pass: &mut impl Convert<A, B>,
    field: &FieldKind<A>,
) -> FieldKind<B> {
    match field {
        FieldKind::Types(group) => FieldKind::Types(TypeGroup {
            is_rec: group.is_rec,
            types: group.types.iter().map(|ty| sub_type(pass, ty)).collect(),
        }),
        FieldKind::Import(it) => FieldKind::Import(import(pass, it)),
        FieldKind::Func(func) => FieldKind::Func(Func {
            binder: pass.bind(Space::Func, func.binder),
            ty: pass.type_use(TypeUser::Func, &func.ty),
            body: func.body,
        }),
        FieldKind::Table(table) => FieldKind::Table(Table {
            binder: pass.bind(Space::Table, table.binder),
            ty: table_type(pass, table.ty),
            init: table.init.as_ref().map(|init| pass.instrs(init)),
        }),
        FieldKind::Memory(memory) => FieldKind::Memory(Memory {
            binder: pass.bind(Space::Memory, memory.binder),
            ty: memory.ty,
        }),
        FieldKind::Tag(tag) => FieldKind::Tag(Tag {
            binder: pass.bind(Space::Tag, tag.binder),
            ty: pass.type_use(TypeUser::Tag, &tag.ty),
        }),
        FieldKind::Global(global) => FieldKind::Global(Global {
            binder: pass.bind(Space::Global, global.binder),
            ty: global_type(pass, global.ty),
            init: pass.instrs(&global.init),
        }),
        FieldKind::Export(export) => FieldKind::Export(Export {
            name: export.name.clone(),
            kind: export.kind,
            target: pass.target(export.kind.space(), export.target),
        }),
        FieldKind::Start(func) => FieldKind::Start(pass.index(Space::Func, *func)),
        FieldKind::Elem(it) => FieldKind::Elem(elem(pass, it)),
        FieldKind::Data(data) => FieldKind::Data(Data {
            binder: pass.bind(Space::Data, data.binder),
            destination: data.destination.as_ref().map(|it| destination(pass, Space::Memory, it)),
            bytes: data.bytes.clone(),
            runs: data.runs.clone(),
        }),
        FieldKind::Custom(custom) => FieldKind::Custom(custom.clone()),
        FieldKind::Encoding(it) => FieldKind::Encoding(it.clone()),
        FieldKind::Dialect(field) => FieldKind::Dialect(pass.dialect_field(field)),
    }
}

fn import<A: Form, B: Form>(pass: &mut impl Convert<A, B>, import: &Import<A>) -> Import<B> {
    let item = |item: &ImportItem<A>| ImportItem {
        name: item.name.clone(),
        binder: pass.bind(item.ty.kind().space(), item.binder),
        ty: extern_type(pass, &item.ty),
        span: item.span,
    };
    Import {
        module: import.module.clone(),
        layout: import.layout,
        items: import.items.iter().map(item).collect(),
        unused_type: import.unused_type.as_ref().map(|ty| Box::new(extern_type(pass, ty))),
    }
}

fn elem<A: Form, B: Form>(pass: &mut impl Convert<A, B>, elem: &Elem<A>) -> Elem<B> {
    Elem {
        binder: pass.bind(Space::Elem, elem.binder),
        mode: match &elem.mode {
            ElemMode::Passive => ElemMode::Passive,
            ElemMode::Declared => ElemMode::Declared,
            ElemMode::Active(it) => ElemMode::Active(destination(pass, Space::Table, it)),
        },
        items: match &elem.items {
            ElemItems::Funcs(funcs) => {
                ElemItems::Funcs(funcs.iter().map(|&func| pass.index(Space::Func, func)).collect())
            }
            ElemItems::Exprs(ty, exprs) => ElemItems::Exprs(
                ref_type(pass, *ty),
                exprs.iter().map(|expr| pass.instrs(expr)).collect(),
            ),
        },
    }
}

fn destination<A: Form, B: Form>(
    pass: &mut impl Convert<A, B>,
    space: Space,
    destination: &Destination<A>,
) -> Destination<B> {
    let target = destination.target.map(|target| pass.target(space, target));
    Destination { target, offset: pass.instrs(&destination.offset) }
}
