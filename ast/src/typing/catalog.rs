//! A module's definitions, by number and by id.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::{
    AbstractHeapType, CompositeType, Conditional, Definition, DialectField, Entity, ExternType,
    Field, FieldKind, FieldType, FuncType, GlobalType, HeapType, Index, MemoryType, Numbering,
    PerSpace, RefType, Space, StringLiteral, StructField, SubType, Symbol, TableType, Text,
    TypeUse, ValType,
};

/// It knows no number that a condition shifts, no id that conditional branches define with
/// different arities, and no type that only an inline signature defines. Of several definitions
/// with the same id and arities, it gives the first.
#[derive(Debug, Default)]
pub struct Catalog<'a> {
    numbered: PerSpace<Vec<Definition<'a>>>,
    named: PerSpace<FxHashMap<Symbol, Option<Definition<'a>>>>,
    /// The position of each named field, by where its type is defined.
    fields: FxHashMap<(usize, Symbol), u32>,
    aliases: FxHashMap<Symbol, Option<ValType<Text>>>,
}

impl<'a> Catalog<'a> {
    pub fn new(fields: &'a [Field<Text>]) -> Self {
        let mut catalog = Self::naming(fields.iter());
        catalog.number(fields);
        catalog
    }

    /// A catalog in which only the `visible` fields of a module bind ids.
    pub fn narrowed(
        fields: &'a [Field<Text>],
        visible: impl Iterator<Item = &'a Field<Text>> + Clone,
    ) -> Self {
        let mut catalog = Self::naming(visible);
        catalog.number(fields);
        catalog
    }

    fn naming(fields: impl Iterator<Item = &'a Field<Text>> + Clone) -> Self {
        let mut catalog = Self::default();
        // Types come first, since they decide the arities of the rest.
        for types in [true, false] {
            let definitions = fields.clone().flat_map(Field::definitions);
            definitions.filter(|it| (it.space == Space::Type) == types).for_each(|it| {
                catalog.name(it);
            });
        }
        catalog.gather_aliases(fields);
        catalog
    }

    fn name(&mut self, definition: Definition<'a>) {
        if let Entity::Type(ty @ SubType { composite: CompositeType::Struct(fields), .. }) =
            definition.entity
        {
            let named = fields.iter().zip(0..).filter_map(|(it, at)| Some((it.binder.id?, at)));
            self.fields.extend(named.map(|(id, at)| ((address(ty), id.symbol), at)));
        }
        let Some(id) = definition.binder.id else { return };
        let meaning = match self.named[definition.space].get(&id.symbol) {
            None => Some(definition),
            Some(first) => {
                first.filter(|it| self.arity(it.entity) == self.arity(definition.entity))
            }
        };
        self.named[definition.space].insert(id.symbol, meaning);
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

    fn number(&mut self, fields: &'a [Field<Text>]) {
        let mut numbering = Numbering::new(fields);
        let mut numbered = PerSpace::<Vec<_>>::default();
        let mut depth = 0_usize;
        for field in fields {
            match &field.kind {
                FieldKind::Dialect(DialectField::Conditional(Conditional::If(_))) => depth += 1,
                FieldKind::Dialect(DialectField::Conditional(Conditional::End)) => {
                    depth = depth.saturating_sub(1);
                }
                _ => field.definitions().for_each(|it| {
                    numbered[it.space].push((numbering.next(&it), (depth == 0).then_some(it)));
                }),
            }
        }
        for &space in Space::ALL {
            numbered[space].sort_by_key(|&(number, _)| number);
            self.numbered[space] = numbered[space].iter().map_while(|&(_, it)| it).collect();
        }
    }

    fn gather_aliases(&mut self, fields: impl Iterator<Item = &'a Field<Text>>) {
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

    #[inline]
    pub fn get(&self, space: Space, index: Index) -> Option<&Definition<'a>> {
        match index {
            Index::Number(number) => self.numbered[space].get(number as usize),
            Index::Id(id) => self.named[space].get(&id.symbol)?.as_ref(),
        }
    }

    /// What an alias stands for. One that is undefined, circular or conditional stays as it is.
    #[inline]
    pub fn expand(&self, ty: ValType<Text>) -> ValType<Text> {
        match ty {
            ValType::Alias(id) => self.aliases.get(&id.symbol).copied().flatten().unwrap_or(ty),
            _ => ty,
        }
    }

    #[inline]
    pub fn sub_type(&self, index: Index) -> Option<&'a SubType<Text>> {
        match self.get(Space::Type, index)?.entity {
            Entity::Type(ty) => Some(ty),
            _ => None,
        }
    }

