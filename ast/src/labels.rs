//! The labels in scope at a point of a function, with look-ups in constant time at any depth.

use rustc_hash::FxHashMap;

use crate::Symbol;

/// The open blocks, each with a `T`.
#[derive(Clone, Debug)]
pub struct Labels<T = ()> {
    open: Vec<Label<T>>,
    /// The position in `open` of the innermost block with each id.
    innermost: FxHashMap<Symbol, usize>,
}

#[derive(Clone, Debug)]
struct Label<T> {
    id: Option<Symbol>,
    shadows: Option<usize>,
    value: T,
}

impl<T> Default for Labels<T> {
    fn default() -> Self {
        Self { open: Vec::new(), innermost: FxHashMap::default() }
    }
}

impl<T> Labels<T> {
    pub fn open(&mut self, id: Option<Symbol>, value: T) {
        let shadows = id.and_then(|id| self.innermost.insert(id, self.open.len()));
        self.open.push(Label { id, shadows, value });
    }

    pub fn close(&mut self) -> Option<T> {
        let Label { id, shadows, value } = self.open.pop()?;
        match (id, shadows) {
            (Some(id), Some(outer)) => self.innermost.insert(id, outer),
            (Some(id), None) => self.innermost.remove(&id),
            (None, _) => None,
        };
        Some(value)
    }

    /// How many blocks are open.
    pub fn count(&self) -> usize {
        self.open.len()
    }

    pub fn depth_of(&self, id: Symbol) -> Option<u32> {
        self.innermost.get(&id).map(|position| (self.open.len() - 1 - position) as u32)
    }

    /// The id that reaches the block at `depth`, unless an inner block hides it.
    pub fn visible_id(&self, depth: u32) -> Option<Symbol> {
        self.open[self.position(depth)?].id.filter(|&id| self.depth_of(id) == Some(depth))
    }

    pub fn get(&self, depth: u32) -> Option<&T> {
        self.position(depth).map(|position| &self.open[position].value)
    }

    pub fn get_mut(&mut self, depth: u32) -> Option<&mut T> {
        self.position(depth).map(|position| &mut self.open[position].value)
    }

    /// From the innermost outwards.
    pub fn ids(&self) -> impl Iterator<Item = Symbol> {
        self.open.iter().rev().filter_map(|label| label.id)
    }

    fn position(&self, depth: u32) -> Option<usize> {
        self.open.len().checked_sub(1)?.checked_sub(depth as usize)
    }
}
