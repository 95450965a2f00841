//! Types in Wax that inference would supply. It reports only what is plain without the checker.

use rustc_hash::FxHashMap;
use waxen_ast::typing::{Stepper, Tracker, Type};
use waxen_ast::{Code, Entity, Field, FieldKind, Index, Instr, Space, Span, Symbol, Text};
use waxen_wax_syntax::tree::*;

use crate::{Context, Findings, Lint};

pub(crate) struct Annotations<'a> {
    tree: &'a Module,
    /// What the last instruction with each span gives.
    results: FxHashMap<Span, Vec<Type>>,
    /// How many struct types have each set of fields.
    field_sets: FxHashMap<Vec<Symbol>, usize>,
}

impl<'a> Annotations<'a> {
    pub fn new(
        tree: &'a Module,
        context: &Context,
        fields: &[Field<Text>],
        code: &impl Code<Text>,
    ) -> Self {
        let mut annotations =
            Self { tree, results: FxHashMap::default(), field_sets: FxHashMap::default() };
        for field in fields {
            field
                .kind
                .exprs()
                .for_each(|expr| annotations.follow(Stepper::constant(&context.catalog), expr));
            if let FieldKind::Func(func) = &field.kind {
                let body = code.body(func.body, &mut Vec::new());
                annotations
                    .follow(Stepper::new(&context.catalog, &func.ty, &body.locals), &body.instrs);
            }
        }
        for (definition, _) in context.catalog.definitions(Space::Type) {
            if let Entity::Type(ty) = definition.entity
                && let CompositeType::Struct(fields) = &ty.composite
            {
                *annotations
                    .field_sets
                    .entry(set_of(fields.iter().filter_map(|it| it.binder.id)))
                    .or_default() += 1;
            }
        }
        annotations
    }

    fn follow<'b>(&mut self, stepper: Stepper<'b>, instrs: &'b [Instr<Text>]) {
        let mut tracker = Tracker::new(stepper);
        for instr in instrs {
            let results =
                tracker.step(&instr.op).into_iter().flat_map(|step| step.effect.results.iter());
            self.results.insert(instr.span, results.collect());
        }
    }

    pub fn check(&self, findings: &mut Findings) {
        let mut report = |span| {
            findings.warn(
                Lint::RedundantAnnotation,
                span,
                "the type written here would be inferred",
            )
        };
        for item in self.tree.all_items() {
            if let ItemKind::Global(Global { name, ty, value: Some(value), .. }) = item.kind {
                self.check_binding(name.span, ty, value, &mut report);
            }
        }
        for &Expr { ref kind, span } in self.tree.exprs() {
            match kind {
                ExprKind::Let(it) => self.check_let(it, &mut report),
                ExprKind::Drop(ty, value) => {
                    self.check_binding(span, ty.as_deref().copied(), *value, &mut report)
                }
                ExprKind::Struct(it) => {
                    self.name_implied_by_fields(it).into_iter().for_each(&mut report)
                }
                ExprKind::Do(scope) | ExprKind::Loop(scope)
                    if self.gives_its_type(scope, scope.body) =>
                {
                    report(span)
                }
                ExprKind::If(it)
                    if [Some(it.scope.body), it.otherwise]
                        .iter()
                        .all(|arm| arm.is_some_and(|arm| self.gives_its_type(&it.scope, arm))) =>
                {
                    report(span)
                }
                _ => {}
            }
        }
    }

    fn check_let(&self, Let { bindings, value }: &Let, report: &mut impl FnMut(Span)) {
        match (&bindings[..], *value) {
            ([only], Some(value)) => self.check_binding(only.span, only.ty, value, report),
            (_, Some(value)) if matches!(self.tree[value].kind, ExprKind::Call(..)) => {
                let results = self.results.get(&self.tree[value].span).into_iter().flatten();
                let implied = bindings
                    .iter()
                    .zip(results)
                    .filter(|&(it, &ty)| it.ty.map(Type::Val) == Some(ty));
                implied.for_each(|(binding, _)| report(binding.span));
            }
            _ => {}
        }
    }

    /// Of a literal that repeats the binding's type, it is the literal's name that can go.
    fn check_binding(
        &self,
        span: Span,
        ty: Option<ValType>,
        value: ExprId,
        report: &mut impl FnMut(Span),
    ) {
        let Some(ty) = ty else { return };
        let name = match &self.tree[value].kind {
            ExprKind::Array(it) => it.ty,
            ExprKind::Struct(it)
                if let (StructHead::Named(name), None) =
                    (it.head, self.name_implied_by_fields(it)) =>
            {
                Some(name)
            }
            _ => None,
        };
        match (name, ty) {
            (Some(name), ValType::Ref(ty)) if ty.heap == HeapType::Concrete(Index::Id(name)) => {
                report(name.span)
            }
            _ if self.literal_type(value).or_else(|| self.own_type(value)) == Some(ty) => {
                report(span)
            }
            _ => {}
        }
    }

    fn name_implied_by_fields(&self, literal: &StructLiteral) -> Option<Span> {
        let StructHead::Named(name) = literal.head else { return None };
        let fields = set_of(literal.fields.as_ref()?.iter().map(|field| field.name));
        (self.field_sets.get(&fields) == Some(&1)).then_some(name.span)
    }

    /// Whether `arm` ends in a value of the declared type, and no branch brings another.
    fn gives_its_type(&self, scope: &Scope, arm: Block) -> bool {
        let (None, &BlockType::Value(ty), Some(&last)) =
            (scope.label, &scope.ty, self.tree[arm.statements].last())
        else {
            return false;
        };
        // A conversion after the block could give a wider literal another type.
        let literal = self.literal_type(last).filter(|&it| it == ValType::Num(NumType::I32));
        literal.or_else(|| self.own_type(last)) == Some(ty)
    }

    /// The type that a literal has by default.
    fn literal_type(&self, id: ExprId) -> Option<ValType> {
        let id = if let ExprKind::Unary(UnaryOp::Neg, operand) = self.tree[id].kind {
            operand
        } else {
            id
        };
        Some(ValType::Num(match self.tree[id].kind {
            ExprKind::Int { value: ..=0x7fff_ffff, .. } => NumType::I32,
            ExprKind::Int { value: 0x1_0000_0000.., .. } => NumType::I64,
            ExprKind::Float(_) => NumType::F64,
            _ => return None,
        }))
    }

    /// The type of an expression, if it has it in any context.
    fn own_type(&self, id: ExprId) -> Option<ValType> {
        use ExprKind::*;
        let mut leftmost = id;
        loop {
            leftmost = match self.tree[leftmost].kind {
                Paren(inner) | Unary(_, inner) | Binary(_, inner, _) | NonNull(inner) => inner,
                Call(callee, _) if let Member(receiver, _) = self.tree[callee].kind => receiver,
                Var(_) | Char(_) | Cast(..) | Test(..) | Member(..) | Index(..) | Call(..)
                | Tee(..) => break,
                _ => return None,
            };
        }
        match self.results.get(&self.tree[id].span)?[..] {
            [Type::Val(ty)] => Some(ty),
            _ => None,
        }
    }
}

fn set_of(names: impl Iterator<Item = Name>) -> Vec<Symbol> {
    let mut set = Vec::from_iter(names.map(|name| name.symbol));
    set.sort();
    set
}
