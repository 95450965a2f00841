//! The leaves of the conversion from numbers to ids.

use std::convert::Infallible;

use waxen_ast::{
    Binary, Binder, CallIndirect, Convert, DialectField, FuncType, Index, Labels, Local, Member,
    Op, Paired, PerSpace, Space, Span, Target, Text, TypeUse, TypeUser, ValType,
};

use super::binders::{NAMELESS, Scope, id};
use super::{Context, Owner};
use crate::Layout;

/// A byte of the binary can stand for a thousand parameters, and fields are all in memory at once.
/// Past this many in all, a definition without named parameters shows only the index of its type.
const MAX_COPIED_TYPES: usize = 1 << 21;

pub(super) struct Namer<'a> {
    context: &'a Context,
    /// How many have been bound. Members are counted within the latest definition.
    counts: PerSpace<u32>,
    /// Most indices have no id, and this tells so without a look-up.
    has_ids: PerSpace<bool>,
    copied_types: usize,
    locals: &'a Scope,
    fields: &'a Scope,
    /// Absent in a function that names no label, which then need not be followed.
    labels: Option<(&'a Scope, Labels)>,
}

impl<'a> Namer<'a> {
    pub fn new(context: &'a Context) -> Self {
        let (counts, mut has_ids): (_, PerSpace<bool>) = Default::default();
        for &space in Space::ALL {
            has_ids[space] = !context.binders.definitions[space].is_empty();
        }
        Self {
            context,
            counts,
            has_ids,
            copied_types: 0,
            locals: &NAMELESS,
            fields: &NAMELESS,
            labels: None,
        }
    }

    pub fn for_body(context: &'a Context, owner: Owner) -> Self {
        let mut namer = Self::new(context);
        let signature = context.signatures.get(owner.ty as usize);
        namer.counts[Space::Local] = signature.map_or(0, |ty| ty.params.len() as u32);
        namer.locals = context.binders.members(Member::Local, owner.index);
        let labels = context.binders.members(Member::Label, owner.index);
        namer.labels = (!labels.is_empty()).then(|| (labels, Labels::default()));
        namer.has_ids[Space::Local] = !namer.locals.is_empty();
        namer.has_ids[Space::Label] = !labels.is_empty();
        namer
    }

    pub fn count(&self, space: Space) -> u32 {
        self.counts[space]
    }

    #[inline]
    fn defined(&self, space: Space, index: u32) -> Index {
        self.context.binders.definitions[space].index(index)
    }

    fn look_up(&self, space: Space, index: u32) -> Index {
        match space {
            Space::Local => self.locals.index(index),
            Space::Label => (self.labels.as_ref().and_then(|(_, open)| open.visible_id(index)))
                .map_or(Index::Number(index), |symbol| Index::Id(id(symbol))),
            // Its id would stand on every load and store.
            Space::Memory if index == 0 => Index::FIRST,
            // wabt gives a type's id only in type uses.
            Space::Type if self.context.layout == Layout::Wabt => Index::Number(index),
            _ => self.defined(space, index),
        }
    }

    fn define(&mut self, space: Space, index: u32) -> Binder {
        let binders = &self.context.binders;
        self.locals = match space {
            Space::Func => binders.members(Member::Local, index),
            Space::Type => binders.members(Member::TypeParam, index),
            Space::Tag => binders.members(Member::TagParam, index),
            _ => &NAMELESS,
        };
        if space == Space::Type {
            self.fields = binders.members(Member::Field, index);
        }
        (self.counts[Space::Local], self.counts[Space::Field]) = (0, 0);
        binders.definitions[space].binder(index)
    }

    #[inline]
    fn open_label(&mut self, index: u32) -> Binder {
        let Some((scope, open)) = &mut self.labels else { return Binder::default() };
        let binder = scope.binder(index);
        open.open(binder.id.map(|id| id.symbol), ());
        binder
    }

    fn nameless(&mut self, ty: &FuncType<Binary>) -> FuncType<Text> {
        let param = |it: &Local<Binary>| Local {
            binder: Binder::default(),
            ty: self.val_type(it.ty),
            span: it.span,
        };
        let params = ty.params.iter().map(param).collect();
        FuncType { params, results: ty.results.iter().map(|&ty| self.val_type(ty)).collect() }
    }
}

impl Convert<Binary, Text> for Namer<'_> {
    #[inline]
    fn bind(&mut self, space: Space, (): ()) -> Binder {
        let index = self.counts[space];
        self.counts[space] += 1;
        match space {
            Space::Label => self.open_label(index),
            Space::Local => self.locals.binder(index),
            Space::Field => self.fields.binder(index),
            _ => self.define(space, index),
        }
    }

    #[inline]
    fn close_label(&mut self) {
        if let Some((_, open)) = &mut self.labels {
            open.close();
        }
    }

    #[inline(always)]
    fn index(&mut self, space: Space, index: u32) -> Index {
        if self.has_ids[space] { self.look_up(space, index) } else { Index::Number(index) }
    }

    fn field_access(&mut self, ty: u32, field: u32) -> [Index; 2] {
        [self.index(Space::Type, ty), self.context.binders.members(Member::Field, ty).index(field)]
    }

    fn target(&mut self, space: Space, target: u32) -> Target {
        Target::Index(self.defined(space, target))
    }

    fn type_use(&mut self, user: TypeUser, &ty: &u32) -> TypeUse {
        let signature = match (user, self.context.signatures.get(ty as usize)) {
            (TypeUser::IndirectCall, _) | (_, None) => FuncType::default(),
            (TypeUser::Block, Some(signature)) => self.nameless(signature),
            _ if self.copied_types > MAX_COPIED_TYPES && self.locals.is_empty() => {
                FuncType::default()
            }
            (_, Some(signature)) => {
                self.copied_types += signature.params.len() + signature.results.len();
                self.func_type(signature)
            }
        };
        let is_implied = user == TypeUser::Block && self.context.layout == Layout::Wabt;
        let is_known = (ty as usize) < self.context.signatures.len();
        let index = (!is_implied || !is_known).then(|| self.defined(Space::Type, ty));
        TypeUse { index, signature, span: Span::default() }
    }

    #[inline(always)]
    fn exceptional_op(&mut self, op: &Op<Binary>) -> Option<Op<Text>> {
        Some(match op {
            // Here the first memory has to be said, if the other is another.
            Op::Paired(Paired::MemoryCopy, memories) if **memories != [0, 0] => {
                let memories = memories.map(|memory| self.defined(Space::Memory, memory));
                Op::Paired(Paired::MemoryCopy, Box::new(memories))
            }
            Op::CallIndirect(call) if call.is_tail && call.table == 0 => {
                let ty = self.type_use(TypeUser::IndirectCall, &call.ty);
                Op::CallIndirect(Box::new(CallIndirect { is_tail: true, table: Index::FIRST, ty }))
            }
            _ => return None,
        })
    }

    fn alias(&mut self, alias: Infallible) -> ValType<Text> {
        match alias {}
    }

    fn dialect_op(&mut self, op: &Infallible) -> Op<Text> {
        match *op {}
    }

    fn dialect_field(&mut self, field: &Infallible) -> DialectField {
        match *field {}
    }
}
