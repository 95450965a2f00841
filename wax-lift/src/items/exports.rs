//! In Wax, exports and the start are attributes of what they refer to.

use rustc_hash::{FxHashMap, FxHashSet};
use waxen_ast::typing::Catalog;
use waxen_ast::{Entity, Field, FieldKind, Space, Target, Text};
use waxen_wax_syntax::tree::{Attribute, AttributeKind};

use crate::branches::{Branches, Standpoint};
use crate::draft::Draft;

#[derive(Default)]
pub struct Exports {
    /// The positions of the export and start fields that refer to each definition.
    by_target: FxHashMap<(Space, u32), Vec<usize>>,
    attached: FxHashSet<usize>,
}

impl Exports {
    pub fn new(fields: &[Field<Text>], catalog: &Catalog, branches: &Branches) -> Self {
        let mut exports = Self::default();
        for (position, field) in fields.iter().enumerate() {
            let (space, target) = match &field.kind {
                FieldKind::Export(export) => (export.kind.space(), export.target),
                FieldKind::Start(func) => (Space::Func, Target::Index(*func)),
                _ => continue,
            };
            let targets = match target {
                Target::Index(index) if let Some(sole) = catalog.sole(space, index) => vec![sole],
                Target::Index(index) => {
                    let standpoint = Standpoint::at_field(branches, position);
                    catalog.seen_from(&standpoint).candidates(space, index)
                }
                Target::Owner => owner(catalog, space, position).into_iter().collect(),
            };
            // Where a number may mean any of several definitions, they must exclude each other.
            let field_of = |ordinal: u32| catalog.definitions(space)[ordinal as usize].1;
            let is_exclusive = |pair: &[u32]| {
                branches.follows(field_of(pair[0]), field_of(pair[1])) == Some(false)
            };
            let is_number = matches!(target, Target::Index(waxen_ast::Index::Number(_)));
            if targets.is_empty() || is_number && !targets.windows(2).all(is_exclusive) {
                continue;
            }
            exports.attached.insert(position);
            for ordinal in targets {
                exports.by_target.entry((space, ordinal)).or_default().push(position);
            }
        }
        exports
    }

    pub fn of(&self, space: Space, ordinal: u32) -> &[usize] {
        self.by_target.get(&(space, ordinal)).map_or(&[], Vec::as_slice)
    }

    /// Whether it is known what the export or start at `position` refers to.
    pub fn is_attached(&self, position: usize) -> bool {
        self.attached.contains(&position)
    }
}

/// The ordinals of the imports of `space` that stand before `position`, and those of its other
/// definitions that do. Each kind is in text order, and the imports come first.
fn ordinals_before(
    catalog: &Catalog,
    space: Space,
    position: usize,
) -> [std::ops::Range<usize>; 2] {
    let definitions = catalog.definitions(space);
    let imports = definitions.partition_point(|it| matches!(it.0.entity, Entity::Import(_)));
    [0..imports, imports..definitions.len()].map(|kind| {
        kind.start..kind.start + definitions[kind].partition_point(|it| it.1 < position)
    })
}

pub fn first_ordinal(
    catalog: &Catalog,
    fields: &[Field<Text>],
    space: Space,
    position: usize,
) -> u32 {
    let [imports, own] = ordinals_before(catalog, space, position);
    (if matches!(fields[position].kind, FieldKind::Import(_)) { imports } else { own }).end as u32
}

/// The last definition of `space` before the field at `position`.
pub fn owner(catalog: &Catalog, space: Space, position: usize) -> Option<u32> {
    let last =
        ordinals_before(catalog, space, position).into_iter().filter_map(|mut it| it.next_back());
    last.max_by_key(|&ordinal| catalog.definitions(space)[ordinal].1).map(|it| it as u32)
}

impl Draft<'_> {
    pub(super) fn exports(&self, space: Space, ordinal: u32) -> Vec<Attribute> {
        let crate::Context { fields, branches, exports, names, .. } = self.context;
        let own_name = names.of(space, ordinal);
        let definition = self.catalog.definitions(space)[ordinal as usize].1;
        let attribute = |&position: &usize| {
            let guard = branches.guard(definition, position);
            let kind = match &fields[position].kind {
                FieldKind::Export(export) => {
                    let name = (export.name != own_name).then(|| export.name.clone());
                    AttributeKind::Export { name, guard }
                }
                _ => AttributeKind::Start { guard },
            };
            Attribute { kind, span: Default::default() }
        };
        exports.of(space, ordinal).iter().map(attribute).collect()
    }
}
