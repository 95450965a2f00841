//! Gathers ids and `@name` annotations into the maps of the name section.

use waxen_ast::{
    Binder, BodyId, CompositeType, Entity, ExternType, Field, FuncType, Member, Module, NameMap,
    Names, Numbering, Text,
};

use super::scope::Scope;

/// `labels` are in text order.
pub fn collect(module: &Module<Text>, scope: &Scope, labels: Vec<(BodyId, NameMap)>) -> Names {
    let mut names = Names::default();
    names.module = module.binder.debug_name();
    let mut labels = labels.into_iter().peekable();
    let mut numbering = Numbering::new(&module.fields);
    for definition in module.fields.iter().flat_map(Field::definitions) {
        let index = numbering.next(&definition);
        if let Some(name) = definition.binder.debug_name() {
            names.definitions[definition.space].insert(index, name);
        }
        let mut add = |member, map: NameMap| {
            if !map.is_empty() {
                names.members_mut(member).insert(index, map);
            }
        };
        match definition.entity {
            Entity::Func(func) => {
                let locals = module.code[func.body].locals.iter().map(|local| local.binder);
                let mut map = params(&func.ty.signature);
                map.append(&mut numbered(scope.param_count(&func.ty), locals));
                add(Member::Local, map);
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
                    add(Member::Field, numbered(0, fields.iter().map(|field| field.binder)));
                }
                CompositeType::Array(_) | CompositeType::Cont(_) => {}
            },
            _ => {}
        }
    }
    names
}

fn params(ty: &FuncType<Text>) -> NameMap {
    numbered(0, ty.params.iter().map(|param| param.binder))
}

fn numbered(first: u32, binders: impl Iterator<Item = Binder>) -> NameMap {
    (first..).zip(binders).filter_map(|(index, it)| Some((index, it.debug_name()?))).collect()
}
