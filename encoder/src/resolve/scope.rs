//! What every part of a module may refer to.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use waxen_ast::{
    Binder, BodyId, CompositeType, Diagnostic, Entity, Field, FieldKind, FuncType, Id, Index,
    Local, Module, Numbering, PerSpace, Space, Span, SubType, Symbol, Symbols, Text, TypeGroup,
    TypeUse,
};

use super::signatures::Signatures;

/// The ids of one index space.
#[derive(Default)]
pub struct Ids(FxHashMap<Symbol, (u32, Span)>);

impl Ids {
    pub fn with_room_for(binders: impl Iterator<Item = Binder>) -> Self {
        let count = binders.filter(|binder| binder.id.is_some()).count();
        Self(FxHashMap::with_capacity_and_hasher(count, Default::default()))
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<u32> {
        self.0.get(&id.symbol).map(|&(index, _)| index)
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.0.keys().copied()
    }

    /// Gives an error if the binder's id is taken.
    pub fn bind(
        &mut self,
        space: Space,
        binder: Binder,
        index: u32,
        symbols: &Symbols,
    ) -> Option<Diagnostic> {
        let id = binder.id?;
        match self.0.entry(id.symbol) {
            Entry::Vacant(entry) => {
                entry.insert((index, id.span));
                None
            }
            Entry::Occupied(first) => {
                let message = format!("duplicate {} `${}`", space.keyword(), &symbols[id.symbol]);
                let error = Diagnostic::error(id.span, message);
                Some(error.with_related(first.get().1, "first defined here"))
            }
        }
    }
}

#[derive(Default)]
pub struct Scope {
    pub symbols: Arc<Symbols>,
    pub ids: PerSpace<Ids>,
    /// By the index of their struct type.
    pub fields: FxHashMap<u32, Ids>,
    /// By index: the signature of a function type, and where the type comes from.
    types: Vec<(Option<FuncType<Text>>, Span)>,
    explicit_types: usize,
    /// The type that a signature stands for when it names none.
    by_signature: Signatures<u32>,
    /// By body: the position of its function among the fields.
    owners: Vec<usize>,
}

impl Scope {
    /// `signatures` are the type uses that name no type, in text order.
    pub fn new(
        module: &Module<Text>,
        signatures: Vec<TypeUse>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let owners = vec![0; module.code.0.len()];
        let mut scope = Self { symbols: module.symbols.clone(), owners, ..Self::default() };
        let mut numbering = Numbering::new(&module.fields);
        for (position, field) in module.fields.iter().enumerate() {
            for definition in field.definitions() {
                let (space, index) = (definition.space, numbering.next(&definition));
                errors.extend(scope.ids[space].bind(
                    space,
                    definition.binder,
                    index,
                    &scope.symbols,
                ));
                match definition.entity {
                    Entity::Type(ty) => scope.define_type(index, ty, field, errors),
                    Entity::Func(func) => scope.owners[func.body.0 as usize] = position,
                    _ => {}
                }
            }
        }
        scope.explicit_types = scope.types.len();
        for TypeUse { signature, span, .. } in signatures {
            if scope.by_signature.add(&signature, scope.types.len() as u32) {
                scope.types.push((Some(signature), span));
            }
        }
        scope
    }

    fn define_type(
        &mut self,
        index: u32,
        ty: &SubType<Text>,
        group: &Field<Text>,
        errors: &mut Vec<Diagnostic>,
    ) {
        let stands_alone = matches!(group.kind, FieldKind::Types(TypeGroup { is_rec: false, .. }));
        if let Some(signature) = ty.as_func().filter(|_| stands_alone && ty.is_plain()) {
            self.by_signature.add(signature, index);
        }
        self.types.push((ty.as_func().cloned(), ty.span));
        if let CompositeType::Struct(fields) = &ty.composite {
            let binders = fields.iter().map(|field| field.binder);
            let ids = self.fields.entry(index).or_insert(Ids::with_room_for(binders));
            for (position, field) in (0..).zip(fields) {
                errors.extend(ids.bind(Space::Field, field.binder, position, &self.symbols));
            }
        }
    }

    /// The definitions that inline signatures add after all others.
    pub fn implicit_types(&self) -> impl Iterator<Item = Field<Text>> {
        self.types[self.explicit_types..].iter().filter_map(|&(ref signature, span)| {
            let mut func = signature.clone()?;
            for param in &mut func.params {
                *param = Local { binder: Binder::default(), span, ..*param };
            }
            let types = vec![SubType::plain(CompositeType::Func(func), span)];
            Some(Field { kind: FieldKind::Types(TypeGroup { is_rec: false, types }), span })
        })
    }

    pub fn index(&self, space: Space, index: Index) -> Option<u32> {
        match index {
            Index::Number(number) => Some(number),
            Index::Id(id) => self.ids[space].get(id),
        }
    }

    pub fn implicit_type(&self, signature: &FuncType<Text>) -> u32 {
        *self.by_signature.get(signature).expect("the survey saw every type use")
    }

    /// The type's signature, if it is a function type, and its place.
    pub fn type_at(&self, index: u32) -> Option<&(Option<FuncType<Text>>, Span)> {
        self.types.get(index as usize)
    }

    /// How many locals are the parameters of a function of this type.
    pub fn param_count(&self, ty: &TypeUse) -> u32 {
        let named = || self.type_at(self.index(Space::Type, ty.index?)?)?.0.as_ref();
        named().map_or(ty.signature.params.len(), |signature| signature.params.len()) as u32
    }

    pub fn field_of(&self, body: BodyId) -> usize {
        self.owners[body.0 as usize]
    }
}
