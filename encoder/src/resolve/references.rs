//! A body may take a reference only to a function that is mentioned outside all bodies.

use rustc_hash::FxHashSet;
use waxen_ast::{
    Binary, Elem, ElemItems, ElemMode, Export, ExternKind, Field, FieldKind, Index, Indexed, Op,
    Space, Span,
};

use super::scope::Scope;

/// The first of the `references` to each function that `fields` do not declare.
pub fn undeclared(
    fields: &[Field<Binary>],
    mut references: Vec<(Index, Span)>,
    scope: &Scope,
) -> Vec<(Index, Span)> {
    if !references.is_empty() {
        let mut declared = declared_by(fields);
        references.retain(|&(func, _)| {
            scope.index(Space::Func, func).is_some_and(|it| declared.insert(it))
        });
    }
    references
}

/// The segment that declares `references`, if there are any.
pub fn declaration(references: &[(Index, Span)], scope: &Scope) -> Option<Field<Binary>> {
    let &(_, span) = references.first()?;
    let funcs = references.iter().filter_map(|&(func, _)| scope.index(Space::Func, func)).collect();
    let elem = Elem { binder: (), mode: ElemMode::Declared, items: ElemItems::Funcs(funcs) };
    Some(Field { kind: FieldKind::Elem(elem), span })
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
