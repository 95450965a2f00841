//! Gathers ids and `@name` annotations into the maps of the name section.

use waxen_ast::{
    Binder, BodyId, CompositeType, Entity, ExternType, Field, FuncType, Member, Module, NameMap,
    Names, Numbering, PerSpace, Space, Symbol, Text,
};

use super::scope::Scope;

/// Where the names of a binary come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// It has none.
    Nothing,
    /// From ids alone.
    Ids,
    /// From `@name` annotations, and else from ids.
    Everything,
}

/// `labels` are in text order.
pub fn collect(
    module: &Module<Text>,
    scope: &Scope,
    labels: Vec<(BodyId, NameMap)>,
    naming: Naming,
) -> Names {
    let name: fn(Binder) -> Option<Symbol> = match naming {
        Naming::Nothing => return Names::default(),
        Naming::Ids => |binder| binder.id.map(|id| id.symbol),
        Naming::Everything => Binder::debug_name,
    };
    let params = |ty: &FuncType<Text>| named((0..).zip(ty.params.iter().map(|it| name(it.binder))));
    let mut names = Names::default();
    names.module = name(module.binder);
    let mut definitions = PerSpace::<Vec<_>>::default();
    let mut labels = labels.into_iter().peekable();
    let mut numbering = Numbering::new(&module.fields);
    for definition in module.fields.iter().flat_map(Field::definitions) {
        let index = numbering.next(&definition);
        definitions[definition.space].extend(name(definition.binder).map(|name| (index, name)));
        let mut add = |member, map: NameMap| {
            if !map.is_empty() {
                names.members_mut(member).insert(index, map);
            }
        };
        match definition.entity {
            Entity::Func(func) => {
                let locals = module.code[func.body].locals.iter().map(|it| name(it.binder));
                let params = func.ty.signature.params.iter().map(|it| name(it.binder));
                let locals = (scope.param_count(&func.ty)..).zip(locals);
                add(Member::Local, named((0..).zip(params).chain(locals)));
                if let Some((_, map)) = labels.next_if(|(body, _)| *body == func.body) {
                    add(Member::Label, map);
                }
            }
            Entity::Import(ExternType::Func { ty, .. }) => {
                add(Member::Local, params(&ty.signature))
            }
            Entity::Import(ExternType::Tag(ty)) => add(Member::TagParam, params(&ty.signature)),
            Entity::Tag(tag) => add(Member::TagParam, params(&tag.ty.signature)),
            Entity::Type(ty) => match &ty.composite {
                CompositeType::Func(func) => add(Member::TypeParam, params(func)),
                CompositeType::Struct(fields) => {
                    add(Member::Field, named((0..).zip(fields.iter().map(|it| name(it.binder)))));
                }
                CompositeType::Array(_) | CompositeType::Cont(_) => {}
            },
            _ => {}
        }
    }
    for &space in Space::ALL {
        names.definitions[space] = std::mem::take(&mut definitions[space]).into_iter().collect();
    }
    names
}

fn named(members: impl Iterator<Item = (u32, Option<Symbol>)>) -> NameMap {
    members.filter_map(|(index, name)| Some((index, name?))).collect()
}
