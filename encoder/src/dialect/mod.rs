//! Rewrites the dialect into standard text.

mod aliases;
mod conditionals;
mod features;
mod leniencies;
mod literals;

use waxen_ast::{
    Bodies, Diagnosed, DialectField, Expr, FieldKind, Instr, Module, Text, unless_faulty,
};
use waxen_conditions::Settings;

pub use self::conditionals::{
    RuledOut, configure, has_annotated_code, has_conditionals, specialise,
};
pub use self::features::declared_features;

/// Turns a module without conditionals into standard text that means the same.
///
/// # Errors
/// A conditional remains, or an alias or a string is faulty.
pub fn desugar(module: &mut Module<Text>) -> Diagnosed<()> {
    expand_annotations(module)?;
    module
        .fields
        .retain(|field| !matches!(field.kind, FieldKind::Dialect(DialectField::Feature(_))));
    for field in &mut module.fields {
        if let FieldKind::Data(data) = &mut field.kind {
            data.runs.clear();
        }
    }
    leniencies::put_imports_first(&mut module.fields);
    leniencies::declare_references(module);
    Ok(())
}

/// What is to be encoded of `module`. Of the dialect, only its `@feature` fields are left.
pub fn expand(module: &Module<Text>, settings: &Settings) -> Diagnosed<Module<Text>> {
    let mut module = module.clone();
    specialise(&mut module, settings)?;
    expand_annotations(&mut module)?;
    features::record(&mut module.fields);
    Ok(module)
}

fn expand_annotations(module: &mut Module<Text>) -> Diagnosed<()> {
    unless_faulty((), conditionals::unset_variables(module))?;
    aliases::expand(module)?;
    literals::expand(module)
}

/// Every body and constant expression.
fn instr_lists(module: &Module<Text>) -> impl Iterator<Item = &[Instr<Text>]> {
    module.fields.iter().flat_map(|field| {
        let body = match &field.kind {
            FieldKind::Func(func) => Some(&module.code[func.body].instrs),
            _ => None,
        };
        field.kind.exprs().chain(body).map(Vec::as_slice)
    })
}

/// Calls `rewrite` on the body or the constant expressions of `field`.
fn rewrite_instrs(
    field: &mut FieldKind<Text>,
    bodies: &mut Bodies<Text>,
    mut rewrite: impl FnMut(&mut Expr<Text>),
) {
    match field {
        FieldKind::Func(func) => rewrite(&mut bodies.0[func.body.0 as usize].instrs),
        other => other.exprs_mut().for_each(rewrite),
    }
}
