//! The types of one configuration of a module.
//!
//! A checked type is a written one with its aliases expanded, so it lowers to itself. One that has a
//! name with no meaning keeps that name, and then agrees with every type, so that no error repeats.

mod anonymous;
mod declare;
mod display;
mod identity;
mod numbers;
mod subtyping;

use std::sync::atomic::AtomicBool;

pub use anonymous::Needed;
pub use numbers::Numbers;
use rustc_hash::FxHashMap;
use waxen_ast::{AbstractHeapType, Id, Index, NumType, Span, Symbol, TypeUse};
use waxen_wax_syntax::tree::{self, Field};
pub use waxen_wax_syntax::tree::{FieldType, HeapType, RefType, StorageType, ValType as Type};

use crate::fault::{Checked, Fault, Faults, Namespace};
use crate::names::{Names, binder, id_of};

pub const I32: Type = Type::Num(NumType::I32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Type>,
    pub results: Vec<Type>,
}

impl Signature {
    pub fn lowered(&self) -> tree::Signature {
        let param = |&ty| tree::Param { binder: binder(None), ty, span: Span::default() };
        tree::Signature {
            params: self.params.iter().map(param).collect(),
            results: self.results.clone(),
        }
    }
}

/// The type of a block or an indirect call, whose parameters bind no names.
pub fn inline_type(written: &tree::Signature, span: Span) -> TypeUse {
    let mut signature = written.clone();
    signature.params.iter_mut().for_each(|param| param.binder = binder(None));
    TypeUse { index: None, signature, span }
}

pub enum Composite {
    Func(Signature),
    Struct(Vec<(Id, FieldType)>),
    Array(FieldType),
    Cont(Id),
}

pub struct Defined {
    pub name: Id,
    pub composite: Composite,
    pub describes: Option<Id>,
    pub descriptor: Option<Id>,
    supertype: Option<Id>,
    is_final: bool,
    /// How many supertypes it has in all.
    depth: usize,
    /// Types that are the same but for their names share this.
    identity: u32,
    /// That of the item which declares it.
    item: Span,
    /// For a type that lowering invents: whether the lowered module names it.
    is_needed: Option<AtomicBool>,
}

pub struct Types<'a> {
    names: &'a Names<'a>,
    /// Whether `custom-descriptors` is on.
    pub has_exact_types: bool,
    /// Every type and alias, including those that are yet to be checked.
    declared: FxHashMap<Symbol, Span>,
    defined: FxHashMap<Symbol, Defined>,
    aliases: FxHashMap<Symbol, Type>,
    identities: identity::Identities,
    /// The type that a signature stands for where it is written inline.
    signatures: FxHashMap<Signature, Id>,
    string: Option<Id>,
    /// Each struct's fields as they were written, with those it inherits.
    written_fields: FxHashMap<Symbol, Vec<Field>>,
    /// By struct and field.
    field_positions: FxHashMap<(Symbol, Symbol), usize>,
    /// By sorted field names.
    structs: FxHashMap<Vec<Symbol>, Vec<Id>>,
}

