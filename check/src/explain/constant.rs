//! Finds the constant expression that an error is in.

use waxen_ast::typing::Catalog;
use waxen_ast::{
    Destination, ElemItems, ElemMode, Expr, Field, FieldKind, Index, Instr, Limits, Span, Target,
    Text, ValType,
};

pub struct Constant<'a> {
    /// Up to and including the instruction of the error.
    pub instrs: &'a [Instr<Text>],
    /// What the whole must give.
    pub ty: ValType<Text>,
    /// What a message calls it.
    pub role: &'static str,
}

/// The expression with an instruction at `span`, or an empty one in a field at `span`.
pub fn at<'a>(span: Span, fields: &'a [Field<Text>], catalog: &Catalog) -> Option<Constant<'a>> {
    fields.iter().find_map(|field| {
        constants(&field.kind, catalog).into_iter().find_map(|constant| {
            let length = match constant.instrs {
                [] => (field.span == span).then_some(0)?,
                instrs => instrs.iter().rposition(|instr| instr.span == span)? + 1,
            };
            Some(Constant { instrs: &constant.instrs[..length], ..constant })
        })
    })
}

fn constants<'a>(field: &'a FieldKind<Text>, catalog: &Catalog) -> Vec<Constant<'a>> {
    let initialiser = |instrs: &'a Expr<Text>, ty| Constant { instrs, ty, role: "the initialiser" };
    match field {
        FieldKind::Global(global) => vec![initialiser(&global.init, global.ty.ty)],
        FieldKind::Table(table) => {
            table.init.iter().map(|it| initialiser(it, ValType::Ref(table.ty.element))).collect()
        }
        FieldKind::Data(data) => (data.destination.iter())
            .filter_map(|it| offset(it, |memory| Some(catalog.memory(memory)?.limits)))
            .collect(),
        FieldKind::Elem(elem) => {
            let mut constants = Vec::new();
            if let ElemMode::Active(it) = &elem.mode {
                constants.extend(offset(it, |table| Some(catalog.table(table)?.limits)));
            }
            if let ElemItems::Exprs(ty, items) = &elem.items {
                let (ty, role) = (ValType::Ref(*ty), "the element");
                constants.extend(items.iter().map(|instrs| Constant { instrs, ty, role }));
            }
            constants
        }
        _ => Vec::new(),
    }
}

/// `None` also for an inline segment, whose offset nobody wrote.
fn offset<'a>(
    destination: &'a Destination<Text>,
    limits: impl Fn(Index) -> Option<Limits>,
) -> Option<Constant<'a>> {
    let Target::Index(index) = destination.target.unwrap_or(Target::Index(Index::FIRST)) else {
        return None;
    };
    let ty = ValType::Num(limits(index)?.address_type());
    Some(Constant { instrs: &destination.offset, ty, role: "the offset" })
}
