//! Follows every reference: to locals and labels for their own lints, and to fields for `liveness`.

use rustc_hash::FxHashSet;
use waxen_ast::*;

use crate::liveness::{Graph, Node};
use crate::{Context, Findings, Lint, name_span};

/// A conversion that changes nothing, and notes what it passes.
pub(crate) struct References<'a> {
    context: &'a Context<'a>,
    pub graph: Graph,
    /// Whose references these are. With none, they count whatever is reachable.
    referrer: Option<Node>,
    /// What the field at hand has defined, or else the one before it.
    latest: PerSpace<u32>,
    types_seen: u32,
    /// The span of the instruction at hand.
    at: Span,
    /// The open blocks, each with its label until that is used.
    labels: Labels<Option<(Binder, Span)>>,
    unused_labels: Vec<(Binder, Span)>,
    read_locals: FxHashSet<Index>,
}

impl<'a> References<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let (graph, referrer, latest, types_seen, at, labels, unused_labels, read_locals) =
            Default::default();
        Self {
            context,
            graph,
            referrer,
            latest,
            types_seen,
            at,
            labels,
            unused_labels,
            read_locals,
        }
    }

    /// The references of everything but functions.
    pub fn of_fields(context: &'a Context<'a>, fields: &[Field<Text>]) -> Graph {
        let mut references = Self::new(context);
        let mut numbering = Numbering::new(fields);
        for field in fields {
            for definition in field.definitions() {
                references.latest[definition.space] = numbering.next(&definition);
            }
            references.referrer = None;
            match field.kind {
                // A declaration only allows a `ref.func`, which is a reference of its own.
                FieldKind::Func(_) | FieldKind::Elem(Elem { mode: ElemMode::Declared, .. }) => {
                    continue;
                }
                FieldKind::Elem(Elem {
                    mode: ElemMode::Active(Destination { target: None, .. }),
                    ..
                }) => references.refer(Space::Table, Index::FIRST),
                FieldKind::Data(Data {
                    destination: Some(Destination { target: None, .. }),
                    ..
                }) => references.refer(Space::Memory, Index::FIRST),
                FieldKind::Global(ref global) if context.has_inferred_signature(global) => {
                    global.init.iter().for_each(|instr| drop(references.op(&instr.op)));
                    continue;
                }
                _ => {}
            }
            references.field(field);
        }
        references.graph
    }

    pub fn add_func(
        &mut self,
        ordinal: u32,
        func: &Func<Text>,
        body: &Body<Text>,
        findings: &mut Findings,
    ) {
        self.referrer = Some((Space::Func, ordinal));
        self.type_use(TypeUser::Func, &func.ty);
        for local in &body.locals {
            self.val_type(local.ty);
        }
        for Instr { op, span } in &body.instrs {
            self.at = *span;
            match *op {
                Op::Indexed(Indexed::LocalGet, _) if body.locals.is_empty() => {}
                Op::Indexed(Indexed::LocalGet, local) => drop(self.read_locals.insert(local)),
                // Half of all instructions are these, and they refer to nothing.
                Op::Plain(_) | Op::I32Const(_) | Op::I64Const(_) => {}
                Op::Indexed(Indexed::GlobalSet, global) => self.assign(global),
                // To name a likely callee is not to call it.
                Op::Hint(_) => {}
                _ => drop(self.op(op)),
            }
        }
        self.report_labels(findings);
        self.report_locals(func, body, findings);
    }

    fn report_labels(&mut self, findings: &mut Findings) {
        for (label, span) in self.unused_labels.drain(..) {
            findings.add_with(Lint::UnusedLabel, span, |span| {
                let label = self.context.describe(Space::Label, label);
                Diagnostic::warning(span, format!("nothing branches to {label}"))
            });
        }
    }

    fn report_locals(&mut self, func: &Func<Text>, body: &Body<Text>, findings: &mut Findings) {
        let read = std::mem::take(&mut self.read_locals);
        let Some(signature) = self.context.catalog.signature(&func.ty) else { return };
        for (local, number) in body.locals.iter().zip(signature.params.len() as u32..) {
            let mut indices =
                local.binder.id.map(Index::Id).into_iter().chain([Index::Number(number)]);
            let span = name_span(local.binder, local.span);
            if !indices.any(|it| read.contains(&it)) && !self.context.is_excused(local.binder) {
                findings.add_with(Lint::UnusedLocal, span, |span| {
                    let local = self.context.describe(Space::Local, local.binder);
                    Diagnostic::warning(span, format!("{local} is never read"))
                });
            }
        }
    }

    fn assign(&mut self, global: Index) {
        self.index(Space::Global, global);
        self.graph.assigned.extend(self.context.catalog.sole(Space::Global, global));
    }

    fn branch(&mut self, label: Index) {
        let depth = match label {
            // The branches that Wax's loops and handlers stand for do not use their labels.
            Index::Id(id) if self.context.is_invented(id) => None,
            Index::Number(depth) => Some(depth),
            Index::Id(id) => self.labels.depth_of(id.symbol),
        };
        if let Some(unused) = depth.and_then(|depth| self.labels.get_mut(depth)) {
            *unused = None;
        }
    }

    fn refer(&mut self, space: Space, index: Index) {
        let catalog = &self.context.catalog;
        match (catalog.sole(space, index), index) {
            (Some(ordinal), _) => self.graph.add(self.referrer, (space, ordinal)),
            (None, Index::Number(number)) => self.graph.add_all_from(space, number),
            // The first stands for its rivals too.
            (None, Index::Id(id)) => {
                if let Some((first, _)) = catalog.with_id(space, id.symbol) {
                    self.graph.add(self.referrer, (space, first));
                }
            }
        }
    }

    /// Refers to the definition that a type which is spelt out stands for, if there is one.
    fn refer_by_shape(&mut self, ty: CompositeType<Text>) {
        if let Some(ordinal) = self.context.identities.find(ty, &self.context.catalog) {
            self.graph.add(self.referrer, (Space::Type, ordinal));
        }
    }

    fn string(&mut self, string: &StringLiteral) {
        match string.ty {
            Some(ty) => self.refer(Space::Type, ty),
            None => self.refer_by_shape(CompositeType::Array(FieldType {
                mutable: true,
                storage: StorageType::I8,
            })),
        }
    }
}

