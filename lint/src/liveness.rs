//! The fields that nothing reachable refers to, and the globals that nothing assigns.
//!
//! What any configuration can reach is live, and only what every configuration has is reported.

use std::ops::Range;

use rustc_hash::FxHashSet;
use waxen_ast::*;

use crate::{Context, Findings, Lint, name_span};

/// A definition, by its ordinal.
pub(crate) type Node = (Space, u32);

#[derive(Default)]
pub(crate) struct Graph {
    /// From each definition to what it refers to, and from `None` to what the module itself does.
    edges: Vec<(Option<Node>, Node)>,
    /// The first of the ordinals that a number may stand for, once a condition shifts it.
    uncertain: PerSpace<Option<u32>>,
    /// The ordinals of the globals that may be assigned.
    pub assigned: Vec<u32>,
}

impl Graph {
    #[inline]
    pub fn add(&mut self, referrer: Option<Node>, target: Node) {
        if self.edges.last() != Some(&(referrer, target)) {
            self.edges.push((referrer, target));
        }
    }

    pub fn add_all_from(&mut self, space: Space, ordinal: u32) {
        let first = self.uncertain[space].get_or_insert(ordinal);
        *first = ordinal.min(*first);
    }

    pub fn merge(&mut self, other: Self) {
        self.edges.extend(other.edges);
        for &space in Space::ALL {
            other.uncertain[space].into_iter().for_each(|first| self.add_all_from(space, first));
        }
        self.assigned.extend(other.assigned);
    }

    pub fn check(self, context: &Context, fields: &[Field<Text>], findings: &mut Findings) {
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

    fn reach(&self, context: &Context) -> PerSpace<Vec<bool>> {
        let (mut live, mut pending) = (PerSpace::<Vec<bool>>::default(), Vec::new());
        let mut outgoing = PerSpace::<Vec<Range<u32>>>::default();
        for &space in Space::ALL {
            let count = context.catalog.definitions(space).len() as u32;
            live[space].resize(count as usize, false);
            outgoing[space].resize(count as usize, 0..0);
            pending.extend((self.uncertain[space].unwrap_or(count)..count).map(|it| (space, it)));
        }
        // Each definition is visited once, so its edges stand together.
        for (&(referrer, target), position) in self.edges.iter().zip(0..) {
            match referrer.map(|(space, ordinal)| &mut outgoing[space][ordinal as usize]) {
                Some(edges) if edges.end == 0 => *edges = position..position + 1,
                Some(edges) => edges.end += 1,
                None => pending.push(target),
            }
        }
        while let Some((space, ordinal)) = pending.pop() {
            if let Some(is_live @ false) = live[space].get_mut(ordinal as usize) {
                *is_live = true;
                let Range { start, end } = outgoing[space][ordinal as usize];
                pending.extend(self.edges[start as usize..end as usize].iter().map(|edge| edge.1));
                pending.extend(rivals(context, space, ordinal).iter().map(|&it| (space, it)));
            }
        }
        live
    }
}

/// The later definitions with the same id, if this is the first.
fn rivals<'a>(context: &'a Context, space: Space, ordinal: u32) -> &'a [u32] {
    let catalog = &context.catalog;
    let id = catalog.definitions(space)[ordinal as usize].0.binder.id;
    let id = id.filter(|_| catalog.count_conditional(space) > 0);
    match id.and_then(|id| catalog.with_id(space, id.symbol)) {
        Some((first, rivals)) if first == ordinal => rivals,
        _ => &[],
    }
}

fn conditional_fields(fields: &[Field<Text>]) -> Vec<bool> {
    let mut depth = 0;
    let is_conditional = |field: &Field<Text>| {
        match field.bracket() {
            Some(Conditional::If(_)) => depth += 1,
            Some(Conditional::End) => depth -= 1,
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
