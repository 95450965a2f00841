//! The choices that need resolved indices.

use waxen_ast::{
    Binary, Code, Elem, ElemMode, ExternKind, Field, FieldKind, Member, Module, Names, Trimmed,
};

/// `module` in the shortest forms, with the name maps that wabt writes.
pub fn shorten<C: Code<Binary>>(
    module: &Module<Binary, C>,
    has_names: bool,
) -> Module<Binary, Trimmed<&C>> {
    let mut fields = module.fields.clone();
    fields.retain(|field| !matches!(field.kind, FieldKind::Encoding(_)));

    for field in &mut fields {
        field.kind.exprs_mut().for_each(|expr| expr.retain(|instr| !instr.op.is_prefix()));
        field.kind.omit_default_page_sizes();
        if let FieldKind::Elem(Elem { mode: ElemMode::Active(destination), .. }) = &mut field.kind {
            destination.target.take_if(|table| *table == 0);
        }
    }
    if has_names {
        fields
            .retain(|it| !matches!(&it.kind, FieldKind::Custom(it) if it.content.name() == "name"));
    }
    let mut names = module.names.clone();
    keep_known_maps(&mut names, &fields);
    let code = Trimmed::new(&module.code, true).with_short_block_types(&fields);
    Module {
        binder: (),
        fields,
        code,
        names,
        symbols: module.symbols.clone(),
        comments: Vec::new(),
    }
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
