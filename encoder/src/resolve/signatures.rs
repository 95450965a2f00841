//! Function types as they are spelt, whatever their parameters are called.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;
use waxen_ast::{FuncType, Text};

/// A `T` for each signature. Looking one up copies nothing.
pub struct Signatures<T>(HashTable<(FuncType<Text>, T)>);

impl<T> Default for Signatures<T> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

impl<T> Signatures<T> {
    pub fn get(&self, ty: &FuncType<Text>) -> Option<&T> {
        let is_same = |(known, _): &(FuncType<Text>, T)| {
            known.results == ty.results && known.param_types().eq(ty.param_types())
        };
        self.0.find(hash(ty), is_same).map(|(_, value)| value)
    }

    /// Tells whether `ty` is new. If not, it keeps its first value.
    pub fn add(&mut self, ty: &FuncType<Text>, value: T) -> bool {
        let is_new = self.get(ty).is_none();
        if is_new {
            self.0.insert_unique(hash(ty), (ty.clone(), value), |(known, _)| hash(known));
        }
        is_new
    }
}

fn hash(ty: &FuncType<Text>) -> u64 {
    let mut hasher = FxHasher::default();
    ty.param_types().for_each(|param| param.hash(&mut hasher));
    ty.results.hash(&mut hasher);
    hasher.finish()
}
