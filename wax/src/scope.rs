//! What the names of a module mean in one configuration.

use rustc_hash::FxHashMap;
use waxen_ast::{Diagnostic, Id, NumType, Span, Symbol};
use waxen_wax_syntax::tree;

use crate::annotations::Annotations;
use crate::fault::{Checked, Fault, Faults, Namespace, Problem};
use crate::names::Names;
use crate::selection::Selection;
use crate::types::{RefType, Signature, Type, Types};

pub struct Scope<'a> {
    pub tree: &'a tree::Module,
    pub names: &'a Names<'a>,
    pub selection: &'a Selection<'a>,
    pub types: Types<'a>,
    /// Only if they are asked for.
    pub annotations: Option<&'a Annotations>,
    /// A global that the module defines has no entity until its value has been checked.
    pub values: Declared<Option<Entity>>,
    /// The type of each.
    pub tags: Declared<Id>,
    pub datas: Declared<()>,
    pub elems: Declared<RefType>,
}

#[derive(Clone, Copy)]
pub enum Entity {
    Func { ty: Id, is_exact: bool },
    Global { ty: Type, mutable: bool },
    Memory { address: NumType },
    Table(Table),
}

#[derive(Clone, Copy)]
pub struct Table {
    pub address: NumType,
    pub element: RefType,
}

/// The names of one namespace.
pub struct Declared<T>(FxHashMap<Symbol, (Span, T)>);

impl<T: Copy> Declared<T> {
    pub fn add(&mut self, name: Id, meaning: T, noun: &str, names: &Names) -> Checked {
        match self.0.entry(name.symbol).or_insert((name.span, meaning)).0 {
            first if first == name.span => Ok(()),
            first => Err(Fault::duplicate(noun, names.written(name.symbol), name.span, first)),
        }
    }

    pub fn reserve(&mut self, count: usize) {
        self.0.reserve(count);
    }

    /// Changes what this declaration of `name` means, unless it repeats another.
    pub fn update(&mut self, name: Id, meaning: T) {
        if let Some(entry) = self.0.get_mut(&name.symbol).filter(|entry| entry.0 == name.span) {
            entry.1 = meaning;
        }
    }

    #[inline]
    fn get(&self, name: Id) -> Option<T> {
        self.0.get(&name.symbol).map(|entry| entry.1)
    }
}

impl<'a> Scope<'a> {
    pub fn new(
        tree: &'a tree::Module,
        names: &'a Names<'a>,
        selection: &'a Selection<'a>,
        types: Types<'a>,
    ) -> Self {
        let (values, tags) = (Declared(FxHashMap::default()), Declared(FxHashMap::default()));
        let (datas, elems) = (Declared(FxHashMap::default()), Declared(FxHashMap::default()));
        Self { tree, names, selection, types, annotations: None, values, tags, datas, elems }
    }

    #[inline]
    pub fn find_value(&self, name: Id) -> Option<Entity> {
        self.values.get(name)?
    }

    #[inline]
    pub fn value(&self, name: Id) -> Checked<Entity> {
        self.value_called("variable or function", name)
    }

    /// `noun` is what `name` should be.
    pub fn value_called(&self, noun: &str, name: Id) -> Checked<Entity> {
        match self.values.get(name) {
            Some(Some(entity)) => Ok(entity),
            Some(None) => {
                let message = format!("`{}` has no value yet", self.names.written(name.symbol));
                let hint = "a global can read those that are imported or above it, and a table only those that are imported";
                Err(Fault::new(name.span, message).with_hint(hint))
            }
            None => Err(Fault::unknown(noun, name, Namespace::Values, self.names)),
        }
    }

    #[cold]
    pub fn misused(&self, name: Id, entity: Entity, wanted: &str) -> Fault {
        let noun = match entity {
            Entity::Func { .. } => "a function",
            Entity::Global { mutable: true, .. } => "a global",
            Entity::Global { mutable: false, .. } => "a constant",
            Entity::Memory { .. } => "a memory",
            Entity::Table(_) => "a table",
        };
        Fault::new(
            name.span,
            format!("`{}` is {noun}, not {wanted}", self.names.written(name.symbol)),
        )
    }

    pub fn tag(&self, name: Id) -> Checked<&Signature> {
        let ty = self
            .tags
            .get(name)
            .ok_or_else(|| Fault::unknown("tag", name, Namespace::Tags, self.names))?;
        self.types.signature(ty)
    }

    pub fn is_segment(&self, name: Id) -> bool {
        self.datas.get(name).is_some() || self.elems.get(name).is_some()
    }

    pub fn data(&self, name: Id) -> Checked {
        self.datas
            .get(name)
            .ok_or_else(|| Fault::unknown("data segment", name, Namespace::Segments, self.names))
    }

    /// Checks that `name` is an element segment that holds values of the type `wanted`.
    pub fn elem_of(&self, name: Id, wanted: RefType) -> Checked {
        let unknown = || Fault::unknown("element segment", name, Namespace::Segments, self.names);
        self.check_elements(self.elems.get(name).ok_or_else(unknown)?, wanted, name.span)
    }

    pub fn check_elements(&self, found: RefType, wanted: RefType, span: Span) -> Checked {
        let [found, wanted] = [found, wanted].map(Type::Ref);
        if self.types.is_subtype(found, wanted) {
            return Ok(());
        }
        let [found, wanted] = [found, wanted].map(|ty| self.types.show(ty));
        Err(Fault::new(span, format!("the segment holds `{found}`, where `{wanted}` is needed")))
    }

    /// The errors in source order, the first with suggestions for the names that they lack.
    pub fn explain(&self, Faults(mut problems): Faults) -> Vec<Diagnostic> {
        problems.sort_by_key(|problem| problem.diagnostic.span.start);
        let explain = |(position, Problem { diagnostic, unknown }): (usize, Problem)| match unknown
        {
            Some((namespace, name))
                if position < Faults::MOST_SUGGESTIONS && diagnostic.hint.is_none() =>
            {
                let known = self.symbols_in(namespace).into_iter().map(|it| self.names.written(it));
                let name = self.names.written(name);
                let hint = crate::foreign::advice(namespace, name).map(String::from);
                Diagnostic { hint, ..diagnostic }.with_suggestion("", name, known)
            }
            _ => diagnostic,
        };
        problems.into_iter().enumerate().map(explain).collect()
    }

    fn symbols_in(&self, namespace: Namespace) -> Vec<Symbol> {
        match namespace {
            Namespace::Values => self.values.0.keys().copied().collect(),
            Namespace::Types => self.types.names().collect(),
            Namespace::Fields(owner) => {
                let fields = self.types.get(owner).and_then(|it| it.fields()).unwrap_or_default();
                fields.iter().map(|(name, _)| name.symbol).collect()
            }
            Namespace::Tags => self.tags.0.keys().copied().collect(),
            Namespace::Segments => {
                self.datas.0.keys().chain(self.elems.0.keys()).copied().collect()
            }
        }
    }
}