    #[inline]
    pub fn func_type(&self, index: Index) -> Option<&'a FuncType<Text>> {
        self.sub_type(index)?.as_func()
    }

    /// The type of the function that the continuation type `index` runs.
    pub fn cont_target(&self, index: Index) -> Option<Index> {
        match self.sub_type(index)?.composite {
            CompositeType::Cont(func) => Some(func),
            _ => None,
        }
    }

    pub fn cont_type(&self, index: Index) -> Option<&'a FuncType<Text>> {
        self.func_type(self.cont_target(index)?)
    }

    pub fn struct_fields(&self, index: Index) -> Option<&'a [StructField<Text>]> {
        match &self.sub_type(index)?.composite {
            CompositeType::Struct(fields) => Some(fields),
            _ => None,
        }
    }

    pub fn field_position(&self, ty: Index, field: Index) -> Option<u32> {
        match field {
            Index::Number(position) => Some(position),
            Index::Id(id) => self.fields.get(&(address(self.sub_type(ty)?), id.symbol)).copied(),
        }
    }

    pub fn field(&self, ty: Index, field: Index) -> Option<&'a StructField<Text>> {
        self.struct_fields(ty)?.get(self.field_position(ty, field)? as usize)
    }

    pub fn array_element(&self, index: Index) -> Option<FieldType<Text>> {
        match self.sub_type(index)?.composite {
            CompositeType::Array(element) => Some(element),
            _ => None,
        }
    }

    #[inline]
    pub fn signature(&self, ty: &'a TypeUse) -> Option<&'a FuncType<Text>> {
        match ty.index {
            Some(index) if ty.signature.is_empty() => self.func_type(index),
            _ => Some(&ty.signature),
        }
    }

    /// The type of a function or a tag.
    #[inline]
    pub fn type_use(&self, space: Space, index: Index) -> Option<&'a TypeUse> {
        type_use_of(self.get(space, index)?.entity)
    }

    #[inline]
    pub fn func(&self, index: Index) -> Option<&'a FuncType<Text>> {
        self.signature(self.type_use(Space::Func, index)?)
    }

    pub fn tag(&self, index: Index) -> Option<&'a FuncType<Text>> {
        self.signature(self.type_use(Space::Tag, index)?)
    }

    /// The type of a reference to the function, which is `func` unless it names its type.
    pub fn func_heap_type(&self, index: Index) -> HeapType<Text> {
        let entity = self.get(Space::Func, index).map(|it| it.entity);
        match (entity, entity.and_then(type_use_of).and_then(|ty| ty.index)) {
            (_, None) => HeapType::Abstract(AbstractHeapType::Func),
            (Some(Entity::Import(ExternType::Func { exact: false, .. })), Some(ty)) => {
                HeapType::Concrete(ty)
            }
            (_, Some(ty)) => HeapType::Exact(ty),
        }
    }

    pub fn global(&self, index: Index) -> Option<GlobalType<Text>> {
        match self.get(Space::Global, index)?.entity {
            Entity::Global(global) => Some(global.ty),
            Entity::Import(ExternType::Global(ty)) => Some(*ty),
            Entity::String(string) => {
                Some(GlobalType { mutable: false, ty: ValType::Ref(string_type(string)) })
            }
            _ => None,
        }
    }

    pub fn table(&self, index: Index) -> Option<TableType<Text>> {
        match self.get(Space::Table, index)?.entity {
            Entity::Table(table) => Some(table.ty),
            Entity::Import(ExternType::Table(ty)) => Some(*ty),
            _ => None,
        }
    }

    #[inline]
    pub fn memory(&self, index: Index) -> Option<MemoryType> {
        match self.get(Space::Memory, index)?.entity {
            Entity::Memory(memory) => Some(memory.ty),
            Entity::Import(ExternType::Memory(ty)) => Some(*ty),
            _ => None,
        }
    }

    /// The top of the hierarchy that `heap` belongs to.
    pub fn top(&self, heap: HeapType<Text>) -> Option<AbstractHeapType> {
        use AbstractHeapType as Heap;
        Some(match heap {
            HeapType::Abstract(Heap::Func | Heap::NoFunc) => Heap::Func,
            HeapType::Abstract(Heap::Extern | Heap::NoExtern) => Heap::Extern,
            HeapType::Abstract(Heap::Exn | Heap::NoExn) => Heap::Exn,
            HeapType::Abstract(Heap::Cont | Heap::NoCont) => Heap::Cont,
            HeapType::Abstract(_) => Heap::Any,
            HeapType::Concrete(ty) | HeapType::Exact(ty) => match self.sub_type(ty)?.composite {
                CompositeType::Func(_) => Heap::Func,
                CompositeType::Cont(_) => Heap::Cont,
                CompositeType::Struct(_) | CompositeType::Array(_) => Heap::Any,
            },
        })
    }
}

pub(super) fn string_type(string: &StringLiteral) -> RefType<Text> {
    let heap = string.ty.map_or(HeapType::Abstract(AbstractHeapType::Array), HeapType::Concrete);
    RefType { nullable: false, heap }
}

#[inline]
fn type_use_of(entity: Entity<'_>) -> Option<&TypeUse> {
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
