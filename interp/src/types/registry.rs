//! Makes equal recursive groups one. Each distinct group is kept for the life of the process, which
//! is what lets a type be a plain pointer in every module, store and thread.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::defined::Definition;
use super::{DefinedType, Layout, ObjectKind};

#[derive(Default)]
struct Registry {
    groups: HashMap<Box<[Definition]>, &'static [DefinedType]>,
    /// In a key, these stand for the first, second, ... member of the group itself.
    placeholders: Vec<DefinedType>,
}

static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(Mutex::default);

/// Appends the types of `group` to the `types` that a module defined before it.
pub fn define_group(types: &mut Vec<DefinedType>, group: wasmparser::RecGroup) {
    let members: Vec<_> = group.into_types().collect();
    let defined = intern(members.len(), |own, member| {
        let resolve = |index: u32| match (index as usize).checked_sub(types.len()) {
            Some(within_group) => own[within_group],
            None => types[index as usize],
        };
        Definition::read(&members[member], &resolve)
    });
    types.extend(defined);
}

/// The group of `size` types whose members `define` describes, given what to call the group's own.
pub(super) fn intern(
    size: usize,
    define: impl Fn(&[DefinedType], usize) -> Definition,
) -> &'static [DefinedType] {
    let mut registry = REGISTRY.lock().unwrap_or_else(PoisonError::into_inner);
    let Registry { groups, placeholders } = &mut *registry;
    let placeholder = || DefinedType::new(ObjectKind::Host, None, Layout::default());
    placeholders.resize_with(size.max(placeholders.len()), placeholder);
    let key = (0..size).map(|member| define(placeholders, member)).collect();
    groups.entry(key).or_insert_with(|| create(placeholders[..size].into(), define))
}

fn create(
    mut own: Box<[DefinedType]>,
    define: impl Fn(&[DefinedType], usize) -> Definition,
) -> &'static [DefinedType] {
    // A supertype precedes its subtypes, so it is no longer a placeholder when they ask for it.
    for member in 0..own.len() {
        let definition = define(&own, member);
        let layout = Layout::of(&definition);
        own[member] = DefinedType::new(definition.composite.kind(), definition.supertype, layout);
    }
    for (member, ty) in own.iter().enumerate() {
        ty.0.composite.get_or_init(|| define(&own, member).composite);
    }
    Box::leak(own)
}
