//! The one look at all instructions that comes before any is resolved.

use waxen_ast::{
    BlockHead, BlockType, BodyId, CallTarget, Conditional, Diagnostic, DialectField, DialectOp,
    ExternType, Field, FieldKind, Hint, Index, Indexed, Instr, Module, NameMap, Op, Span, Text,
    TypeUse,
};

use super::signatures::Signatures;

/// A form of the dialect.
#[derive(Clone, Copy)]
pub enum Annotation {
    If,
    String,
    Char,
    Type,
    Feature,
}

/// Every list is in text order.
#[derive(Default)]
pub struct Survey {
    /// The type uses that name no type, but for most repeats.
    pub signatures: Vec<TypeUse>,
    seen: Signatures<()>,
    /// The functions that `ref.func` takes inside bodies.
    pub references: Vec<(Index, Span)>,
    /// For each body that has named labels.
    pub labels: Vec<(BodyId, NameMap)>,
    pub dialect: Vec<(Annotation, Span)>,
    /// The functions that hints name.
    pub call_targets: Vec<(Index, Span)>,
    pub unsuitable_hints: Vec<Diagnostic>,
    pub errors: Vec<Diagnostic>,
}

impl Survey {
    pub fn of(module: &Module<Text>) -> Self {
        let batches = waxen_parallel::batches(&module.fields, |field| field.weight(&module.code));
        let parts = waxen_parallel::map(&batches, |fields| {
            let mut part = Self::default();
            fields.iter().for_each(|field| part.field(field, module));
            part
        });
        parts.into_iter().reduce(Self::followed_by).unwrap_or_default()
    }

    fn followed_by(mut self, next: Self) -> Self {
        self.signatures.extend(next.signatures);
        self.references.extend(next.references);
        self.labels.extend(next.labels);
        self.unsuitable_hints.extend(next.unsuitable_hints);
        self.call_targets.extend(next.call_targets);
        self.dialect.extend(next.dialect);
        self.errors.extend(next.errors);
        self
    }

    fn field(&mut self, field: &Field<Text>, module: &Module<Text>) {
        match &field.kind {
            FieldKind::Func(func) => {
                self.type_use(&func.ty);
                let labels = self.instrs(&module.code[func.body].instrs, true);
                if !labels.is_empty() {
                    self.labels.push((func.body, labels));
                }
            }
            FieldKind::Tag(tag) => self.type_use(&tag.ty),
            FieldKind::Import(import) => {
                for ty in import.items.iter().map(|it| &it.ty).chain(import.unused_type.as_deref())
                {
                    if let ExternType::Func { ty, .. } | ExternType::Tag(ty) = ty {
                        self.type_use(ty);
                    }
                }
            }
            FieldKind::Dialect(dialect) => {
                let annotation = match dialect {
                    DialectField::Conditional(Conditional::If(_)) => Annotation::If,
                    DialectField::Conditional(_) => return,
                    DialectField::Feature(_) => Annotation::Feature,
                    DialectField::String(..) => Annotation::String,
                    DialectField::Alias(..) => Annotation::Type,
                };
                self.dialect.push((annotation, field.span));
            }
            other => other.exprs().for_each(|expr| drop(self.instrs(expr, false))),
        }
    }

    /// Gives the names of the labels.
    fn instrs(&mut self, instrs: &[Instr<Text>], is_body: bool) -> NameMap {
        let mut labels = Vec::new();
        let mut blocks = 0;
        for (position, instr) in instrs.iter().enumerate() {
            match &instr.op {
                op @ (Op::Block { .. } | Op::TryTable(_)) => {
                    if let Some(BlockHead { label, ty }) = op.block_head() {
                        labels.extend(label.debug_name().map(|name| (blocks, name)));
                        if let BlockType::Use(ty) = ty {
                            self.type_use(ty);
                        }
                    }
                    blocks += 1;
                }
                Op::CallIndirect(call) => self.type_use(&call.ty),
                Op::Indexed(Indexed::RefFunc, func) if is_body => {
                    self.references.push((*func, instr.span));
                }
                Op::Hint(hint) if is_body => {
                    self.hint(hint, instr.span, &instrs[position + 1..]);
                }
                Op::Hint(_) => {
                    self.errors.push(Diagnostic::error(instr.span, "a hint must be in a function"));
                }
                Op::Dialect(op) => self.dialect_op(op, instr.span),
                _ => {}
            }
        }
        labels.into_iter().collect()
    }

    fn type_use(&mut self, ty: &TypeUse) {
        if ty.index.is_none() && self.seen.add(&ty.signature, ()) {
            self.signatures.push(ty.clone());
        }
    }

    #[cold]
    fn dialect_op(&mut self, op: &DialectOp, span: Span) {
        let annotation = match op {
            DialectOp::Conditional(Conditional::If(_)) => Annotation::If,
            DialectOp::Conditional(_) => return,
            DialectOp::String(_) => Annotation::String,
            DialectOp::Char(_) => Annotation::Char,
        };
        self.dialect.push((annotation, span));
    }

    #[cold]
    fn hint(&mut self, hint: &Hint<Text>, span: Span, following: &[Instr<Text>]) {
        if let Hint::CallTargets(targets) = hint {
            self.call_targets.extend(targets.iter().map(|target| (target.func, span)));
            if !CallTarget::are_possible(targets) {
                let message = "the shares of these targets add up to more than 1";
                self.unsuitable_hints.push(Diagnostic::error(span, message));
            }
        }
        let kind = hint.kind();
        let name = kind.keyword();
        match following.iter().find(|it| !it.op.is_prefix()).filter(|it| !it.op.ends_arm()) {
            None => {
                let message = format!("`@{name}` must stand before an instruction");
                self.errors.push(Diagnostic::error(span, message));
            }
            Some(target) if !kind.suits(&target.op) => {
                let keyword = target.op.keyword().unwrap_or_default();
                let message = format!("invalid target: `@{name}` cannot stand on `{keyword}`");
                let error = Diagnostic::error(span, message);
                self.unsuitable_hints.push(error.with_related(target.span, "its instruction"));
            }
            Some(_) => {}
        }
    }
}
