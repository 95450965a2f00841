//! What the fields of a module define, and which index each definition gets.

use crate::{
    Binder, Data, DialectField, Elem, ExternType, Field, FieldKind, Func, Global, Memory, PerSpace,
    Space, Span, StringLiteral, SubType, Table, Tag, Text,
};

#[derive(Clone, Copy, Debug)]
pub struct Definition<'a> {
    pub space: Space,
    pub binder: Binder,
    pub entity: Entity<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Entity<'a> {
    Type(&'a SubType<Text>),
    Import(&'a ExternType<Text>),
    Func(&'a Func<Text>),
    Table(&'a Table<Text>),
    Memory(&'a Memory<Text>),
    Tag(&'a Tag<Text>),
    Global(&'a Global<Text>),
    String(&'a StringLiteral),
    Elem(&'a Elem<Text>),
    Data(&'a Data<Text>),
}

impl Field<Text> {
    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        let (types, imports) = (self.kind.types(), self.kind.imports());
        let single = match &self.kind {
            FieldKind::Func(it) => Some((Space::Func, it.binder, Entity::Func(it))),
            FieldKind::Table(it) => Some((Space::Table, it.binder, Entity::Table(it))),
            FieldKind::Memory(it) => Some((Space::Memory, it.binder, Entity::Memory(it))),
            FieldKind::Tag(it) => Some((Space::Tag, it.binder, Entity::Tag(it))),
            FieldKind::Global(it) => Some((Space::Global, it.binder, Entity::Global(it))),
            FieldKind::Elem(it) => Some((Space::Elem, it.binder, Entity::Elem(it))),
            FieldKind::Data(it) => Some((Space::Data, it.binder, Entity::Data(it))),
            FieldKind::Dialect(DialectField::String(binder, it)) => {
                Some((Space::Global, *binder, Entity::String(it)))
            }
            _ => None,
        };
        let types = types.iter().map(|it| (Space::Type, it.binder, Entity::Type(it), it.span));
        let imports = imports
            .iter()
            .map(|it| (it.ty.kind().space(), it.binder, Entity::Import(&it.ty), it.span));
        let single = single.map(|(space, binder, entity)| (space, binder, entity, self.span));
        (types.chain(imports).chain(single)).map(|(space, binder, entity, span)| Definition {
            space,
            binder,
            entity,
            span,
        })
    }
}

/// Hands out indices to definitions met in text order. Imports come first, wherever they stand.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    next_import: PerSpace<u32>,
    next_own: PerSpace<u32>,
}

impl Numbering {
    pub fn new(fields: &[Field<Text>]) -> Self {
        let mut counting = Self::default();
        for definition in fields.iter().flat_map(Field::definitions) {
            counting.next(&definition);
        }
        Self { next_import: PerSpace::default(), next_own: counting.next_import }
    }

    pub fn next(&mut self, definition: &Definition) -> u32 {
        let next = match definition.entity {
            Entity::Import(_) => &mut self.next_import[definition.space],
            _ => &mut self.next_own[definition.space],
        };
        *next += 1;
        *next - 1
    }
}
