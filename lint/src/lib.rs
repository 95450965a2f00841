//! Warnings about modules that are valid, but probably not what was meant.
//!
//! A lint is written once, for the text tree: a binary is named into it, and Wax is lowered to it.
//! Only those about Wax's own notation read Wax's tree. This crate parses and validates nothing.

mod arithmetic;
mod casts;
mod dead_code;
mod effects;
mod findings;
mod levels;
mod liveness;
mod notation;
mod references;
mod type_identity;
mod unicode;
mod values;

pub use findings::Findings;
pub use levels::{Level, Levels, Lint, Override};
use liveness::Graph;
use references::References;

use type_identity::TypeIdentities;
use waxen_ast::typing::{Catalog, Stepper};
use waxen_ast::*;
use waxen_wax_syntax::tree;

const WEIGHT_OF_A_FIELD: usize = 8;

/// What is known of the module as a whole.
struct Context<'a> {
    catalog: Catalog<'a>,
    identities: TypeIdentities,
    symbols: &'a Symbols,
    is_wax: bool,
}

impl Findings<'_> {
    /// Lints a valid module that was read from WAT or from a binary.
    pub fn lint(&mut self, module: &Module<Text, impl Code<Text>>) {
        self.lint_module(module, &Context::new(module, false));
    }

    /// Lints a valid Wax module, given with what it lowers to.
    pub fn lint_wax(&mut self, tree: &tree::Module, lowered: &Module<Text, impl Code<Text>>) {
        notation::check(tree, self);
        self.lint_module(lowered, &Context::new(lowered, true));
    }

    fn lint_module(&mut self, module: &Module<Text, impl Code<Text>>, context: &Context) {
        let definitions = context.catalog.definitions(Space::Func).iter().zip(0..);
        let funcs = Vec::from_iter(definitions.filter_map(|((it, _), ordinal)| match it.entity {
            Entity::Func(func) => Some((ordinal, func)),
            _ => None,
        }));
        let batches = waxen_parallel::batches(&funcs, |(_, func)| module.code.weight(func.body));
        let levels = self.levels;
        let (of_fields, of_funcs) = waxen_parallel::join(
            module.fields.len() * WEIGHT_OF_A_FIELD,
            || context.lint_fields(&module.fields, levels),
            || waxen_parallel::map(&batches, |it| context.lint_funcs(it, &module.code, levels)),
        );
        let mut graph = Graph::default();
        for (edges, findings) in std::iter::once(of_fields).chain(of_funcs) {
            graph.merge(edges);
            self.found.extend(findings.found);
        }
        graph.check(context, &module.fields, self);
    }
}

impl<'a> Context<'a> {
    fn new<C>(module: &'a Module<Text, C>, is_wax: bool) -> Self {
        let catalog = Catalog::new(&module.fields);
        let identities = TypeIdentities::new(&module.fields, &catalog);
        Self { catalog, identities, symbols: &module.symbols, is_wax }
    }

    fn lint_fields<'l>(&self, fields: &[Field<Text>], levels: &'l Levels) -> (Graph, Findings<'l>) {
        let mut findings = Findings::new(levels);
        for field in fields {
            unicode::check_field(field, &mut findings);
            // A lint of values needs an operation and its operand.
            let is_dialect = |instr: &Instr<Text>| matches!(instr.op, Op::Dialect(_));
            for expr in field.kind.exprs().filter(|it| it.len() > 1 || it.iter().any(is_dialect)) {
                values::check(self, Stepper::constant(&self.catalog), expr, &mut findings);
            }
        }
        (References::of_fields(self, fields), findings)
    }

    fn lint_funcs<'l>(
        &self,
        funcs: &[(u32, &Func<Text>)],
        code: &impl Code<Text>,
        levels: &'l Levels,
    ) -> (Graph, Findings<'l>) {
        let mut findings = Findings::new(levels);
        let mut references = References::new(self);
        for &(ordinal, func) in funcs {
            let body = code.body(func.body, &mut Vec::new());
            references.add_func(ordinal, func, &body, &mut findings);
            values::check(
                self,
                Stepper::new(&self.catalog, &func.ty, &body.locals),
                &body.instrs,
                &mut findings,
            );
        }
        (references.graph, findings)
    }

    /// Whether lowering made it up, for what a Wax construct stands for.
    fn is_invented(&self, id: Id) -> bool {
        self.is_wax && id.span == Span::default()
    }

    /// Whether Wax gave it the type of the function that it holds, which then needs no declaration.
    fn has_inferred_signature(&self, global: &Global<Text>) -> bool {
        let (ValType::Ref(RefType { heap: HeapType::Concrete(Index::Id(ty)), .. }), [value]) =
            (global.ty.ty, &global.init[..])
        else {
            return false;
        };
        let is_written =
            global.binder.id.is_some_and(|name| (name.span..value.span).contains(&ty.span));
        self.is_wax && !is_written && matches!(value.op, Op::Indexed(Indexed::RefFunc, _))
    }

    fn name(&self, binder: Binder) -> Option<&str> {
        let name = &self.symbols[binder.debug_name()?];
        // Lowering tells apart the locals of one name by what follows a dot.
        if self.is_wax { name.split('.').next() } else { Some(name) }
    }

    /// Whether nobody wrote it, or its name starts with `_`. In Wax, to have none is to be `_`.
    fn is_excused(&self, binder: Binder) -> bool {
        binder.id.map_or(self.is_wax, |id| self.is_invented(id))
            || self.name(binder).is_some_and(|name| name.starts_with('_'))
    }

    /// A definition as a message calls it.
    fn describe(&self, space: Space, binder: Binder) -> String {
        match self.name(binder) {
            Some(name) => format!("{} `{name}`", space.keyword()),
            None => format!("this {}", space.keyword()),
        }
    }
}

/// Where a definition's name stands, or else `whole`.
fn name_span(binder: Binder, whole: Span) -> Span {
    binder.id.map(|id| id.span).filter(|&span| span != Span::default()).unwrap_or(whole)
}
