//! The tree of one batch while it is made, and the way from indices and types to their Wax names.
//!
//! A function here gives `None` where an index refers to nothing that is known.

use std::collections::BTreeSet;

use waxen_ast::typing::{Catalog, MOST_SHIFTS};
use waxen_ast::{
    Diagnostic, FieldType, HeapType, Index, Local, PerSpace, RefType, Space, Span, StorageType,
    Symbol, Text, ValType,
};
use waxen_wax_syntax::tree::{self, ExprId, ExprKind, Name, Signature};

use crate::Context;
use crate::branches::Standpoint;

pub struct Draft<'a> {
    pub tree: tree::Module,
    pub context: &'a Context<'a>,
    /// It follows the standpoint.
    pub catalog: &'a Catalog<'a>,
    pub standpoint: &'a Standpoint<'a>,
    pub findings: Findings,
    /// Of the first definition in the field that was lifted last.
    pub last_ordinals: PerSpace<u32>,
}

/// What lifting a batch reveals about the module.
#[derive(Default)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    pub uses_descriptors: bool,
    /// The ordinals of the element segments that instructions name.
    pub named_elems: BTreeSet<u32>,
    pub names_implicit_type: bool,
    /// The custom sections that were left out.
    pub stale_sections: Vec<(String, Span)>,
}

impl Findings {
    pub fn absorb(&mut self, other: Self) {
        self.diagnostics.extend(other.diagnostics);
        self.uses_descriptors |= other.uses_descriptors;
        self.names_implicit_type |= other.names_implicit_type;
        self.named_elems.extend(other.named_elems);
        self.stale_sections.extend(other.stale_sections);
    }

    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        if let Some(&(_, span)) = self.stale_sections.first() {
            let names: Vec<_> =
                self.stale_sections.iter().map(|it| format!("{:?}", it.0)).collect();
            let message = format!(
                "left out the custom sections whose offsets or indices Wax would make wrong: {}",
                names.join(", ")
            );
            self.diagnostics.push(Diagnostic::warning(span, message));
        }
        self.diagnostics
    }
}

pub fn as_name(symbol: Symbol) -> Name {
    Name { symbol, span: Span::default() }
}

impl<'a> Draft<'a> {
    pub fn new(
        context: &'a Context<'a>,
        catalog: &'a Catalog<'a>,
        standpoint: &'a Standpoint<'a>,
    ) -> Self {
        let (tree, findings, last_ordinals) = Default::default();
        Self { tree, context, catalog, standpoint, findings, last_ordinals }
    }

    /// Reports that what stands at `span` could not be lifted.
    pub fn refuse(&mut self, span: Span) {
        let message = "no one Wax text can serve here: conditions change a number or an arity";
        let mut error = Diagnostic::error(span, message);
        if Space::ALL.iter().any(|&space| self.catalog.count_conditional(space) > MOST_SHIFTS) {
            error.message += &format!(
                ", or a number lies past the limit of {MOST_SHIFTS} conditional definitions"
            );
        }
        let error = error.with_hint("decide them with `-D NAME=VALUE`");
        self.findings.diagnostics.push(error);
    }

    pub fn word(&mut self, word: &str) -> Name {
        as_name(self.tree.symbols.intern(word))
    }

    /// An expression that stands nowhere in the input.
    pub fn node(&mut self, kind: ExprKind) -> ExprId {
        self.tree.add(kind, Span::default())
    }

    /// Puts in the place of `expr` what `wrap` makes of it.
    pub fn wrap(&mut self, expr: ExprId, wrap: impl FnOnce(ExprId) -> ExprKind) {
        let inner = std::mem::replace(&mut self.tree[expr].kind, ExprKind::Hole);
        let inner = self.tree.add(inner, self.tree[expr].span);
        self.tree[expr].kind = wrap(inner);
    }

    /// The first of the definitions that `index` may refer to, if they all have one name.
    pub fn ordinal(&self, space: Space, index: Index) -> Option<u32> {
        self.catalog.sole(space, index).or_else(|| {
            let name = |ordinal| self.context.names.of(space, ordinal);
            let candidates = self.catalog.candidates(space, index);
            let first = *candidates.first()?;
            candidates.iter().all(|&it| name(it) == name(first)).then_some(first)
        })
    }

