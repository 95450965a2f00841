//! Tables, globals and tags, and the union of all that can be imported.

use super::Handle;
use crate::runtime::unwind::{tag_of, with_payload};
use crate::runtime::{Item, Vm};
use crate::{
    Backtrace, Error, ExternType, Func, FuncType, GlobalType, Memory, Ref, Result, Rooted, Store,
    TableType, Trap, Val,
};

macro_rules! externals {
    ($($kind:ident as $item:ident, $into:ident;)*) => {
        /// Something that can be imported and exported.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Extern {
            $(#[doc = concat!("A [`", stringify!($kind), "`].")] $kind($kind),)*
        }

        impl Extern {
            $(
                #[doc = concat!("The [`", stringify!($kind), "`], if this is one.")]
                pub fn $into(self) -> Option<$kind> {
                    if let Self::$kind(it) = self { Some(it) } else { None }
                }
            )*

            /// Its type, with its present size as the minimum.
            pub fn ty<T>(&self, store: &Store<T>) -> ExternType {
                match self {
                    $(Self::$kind(it) => ExternType::$kind(it.ty(store)),)*
                }
            }

            pub(super) fn of(vm: &Vm, item: Item) -> Self {
                match item {
                    $(Item::$item(id) => Self::$kind($kind(Handle::new(vm, id))),)*
                }
            }

            pub(super) fn item(self, vm: &Vm) -> Result<Item> {
                match self {
                    $(Self::$kind(it) => it.0.checked(vm).map(Item::$item),)*
                }
            }
        }

        $(impl From<$kind> for Extern {
            fn from(it: $kind) -> Self {
                Self::$kind(it)
            }
        })*
    };
}

externals! {
    Func as Function, into_func;
    Table as Table, into_table;
    Memory as Memory, into_memory;
    Global as Global, into_global;
    Tag as Tag, into_tag;
}

/// A table of references.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table(Handle);

impl Table {
    /// A table whose elements are all `value`.
    pub fn new<T>(store: &mut Store<T>, ty: TableType, value: Ref) -> Result<Self> {
        let id = store.vm.add_table(ty, value.lower(&store.vm, ty.element)?)?;
        Ok(Self(Handle::new(&store.vm, id)))
    }

    /// Its type, with its present size as the minimum.
    pub fn ty<T>(&self, store: &Store<T>) -> TableType {
        TableType { minimum: self.size(store), ..store.vm.tables[self.0.index(&store.vm)].ty }
    }

    /// The number of its elements.
    pub fn size<T>(&self, store: &Store<T>) -> u64 {
        store.vm.tables[self.0.index(&store.vm)].size()
    }

    /// The element at `index`, if there is one.
    pub fn get<T>(&self, store: &mut Store<T>, index: u64) -> Option<Ref> {
        let element = *store.vm.tables[self.0.index(&store.vm)].elements.get(index as usize)?;
        Some(Ref::lift(&mut store.vm, element))
    }

    /// Replaces the element at `index`.
    pub fn set<T>(&self, store: &mut Store<T>, index: u64, value: Ref) -> Result<()> {
        let (id, value) = self.with_element(&store.vm, &value)?;
        let element = store.vm.tables[id as usize].elements.get_mut(index as usize);
        *element.ok_or(Trap::TableOutOfBounds)? = value;
        Ok(())
    }

    /// Appends `by` copies of `value`, and gives the size before.
    pub fn grow<T>(&self, store: &mut Store<T>, by: u64, value: Ref) -> Result<u64> {
        let (id, value) = self.with_element(&store.vm, &value)?;
        store.vm.grow_table(id, by, value)
    }

    fn with_element(&self, vm: &Vm, value: &Ref) -> Result<(u32, u64)> {
        let id = self.0.checked(vm)?;
        Ok((id, value.lower(vm, vm.tables[id as usize].ty.element)?))
    }
}

/// A global variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Global(Handle);

impl Global {
    /// A global that holds `value`.
    pub fn new<T>(store: &mut Store<T>, ty: GlobalType, value: Val) -> Result<Self> {
        let id = store.vm.add_global(ty, value.lower(&store.vm, ty.content)?);
        Ok(Self(Handle::new(&store.vm, id)))
    }

    /// Its type.
    pub fn ty<T>(&self, store: &Store<T>) -> GlobalType {
        store.vm.globals[self.0.index(&store.vm)].ty
    }

    /// Its value.
    pub fn get<T>(&self, store: &mut Store<T>) -> Val {
        let global = &store.vm.globals[self.0.index(&store.vm)];
        let (ty, value) = (global.ty.content, global.value);
        Val::lift(&mut store.vm, ty, &value)
    }

    /// Changes a mutable global.
    pub fn set<T>(&self, store: &mut Store<T>, value: Val) -> Result<()> {
        let id = self.0.checked(&store.vm)? as usize;
        let GlobalType { content, mutable: true } = store.vm.globals[id].ty else {
            return Err(Error::Mismatch("the global is immutable".into()));
        };
        store.vm.globals[id].value = value.lower(&store.vm, content)?;
        Ok(())
    }
}

/// What tells exceptions, and suspensions, from each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag(Handle);

impl Tag {
    /// A tag that is different from all others.
    pub fn new<T>(store: &mut Store<T>, ty: FuncType) -> Self {
        let id = store.vm.add_tag(ty);
        Self(Handle::new(&store.vm, id))
    }

    /// Its type.
    pub fn ty<T>(&self, store: &Store<T>) -> FuncType {
        store.vm.tags[self.0.index(&store.vm)]
    }

    /// What a host function returns to throw an exception of this tag, or else why that cannot be.
    pub fn throw<T>(&self, store: &mut Store<T>, payload: &[Val]) -> Error {
        let mut exception = || {
            let (id, mut words) = (self.0.checked(&store.vm)?, Vec::new());
            Val::lower_all(&store.vm, self.ty(store).params(), payload, &mut words)?;
            let exception = store.vm.new_exception(id)?;
            with_payload(exception, |payload| payload.copy_from_slice(&words));
            Ok(Error::Exception(
                Rooted::of(&mut store.vm, exception.reference()),
                Backtrace::default(),
            ))
        };
        exception().unwrap_or_else(|error| error)
    }
}

impl Rooted {
    /// The tag and the payload, if this is an exception of the store.
    pub fn as_exception<T>(&self, store: &mut Store<T>) -> Option<(Tag, Vec<Val>)> {
        let exception = self.exception_of(&store.vm)?;
        let tag = Tag(Handle::new(&store.vm, tag_of(exception)));
        let (ty, words) = (tag.ty(store), with_payload(exception, |payload| payload.to_vec()));
        Some((tag, Val::lift_all(&mut store.vm, ty.params(), &words)))
    }
}
