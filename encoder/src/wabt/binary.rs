//! The choices that need resolved indices.

use std::borrow::Cow;

use waxen_ast::{
    Binary, BlockHead, BlockType, Body, BodyId, Code, Diagnostic, Elem, ElemMode, ExternKind,
    ExternType, Field, FieldKind, Member, MemoryType, Module, Names, Op, SubType,
};

/// `module` in the shortest forms, with the name maps that wabt writes.
pub fn shorten<C: Code<Binary>>(
    module: &Module<Binary, C>,
    has_names: bool,
) -> Module<Binary, Shortened<'_, C>> {
    let mut fields = module.fields.clone();
    let mut short_types = Vec::new();
    for field in &mut fields {
        match &mut field.kind {
            FieldKind::Types(group) => short_types.extend(group.types.iter().map(short_block_type)),
            FieldKind::Elem(Elem { mode: ElemMode::Active(destination), .. }) => {
                destination.target.take_if(|table| *table == 0);
            }
            FieldKind::Memory(memory) => omit_default_page_size(&mut memory.ty),
            FieldKind::Import(import) => {
                for item in &mut import.items {
                    if let ExternType::Memory(ty) = &mut item.ty {
                        omit_default_page_size(ty);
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

fn omit_default_page_size(ty: &mut MemoryType) {
    ty.page_size_log2.take_if(|size| *size == MemoryType::DEFAULT_PAGE_SIZE_LOG2);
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

/// Bodies without an empty `else`, or a block's type index that can be spared.
pub struct Shortened<'a, C> {
    code: &'a C,
    /// By type index.
    short_types: Vec<Option<BlockType<Binary>>>,
}

impl<C> Shortened<'_, C> {
    fn shorten(&self, head: &mut BlockHead<Binary>) {
        if let BlockType::Use(index) = head.ty
            && let Some(Some(short)) = self.short_types.get(index as usize)
        {
            head.ty = short.clone();
        }
    }
}

impl<C: Code<Binary>> Code<Binary> for Shortened<'_, C> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        let mut body = self.code.body(id, errors).into_owned();
        for instr in &mut body.instrs {
            match &mut instr.op {
                Op::Block { head: Some(head), .. } => self.shorten(head),
                Op::TryTable(it) => self.shorten(&mut it.head),
                _ => {}
            }
        }
        body.instrs.dedup_by(|next, previous| {
            let is_empty_else = matches!((&previous.op, &next.op), (Op::Else, Op::End));
            if is_empty_else {
                std::mem::swap(previous, next);
            }
            is_empty_else
        });
        Cow::Owned(body)
    }

    fn weight(&self, id: BodyId) -> usize {
        self.code.weight(id)
    }
}
