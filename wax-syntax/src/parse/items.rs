//! The grammar's actions for items.

use waxen_ast::{Diagnostic, Index, Place, Scalar, Section, Shape, Span};

use super::builder::{Builder, stray_else};
use crate::tree::*;

impl Builder<'_> {
    pub fn item(
        &mut self,
        attributes: Vec<Option<Box<Attribute>>>,
        (kind, span): (Box<ItemKind>, Span),
    ) -> ItemId {
        let attributes = attributes.into_iter().flatten().map(|it| *it).collect();
        self.module.add_item(Item { attributes, kind: *kind, span })
    }

    /// Checks an item that stands outside any import.
    pub fn defined(&mut self, id: ItemId) -> ItemId {
        self.check_attributes(id, false);
        let (name, lack) = match &self.module[id].kind {
            ItemKind::Func(Func { name, body: None, .. }) => (name, "this function has no body"),
            ItemKind::Global(Global { name, value: None, .. }) => {
                (name, "this global has no value")
            }
            _ => return id,
        };
        self.refuse_with_hint(name.span, lack, "to import it, put `import \"module\"` before it");
        id
    }

    pub fn import(&mut self, module: String, items: Vec<ItemId>, is_block: bool) -> Box<ItemKind> {
        for &id in &items {
            self.check_attributes(id, true);
            let (name, fault) = match &self.module[id].kind {
                ItemKind::Func(Func { name, body: Some(_), .. }) => (name, "cannot have a body"),
                ItemKind::Global(Global { name, value: Some(_), .. })
                | ItemKind::Table(Table { name, value: Some(_), .. }) => {
                    (name, "cannot have a value")
                }
                ItemKind::Global(Global { name, ty: None, .. }) => (name, "needs a type"),
                ItemKind::Memory(it) if !it.data.is_empty() => (&it.name, "cannot hold data"),
                _ => continue,
            };
            self.refuse(name.span, format!("an import {fault}"));
        }
        Box::new(ItemKind::Import(Import { module, items, is_block }))
    }

    pub fn attach_else_group(&mut self, items: &[ItemId], at: Span, group: Group) {
        match items.last().map(|&last| &mut self.module[last]) {
            Some(Item { kind: ItemKind::Conditional(it), span, .. }) if it.otherwise.is_none() => {
                span.end = group.span.end;
                it.otherwise = Some(group);
            }
            _ => self.errors.push(stray_else(at)),
        }
    }

    pub fn named_type(
        &self,
        name: Name,
        supertype: Option<Index>,
        mut definition: Box<TypeDef>,
        span: Span,
    ) -> Box<TypeDef> {
        let ty = &mut definition.ty;
        (ty.binder, ty.supertypes, ty.span) = (name.into(), Vec::from_iter(supertype), span);
        definition
    }

    pub fn func(
        &self,
        name: Name,
        (ty, is_exact): (TypeUse, bool),
        label: Option<Name>,
        body: Option<Block>,
    ) -> Box<ItemKind> {
        Box::new(ItemKind::Func(Func { name, ty, is_exact, label, body }))
    }

    pub fn tag(&mut self, name: Name, (ty, is_exact): (TypeUse, bool)) -> Box<ItemKind> {
        if is_exact {
            self.refuse(ty.span, "a tag cannot be exact");
        }
        Box::new(ItemKind::Tag(name, ty))
    }

    pub fn is_64(&mut self, ty: Name) -> bool {
        if !matches!(self.word(ty), "i32" | "i64") {
            self.refuse(ty.span, "the type of addresses is `i32` or `i64`");
        }
        self.word(ty) == "i64"
    }

    pub fn top_level_data(&mut self, data: Data) -> Box<ItemKind> {
        if data.offset.is_some() && data.memory.is_none() {
            let hint = "name it before the offset, as in `@ memory[0]`";
            self.refuse_with_hint(data.span, "this segment names no memory", hint);
        }
        Box::new(ItemKind::Data(data))
    }

    pub fn numbers(&mut self, ty: Name, numbers: List, span: Span) -> Chunk {
        match self.one_of(ty, "type", Scalar::ALL, Scalar::keyword) {
            Scalar::V128 if !numbers.is_empty() => {
                self.refuse(span, "a vector is written with its shape, as in `i32x4(1, 2, 3, 4)`");
                Chunk::Vectors(Vec::new())
            }
            Scalar::V128 => Chunk::Vectors(Vec::new()),
            ty => Chunk::Numbers(Run { ty, numbers, span }),
        }
    }

    pub fn vectors(&mut self, ty: Name, vectors: Vec<Run<Name>>) -> Chunk {
        if self.word(ty) != "v128" {
            self.refuse(ty.span, "a run of vectors has the type `v128`");
        }
        let shaped = |Run { ty, numbers, span }| Run {
            ty: self.one_of(ty, "shape", Shape::ALL, Shape::keyword),
            numbers,
            span,
        };
        Chunk::Vectors(vectors.into_iter().map(shaped).collect())
    }

    pub fn custom(
        &mut self,
        name: String,
        place: Option<(Name, Name)>,
        bytes: Vec<u8>,
    ) -> Box<ItemKind> {
        let place = place.map(|(side, section)| self.place(side, section)).unwrap_or_default();
        Box::new(ItemKind::Custom(Custom { name, place, bytes }))
    }

    fn place(&mut self, side: Name, section: Name) -> Place {
        match (self.one_of(side, "place", &["before", "after"], |it| it), self.word(section)) {
            ("before", "first") => Place::First,
            ("after", "last") => Place::Last,
            (side, _) => {
                let section = self.one_of(section, "section", Section::ALL, Section::keyword);
                if side == "before" { Place::Before(section) } else { Place::After(section) }
            }
        }
    }

    /// The choice that `name` spells. Otherwise it is refused, and the first stands in.
    pub fn one_of<T: Copy>(
        &mut self,
        name: Name,
        noun: &str,
        choices: &[T],
        spelling: impl Fn(T) -> &'static str,
    ) -> T {
        let word = self.word(name);
        if let Some(&choice) = choices.iter().find(|&&choice| spelling(choice) == word) {
            return choice;
        }
        let spellings: Vec<_> = choices.iter().map(|&choice| spelling(choice)).collect();
        let error = Diagnostic::error(name.span, format!("unknown {noun} `{word}`"))
            .with_hint(format!("there are `{}`", spellings.join("`, `")))
            .with_suggestion("", word, spellings);
        self.errors.push(error);
        choices[0]
    }
}
