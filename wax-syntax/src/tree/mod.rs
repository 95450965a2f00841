//! Wax's tree: what a person wrote, with nothing resolved or inferred.
//!
//! Whatever can nest lives in the arenas of a [`Module`] and is named by a small id, so dropping
//! or cloning a tree never recurses. `module[id]` gives a node and `module[list]` a slice.

mod expr;
mod item;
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
    item_arena: Vec<Item>,
    expr_arena: Vec<Expr>,
    list_arena: Vec<ExprId>,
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
}

/// Names an [`Item`] of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemId(u32);

/// Names an [`Expr`] of a module. Ids count from zero in the order of [`Module::add`].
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
    pub fn add(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.expr_arena.push(Expr { kind, span });
        ExprId(self.expr_arena.len() as u32 - 1)
    }

    /// Stores a run of expressions.
    pub fn add_list(&mut self, exprs: impl IntoIterator<Item = ExprId>) -> List {
        let start = self.list_arena.len();
        self.list_arena.extend(exprs);
        List { start: start as u32, len: (self.list_arena.len() - start) as u32 }
    }

    /// Stores an item, which the caller then lists in [`Module::items`] or in another item.
    pub fn add_item(&mut self, item: Item) -> ItemId {
        self.item_arena.push(item);
        ItemId(self.item_arena.len() as u32 - 1)
    }

    /// What `id` is under any hints.
    pub fn without_hints(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Hinted(_, hinted) = self[id].kind {
            id = hinted;
        }
        id
    }

    /// Every stored expression, in the order of ids.
    pub fn exprs(&self) -> &[Expr] {
        &self.expr_arena
    }

    /// The id of every expression stored so far.
    pub fn expr_ids(&self) -> impl Iterator<Item = ExprId> + use<> {
        (0..self.expr_arena.len() as u32).map(ExprId)
    }
}

impl ExprId {
    /// The position in [`Module::exprs`], for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl List {
    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl Index<ExprId> for Module {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.expr_arena[id.index()]
    }
}

impl IndexMut<ExprId> for Module {
    fn index_mut(&mut self, id: ExprId) -> &mut Expr {
        &mut self.expr_arena[id.index()]
    }
}

impl Index<List> for Module {
    type Output = [ExprId];

    fn index(&self, list: List) -> &[ExprId] {
        &self.list_arena[list.start as usize..][..list.len()]
    }
}

impl Index<ItemId> for Module {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.item_arena[id.0 as usize]
    }
}

impl IndexMut<ItemId> for Module {
    fn index_mut(&mut self, id: ItemId) -> &mut Item {
        &mut self.item_arena[id.0 as usize]
    }
}
