//! Interned names, so that an id is compared and hashed as a number.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A name in a module's [`Symbols`], without `$` or quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(NonZeroU32);

impl Symbol {
    /// Its position in [`Symbols::iter`]. That varies with the thread count, so no output may show it.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    names: Vec<Box<str>>,
    by_name: HashTable<Symbol>,
}

impl Symbols {
    pub fn intern(&mut self, name: &str) -> Symbol {
        let Self { names, by_name } = self;
        let entry = by_name.entry(
            hash(name),
            |known| *names[known.index()] == *name,
            |known| hash(&names[known.index()]),
        );
        let add = || {
            names.push(name.into());
            Symbol(NonZeroU32::new(names.len() as u32).expect("an input is under 4 GiB"))
        };
        *entry.or_insert_with(add).get()
    }

    pub fn get(&self, name: &str) -> Option<Symbol> {
        self.by_name.find(hash(name), |&known| self[known] == *name).copied()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }
}

impl Index<Symbol> for Symbols {
    type Output = str;

    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        &self.names[symbol.index()]
    }
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}
