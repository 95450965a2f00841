//! Fills the scope with what the items declare.

use rustc_hash::FxHashMap;
use waxen_ast::{Id, NumType};
use waxen_wax_syntax::tree::{Data, Func, Global, Item, ItemKind, Table, TypeUse};

use super::Initialisers;
use crate::body;
use crate::fault::{Checked, Fault, Faults};
use crate::scope::{self, Entity, Scope};
use crate::types::{Signature, Type};

/// The values of globals are checked on the way, since they may decide their types.
pub fn items(scope: &mut Scope, items: &[&Item], faults: &mut Faults) -> Initialisers {
    scope.values.reserve(items.len());
    items.iter().for_each(|item| declare(scope, item, faults));
    let mut initialisers = Initialisers::default();
    // A binary has its tables before its globals.
    for item in items {
        if let ItemKind::Table(Table { element, value: Some(value), .. }) = item.kind {
            let (code, _) = body::constant(scope, value, Some(Type::Ref(element)), None, faults);
            initialisers.insert(item.span, (code, Type::Ref(element)));
        }
    }
    for item in items {
        if let ItemKind::Global(Global { name, mutable, ty, value: Some(value) }) = item.kind {
            let declared = ty.map(|ty| scope.types.check(ty, faults));
            let (code, found) = body::constant(scope, value, declared, Some(name), faults);
            let ty = declared.or(found).unwrap_or(Type::Alias(name));
            scope.values.update(name, Some(Entity::Global { ty, mutable }));
            initialisers.insert(item.span, (code, ty));
        }
    }
    initialisers
}

fn declare(scope: &mut Scope, item: &Item, faults: &mut Faults) {
    let (tree, names) = (scope.tree, scope.names);
    let (name, entity) = match &item.kind {
        ItemKind::Import(import) => {
            return import.items.iter().for_each(|&id| declare(scope, &tree[id], faults));
        }
        ItemKind::Tag(name, ty) => {
            let ty = function_type(scope, ty, faults);
            return faults.report(scope.tags.add(*name, ty, "a tag", names));
        }
        ItemKind::Elem(elem) => {
            faults.report(scope.types.check_heap(elem.element.heap));
            let add = |name| scope.elems.add(name, elem.element, "an element segment", names);
            return faults.report(elem.name.map_or(Ok(()), add));
        }
        ItemKind::Data(data) => return declare_data(scope, data, faults),
        ItemKind::Func(func) => (func.name, Some(function(scope, func, faults))),
        ItemKind::Global(Global { name, mutable, ty, value }) => {
            let imported = ty.filter(|_| value.is_none()).map(|ty| scope.types.check(ty, faults));
            (*name, imported.map(|ty| Entity::Global { ty, mutable: *mutable }))
        }
        ItemKind::Memory(memory) => {
            memory.data.iter().for_each(|data| declare_data(scope, data, faults));
            (memory.name, Some(Entity::Memory { address: address(memory.is_64) }))
        }
        ItemKind::Table(Table { name, is_64, element, .. }) => {
            faults.report(scope.types.check_heap(element.heap));
            (
                *name,
                Some(Entity::Table(scope::Table { address: address(*is_64), element: *element })),
            )
        }
        _ => return,
    };
    faults.report(scope.values.add(name, entity, "a function, global, memory or table", names));
}

fn declare_data(scope: &mut Scope, data: &Data, faults: &mut Faults) {
    if let Some(name) = data.name {
        faults.report(scope.datas.add(name, (), "a data segment", scope.names));
    }
}

fn address(is_64: bool) -> NumType {
    if is_64 { NumType::I64 } else { NumType::I32 }
}

fn function(scope: &mut Scope, func: &Func, faults: &mut Faults) -> Entity {
    let ty = function_type(scope, &func.ty, faults);
    if func.is_exact {
        faults.report(match func.body {
            Some(_) => Err(Fault::new(
                func.name.span,
                "only an import needs `!`: a function with a body is always exact",
            )),
            None => scope.types.require_descriptors("an exact import", func.name.span),
        });
    }
    Entity::Func {
        ty,
        is_exact: func.is_exact || (func.body.is_some() && scope.types.has_exact_types),
    }
}

/// The name of the type that a function or a tag has.
fn function_type(scope: &mut Scope, written: &TypeUse, faults: &mut Faults) -> Id {
    let mut seen = FxHashMap::default();
    for name in (written.signature.iter().filter(|it| it.params.len() > 1))
        .flat_map(|it| &it.params)
        .filter_map(|param| param.binder.id)
    {
        if let Some(first) = seen.insert(name.symbol, name.span) {
            faults.add(Fault::duplicate(
                "a parameter",
                scope.names.written(name.symbol),
                name.span,
                first,
            ));
        }
    }
    let inline = written.signature.as_ref().map(|it| scope.types.check_signature(it, faults));
    let Some(name) = written.name else {
        return scope.types.add_signature(inline.unwrap_or_default());
    };
    faults.report(check_named_type(scope, name, inline));
    name
}

fn check_named_type(
    Scope { types, names, .. }: &Scope,
    name: Id,
    inline: Option<Signature>,
) -> Checked {
    let spelling = names.written(name.symbol);
    let not_a_function = || Fault::new(name.span, format!("`{spelling}` is not a function type"));
    let named = types.named(name)?.signature().ok_or_else(not_a_function)?;
    if inline.is_none_or(|it| {
        types.are_same(&it.params, &named.params) && types.are_same(&it.results, &named.results)
    }) {
        return Ok(());
    }
    Err(Fault::new(
        name.span,
        format!(
            "the signature differs from `{spelling}`, which is `{}`",
            types.show_signature(named)
        ),
    ))
}
