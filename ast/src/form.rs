//! What differs between a module as it is written and as it is encoded.

use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops;

use crate::keyword_enum;
use crate::{DialectField, DialectOp, FuncType, Names, Span, Symbol};

/// What every part of the tree can do.
pub trait Node: Clone + Debug + PartialEq + Send + Sync + 'static {}
impl<T: Clone + Debug + PartialEq + Send + Sync + 'static> Node for T {}

pub trait Form: Node + Copy + Eq + Hash + Default {
    /// A reference to something in a [`Space`].
    type Index: Node + Copy + Eq + Hash;
    /// What an export or an active segment refers to.
    type Target: Node + Copy;
    /// The naming of a definition.
    type Binder: Node + Copy + Eq + Hash + Default;
    /// The signature of a function, tag, block or indirect call.
    type TypeUse: Node;
    /// A use of a value type's alias.
    type Alias: Node + Copy + Eq + Hash;
    type DialectOp: Node;
    type DialectField: Node;
    /// The name section, where names do not sit on their definitions.
    type Names: Node + Default;
}

/// What a person wrote: ids, inline signatures and the dialect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text;

impl Form for Text {
    type Index = Index;
    type Target = Target;
    type Binder = Binder;
    type TypeUse = TypeUse;
    type Alias = Id;
    type DialectOp = Box<DialectOp>;
    type DialectField = DialectField;
    type Names = ();
}

/// What an engine reads: numbers alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Binary;

impl Form for Binary {
    type Index = u32;
    type Target = u32;
    type Binder = ();
    type TypeUse = u32;
    type Alias = Infallible;
    type DialectOp = Infallible;
    type DialectField = Infallible;
    type Names = Names;
}

/// `$name`. Two ids are equal wherever they stand.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Id {
    pub symbol: Symbol,
    pub span: Span,
}

impl PartialEq for Id {
    fn eq(&self, other: &Self) -> bool {
        self.symbol == other.symbol
    }
}

impl Hash for Id {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.symbol.hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    Number(u32),
    Id(Id),
}

impl Index {
    /// The memory or table that an instruction means when it names none.
    pub const FIRST: Self = Self::Number(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Index(Index),
    /// The nearest definition before this field, inside which it is written.
    Owner,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Binder {
    pub id: Option<Id>,
    /// From `(@name "...")`.
    pub name: Option<Symbol>,
}

impl Binder {
    /// What the name section calls the definition.
    pub fn debug_name(self) -> Option<Symbol> {
        self.name.or(self.id.map(|id| id.symbol))
    }
}

impl From<Id> for Binder {
    fn from(id: Id) -> Self {
        Self { id: Some(id), name: None }
    }
}

/// `(type x)? (param ...)* (result ...)*`. With an index, an empty signature says nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypeUse {
    pub index: Option<Index>,
    pub signature: FuncType<Text>,
    pub span: Span,
}

keyword_enum! {
    /// A range of indices, under the noun that messages use.
    Space {
        Type "type",
        Func "function",
        Table "table",
        Memory "memory",
        Global "global",
        Tag "tag",
        Elem "element segment",
        Data "data segment",
        Local "local",
        Label "label",
        Field "field",
    }
}

/// One value for each [`Space`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PerSpace<T>([T; Space::ALL.len()]);

impl<T> ops::Index<Space> for PerSpace<T> {
    type Output = T;

    fn index(&self, space: Space) -> &T {
        &self.0[space as usize]
    }
}

impl<T> ops::IndexMut<Space> for PerSpace<T> {
    fn index_mut(&mut self, space: Space) -> &mut T {
        &mut self.0[space as usize]
    }
}
