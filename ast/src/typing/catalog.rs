//! A module's definitions, by number and by id.

use std::collections::hash_map::Entry;
use std::iter;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::{
    CompositeType, Conditional, Definition, DialectField, Entity, ExternType, Field, FieldKind,
    Index, PerSpace, Space, SubType, Symbol, Text, TypeUse, ValType,
};

/// A number is followed past this many conditional definitions.
pub const MOST_SHIFTS: usize = 100;

/// It knows no number that a condition shifts, no id that conditional branches define with
/// different arities, and no type that only an inline signature defines. Of several definitions
/// with the same id and arities, it gives the first.
///
/// A definition's *ordinal* is the number that it would have if every branch were taken.
#[derive(Clone, Default)]
pub struct Catalog<'a> {
    tables: Arc<Tables<'a>>,
    viewpoint: Option<&'a dyn Viewpoint>,
}

/// A place in a module, where the conditions around it are known to hold.
pub trait Viewpoint: Sync {
    /// How many of the fields at these positions exist as seen from here, if that is certain.
    fn count_fields(&self, positions: &[usize]) -> Option<usize>;
}

#[derive(Default)]
struct Tables<'a> {
    /// By ordinal, each with the position of its field.
    listed: PerSpace<Vec<(Definition<'a>, usize)>>,
    /// How many definitions come before the first conditional one.
    steady: PerSpace<u32>,
    /// The ordinals of the conditional ones.
    conditional: PerSpace<Vec<u32>>,
    named: PerSpace<FxHashMap<Symbol, Named>>,
    /// The position of each named field, by where its type is defined.
    fields: FxHashMap<(usize, Symbol), u32>,
    aliases: FxHashMap<Symbol, Option<ValType<Text>>>,
}

struct Named {
    first: u32,
    rivals: Vec<u32>,
    /// Whether all have the same arities, once that has been asked.
    agree: OnceLock<bool>,
}

impl<'a> Tables<'a> {
    fn list(&mut self, fields: &'a [Field<Text>]) {
        let (mut depth, mut is_conditional) = (0_usize, Vec::with_capacity(fields.len()));
        for (position, field) in fields.iter().enumerate() {
            match field.bracket() {
                Some(Conditional::If(_)) => depth += 1,
                Some(Conditional::End) => depth = depth.saturating_sub(1),
                _ => field.definitions().for_each(|it| self.listed[it.space].push((it, position))),
            }
            is_conditional.push(depth > 0);
        }
        for &space in Space::ALL {
            let mut listed = std::mem::take(&mut self.listed[space]);
            listed.sort_by_key(|(it, _)| !matches!(it.entity, Entity::Import(_)));
            self.named[space].reserve(listed.iter().filter(|it| it.0.binder.id.is_some()).count());
            for ((definition, position), ordinal) in listed.iter().zip(0..) {
                self.name(definition, ordinal);
                self.conditional[space].extend(is_conditional[*position].then_some(ordinal));
            }
            self.steady[space] = *self.conditional[space].first().unwrap_or(&(listed.len() as u32));
            self.listed[space] = listed;
        }
    }

    fn name(&mut self, definition: &Definition<'a>, ordinal: u32) {
        if let Entity::Type(ty @ SubType { composite: CompositeType::Struct(fields), .. }) =
            definition.entity
        {
            let named = fields.iter().zip(0..).filter_map(|(it, at)| Some((it.binder.id?, at)));
            self.fields.extend(named.map(|(id, at)| ((address(ty), id.symbol), at)));
        }
        if let Some(id) = definition.binder.id {
            (self.named[definition.space].entry(id.symbol))
                .and_modify(|named| named.rivals.push(ordinal))
                .or_insert(Named { first: ordinal, rivals: Vec::new(), agree: OnceLock::new() });
        }
    }

    fn gather_aliases(&mut self, fields: &[Field<Text>]) {
        let mut written = FxHashMap::default();
        for field in fields {
            if let FieldKind::Dialect(DialectField::Alias(id, ty)) = field.kind {
                let meaning = written.entry(id.symbol).or_insert(Some(ty));
                *meaning = meaning.filter(|&it| it == ty);
            }
        }
        for &first in written.keys() {
            let (mut chain, mut next) = (Vec::new(), first);
            // An alias is unknown while it is being followed, which is also what ends a cycle.
            let meaning = loop {
                match self.aliases.entry(next) {
                    Entry::Occupied(known) => break *known.get(),
                    Entry::Vacant(new) => new.insert(None),
                };
                chain.push(next);
                match written.get(&next).copied().flatten() {
                    Some(ValType::Alias(id)) => next = id.symbol,
                    meaning => break meaning,
                }
            };
            self.aliases.extend(chain.into_iter().map(|alias| (alias, meaning)));
        }
    }
}

impl<'a> Catalog<'a> {
    pub fn new(fields: &'a [Field<Text>]) -> Self {
        let mut tables = Tables::default();
        tables.list(fields);
        tables.gather_aliases(fields);
        Self { tables: Arc::new(tables), viewpoint: None }
    }

    /// The same catalog, knowing what `viewpoint` does about conditions.
    pub fn seen_from(&self, viewpoint: &'a dyn Viewpoint) -> Self {
        Self { tables: self.tables.clone(), viewpoint: Some(viewpoint) }
    }

    /// The definitions of every branch by ordinal, each with the position of its field.
    pub fn definitions(&self, space: Space) -> &[(Definition<'a>, usize)] {
        &self.tables.listed[space]
    }

    #[inline]
    pub fn get(&self, space: Space, index: Index) -> Option<&Definition<'a>> {
        let ordinal = self.sole(space, index).or_else(|| self.first_if_agreed(space, index))?;
        Some(&self.tables.listed[space][ordinal as usize].0)
    }