impl Convert<Text, Text> for References<'_> {
    fn bind(&mut self, space: Space, binder: Binder) -> Binder {
        match space {
            Space::Type => {
                self.referrer = Some((space, self.types_seen));
                self.types_seen += 1;
            }
            Space::Label => {
                let is_watched = binder.id.is_some() && !self.context.is_excused(binder);
                let unused = is_watched.then_some((binder, name_span(binder, self.at)));
                self.labels.open(binder.id.map(|id| id.symbol), unused);
            }
            _ => {}
        }
        binder
    }

    fn close_label(&mut self) {
        self.unused_labels.extend(self.labels.close().flatten());
    }

    #[inline]
    fn index(&mut self, space: Space, index: Index) -> Index {
        match space {
            Space::Local => {}
            Space::Label => self.branch(index),
            _ => self.refer(space, index),
        }
        index
    }

    fn field_access(&mut self, ty: Index, field: Index) -> [Index; 2] {
        [self.index(Space::Type, ty), field]
    }

    fn target(&mut self, space: Space, target: Target) -> Target {
        match target {
            Target::Index(index) => self.refer(space, index),
            Target::Owner => self.graph.add(None, (space, self.latest[space])),
        }
        // Only an export targets a global, and then the host may assign it.
        match (space, target) {
            (Space::Global, Target::Index(global)) => self.assign(global),
            (Space::Global, Target::Owner) => self.graph.assigned.push(self.latest[space]),
            _ => {}
        }
        target
    }

    fn type_use(&mut self, _: TypeUser, ty: &TypeUse) -> TypeUse {
        let signature = self.func_type(&ty.signature);
        match ty.index {
            Some(index) => self.refer(Space::Type, index),
            // Wax has no numbers, so there a type that goes unnamed can be removed.
            None if !self.context.is_wax && !self.context.identities.is_empty() => {
                self.refer_by_shape(CompositeType::Func(signature))
            }
            None => {}
        }
        TypeUse::default()
    }

    fn alias(&mut self, alias: Id) -> ValType<Text> {
        ValType::Alias(alias)
    }

    fn dialect_op(&mut self, op: &<Text as Form>::DialectOp) -> Op<Text> {
        if let DialectOp::String(string) = &**op {
            self.string(string);
        }
        Op::Dialect(op.clone())
    }

    fn dialect_field(&mut self, field: &DialectField) -> DialectField {
        match field {
            DialectField::String(_, string) => self.string(string),
            DialectField::Alias(_, ty) => drop(self.val_type(*ty)),
            DialectField::Conditional(_) | DialectField::Feature(_) => {}
        }
        field.clone()
    }
}
