//! Wax's tree: what a person wrote, with nothing resolved or inferred.
//!
//! Whatever can nest lives in the arenas of a [`Module`] and is named by a small id, so dropping
//! or cloning a tree never recurses. `module[id]` gives a node and `module[list]` a slice.

mod expr;
mod item;
mod operands;
mod operator;
mod types;

use std::ops::{Index, IndexMut};

pub use expr::*;
pub use item::*;
pub use operator::*;
pub use types::*;
use waxen_ast::{Span, Symbols};

/// A Wax file, or any run of its items.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// The items at the top level, in order.
    pub items: Vec<ItemId>,
    /// The comments, in order of position.
    pub comments: Vec<Comment>,
    pub symbols: Symbols,
    /// One for each piece of the text that was parsed on its own.
    arenas: [Arena; MAX_PIECES],
    /// The arena that new nodes go to.
    current: usize,
    /// How many low bits of an id name its arena.
    arena_bits: u32,
}

/// The most pieces that a module is made of.
pub(crate) const MAX_PIECES: usize = 16;

#[derive(Clone, Debug, Default)]
struct Arena {
    items: Vec<Item>,
    exprs: Vec<Expr>,
    lists: Vec<ExprId>,
}

/// An identifier or a label (without its `'`), and where it stands.
pub type Name = waxen_ast::Id;

/// A comment. It is printed before the first item, statement or closing brace that starts after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    /// The whole comment, `//` or `/* */` included.
    pub text: Box<str>,
    pub span: Span,
    /// Whether it follows code on its line.
    pub is_trailing: bool,
    /// Whether an empty line follows it.
    pub stands_apart: bool,
}

impl Comment {
    /// The comment that says `text`, and stands at `span` of `source`.
    pub fn new(text: Box<str>, source: &[u8], span: Span, is_trailing: bool) -> Self {
        let gap = source[span.end as usize..].iter().take_while(|it| it.is_ascii_whitespace());
        let stands_apart = gap.filter(|&&byte| byte == b'\n').count() > 1;
        Self { text, span, is_trailing, stands_apart }
    }
}

/// Names an [`Item`] of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemId(u32);

/// Names an [`Expr`] of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(u32);

/// Names a run of expressions. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct List {
    start: u32,
    len: u32,
}

impl Module {
    /// Stores an expression.
    #[inline]
    pub fn add(&mut self, kind: ExprKind, span: Span) -> ExprId {
        let id = self.id(self.current, self.arenas[self.current].exprs.len());
        self.arenas[self.current].exprs.push(Expr { kind, span });
        ExprId(id)
    }

    /// Stores a run of expressions.
    pub fn add_list(&mut self, exprs: impl IntoIterator<Item = ExprId>) -> List {
        let lists = &mut self.arenas[self.current].lists;
        let start = lists.len();
        lists.extend(exprs);
        List { len: (lists.len() - start) as u32, start: self.id(self.current, start) }
    }

    /// Every stored item, those in imports and conditionals included.
    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        self.arenas.iter().flat_map(|arena| &arena.items)
    }

    /// Stores an item, which the caller then lists in [`Module::items`] or in another item.
    pub fn add_item(&mut self, item: Item) -> ItemId {
        let id = self.id(self.current, self.arenas[self.current].items.len());
        self.arenas[self.current].items.push(item);
        ItemId(id)
    }

    /// What `id` is under any hints.
    pub fn without_hints(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Hinted(_, hinted) = self[id].kind {
            id = hinted;
        }
        id
    }

    /// Every stored expression.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.arenas.iter().flat_map(|arena| &arena.exprs)
    }

    /// The ids of [`Module::exprs`], in the same order.
    pub fn expr_ids(&self) -> impl Iterator<Item = ExprId> + use<> {
        let (counts, bits) =
            (self.arenas.each_ref().map(|it| it.exprs.len() as u32), self.arena_bits);
        let ids = move |(count, arena)| (0..count).map(move |index| ExprId(index << bits | arena));
        counts.into_iter().zip(0..).flat_map(ids)
    }

    /// An empty module whose ids differ from those of the other pieces. It has room for as many
    /// nodes as a text of `u32::MAX / MAX_PIECES` bytes can have.
    pub(crate) fn piece(number: usize) -> Self {
        Self { current: number, arena_bits: MAX_PIECES.ilog2(), ..Self::default() }
    }

    /// Adds the piece that follows.
    pub(crate) fn join(mut self, mut next: Self) -> Self {
        self.items.append(&mut next.items);
        self.comments.append(&mut next.comments);
        std::mem::swap(&mut self.arenas[next.current], &mut next.arenas[next.current]);
        self
    }

    #[inline]
    fn id(&self, arena: usize, index: usize) -> u32 {
        (index << self.arena_bits | arena) as u32
    }

    /// The arena and the index in it.
    #[inline]
    fn locate(&self, id: u32) -> (usize, usize) {
        let arena = id & ((1 << self.arena_bits) - 1);
        (arena as usize % MAX_PIECES, (id >> self.arena_bits) as usize)
    }
}

impl ExprId {
    /// A number that grows with each [`Module::add`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl List {
    /// The part of the run at `positions`.
    pub fn slice(self, positions: std::ops::Range<usize>) -> Self {
        assert!(positions.end <= self.len());
        Self { start: self.start + positions.start as u32, len: positions.len() as u32 }
    }

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl Index<ExprId> for Module {
    type Output = Expr;

    #[inline]
    fn index(&self, id: ExprId) -> &Expr {
        let (arena, index) = self.locate(id.0);
        &self.arenas[arena].exprs[index]
    }
}

impl IndexMut<ExprId> for Module {
    fn index_mut(&mut self, id: ExprId) -> &mut Expr {
        let (arena, index) = self.locate(id.0);
        &mut self.arenas[arena].exprs[index]
    }
}

impl Index<List> for Module {
    type Output = [ExprId];

    #[inline]
    fn index(&self, list: List) -> &[ExprId] {
        let (arena, start) = self.locate(list.start);
        &self.arenas[arena].lists[start..][..list.len()]
    }
}

impl Index<ItemId> for Module {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        let (arena, index) = self.locate(id.0);
        &self.arenas[arena].items[index]
    }
}

impl IndexMut<ItemId> for Module {
    fn index_mut(&mut self, id: ItemId) -> &mut Item {
        let (arena, index) = self.locate(id.0);
        &mut self.arenas[arena].items[index]
    }
}