    /// The first definition that `index` may refer to, whatever the others are.
    pub(super) fn first(&self, space: Space, index: Index) -> Option<&Definition<'a>> {
        let ordinal = match (self.sole(space, index), self.viewpoint, index) {
            (Some(ordinal), ..) => ordinal,
            (None, None, Index::Id(id)) => self.tables.named[space].get(&id.symbol)?.first,
            (None, ..) => *self.candidates(space, index).first()?,
        };
        Some(&self.tables.listed[space][ordinal as usize].0)
    }

    /// The ordinal of what `index` refers to, if no condition has a say in that.
    #[inline]
    pub fn sole(&self, space: Space, index: Index) -> Option<u32> {
        match index {
            Index::Number(number) => (number < self.tables.steady[space]).then_some(number),
            Index::Id(id) => {
                let named = self.tables.named[space].get(&id.symbol)?;
                named.rivals.is_empty().then_some(named.first)
            }
        }
    }

    /// How many definitions stand in a conditional.
    pub fn count_conditional(&self, space: Space) -> usize {
        self.tables.conditional[space].len()
    }

    /// The first of the definitions that have this id, and the others.
    pub fn with_id(&self, space: Space, id: Symbol) -> Option<(u32, &[u32])> {
        self.tables.named[space].get(&id).map(|named| (named.first, &named.rivals[..]))
    }

    /// The ordinals of all that `index` may refer to, or none if that is not known.
    pub fn candidates(&self, space: Space, index: Index) -> Vec<u32> {
        match (self.sole(space, index), index) {
            (Some(ordinal), _) => vec![ordinal],
            (None, Index::Number(number)) => self.shifted(space, number).unwrap_or_default(),
            (None, Index::Id(id)) => (self.tables.named[space].get(&id.symbol).into_iter())
                .flat_map(|named| iter::once(&named.first).chain(&named.rivals).copied())
                .filter(|&ordinal| self.count(space, &[ordinal]) != Some(0))
                .collect(),
        }
    }

    /// Counts along runs of definitions of which a certain number exist, such as one in each branch.
    fn shifted(&self, space: Space, number: u32) -> Option<Vec<u32>> {
        const LONGEST_RUN: usize = 16;
        self.viewpoint?;
        let (conditional, end) = (&self.tables.conditional[space], self.definitions(space).len());
        let (mut to_skip, mut run) = (number as usize, Vec::new());
        let mut ordinals = 0..end as u32;
        for _ in 0..=MOST_SHIFTS {
            if run.is_empty() {
                let next = conditional.get(conditional.partition_point(|&it| it < ordinals.start));
                let certain =
                    to_skip.min((next.unwrap_or(&ordinals.end) - ordinals.start) as usize);
                (ordinals.start, to_skip) = (ordinals.start + certain as u32, to_skip - certain);
            }
            let Some(ordinal) = ordinals.next() else { return (to_skip == 0).then_some(run) };
            if self.count(space, &[ordinal]) == Some(0) {
                continue;
            }
            run.push(ordinal);
            match self.count(space, &run) {
                Some(count) if count > to_skip => return Some(run),
                Some(count) => {
                    to_skip -= count;
                    run.clear();
                }
                None if run.len() == LONGEST_RUN => return None,
                None => {}
            }
        }
        None
    }

    fn count(&self, space: Space, ordinals: &[u32]) -> Option<usize> {
        let fields = ordinals.iter().map(|&it| self.tables.listed[space][it as usize].1);
        self.viewpoint?.count_fields(&fields.collect::<Vec<_>>())
    }

    #[cold]
    fn first_if_agreed(&self, space: Space, index: Index) -> Option<u32> {
        let arity = |&it: &u32| self.arity(self.tables.listed[space][it as usize].0.entity);
        let agree = |all: &[u32]| all.iter().all(|it| arity(it) == arity(&all[0]));
        if let (None, Index::Id(id)) = (self.viewpoint, index) {
            let named = self.tables.named[space].get(&id.symbol)?;
            let is_agreed = *named.agree.get_or_init(|| agree(&self.candidates(space, index)));
            return is_agreed.then_some(named.first);
        }
        let candidates = self.candidates(space, index);
        candidates.first().copied().filter(|_| agree(&candidates))
    }

    fn arity(&self, entity: Entity<'a>) -> Option<(usize, usize)> {
        let signature = match entity {
            Entity::Type(ty) => match &ty.composite {
                CompositeType::Struct(fields) => return Some((fields.len(), 0)),
                _ => ty.as_func(),
            },
            _ => self.signature(type_use_of(entity)?),
        };
        signature.map(|it| (it.params.len(), it.results.len()))
    }

    /// What an alias stands for. One that is undefined, circular or conditional stays as it is.
    #[inline]
    pub fn expand(&self, ty: ValType<Text>) -> ValType<Text> {
        match ty {
            ValType::Alias(id) => {
                self.tables.aliases.get(&id.symbol).copied().flatten().unwrap_or(ty)
            }
            _ => ty,
        }
    }

    pub fn field_position(&self, ty: Index, field: Index) -> Option<u32> {
        match field {
            Index::Number(position) => Some(position),
            Index::Id(id) => {
                self.tables.fields.get(&(address(self.first_sub_type(ty)?), id.symbol)).copied()
            }
        }
    }
}

#[inline]
pub(super) fn type_use_of(entity: Entity<'_>) -> Option<&TypeUse> {
    match entity {
        Entity::Func(func) => Some(&func.ty),
        Entity::Tag(tag) => Some(&tag.ty),
        Entity::Import(ExternType::Func { ty, .. } | ExternType::Tag(ty)) => Some(ty),
        _ => None,
    }
}

fn address(ty: &SubType<Text>) -> usize {
    std::ptr::from_ref(ty).addr()
}
