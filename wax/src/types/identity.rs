//! Which types are the same: those at the same place in groups of the same structure.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;
use waxen_ast::{Id, Symbol};

use super::{Composite, Defined, FieldType, HeapType, StorageType, Type, Types, concrete};

#[derive(Default)]
pub struct Identities {
    /// The identity of the first type of each group.
    groups: FxHashMap<Vec<Part>, u32>,
    /// The first type to have each identity.
    firsts: Vec<Id>,
}

/// A group's structure is a list of these, in which no name appears.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Start { kind: Discriminant<Composite>, is_final: bool },
    Results,
    Mutable,
    Abstract(StorageType),
    Reference { nullable: bool, is_exact: bool },
    Absent,
    Sibling(usize),
    Earlier(Option<u32>),
}

impl Types<'_> {
    /// Gives each type of a group its identity.
    pub(super) fn identify(&mut self, group: &mut [Defined]) {
        let siblings = group.iter().enumerate().map(|(position, it)| (it.name.symbol, position));
        let mut structure =
            Structure { types: self, siblings: siblings.collect(), parts: Vec::new() };
        group.iter().for_each(|defined| structure.add_type(defined));
        let parts = structure.parts;

        let Identities { groups, firsts } = &mut self.identities;
        let first = *groups.entry(parts).or_insert_with(|| {
            firsts.extend(group.iter().map(|defined| defined.name));
            (firsts.len() - group.len()) as u32
        });
        (first..).zip(group).for_each(|(identity, defined)| defined.identity = identity);
    }

    pub(super) fn first_with_identity(&self, defined: &Defined) -> Id {
        self.identities.firsts[defined.identity as usize]
    }
}

struct Structure<'a> {
    types: &'a Types<'a>,
    siblings: FxHashMap<Symbol, usize>,
    parts: Vec<Part>,
}

impl Structure<'_> {
    fn add_type(&mut self, defined: &Defined) {
        let Defined { composite, is_final, supertype, describes, descriptor, .. } = defined;
        self.parts.push(Part::Start { kind: discriminant(composite), is_final: *is_final });
        [supertype, describes, descriptor].into_iter().for_each(|&name| self.add_name(name));
        match composite {
            Composite::Func(signature) => {
                signature.params.iter().for_each(|&ty| self.add_storage(StorageType::Val(ty)));
                self.parts.push(Part::Results);
                signature.results.iter().for_each(|&ty| self.add_storage(StorageType::Val(ty)));
            }
            Composite::Struct(fields) => fields.iter().for_each(|field| self.add_field(field.1)),
            Composite::Array(element) => self.add_field(*element),
            Composite::Cont(func) => self.add_name(Some(*func)),
        }
    }

    fn add_field(&mut self, field: FieldType) {
        self.parts.extend(field.mutable.then_some(Part::Mutable));
        self.add_storage(field.storage);
    }

    fn add_storage(&mut self, storage: StorageType) {
        if let StorageType::Val(Type::Ref(reference)) = storage
            && let name @ Some(_) = concrete(reference.heap)
        {
            let is_exact = matches!(reference.heap, HeapType::Exact(_));
            self.parts.push(Part::Reference { nullable: reference.nullable, is_exact });
            self.add_name(name);
        } else {
            self.parts.push(Part::Abstract(storage));
        }
    }

    fn add_name(&mut self, name: Option<Id>) {
        let earlier = |name| Part::Earlier(self.types.get(name).map(|it| it.identity));
        let part = name.map_or(Part::Absent, |name| match self.siblings.get(&name.symbol) {
            Some(&position) => Part::Sibling(position),
            None => earlier(name),
        });
        self.parts.push(part);
    }
}
