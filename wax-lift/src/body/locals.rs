//! Locals and globals.

use waxen_ast::typing::Type;
use waxen_ast::{HeapType, Index, Indexed, Local, Space, Symbol, Text};
use waxen_wax_syntax::tree::{ExprId, ExprKind, Name};

use super::Builder;
use crate::draft::{Draft, as_name};
use crate::names::Namer;
use crate::recover::{Mentions, Outline, Variable};

pub struct Locals<'a> {
    params: &'a [Local<Text>],
    own: &'a [Local<Text>],
    namer: Namer,
    /// A local with no name of its own gets one when it is first mentioned.
    names: Vec<Option<Symbol>>,
    mentions: Vec<Option<Mentions>>,
}

impl<'a> Locals<'a> {
    pub fn new(draft: &mut Draft, params: &'a [Local<Text>], own: &'a [Local<Text>]) -> Self {
        let crate::Context { symbols, names: taken, .. } = draft.context;
        let wishes = params.iter().chain(own).map(|it| Some(&symbols[it.binder.debug_name()?]));
        let mut namer = Namer::default();
        let names = namer.claim_all(&mut draft.tree.symbols, wishes, |name| taken.is_value(name));
        for (local, name) in params.iter().chain(own).zip(&names) {
            let renaming =
                |name| draft.context.renaming(Space::Local, local.binder, local.span, name);
            draft
                .findings
                .diagnostics
                .extend(name.map(|it| &draft.tree.symbols[it]).and_then(renaming));
        }
        Self { params, own, namer, mentions: vec![None; names.len()], names }
    }

    fn name(&mut self, draft: &mut Draft, position: usize) -> Option<Name> {
        let name = self.names.get_mut(position)?.get_or_insert_with(|| {
            let stem = if position < self.params.len() { 'p' } else { 'x' };
            let (wish, symbols) = (format!("{stem}{position}"), &mut draft.tree.symbols);
            let name = self.namer.claim(symbols, &wish, |it| draft.context.names.is_value(it));
            let generated =
                |it: &Local<Text>| draft.context.generated_name(it.span, &symbols[name]);
            draft.findings.diagnostics.extend(self.params.get(position).and_then(generated));
            name
        });
        Some(as_name(*name))
    }

    /// Lists the locals that need a declaration, and gives the names of the parameters.
    pub fn finish(mut self, draft: &mut Draft, outline: &mut Outline) -> Option<Vec<Option<Name>>> {
        for (local, position) in self.own.iter().zip(self.params.len()..) {
            if self.names[position].is_some() || draft.context.options.faithful {
                let (name, ty) = (self.name(draft, position)?, draft.val_type(local.ty)?);
                outline.declare(Variable { name, ty, mentions: self.mentions[position] });
            }
        }
        Some(self.names[..self.params.len()].iter().map(|name| name.map(as_name)).collect())
    }
}

impl Builder<'_, '_> {
    pub(super) fn local(&mut self, op: Indexed, index: Index) -> Option<ExprId> {
        let position = self.stepper.local_position(index)? as usize;
        let name = self.locals.name(self.draft, position)?;
        let own = position.checked_sub(self.locals.params.len()).map(|it| &self.locals.own[it]);
        // The first assignment may become a `let`, which is shortest if the value gives the type.
        let gives_type = op == Indexed::LocalSet
            && self.locals.mentions[position].is_none()
            && own.is_some_and(|local| self.draft.has_type(&self.operands[0], local.ty));
        let kind = match op {
            Indexed::LocalGet => ExprKind::Var(name.symbol),
            Indexed::LocalTee => ExprKind::Tee(name, self.typed(0)),
            _ if gives_type => ExprKind::Set(name, None, self.operands[0].expr),
            _ => ExprKind::Set(name, None, self.typed(0)),
        };
        let expr = self.node(kind);
        let first = Mentions { first: expr, last: expr, first_gives_type: gives_type };
        self.locals.mentions[position].get_or_insert(first).last = expr;
        if op == Indexed::LocalSet {
            self.outline.note_assignment(expr);
        }
        Some(expr)
    }

    /// A global, or a function as a value.
    pub(super) fn global(&mut self, op: Indexed, index: Index) -> Option<ExprId> {
        let name = self.draft.name(op.space(), index)?;
        if op == Indexed::GlobalSet {
            let value = self.typed(0);
            let expr = self.node(ExprKind::Set(name, None, value));
            self.outline.note_assignment(expr);
            return Some(expr);
        }
        self.mind_rivals(op.space(), index);
        // What has no type index in WAT gets a defined type all the same.
        let is_implicit = match self.draft.catalog.get(op.space(), index)?.entity {
            waxen_ast::Entity::String(_) => true,
            _ => op.space() == Space::Func,
        };
        let result = self.result();
        let heap = result.ty.as_reference().map(|it| it.heap);
        result.is_vague |= is_implicit && matches!(heap, Some(HeapType::Abstract(_)));
        if let (true, Some(HeapType::Concrete(ty))) =
            (is_implicit && op == Indexed::GlobalGet, heap)
        {
            result.ty = Type::non_null(HeapType::Exact(ty));
        }
        Some(self.node(ExprKind::Var(name.symbol)))
    }

    /// Definitions in different branches may give results of different types.
    pub(super) fn mind_rivals(&mut self, space: Space, index: Index) {
        let catalog = self.draft.catalog;
        if catalog.sole(space, index).is_none() && catalog.candidates(space, index).len() > 1 {
            self.results.iter_mut().for_each(|result| result.is_vague = true);
        }
    }
}
