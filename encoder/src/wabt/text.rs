//! The choices that depend on how the text is written.

use rustc_hash::FxHashSet;
use waxen_ast::{
    AbstractHeapType, Binder, Content, Custom, Destination, Elem, ElemItems, ElemMode, Field,
    FieldKind, HeapType, Import, ImportLayout, Index, Indexed, Instr, Module, Op, Place, RefType,
    Space, Span, Target, Text,
};

/// The features whose flags change wabt's bytes.
#[derive(Clone, Copy, Debug)]
pub struct Flags {
    /// Without it, an active segment has no id, and names its table or memory in that place.
    pub bulk_memory: bool,
    /// With it, a `funcref` list is no longer the same as a `func` list.
    pub function_references: bool,
    /// Whether hints are kept.
    pub code_metadata: bool,
    /// Whether neighbouring imports from one module become a group.
    pub compact_imports: bool,
}

/// Rewrites `module` to say what wabt takes it to say.
pub fn adapt(module: &mut Module<Text>, flags: Flags) {
    module.fields.retain_mut(|field| {
        match &mut field.kind {
            FieldKind::Custom(custom) => return place_custom(custom),
            FieldKind::Elem(elem) => adapt_elem(elem, flags, field.span),
            FieldKind::Data(data) if !flags.bulk_memory => {
                data.destination.iter_mut().for_each(|it| name_target(it, &mut data.binder));
            }
            _ => {}
        }
        true
    });
    forget_repeated_segment_ids(&mut module.fields);
    module.make_canonical();
    if flags.compact_imports {
        module.fields.dedup_by(join_imports);
    }
    if !flags.code_metadata {
        for body in &mut module.code.0 {
            body.priority = None;
            body.instrs.retain(|instr| !matches!(instr.op, Op::Hint(_)));
        }
    }
}

/// Old text names the memory or table where a segment's id now stands, and so repeats it.
fn forget_repeated_segment_ids(fields: &mut [Field<Text>]) {
    let mut seen = FxHashSet::default();
    for field in fields {
        let (space, binder) = match &mut field.kind {
            FieldKind::Data(data) => (Space::Data, &mut data.binder),
            FieldKind::Elem(elem) => (Space::Elem, &mut elem.binder),
            _ => continue,
        };
        binder.id.take_if(|id| !seen.insert((space, id.symbol)));
    }
}

/// Gives whether wabt writes the section at all.
fn place_custom(custom: &mut Custom) -> bool {
    custom.place = Place::Last;
    matches!(custom.content, Content::Raw { .. })
}

fn name_target(destination: &mut Destination<Text>, binder: &mut Binder) {
    if destination.target.is_none() {
        destination.target = binder.id.take().map(|id| Target::Index(Index::Id(id)));
    }
}

fn adapt_elem(elem: &mut Elem<Text>, flags: Flags, span: Span) {
    let mut is_inline = false;
    if let ElemMode::Active(destination) = &mut elem.mode {
        is_inline = destination.target == Some(Target::Owner);
        if !flags.bulk_memory {
            name_target(destination, &mut elem.binder);
        }
    }
    match &elem.items {
        ElemItems::Funcs(funcs) if is_inline && flags.function_references => {
            let reference = |&func| vec![Instr { op: Op::Indexed(Indexed::RefFunc, func), span }];
            elem.items = ElemItems::Exprs(RefType::FUNCREF, funcs.iter().map(reference).collect());
        }
        ElemItems::Exprs(
            RefType { nullable, heap: HeapType::Abstract(AbstractHeapType::Func) },
            _,
        ) if !(*nullable && flags.function_references) => elem.items.shorten(),
        _ => {}
    }
}

/// Moves the items of `next` into `previous`, if both import from one module.
fn join_imports(next: &mut Field<Text>, previous: &mut Field<Text>) -> bool {
    match (&mut previous.kind, &mut next.kind) {
        (FieldKind::Import(group), FieldKind::Import(Import { module, items, .. }))
            if group.module == *module =>
        {
            group.layout = ImportLayout::Group;
            group.items.append(items);
            true
        }
        _ => false,
    }
}
