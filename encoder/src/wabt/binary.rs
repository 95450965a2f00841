//! The choices that need resolved indices.

use std::borrow::Cow;

use waxen_ast::{
    Binary, BlockHead, BlockType, Body, BodyId, Code, Diagnostic, Elem, ElemMode, ExternKind,
    ExternType, Field, FieldKind, Member, Module, Names, Op, Span, SubType, Visitor,
    WithoutEmptyElse,
};

/// `module` in the shortest forms, with the name maps that wabt writes.
pub fn shorten<C: Code<Binary>>(
    module: &Module<Binary, C>,
    has_names: bool,
) -> Module<Binary, Shortened<'_, C>> {
    let mut fields = module.fields.clone();
    fields.retain(|field| !matches!(field.kind, FieldKind::Encoding(_)));
    let mut short_types = Vec::new();
    for field in &mut fields {
        field.kind.exprs_mut().for_each(|expr| expr.retain(|instr| !instr.op.is_prefix()));
        match &mut field.kind {
            FieldKind::Types(group) => short_types.extend(group.types.iter().map(short_block_type)),
            FieldKind::Elem(Elem { mode: ElemMode::Active(destination), .. }) => {
                destination.target.take_if(|table| *table == 0);
            }
            FieldKind::Memory(memory) => memory.ty.omit_default_page_size(),
            FieldKind::Import(import) => {
                for item in &mut import.items {
                    if let ExternType::Memory(ty) = &mut item.ty {
                        ty.omit_default_page_size();
                    }
                }
            }
            _ => {}
        }
    }
    if has_names {
        fields
            .retain(|it| !matches!(&it.kind, FieldKind::Custom(it) if it.content.name() == "name"));
    }
    let mut names = module.names.clone();
    keep_known_maps(&mut names, &fields);
    let (code, symbols) = (Shortened { code: &module.code, short_types }, module.symbols.clone());
    Module { binder: (), fields, code, names, symbols, comments: Vec::new() }
}

/// The map of locals lists every function.
fn keep_known_maps(names: &mut Names, fields: &[Field<Binary>]) {
    for unknown in [Member::Label, Member::Field, Member::TypeParam, Member::TagParam] {
        names.members_mut(unknown).clear();
    }
    for func in 0..crate::encode::count(fields, ExternKind::Func).all {
        names.members_mut(Member::Local).entry(func).or_default();
    }
}

fn short_block_type(ty: &SubType<Binary>) -> Option<BlockType<Binary>> {
    let func = ty.as_func()?;
    match (&func.params[..], &func.results[..]) {
        ([], []) => Some(BlockType::Empty),
        ([], [result]) => Some(BlockType::Result(*result)),
        _ => None,
    }
}

/// Bodies without `@encoding`, an empty `else`, or a block's type index that can be spared.
pub struct Shortened<'a, C> {
    code: &'a C,
    /// By type index.
    short_types: Vec<Option<BlockType<Binary>>>,
}

impl<C: Code<Binary>> Code<Binary> for Shortened<'_, C> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        let mut body = Body::default();
        self.visit(id, errors, &mut body);
        Cow::Owned(body)
    }

    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, next: &mut impl Visitor<Binary>) {
        let next = &mut WithoutEmptyElse::new(next);
        let mut shortener = Shortener { next, short_types: &self.short_types };
        self.code.visit(id, errors, &mut shortener);
    }

    fn weight(&self, id: BodyId) -> usize {
        self.code.weight(id)
    }
}

struct Shortener<'a, V> {
    next: &'a mut V,
    short_types: &'a [Option<BlockType<Binary>>],
}

impl<V: Visitor<Binary>> Shortener<'_, V> {
    #[inline(never)]
    fn pass_block(&mut self, mut op: Op<Binary>, span: Span) {
        let head = match &mut op {
            Op::Block { head, .. } => head.as_deref_mut(),
            Op::TryTable(it) => Some(&mut it.head),
            _ => None,
        };
        if let Some(BlockHead { ty, .. }) = head
            && let BlockType::Use(index) = *ty
            && let Some(Some(short)) = self.short_types.get(index as usize)
        {
            *ty = short.clone();
        }
        self.next.instr(&op, span);
    }
}

impl<V: Visitor<Binary>> Visitor<Binary> for Shortener<'_, V> {
    fn begin(&mut self, body: &Body<Binary>) {
        self.next.begin(body);
    }

    #[inline(always)]
    fn instr(&mut self, op: &Op<Binary>, span: Span) {
        match op {
            Op::Encoding(_) => {}
            Op::Block { head: Some(_), .. } | Op::TryTable(_) => self.pass_block(op.clone(), span),
            _ => self.next.instr(op, span),
        }
    }

    fn end(&mut self, span: Span) {
        self.next.end(span);
    }
}
