//! Joins the lowerings of a module's configurations into one that keeps its conditionals.
//!
//! Each lowering has the same brackets, and fills only the branches that it takes. Where two differ
//! outside their brackets, as when a name changes its type, the field is kept in several variants.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use waxen_ast::{
    Binder, Body, Conditional, Export, Field, FieldKind, Index, Module, Span, Target, Text,
    TypeGroup,
};
use waxen_conditions::{Runs, Settings};

use crate::configurations::Configurations;
use crate::module::{Lowered, Part};
use crate::selection::Selection;
use crate::types::Needed;

#[derive(Default)]
pub struct Merged {
    binder: Binder,
    parts: Vec<Part>,
    /// By the span of the field: its other forms, each with the configurations that have it.
    variants: FxHashMap<Span, Vec<(Part, Runs)>>,
    configurations: Configurations,
    /// The anonymous types to declare after each item, or at the end.
    needed: FxHashMap<Option<Span>, Vec<Field<Text>>>,
    declared: FxHashSet<(Option<Span>, Binder)>,
}

impl Merged {
    pub fn add(&mut self, lowered: Lowered, selection: &Selection) {
        self.binder = lowered.binder;
        let run = self.configurations.add(selection);
        for Needed { ty, after } in lowered.needed {
            if self.declared.insert((after, ty.binder)) {
                let kind = FieldKind::Types(TypeGroup { is_rec: false, types: vec![ty] });
                self.needed.entry(after).or_default().push(Field { kind, span: Span::default() });
            }
        }
        if self.parts.is_empty() {
            return self.parts = lowered.parts;
        }
        let unite = |known: Part, part: Part| {
            Some(united(&known, &part).unwrap_or_else(|| {
                add_variant(self.variants.entry(part.field.span).or_default(), part, run);
                known
            }))
        };
        let parts =
            merge(std::mem::take(&mut self.parts), lowered.parts, |it| it.field.bracket(), unite);
        self.parts = parts.expect("an item gives the same fields in every configuration");
    }

    /// Whether a sample of the configurations has shown every branch, and every combination of the
    /// conditions that choose among a field's variants.
    pub fn is_complete(&mut self, settings: &Settings) -> bool {
        let Self { variants, configurations, .. } = self;
        let deciding = |variants: &Vec<(Part, Runs)>| {
            let alternatives = variants.iter().flat_map(|(_, it)| configurations.alternatives(it));
            BTreeSet::from_iter(alternatives.flatten().map(|it| it.question))
        };
        let deciding = BTreeSet::from_iter(variants.values().map(deciding));
        configurations.take_every_branch()
            && deciding.iter().all(|questions| configurations.exhaust(questions, settings))
    }

    pub fn into_module(mut self) -> Module<Text> {
        let mut module = Module { binder: self.binder, ..Module::default() };
        if self.variants.is_empty() && self.needed.keys().all(Option::is_none) {
            // The fields then take the memory of the parts.
            let parts = std::mem::take(&mut self.parts).into_iter();
            module.fields = parts.map(|part| part.into_field(&mut module.code)).collect();
        }
        // An export cannot be written inside a definition that has variants.
        let mut varying_owner = None;
        for mut part in self.parts {
            let span = part.field.span;
            let variants = self.variants.remove(&span).unwrap_or_default();
            match (&mut part.field.kind, varying_owner) {
                (FieldKind::Export(Export { target: target @ Target::Owner, .. }), Some(owner)) => {
                    *target = Target::Index(Index::Id(owner));
                }
                _ => {
                    varying_owner = part
                        .field
                        .definitions()
                        .next()
                        .and_then(|it| it.binder.id)
                        .filter(|_| !variants.is_empty())
                }
            }
            let count = variants.len();
            for (variant, runs) in variants {
                let guard = Conditional::If(self.configurations.guard(&runs));
                place(&mut module, Part::bracket(guard, span));
                place(&mut module, variant);
                place(&mut module, Part::bracket(Conditional::Else, span));
            }
            place(&mut module, part);
            (0..count).for_each(|_| place(&mut module, Part::bracket(Conditional::End, span)));
            module.fields.extend(self.needed.remove(&Some(span)).unwrap_or_default());
        }
        module.fields.extend(self.needed.remove(&None).unwrap_or_default());
        module
    }
}

fn place(module: &mut Module<Text>, part: Part) {
    module.fields.push(part.into_field(&mut module.code));
}

fn add_variant(variants: &mut Vec<(Part, Runs)>, part: Part, run: usize) {
    for (variant, runs) in variants.iter_mut() {
        if let Some(both) = united(variant, &part) {
            *variant = both;
            return runs.grow_and_insert(run);
        }
    }
    variants.push((part, Runs::from_iter([run])));
}

/// One field that serves for both, if there is one.
fn united(a: &Part, b: &Part) -> Option<Part> {
    let body = match (&a.body, &b.body) {
        (Some(a), Some(b)) => Some(united_body(a, b)?),
        _ => None,
    };
    (a.field == b.field).then(|| Part { field: a.field.clone(), body })
}

fn united_body(a: &Body<Text>, b: &Body<Text>) -> Option<Body<Text>> {
    let types: FxHashMap<_, _> = a.locals.iter().map(|local| (local.span, local.ty)).collect();
    let mut locals = a.locals.clone();
    for local in &b.locals {
        match types.get(&local.span) {
            Some(&ty) if ty != local.ty => return None,
            Some(_) => {}
            None => locals.push(*local),
        }
    }
    let instrs = merge(
        a.instrs.clone(),
        b.instrs.clone(),
        |it| it.op.bracket(),
        |a, b| (a == b).then_some(a),
    )?;
    Some(Body { locals, instrs, early: None, ..*a })
}

/// Joins two lists that have the same conditionals, where a branch that is empty in one is taken
/// from the other. `unite` joins what both have.
fn merge<T>(
    a: Vec<T>,
    b: Vec<T>,
    bracket: fn(&T) -> Option<&Conditional>,
    mut unite: impl FnMut(T, T) -> Option<T>,
) -> Option<Vec<T>> {
    let mut merged: Vec<T> = Vec::with_capacity(a.len());
    let (mut a, mut b) = (a.into_iter().peekable(), b.into_iter().peekable());
    let ends_branch =
        |item: &T| matches!(bracket(item), Some(Conditional::Else | Conditional::End));
    while let (Some(first), Some(second)) = (a.peek(), b.peek()) {
        let starts_branch =
            matches!(merged.last().and_then(bracket), Some(Conditional::If(_) | Conditional::Else));
        if !starts_branch || ends_branch(first) == ends_branch(second) {
            merged.push(unite(a.next()?, b.next()?)?);
            continue;
        }
        let filled = if ends_branch(first) { &mut b } else { &mut a };
        let mut depth = 0;
        while let Some(item) = filled.next_if(|item| depth > 0 || !ends_branch(item)) {
            match bracket(&item) {
                Some(Conditional::If(_)) => depth += 1,
                Some(Conditional::End) => depth -= 1,
                _ => {}
            }
            merged.push(item);
        }
    }
    (a.peek().is_none() && b.peek().is_none()).then_some(merged)
}
