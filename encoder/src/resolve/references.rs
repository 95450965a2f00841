//! A body may take a reference only to a function that is mentioned outside all bodies.

use rustc_hash::FxHashSet;
use waxen_ast::{
    Binary, Elem, ElemItems, ElemMode, Export, ExternKind, Field, FieldKind, Index, Indexed, Op,
    Space, Span,
};

use super::scope::Scope;

/// The segment that declares those of `references` that `fields` do not, if there are any.
pub fn declaration(
    fields: &[Field<Binary>],
    references: &[(Index, Span)],
    scope: &Scope,
) -> Option<Field<Binary>> {
    let (_, mut span) = *references.first()?;
    let mut declared = declared_by(fields);
    let mut funcs = Vec::new();
    for &(reference, place) in references {
        if let Some(func) = scope.index(Space::Func, reference).filter(|&it| declared.insert(it)) {
            funcs.push(func);
            span = place;
        }
    }
    let is_needed = !funcs.is_empty();
    let elem = Elem { binder: (), mode: ElemMode::Declared, items: ElemItems::Funcs(funcs) };
    is_needed.then_some(Field { kind: FieldKind::Elem(elem), span })
}

fn declared_by(fields: &[Field<Binary>]) -> FxHashSet<u32> {
    let mut declared = FxHashSet::default();
    for Field { kind, .. } in fields {
        match kind {
            FieldKind::Export(Export { kind: ExternKind::Func, target, .. }) => {
                declared.insert(*target);
            }
            FieldKind::Elem(Elem { items: ElemItems::Funcs(funcs), .. }) => declared.extend(funcs),
            _ => {}
        }
        declared.extend(kind.exprs().flatten().filter_map(|instr| match instr.op {
            Op::Indexed(Indexed::RefFunc, func) => Some(func),
            _ => None,
        }));
    }
    declared
}
