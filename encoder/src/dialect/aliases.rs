//! Replaces each `(@type $id)` by the value type that it stands for.

use rustc_hash::FxHashMap;
use waxen_ast::typing::Catalog;
use waxen_ast::{
    Binder, Convert, Diagnosed, Diagnostic, DialectField, DialectOp, Field, FieldKind, HeapType,
    Id, Index, Module, Op, RefType, Space, Symbol, Symbols, Target, Text, TypeUse, TypeUser,
    ValType, unless_faulty,
};

/// A use of an alias that is not defined stays, for resolution to report.
pub fn expand(module: &mut Module<Text>) -> Diagnosed<()> {
    let definitions: Vec<_> = module.fields.iter().filter_map(definition).collect();
    if definitions.is_empty() {
        return Ok(());
    }
    let mut expansion =
        Expansion::new(&definitions, &Catalog::new(&module.fields), &module.symbols)?;
    module.fields.retain(|field| definition(field).is_none());
    for field in &mut module.fields {
        *field = expansion.field(field);
    }
    for body in &mut module.code.0 {
        *body = expansion.body(body);
    }
    Ok(())
}

fn definition(field: &Field<Text>) -> Option<(Id, ValType<Text>)> {
    match field.kind {
        FieldKind::Dialect(DialectField::Alias(id, ty)) => Some((id, ty)),
        _ => None,
    }
}

/// Each alias where it is defined, and its meaning.
struct Expansion(FxHashMap<Symbol, (Id, ValType<Text>)>);

impl Expansion {
    fn new(
        definitions: &[(Id, ValType<Text>)],
        catalog: &Catalog,
        symbols: &Symbols,
    ) -> Diagnosed<Self> {
        let error =
            |what, id: Id| Diagnostic::error(id.span, format!("{what} `${}`", &symbols[id.symbol]));
        let (mut meanings, mut errors) = (FxHashMap::default(), Vec::new());
        for &(id, ty) in definitions {
            if let Some((first, _)) = meanings.insert(id.symbol, (id, catalog.expand(ty))) {
                let duplicate = error("duplicate type alias", id);
                errors.push(duplicate.with_related(first.span, "also defined here"));
            }
        }
        errors.extend(definitions.iter().filter_map(|(_, ty)| match *ty {
            ValType::Alias(id) if !meanings.contains_key(&id.symbol) => {
                Some(error("no `@type` defines", id))
            }
            ValType::Ref(RefType {
                heap: HeapType::Concrete(ty) | HeapType::Exact(ty), ..
            }) if let (Index::Id(id), None) = (ty, catalog.sub_type(ty)) => {
                Some(error("unknown type", id))
            }
            _ => None,
        }));
        if errors.is_empty() {
            let endless = meanings.values().filter(|(_, ty)| matches!(ty, ValType::Alias(_)));
            errors
                .extend(endless.map(|&(id, _)| error("a cycle leaves no type for the alias", id)));
        }
        unless_faulty(Self(meanings), errors)
    }
}

impl Convert<Text, Text> for Expansion {
    fn alias(&mut self, alias: Id) -> ValType<Text> {
        self.0.get(&alias.symbol).map_or(ValType::Alias(alias), |&(_, ty)| ty)
    }

    fn type_use(&mut self, _: TypeUser, ty: &TypeUse) -> TypeUse {
        TypeUse { signature: self.func_type(&ty.signature), ..*ty }
    }

    fn bind(&mut self, _: Space, binder: Binder) -> Binder {
        binder
    }

    fn close_label(&mut self) {}

    fn index(&mut self, _: Space, index: Index) -> Index {
        index
    }

    fn field_access(&mut self, ty: Index, field: Index) -> [Index; 2] {
        [ty, field]
    }

    fn target(&mut self, _: Space, target: Target) -> Target {
        target
    }

    fn dialect_op(&mut self, op: &Box<DialectOp>) -> Op<Text> {
        Op::Dialect(op.clone())
    }

    fn dialect_field(&mut self, field: &DialectField) -> DialectField {
        field.clone()
    }
}