impl<'a> Types<'a> {
    pub fn new(names: &'a Names<'a>, has_exact_types: bool) -> Self {
        Self {
            names,
            has_exact_types,
            declared: FxHashMap::default(),
            defined: FxHashMap::default(),
            aliases: FxHashMap::default(),
            identities: identity::Identities::default(),
            signatures: FxHashMap::default(),
            string: None,
            written_fields: FxHashMap::default(),
            field_positions: FxHashMap::default(),
            structs: FxHashMap::default(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.declared.keys().copied()
    }

    pub fn get(&self, name: Id) -> Option<&Defined> {
        self.defined.get(&name.symbol)
    }

    /// The definition that a name in the source refers to.
    pub fn named(&self, name: Id) -> Checked<&Defined> {
        self.check_name(name)?;
        self.get(name).ok_or(Fault::REPORTED)
    }

    /// The definition of what `ty` refers to, unless that is abstract.
    pub fn referent(&self, ty: Type) -> Option<&Defined> {
        let Type::Ref(reference) = ty else { return None };
        self.get(concrete(reference.heap)?)
    }

    /// Checks a type as it is written, and expands it if it is an alias.
    pub fn check(&self, ty: Type, faults: &mut Faults) -> Type {
        faults.report(match ty {
            Type::Num(_) => Ok(()),
            Type::Ref(reference) => self.check_heap(reference.heap),
            Type::Alias(name) => self.check_alias(name),
        });
        self.expand(ty)
    }

    pub fn check_signature(&self, written: &tree::Signature, faults: &mut Faults) -> Signature {
        Signature {
            params: written.param_types().map(|ty| self.check(ty, faults)).collect(),
            results: written.results.iter().map(|&ty| self.check(ty, faults)).collect(),
        }
    }

    pub fn check_heap(&self, heap: HeapType) -> Checked {
        let Some(name) = concrete(heap) else { return Ok(()) };
        self.check_name(name)?;
        match heap {
            HeapType::Exact(_) => self.require_descriptors("an exact type", name.span),
            _ => Ok(()),
        }
    }

    pub fn require_descriptors(&self, what: &str, span: Span) -> Checked {
        if self.has_exact_types {
            return Ok(());
        }
        let hint = "add `#![feature = \"custom-descriptors\"]`, or pass `-X custom-descriptors`";
        Err(Fault::new(span, format!("{what} needs the feature `custom-descriptors`"))
            .with_hint(hint))
    }

    fn check_name(&self, name: Id) -> Checked {
        if self.aliases.contains_key(&name.symbol) {
            let spelling = self.names.written(name.symbol);
            let message = format!("`{spelling}` is an alias of a value type, not a heap type");
            return Err(Fault::new(name.span, message));
        }
        if !self.declared.contains_key(&name.symbol) {
            return Err(Fault::unknown("type", name, Namespace::Types, self.names));
        }
        Ok(())
    }

    fn check_alias(&self, name: Id) -> Checked {
        if self.aliases.contains_key(&name.symbol) {
            return Ok(());
        }
        self.check_name(name)?;
        let spelling = self.names.written(name.symbol);
        let message = format!("a value cannot have the type `{spelling}`, only refer to it");
        Err(Fault::new(name.span, message).with_hint(format!("write `&{spelling}`")))
    }

    fn expand(&self, ty: Type) -> Type {
        match ty {
            Type::Alias(name) => self.aliases.get(&name.symbol).copied().unwrap_or(ty),
            _ => ty,
        }
    }

    /// Whether an error was reported where this type is written.
    pub fn is_faulty(&self, ty: Type) -> bool {
        match ty {
            Type::Num(_) => false,
            Type::Ref(reference) => {
                concrete(reference.heap).is_some_and(|it| self.get(it).is_none())
            }
            Type::Alias(_) => true,
        }
    }

    /// The type of a new object, or of a function that the module defines.
    pub fn fresh(&self, name: Id) -> Type {
        non_null(heap(name, self.has_exact_types))
    }

    /// The position and type of a field.
    pub fn field(&self, owner: &Defined, field: Symbol) -> Option<(usize, FieldType)> {
        let position = *self.field_positions.get(&(owner.name.symbol, field))?;
        Some((position, owner.fields()?[position].1))
    }

    /// The structs that have just these fields.
    pub fn structs_with(&self, mut fields: Vec<Symbol>) -> &[Id] {
        fields.sort_unstable();
        fields.dedup();
        self.structs.get(&fields).map_or(&[], |structs| structs)
    }

    /// The signature of a function type, or of the one that a continuation type wraps.
    pub fn signature(&self, name: Id) -> Checked<&Signature> {
        let defined = self.get(name);
        let func = defined.and_then(|it| it.continuation_of()).map_or(defined, |it| self.get(it));
        func.and_then(Defined::signature).ok_or(Fault::REPORTED)
    }
}

impl Defined {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.identity == other.identity
    }

    pub fn signature(&self) -> Option<&Signature> {
        if let Composite::Func(signature) = &self.composite { Some(signature) } else { None }
    }

    pub fn fields(&self) -> Option<&[(Id, FieldType)]> {
        if let Composite::Struct(fields) = &self.composite { Some(fields) } else { None }
    }

    pub fn element(&self) -> Option<FieldType> {
        if let Composite::Array(element) = self.composite { Some(element) } else { None }
    }

    pub fn continuation_of(&self) -> Option<Id> {
        if let Composite::Cont(func) = self.composite { Some(func) } else { None }
    }

    /// The types that it mentions, each where it does.
    fn mentions(&self) -> Vec<Id> {
        let values: Vec<Type> = match &self.composite {
            Composite::Func(signature) => [&signature.params[..], &signature.results].concat(),
            Composite::Struct(fields) => fields.iter().map(|field| unpacked(field.1)).collect(),
            Composite::Array(element) => vec![unpacked(*element)],
            Composite::Cont(func) => vec![non_null(heap(*func, false))],
        };
        let mentioned = values.into_iter().filter_map(|ty| concrete(reference(ty)?.heap));
        mentioned.chain(self.supertype).chain(self.describes).chain(self.descriptor).collect()
    }
}

/// The name of a heap type that is not abstract.
pub fn concrete(heap: HeapType) -> Option<Id> {
    match heap {
        HeapType::Abstract(_) => None,
        HeapType::Concrete(index) | HeapType::Exact(index) => Some(id_of(index)),
    }
}

pub fn heap(name: Id, is_exact: bool) -> HeapType {
    if is_exact { HeapType::Exact(Index::Id(name)) } else { HeapType::Concrete(Index::Id(name)) }
}

pub fn reference(ty: Type) -> Option<RefType> {
    if let Type::Ref(reference) = ty { Some(reference) } else { None }
}

pub fn non_null(heap: HeapType) -> Type {
    Type::Ref(RefType { nullable: false, heap })
}

pub fn nullable(heap: HeapType) -> Type {
    Type::Ref(RefType { nullable: true, heap })
}

/// The type of every reference below `heap`.
pub const fn any_of(heap: AbstractHeapType) -> Type {
    Type::Ref(RefType::nullable(heap))
}

/// The type of a field's value on the stack.
pub fn unpacked(field: FieldType) -> Type {
    match field.storage {
        StorageType::I8 | StorageType::I16 => I32,
        StorageType::Val(ty) => ty,
    }
}

pub fn is_packed(field: FieldType) -> bool {
    !matches!(field.storage, StorageType::Val(_))
}

/// Whether the type has a zero or a null.
pub fn has_default(ty: Type) -> bool {
    reference(ty).is_none_or(|reference| reference.nullable)
}
