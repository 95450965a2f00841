//! The leaves of the traversal from text to binary.

use std::convert::Infallible;

use waxen_ast::{
    Binary, Binder, Body, Convert, Diagnostic, DialectField, DialectOp, FuncType, Id, Index,
    Labels, Local, NumType, Op, Space, Symbol, Target, Text, TypeUse, TypeUser, ValType,
};

use super::scope::{Ids, Scope};

/// A suggestion looks at every id of a space, so only the first few errors get one.
const MOST_SUGGESTIONS: usize = 20;

pub struct Resolver<'a> {
    scope: &'a Scope,
    errors: &'a mut Vec<Diagnostic>,
    suggestions_left: usize,
    locals: Ids,
    labels: Labels,
    next_local: u32,
    /// The index of the last definition, to which inline exports and segments belong.
    pub owner: u32,
}

impl<'a> Resolver<'a> {
    pub fn new(scope: &'a Scope, errors: &'a mut Vec<Diagnostic>) -> Self {
        let (locals, labels) = Default::default();
        Self { scope, errors, suggestions_left: 0, locals, labels, next_local: 0, owner: 0 }
    }

    pub fn suggesting(self) -> Self {
        Self { suggestions_left: MOST_SUGGESTIONS, ..self }
    }

    pub fn function(&mut self, ty: &TypeUse, body: &Body<Text>) -> Body<Binary> {
        let head = self.enter(ty, body);
        Body { instrs: self.instrs(&body.instrs), ..head }
    }

    /// Starts on a function, and gives its body without the instructions.
    pub fn enter(&mut self, ty: &TypeUse, body: &Body<Text>) -> Body<Binary> {
        let locals = ty.signature.params.iter().chain(&body.locals);
        self.locals = Ids::with_room_for(locals.map(|local| local.binder));
        self.next_local = 0;
        for param in &ty.signature.params {
            self.bind(Space::Local, param.binder);
        }
        self.next_local = self.scope.param_count(ty);
        self.head(body)
    }

    fn id(&mut self, space: Space, id: Id) -> u32 {
        let found = match space {
            Space::Local => self.locals.get(id),
            Space::Label => self.labels.depth_of(id.symbol),
            _ => self.scope.ids[space].get(id),
        };
        found.unwrap_or_else(|| self.unknown(space, id, &self.scope.ids[space]))
    }

    /// Reports `id` and gives a placeholder. Outside locals and labels, `known` are the right ones.
    #[cold]
    fn unknown(&mut self, space: Space, id: Id, known: &Ids) -> u32 {
        let symbols = &*self.scope.symbols;
        let name = &symbols[id.symbol];
        let mut error =
            Diagnostic::error(id.span, format!("unknown {} `${name}`", space.keyword()));
        if self.suggestions_left > 0 {
            self.suggestions_left -= 1;
            let candidates: Vec<Symbol> = match space {
                Space::Local => self.locals.symbols().collect(),
                Space::Label => self.labels.ids().collect(),
                _ => known.symbols().collect(),
            };
            error.hint = match (space, self.space_of(id)) {
                // This is how `call_indirect` once named its type.
                (Space::Table, Some(Space::Type)) => Some(format!("write `(type ${name})`")),
                (_, Some(other)) => Some(format!("`${name}` names a {}", other.keyword())),
                (Space::Label, None) => Some("a label is known only inside its block".to_owned()),
                (_, None) => None,
            };
            error = error.with_suggestion("$", name, candidates.iter().map(|&it| &symbols[it]));
        }
        self.errors.push(error);
        u32::MAX
    }

    fn space_of(&self, id: Id) -> Option<Space> {
        let has_id = |space: &Space| match space {
            Space::Local => self.locals.get(id).is_some(),
            _ => self.scope.ids[*space].get(id).is_some(),
        };
        Space::ALL.iter().copied().find(has_id)
    }

