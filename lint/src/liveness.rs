//! The fields that nothing reachable refers to, and the globals that nothing assigns.
//!
//! What any configuration can reach is live, and only what every configuration has is reported.

use rustc_hash::{FxHashMap, FxHashSet};
use waxen_ast::*;

use crate::{Context, Findings, Lint, name_span};

/// A definition, by its ordinal.
pub(crate) type Node = (Space, u32);

#[derive(Default)]
pub(crate) struct Graph {
    /// What each definition refers to. Under `None` is what the module itself does.
    edges: FxHashMap<Option<Node>, Vec<Node>>,
    /// The edge added last, which is often the next too.
    latest: Option<(Option<Node>, Node)>,
    /// The first of the ordinals that a number may stand for, once a condition shifts it.
    uncertain: PerSpace<Option<u32>>,
    /// The ordinals of the globals that may be assigned.
    pub assigned: Vec<u32>,
}

impl Graph {
    #[inline]
    pub fn add(&mut self, referrer: Option<Node>, target: Node) {
        if self.latest.replace((referrer, target)) != Some((referrer, target)) {
            self.edges.entry(referrer).or_default().push(target);
        }
    }

    pub fn add_all_from(&mut self, space: Space, ordinal: u32) {
        let first = self.uncertain[space].get_or_insert(ordinal);
        *first = ordinal.min(*first);
    }

    pub fn merge(&mut self, other: Self) {
        for (referrer, targets) in other.edges {
            self.edges.entry(referrer).or_default().extend(targets);
        }
        for &space in Space::ALL {
            other.uncertain[space].into_iter().for_each(|first| self.add_all_from(space, first));
        }
        self.assigned.extend(other.assigned);
    }

    pub fn check(mut self, context: &Context, fields: &[Field<Text>], findings: &mut Findings) {
        let live = self.reach(context);
        let is_conditional = conditional_fields(fields);
        let assigned = FxHashSet::from_iter(self.assigned);
        for &space in Space::ALL {
            for (&(ref definition, field), ordinal) in
                context.catalog.definitions(space).iter().zip(0..)
            {
                let may_be_assigned = || {
                    assigned.contains(&ordinal)
                        || self.uncertain[space].is_some_and(|first| first <= ordinal)
                };
                let (lint, fault) = match definition.entity {
                    _ if is_conditional[field] || context.is_excused(definition.binder) => continue,
                    Entity::Global(global)
                        if global.ty.mutable
                            && live[space][ordinal as usize]
                            && !may_be_assigned() =>
                    {
                        (Lint::UnnecessaryMut, "is mutable, but never assigned")
                    }
                    _ if live[space][ordinal as usize] || takes_effect(definition) => continue,
                    Entity::Import(_) => (Lint::UnusedImport, "is imported, but never used"),
                    _ => (Lint::UnusedField, "is never used"),
                };
                findings.add_with(lint, name_span(definition.binder, definition.span), |span| {
                    let subject = context.describe(space, definition.binder);
                    Diagnostic::warning(span, format!("{subject} {fault}"))
                });
            }
        }
    }

    fn reach(&mut self, context: &Context) -> PerSpace<Vec<bool>> {
        let mut live = PerSpace::<Vec<bool>>::default();
        let mut pending = self.edges.remove(&None).unwrap_or_default();
        for &space in Space::ALL {
            let count = context.catalog.definitions(space).len() as u32;
            live[space].resize(count as usize, false);
            pending.extend((self.uncertain[space].unwrap_or(count)..count).map(|it| (space, it)));
        }
        while let Some(node @ (space, ordinal)) = pending.pop() {
            if let Some(is_live @ false) = live[space].get_mut(ordinal as usize) {
                *is_live = true;
                pending.extend(self.edges.remove(&Some(node)).unwrap_or_default());
            }
        }
        live
    }
}

fn conditional_fields(fields: &[Field<Text>]) -> Vec<bool> {
    let mut depth = 0;
    let is_conditional = |field: &Field<Text>| {
        match field.kind {
            FieldKind::Dialect(DialectField::Conditional(Conditional::If(_))) => depth += 1,
            FieldKind::Dialect(DialectField::Conditional(Conditional::End)) => depth -= 1,
            _ => {}
        }
        depth > 0
    };
    fields.iter().map(is_conditional).collect()
}

/// Whether it is a segment that does its work without being named.
fn takes_effect(definition: &Definition) -> bool {
    matches!(
        definition.entity,
        Entity::Data(Data { destination: Some(_), .. })
            | Entity::Elem(Elem { mode: ElemMode::Active(_) | ElemMode::Declared, .. })
    )
}
