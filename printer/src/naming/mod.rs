//! Turns a decoded module into the text form, in which names sit on their definitions as ids.

mod binders;
mod namer;

use std::borrow::Cow;
use std::sync::Arc;

use binders::{Binders, plain_binder};
use namer::Namer;
use waxen_ast::{
    Binary, Body, BodyId, Code, Convert, Diagnostic, FieldKind, FuncType, Module, Op, Space, Span,
    Text, Visitor,
};

use crate::Layout;

/// Gives ids to all that the name section names, and their signatures to type uses.
/// A body is converted only when it is asked for.
pub fn name<C: Code<Binary>>(module: Module<Binary, C>) -> Module<Text, Named<C>> {
    name_for(Layout::Waxen, module)
}

pub fn name_for<C: Code<Binary>>(
    layout: Layout,
    module: Module<Binary, C>,
) -> Module<Text, Named<C>> {
    let Module { fields, code, names, mut symbols, comments, .. } = module;
    let binders = Binders::new(&names, Arc::make_mut(&mut symbols));
    let binder = names.module.map(|name| plain_binder(name, &symbols)).unwrap_or_default();
    let types = fields.iter().flat_map(|field| field.kind.types());
    let signatures = types.map(|ty| ty.as_func().cloned().unwrap_or_default()).collect();
    let context = Context { layout, binders, signatures };

    let mut owners = Vec::new();
    let mut namer = Namer::new(&context);
    let mut named = Vec::with_capacity(fields.len());
    for field in fields {
        if let FieldKind::Func(func) = &field.kind {
            let position = func.body.0 as usize;
            owners.resize(owners.len().max(position + 1), Owner::default());
            owners[position] = Owner { index: namer.count(Space::Func), ty: func.ty };
        }
        named.push(namer.field(&field));
    }
    let code = Named { code, context, owners };
    Module { binder, fields: named, code, names: (), symbols, comments }
}

/// Bodies that get their ids as they are asked for.
#[derive(Debug)]
pub struct Named<C> {
    code: C,
    context: Context,
    /// By body.
    owners: Vec<Owner>,
}

#[derive(Debug)]
struct Context {
    layout: Layout,
    binders: Binders,
    /// By type. Those of other types than functions' are empty.
    signatures: Vec<FuncType<Binary>>,
}

/// The function that has a body.
#[derive(Clone, Copy, Debug, Default)]
struct Owner {
    index: u32,
    ty: u32,
}

impl<C: Code<Binary>> Code<Text> for Named<C> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Text>> {
        let mut namer = Namer::for_body(&self.context, self.owners[id.0 as usize]);
        Cow::Owned(namer.body(&self.code.body(id, errors)))
    }

    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, visitor: &mut impl Visitor<Text>) {
        let namer = Namer::for_body(&self.context, self.owners[id.0 as usize]);
        self.code.visit(id, errors, &mut Naming { namer, visitor });
    }

    fn weight(&self, id: BodyId) -> usize {
        self.code.weight(id)
    }
}

struct Naming<'a, V> {
    namer: Namer<'a>,
    visitor: &'a mut V,
}

impl<V: Visitor<Text>> Visitor<Binary> for Naming<'_, V> {
    fn begin(&mut self, body: &Body<Binary>) {
        self.visitor.begin(&self.namer.head(body));
    }

    #[inline(always)]
    fn instr(&mut self, op: &Op<Binary>, span: Span) {
        self.namer.show(op, span, self.visitor);
    }

    fn end(&mut self, span: Span) {
        self.visitor.end(span);
    }
}