    /// A signature that is written beside a type's index must be that type's.
    fn check_agreement(&mut self, index: u32, ty: &TypeUse) {
        let Some((defined, definition)) = self.scope.type_at(index) else {
            return self.errors.push(Diagnostic::error(ty.span, format!("unknown type {index}")));
        };
        let written = &ty.signature;
        let agrees = defined.as_ref().is_some_and(|defined| {
            self.are_same(written.param_types(), defined.param_types())
                && self.are_same(written.results.iter().copied(), defined.results.iter().copied())
        });
        if !agrees {
            let message = "the inline function type differs from the type that it names";
            let error = Diagnostic::error(ty.span, message);
            self.errors.push(error.with_related(*definition, "the type is defined here"));
        }
    }

    fn are_same(
        &mut self,
        written: impl ExactSizeIterator<Item = ValType<Text>>,
        defined: impl ExactSizeIterator<Item = ValType<Text>>,
    ) -> bool {
        written.len() == defined.len()
            && written.zip(defined).all(|(a, b)| self.val_type(a) == self.val_type(b))
    }
}

impl Convert<Text, Binary> for Resolver<'_> {
    #[inline]
    fn bind(&mut self, space: Space, binder: Binder) {
        match space {
            Space::Label => self.labels.open(binder.id.map(|id| id.symbol), ()),
            Space::Local => {
                let symbols = &self.scope.symbols;
                self.errors.extend(self.locals.bind(space, binder, self.next_local, symbols));
                self.next_local += 1;
            }
            _ => {}
        }
    }

    #[inline]
    fn close_label(&mut self) {
        self.labels.close();
    }

    #[inline(always)]
    fn index(&mut self, space: Space, index: Index) -> u32 {
        match index {
            Index::Number(number) => number,
            Index::Id(id) => self.id(space, id),
        }
    }

    fn field_access(&mut self, ty: Index, field: Index) -> [u32; 2] {
        let is_known = self.scope.index(Space::Type, ty).is_some();
        let ty = self.index(Space::Type, ty);
        let field = match field {
            Index::Number(number) => number,
            Index::Id(_) if !is_known => 0,
            Index::Id(id) => {
                let none = Ids::default();
                let fields = self.scope.fields.get(&ty).unwrap_or(&none);
                fields.get(id).unwrap_or_else(|| self.unknown(Space::Field, id, fields))
            }
        };
        [ty, field]
    }

    fn target(&mut self, space: Space, target: Target) -> u32 {
        match target {
            Target::Index(index) => self.index(space, index),
            Target::Owner => self.owner,
        }
    }

    fn type_use(&mut self, _: TypeUser, ty: &TypeUse) -> u32 {
        let Some(written) = ty.index else { return self.scope.implicit_type(&ty.signature) };
        let index = self.index(Space::Type, written);
        if !ty.signature.is_empty() && self.scope.index(Space::Type, written).is_some() {
            self.check_agreement(index, ty);
        }
        index
    }

    fn alias(&mut self, alias: Id) -> ValType<Binary> {
        let message = format!("no `@type` defines `${}`", &self.scope.symbols[alias.symbol]);
        self.errors.push(Diagnostic::error(alias.span, message));
        ValType::Num(NumType::I32)
    }

    fn dialect_op(&mut self, _: &Box<DialectOp>) -> Op<Binary> {
        unreachable!("the dialect is expanded first")
    }

    fn dialect_field(&mut self, _: &DialectField) -> Infallible {
        unreachable!("the dialect is expanded first")
    }

    /// The parameters of a type definition are in no scope.
    fn func_type(&mut self, ty: &FuncType<Text>) -> FuncType<Binary> {
        let param =
            |it: &Local<Text>| Local { binder: (), ty: self.val_type(it.ty), span: it.span };
        FuncType {
            params: ty.params.iter().map(param).collect(),
            results: ty.results.iter().map(|&result| self.val_type(result)).collect(),
        }
    }
}
