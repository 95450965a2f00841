//! The types that a module has without declaring them: those of signatures, and that of strings.
//!
//! Each is named by its spelling in Wax, and is declared in the lowered module only if that names it.

use std::sync::atomic::{AtomicBool, Ordering};

use waxen_ast::{CompositeType, Id, Index, Span, SubType, Text};

use waxen_wax_syntax::tree::Item;

use super::declare::definitions;
use super::{Composite, Defined, FieldType, Signature, StorageType, Type, Types};
use crate::names::name_of;

/// A type to declare.
#[derive(PartialEq)]
pub struct Needed {
    pub ty: SubType<Text>,
    /// The item that declares the last of the types that it mentions.
    pub after: Option<Span>,
}

impl Types<'_> {
    /// The type that `signature` stands for, which is added if the module has none.
    pub fn add_signature(&mut self, signature: Signature) -> Id {
        if let Some(&known) = self.signatures.get(&signature) {
            return known;
        }
        let name = self.show_signature(&signature);
        let name = self.add_anonymous(&name, Composite::Func(signature.clone()));
        self.signatures.insert(signature, name);
        name
    }

    /// What [`Self::add_signature`] gave.
    pub fn of_signature(&self, signature: &Signature) -> Id {
        self.signatures[signature]
    }

    /// Of the types that would do, one among the `unconditional` items serves every configuration.
    pub fn add_string<'i>(&mut self, unconditional: impl Iterator<Item = &'i Item>) {
        let element = FieldType { mutable: true, storage: StorageType::I8 };
        let first = self.add_anonymous("[mut i8]", Composite::Array(element));
        let is_string =
            |name: &Id| self.get(*name).zip(self.get(first)).is_some_and(|(a, b)| a.is_same_as(b));
        let mut names = unconditional.flat_map(definitions).map(|it| name_of(it.ty.binder));
        self.string = names.find(is_string).or(Some(first));
    }

    /// The type of a string that says nothing else.
    pub fn string(&self) -> &Defined {
        self.string
            .and_then(|name| self.get(name))
            .expect("it is added before any expression is checked")
    }

    fn add_anonymous(&mut self, name: &str, composite: Composite) -> Id {
        let mut group = [Defined {
            name: self.names.invent(name),
            composite,
            describes: None,
            descriptor: None,
            supertype: None,
            is_final: true,
            depth: 0,
            identity: 0,
            item: Span::default(),
            is_needed: Some(AtomicBool::new(false)),
        }];
        self.identify(&mut group);
        let [defined] = group;
        let first = self.first_with_identity(&defined);
        self.defined.entry(first.symbol).or_insert(defined);
        first
    }

    /// The way to refer to a type in the lowered module.
    pub fn index(&self, defined: &Defined) -> Index {
        if let Some(is_needed) = &defined.is_needed {
            is_needed.store(true, Ordering::Relaxed);
        }
        Index::Id(defined.name)
    }

    /// The way to write an inferred type in the lowered module.
    pub fn lowered(&self, ty: Type) -> Type {
        self.referent(ty).map(|defined| self.index(defined));
        ty
    }

    /// In the order in which they were added.
    pub fn needed(&self) -> Vec<Needed> {
        let is_needed =
            |it: &&Defined| it.is_needed.as_ref().is_some_and(|it| it.load(Ordering::Relaxed));
        let mut needed: Vec<_> = self.defined.values().filter(is_needed).collect();
        needed.sort_by_key(|defined| defined.identity);
        needed.into_iter().map(|defined| self.declaration(defined)).collect()
    }

    fn declaration(&self, defined: &Defined) -> Needed {
        let composite = match &defined.composite {
            Composite::Func(signature) => CompositeType::Func(signature.lowered()),
            Composite::Array(element) => CompositeType::Array(*element),
            Composite::Struct(_) | Composite::Cont(_) => unreachable!("these always have a name"),
        };
        let ty =
            SubType { binder: defined.name.into(), ..SubType::plain(composite, Span::default()) };
        let after = defined.mentions().into_iter().filter_map(|it| Some(self.get(it)?.item)).max();
        Needed { ty, after }
    }
}
