//! wabt's order and spelling of fields.

use rustc_hash::FxHashMap;
use waxen_ast::{
    AbstractHeapType, Binary, Binder, Data, Destination, Elem, ElemItems, ElemMode, Entity, Expr,
    ExternType, Field, FieldKind, FuncType, HeapType, Import, ImportLayout, Index, Numbering, Op,
    RefType, Space, Target, Text,
};

use super::Flags;

/// Leaves one import in each field, functions right after them, and no custom section.
pub fn normalise(fields: &mut Vec<Field<Binary>>, flags: Flags) {
    let mut groups: [Vec<_>; 3] = Default::default();
    let [head, funcs, rest] = &mut groups;
    for Field { mut kind, span } in fields.drain(..) {
        kind.omit_default_page_sizes();
        match kind {
            FieldKind::Custom(_) => {}
            FieldKind::Types(_) => head.push(Field { kind, span }),
            FieldKind::Import(import) => {
                head.extend(
                    import.into_singles().map(|it| Field { kind: FieldKind::Import(it), span }),
                );
            }
            FieldKind::Func(_) => funcs.push(Field { kind, span }),
            FieldKind::Elem(elem) => {
                rest.push(Field { kind: FieldKind::Elem(shortest(elem, flags)), span });
            }
            _ => rest.push(Field { kind, span }),
        }
    }
    fields.extend(groups.into_iter().flatten());
}

/// The spelling that `wat2wasm` would encode, whichever the binary has.
fn shortest(mut elem: Elem<Binary>, flags: Flags) -> Elem<Binary> {
    const FUNC: RefType<Binary> =
        RefType { nullable: false, heap: HeapType::Abstract(AbstractHeapType::Func) };
    let list_type = if flags.function_references { FUNC } else { RefType::FUNCREF };
    if let ElemItems::Exprs(ty, _) = &elem.items
        && [FUNC, list_type].contains(ty)
    {
        elem.items.shorten();
    }
    if let ElemMode::Active(destination) = &mut elem.mode {
        let needs_table = matches!(elem.items, ElemItems::Exprs(ty, _) if ty != RefType::FUNCREF);
        destination.target =
            Some(destination.target.unwrap_or(0)).filter(|&it| it != 0 || needs_table);
    }
    elem
}

/// Turns ids back into numbers where wabt applies no names: to globals in the items of an element
/// segment and, in a module with such a segment but no table, to all segments and the start.
pub fn forget_ids(fields: &mut [Field<Text>]) {
    let has = |space| fields.iter().flat_map(|it| it.kind.spaces()).any(|it| it == space);
    let forgets_all = has(Space::Elem) && !has(Space::Table);
    let mut numbering = Numbering::new(fields);
    let definitions = fields.iter().flat_map(Field::definitions);
    let numbers = definitions.map(|it| (it.space, it.binder.id, numbering.next(&it)));
    let numbers: FxHashMap<_, _> =
        numbers.filter_map(|(space, id, number)| Some(((space, Index::Id(id?)), number))).collect();
    let forget = |space, index: &mut Index| {
        *index = numbers.get(&(space, *index)).map_or(*index, |&number| Index::Number(number));
    };
    let forget_in = |expr: &mut Expr<Text>| {
        for instr in expr {
            if let Op::Indexed(op, index) = &mut instr.op
                && (forgets_all || op.space() == Space::Global)
            {
                forget(op.space(), index);
            }
        }
    };
    for field in fields {
        match &mut field.kind {
            FieldKind::Elem(Elem { items: ElemItems::Exprs(_, exprs), .. }) => {
                exprs.iter_mut().for_each(forget_in);
            }
            _ if !forgets_all => {}
            FieldKind::Elem(Elem { items: ElemItems::Funcs(funcs), .. }) => {
                funcs.iter_mut().for_each(|func| forget(Space::Func, func));
            }
            FieldKind::Data(Data { destination: Some(Destination { target, offset }), .. }) => {
                if let Some(Target::Index(memory)) = target {
                    forget(Space::Memory, memory);
                }
                forget_in(offset);
            }
            FieldKind::Start(func) => forget(Space::Func, func),
            _ => {}
        }
    }
}

/// Moves imports and exports into definitions, as far as `flags` ask.
pub fn inline(fields: &mut Vec<Field<Text>>, flags: Flags) {
    for field in fields.iter_mut() {
        if let FieldKind::Import(import) = &mut field.kind {
            present_import(import, flags.inline_imports);
        }
    }
    if flags.inline_exports {
        inline_exports(fields, flags.inline_imports);
    }
}

fn present_import(import: &mut Import<Text>, is_inline: bool) {
    if is_inline {
        import.layout = ImportLayout::Inline;
    }
    match &mut import.items[0].ty {
        ExternType::Func { ty, .. } if is_inline => {
            ty.signature.params.iter_mut().for_each(|param| param.binder = Binder::default());
        }
        ExternType::Func { ty, .. } => ty.signature = FuncType::default(),
        _ => {}
    }
}

fn inline_exports(fields: &mut Vec<Field<Text>>, also_of_imports: bool) {
    let mut numbering = Numbering::new(fields);
    let mut positions = FxHashMap::<(Space, Index), usize>::default();
    for (position, field) in fields.iter().enumerate() {
        for definition in field.definitions() {
            let number = Index::Number(numbering.next(&definition));
            if also_of_imports || !matches!(definition.entity, Entity::Import(_)) {
                let index = definition.binder.id.map_or(number, Index::Id);
                positions.insert((definition.space, index), position);
            }
        }
    }
    let place = |(position, mut field): (usize, Field<Text>)| {
        if let FieldKind::Export(export) = &mut field.kind
            && let Target::Index(index) = export.target
            && let Some(&owner) = positions.get(&(export.kind.space(), index))
        {
            export.target = Target::Owner;
            return (owner, field);
        }
        (position, field)
    };
    let mut placed: Vec<_> = fields.drain(..).enumerate().map(place).collect();
    placed.sort_by_key(|&(position, _)| position);
    fields.extend(placed.into_iter().map(|(_, field)| field));
}