    pub fn name_at(&mut self, space: Space, ordinal: u32) -> Name {
        self.word(self.context.names.of(space, ordinal))
    }

    pub fn name(&mut self, space: Space, index: Index) -> Option<Name> {
        let ordinal = self.ordinal(space, index)?;
        match space {
            Space::Elem => _ = self.findings.named_elems.insert(ordinal),
            Space::Type => {
                let field = self.catalog.definitions(space)[ordinal as usize].1;
                self.findings.names_implicit_type |= field >= self.context.origin.written_fields;
            }
            _ => {}
        }
        Some(self.name_at(space, ordinal))
    }

    pub fn variable(&mut self, space: Space, index: Index) -> Option<ExprId> {
        let name = self.name(space, index)?;
        Some(self.node(ExprKind::Var(name.symbol)))
    }

    /// What every definition of `ty` calls the field that the first has at `position`. Unless the
    /// code names it by an id, they must all have it there.
    pub fn field_name(&mut self, ty: Index, position: u32, is_by_id: bool) -> Option<Name> {
        let (names, position) = (&self.context.names.fields, position as usize);
        let name = names[self.ordinal(Space::Type, ty)? as usize].get(position)?;
        let agrees = |&rival: &u32| names[rival as usize].get(position) == Some(name);
        let is_sure = is_by_id
            || self.catalog.sole(Space::Type, ty).is_some()
            || self.catalog.candidates(Space::Type, ty).iter().all(agrees);
        is_sure.then(|| self.word(&self.context.names.field_symbols[*name]))
    }

    pub fn is_same_definition(&self, a: Index, b: Index) -> bool {
        let ordinal = |index| self.ordinal(Space::Type, index);
        a == b || ordinal(a).is_some_and(|it| Some(it) == ordinal(b))
    }

    /// Whether two types have one spelling in Wax.
    pub fn is_same_type(&self, a: ValType<Text>, b: ValType<Text>) -> bool {
        let (ValType::Ref(a), ValType::Ref(b)) = (a, b) else { return a == b };
        a.nullable == b.nullable
            && match (a.heap, b.heap) {
                (HeapType::Concrete(a), HeapType::Concrete(b))
                | (HeapType::Exact(a), HeapType::Exact(b)) => self.is_same_definition(a, b),
                (a, b) => a == b,
            }
    }

    pub fn type_index(&mut self, index: Index) -> Option<Index> {
        self.name(Space::Type, index).map(Index::Id)
    }

    pub fn val_type(&mut self, ty: ValType<Text>) -> Option<tree::ValType> {
        Some(match ty {
            ValType::Num(_) => ty,
            ValType::Ref(ty) => ValType::Ref(self.ref_type(ty)?),
            ValType::Alias(id) => {
                ValType::Alias(self.word(self.context.names.of_alias(id.symbol)?))
            }
        })
    }

    pub fn ref_type(&mut self, ty: RefType<Text>) -> Option<tree::RefType> {
        let heap = match ty.heap {
            HeapType::Abstract(_) => ty.heap,
            HeapType::Concrete(index) => HeapType::Concrete(self.type_index(index)?),
            HeapType::Exact(index) => {
                self.findings.uses_descriptors = true;
                HeapType::Exact(self.type_index(index)?)
            }
        };
        Some(RefType { heap, ..ty })
    }

    pub fn field_type(&mut self, ty: FieldType<Text>) -> Option<tree::FieldType> {
        let StorageType::Val(value) = ty.storage else { return Some(ty) };
        Some(FieldType { storage: StorageType::Val(self.val_type(value)?), ..ty })
    }

    /// Its parameters have no names.
    pub fn signature(
        &mut self,
        params: &[Local<Text>],
        results: &[ValType<Text>],
    ) -> Option<Signature> {
        let params = params.iter().map(|param| {
            Some(Local { binder: Default::default(), ty: self.val_type(param.ty)?, ..*param })
        });
        let params = params.collect::<Option<_>>()?;
        let results = results.iter().map(|&ty| self.val_type(ty)).collect::<Option<_>>()?;
        Some(Signature { params, results })
    }
}
