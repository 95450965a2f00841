//! Type definitions, and the types of functions and tags.

use rustc_hash::FxHashSet;
use waxen_ast::typing::Catalog;
use waxen_ast::{
    CompositeType, Field, FieldKind, FuncType, HeapType, Index, RefType, Space, StructField,
    SubType, Text, TypeGroup, TypeUse, ValType,
};
use waxen_wax_syntax::tree::{self, ItemKind, Signature, TypeDef};

use crate::draft::{Draft, as_name};
use crate::names::Namer;

/// For each type, whether a function that only spells out its signature gets that type.
pub struct Signatures(Vec<bool>);

impl Signatures {
    pub fn new(fields: &[Field<Text>], catalog: &Catalog) -> Self {
        let mut seen = FxHashSet::default();
        let is_implied = |&(_, position): &(_, usize)| {
            let FieldKind::Types(TypeGroup { is_rec: false, types }) = &fields[position].kind
            else {
                return false;
            };
            types.first().filter(|ty| ty.is_plain()).and_then(SubType::as_func).is_some_and(
                |func| {
                    let all = func.param_types().chain(func.results.iter().copied());
                    let all: Vec<_> = all.map(|ty| by_ordinal(catalog, ty)).collect();
                    seen.insert((all, func.params.len()))
                },
            )
        };
        Self(catalog.definitions(Space::Type).iter().map(is_implied).collect())
    }
}

fn by_ordinal(catalog: &Catalog, ty: ValType<Text>) -> ValType<Text> {
    let number = |index| catalog.sole(Space::Type, index).map_or(index, Index::Number);
    match catalog.expand(ty) {
        ValType::Ref(RefType { nullable, heap: HeapType::Concrete(index) }) => {
            ValType::Ref(RefType { nullable, heap: HeapType::Concrete(number(index)) })
        }
        ValType::Ref(RefType { nullable, heap: HeapType::Exact(index) }) => {
            ValType::Ref(RefType { nullable, heap: HeapType::Exact(number(index)) })
        }
        other => other,
    }
}

impl Draft<'_> {
    pub(super) fn type_group(&mut self, group: &TypeGroup<Text>, first: u32) -> Option<ItemKind> {
        let types = group.types.iter().zip(first..).map(|(ty, ordinal)| self.type_def(ty, ordinal));
        let mut types = types.collect::<Option<Vec<_>>>()?;
        Some(if group.is_rec { ItemKind::Rec(types) } else { ItemKind::Type(types.pop()?) })
    }

    fn type_def(&mut self, ty: &SubType<Text>, ordinal: u32) -> Option<TypeDef> {
        let inherited = self.inherited_fields(ty, ordinal).unwrap_or(0);
        let composite = match &ty.composite {
            CompositeType::Func(func) => CompositeType::Func(self.named_signature(func)?),
            CompositeType::Struct(fields) => {
                let names = &self.context.names.fields[ordinal as usize];
                let fields = fields.iter().zip(names).skip(inherited).map(|(field, &name)| {
                    let binder = self.word(&self.context.names.field_symbols[name]).into();
                    Some(StructField { binder, ty: self.field_type(field.ty)?, span: field.span })
                });
                CompositeType::Struct(fields.collect::<Option<_>>()?)
            }
            CompositeType::Array(element) => CompositeType::Array(self.field_type(*element)?),
            CompositeType::Cont(func) => CompositeType::Cont(self.type_index(*func)?),
        };
        let mut related =
            |index: Option<Index>| index.map_or(Some(None), |it| self.type_index(it).map(Some));
        let (describes, descriptor) = (related(ty.describes)?, related(ty.descriptor)?);
        let supertypes =
            ty.supertypes.iter().map(|&it| self.type_index(it)).collect::<Option<_>>()?;
        let binder = self.name_at(Space::Type, ordinal).into();
        let ty = SubType { binder, supertypes, describes, descriptor, composite, ..*ty };
        Some(TypeDef { ty, inherits: inherited > 0 })
    }

    /// How many fields the supertype has, if `ty` repeats them all as they are.
    fn inherited_fields(&self, ty: &SubType<Text>, ordinal: u32) -> Option<usize> {
        let CompositeType::Struct(own) = &ty.composite else { return None };
        let supertype = *ty.supertypes.first()?;
        let inherited = self.catalog.struct_fields(supertype)?;
        let names = &self.context.names.fields;
        let inherited_names = &names[self.catalog.sole(Space::Type, supertype)? as usize];
        let is_repeated = names[ordinal as usize].starts_with(inherited_names)
            && own.iter().zip(inherited).all(|(own, inherited)| own.ty == inherited.ty);
        is_repeated.then_some(inherited.len())
    }

    /// Its parameters keep their names.
    fn named_signature(&mut self, ty: &FuncType<Text>) -> Option<Signature> {
        let mut signature = self.signature(&ty.params, &ty.results)?;
        let symbols = self.context.symbols;
        let wishes = ty.params.iter().map(|it| Some(&symbols[it.binder.debug_name()?]));
        let names = Namer::default().claim_all(&mut self.tree.symbols, wishes, |_| false);
        for (param, name) in signature.params.iter_mut().zip(names) {
            param.binder.id = name.map(as_name);
        }
        Some(signature)
    }

    /// It names its type only if the signature would not give that type.
    pub(super) fn type_use(&mut self, ty: &TypeUse) -> Option<tree::TypeUse> {
        let name = match ty.index.map(|index| (index, self.catalog.sole(Space::Type, index))) {
            Some((_, Some(ordinal))) if self.context.signatures.0[ordinal as usize] => None,
            Some((index, _)) => Some(self.name(Space::Type, index)?),
            None => None,
        };
        let signature = Some(self.named_signature(self.catalog.signature(ty)?)?);
        Some(tree::TypeUse { name, signature, span: ty.span })
    }
}
