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
    /// All names, one after the other.
    text: String,
    ends: Vec<usize>,
    /// With its hash, so that the table grows without a look at any name.
    by_name: HashTable<(Symbol, u32)>,
}

impl Symbols {
    pub fn intern(&mut self, name: &str) -> Symbol {
        let hash = hash(name);
        self.find(name, hash).unwrap_or_else(|| {
            self.text.push_str(name);
            self.ends.push(self.text.len());
            let count = NonZeroU32::new(self.ends.len() as u32).expect("an input is under 4 GiB");
            self.by_name.insert_unique(spread(hash), (Symbol(count), hash), |it| spread(it.1));
            Symbol(count)
        })
    }

    pub fn get(&self, name: &str) -> Option<Symbol> {
        self.find(name, hash(name))
    }

    fn find(&self, name: &str, hash: u32) -> Option<Symbol> {
        let entry = self.by_name.find(spread(hash), |it| it.1 == hash && self[it.0] == *name);
        entry.map(|&(symbol, _)| symbol)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|position| self.at(position))
    }

    #[inline]
    fn at(&self, position: usize) -> &str {
        let start = position.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[position]]
    }
}

impl Index<Symbol> for Symbols {
    type Output = str;

    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        self.at(symbol.index())
    }
}

fn hash(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

/// The table reads both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
