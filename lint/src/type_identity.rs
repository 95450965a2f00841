//! Which defined types are the same, as they are when their recursive groups are alike.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::ops::Range;

use rustc_hash::FxHashMap;
use waxen_ast::typing::Catalog;
use waxen_ast::*;

/// A hash of a type's structure, wide enough to stand for it.
pub(crate) type Identity = u64;

#[derive(Default)]
pub(crate) struct TypeIdentities {
    /// `None` where a condition has a say in a type, or in one that it refers to.
    by_ordinal: Vec<Option<Identity>>,
    first_with: FxHashMap<Identity, u32>,
}

impl TypeIdentities {
    pub fn new(fields: &[Field<Text>], catalog: &Catalog) -> Self {
        let mut identities = Self::default();
        for field in fields {
            let FieldKind::Types(group) = &field.kind else { continue };
            let digest = identities.digest(&group.types, catalog);
            for position in 0..group.types.len() {
                let identity = digest.clone().map(|digest| member(digest, position));
                if let Some(identity) = identity {
                    identities
                        .first_with
                        .entry(identity)
                        .or_insert(identities.by_ordinal.len() as u32);
                }
                identities.by_ordinal.push(identity);
            }
        }
        identities
    }

    pub fn is_empty(&self) -> bool {
        self.by_ordinal.is_empty()
    }

    pub fn get(&self, ty: Index, catalog: &Catalog) -> Option<Identity> {
        self.by_ordinal[catalog.sole(Space::Type, ty)? as usize]
    }

    /// The ordinal of the first definition of a type that stands in no relation to others.
    pub fn find(&self, ty: CompositeType<Text>, catalog: &Catalog) -> Option<u32> {
        let digest = self.digest(&[SubType::plain(ty, Span::default())], catalog)?;
        self.first_with.get(&member(digest, 0)).copied()
    }

    /// Of the group that comes next.
    fn digest(&self, types: &[SubType<Text>], catalog: &Catalog) -> Option<DefaultHasher> {
        let group = self.by_ordinal.len()..self.by_ordinal.len() + types.len();
        let mut digest =
            Digest { earlier: &self.by_ordinal, group, catalog, hasher: DefaultHasher::new() };
        types.iter().try_for_each(|ty| digest.sub_type(ty))?;
        Some(digest.hasher)
    }
}

fn member(mut group: DefaultHasher, position: usize) -> Identity {
    position.hash(&mut group);
    group.finish()
}

struct Digest<'a> {
    earlier: &'a [Option<Identity>],
    group: Range<usize>,
    catalog: &'a Catalog<'a>,
    hasher: DefaultHasher,
}

impl Digest<'_> {
    fn add(&mut self, part: impl Hash) -> Option<()> {
        part.hash(&mut self.hasher);
        Some(())
    }

    fn sub_type(&mut self, ty: &SubType<Text>) -> Option<()> {
        self.add((ty.is_final, discriminant(&ty.composite)));
        for related in [&ty.supertypes, ty.describes.as_slice(), ty.descriptor.as_slice()] {
            self.add(related.len());
            related.iter().try_for_each(|&it| self.index(it))?;
        }
        match &ty.composite {
            CompositeType::Func(func) => {
                self.add((func.params.len(), func.results.len()));
                func.param_types()
                    .chain(func.results.iter().copied())
                    .try_for_each(|it| self.val_type(it))
            }
            CompositeType::Struct(fields) => {
                self.add(fields.len());
                fields.iter().try_for_each(|field| self.field_type(field.ty))
            }
            CompositeType::Array(element) => self.field_type(*element),
            CompositeType::Cont(func) => self.index(*func),
        }
    }

    fn field_type(&mut self, ty: FieldType<Text>) -> Option<()> {
        self.add((ty.mutable, discriminant(&ty.storage)));
        if let StorageType::Val(ty) = ty.storage { self.val_type(ty) } else { Some(()) }
    }

    fn val_type(&mut self, ty: ValType<Text>) -> Option<()> {
        let ty = self.catalog.expand(ty);
        match ty {
            ValType::Alias(_) => None,
            ValType::Ref(RefType {
                nullable,
                heap: heap @ (HeapType::Concrete(index) | HeapType::Exact(index)),
            }) => {
                self.add((discriminant(&ty), nullable, discriminant(&heap)));
                self.index(index)
            }
            _ => self.add(ty),
        }
    }

    fn index(&mut self, index: Index) -> Option<()> {
        let ordinal = self.catalog.sole(Space::Type, index)? as usize;
        if self.group.contains(&ordinal) {
            self.add((true, ordinal - self.group.start))
        } else {
            self.add((false, (*self.earlier.get(ordinal)?)?))
        }
    }
}
