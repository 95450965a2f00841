//! Chooses an id for each name of the name section.

use rustc_hash::FxHashMap;
use waxen_ast::{
    Binder, Id, Index, Member, NameMap, Names, PerSpace, Space, Span, Symbol, Symbols,
};

/// The binders of one range of indices, in their order.
#[derive(Debug, Default)]
pub struct Scope(Vec<(u32, Binder)>);

pub static NAMELESS: Scope = Scope(Vec::new());

impl Scope {
    /// A name that repeats gets an id with its index after a `#`, and keeps itself in `@name`.
    fn unique(names: &NameMap, symbols: &mut Symbols, uses: &mut Uses) -> Self {
        uses.start_scope(names);
        let binder = |(index, name): (u32, Symbol)| {
            if uses.is_first(name) || symbols[name].is_empty() {
                return (index, plain_binder(name, symbols));
            }
            // No two ids made here are equal, as each has its index before the closing `#`s.
            let mut spelling = format!("{}#{index}", &symbols[name]);
            while symbols.get(&spelling).is_some_and(|taken| uses.is_in_scope(taken)) {
                spelling.push('#');
            }
            (index, Binder { id: Some(id(symbols.intern(&spelling))), name: Some(name) })
        };
        Self(names.iter().map(binder).collect())
    }

    /// For labels, which may hide each other.
    fn shadowing(names: &NameMap, symbols: &Symbols) -> Self {
        Self(names.iter().map(|(index, name)| (index, plain_binder(name, symbols))).collect())
    }

    #[inline]
    pub fn binder(&self, index: u32) -> Binder {
        match self.0.get(index as usize) {
            Some(&(at, binder)) if at == index => binder,
            _ => (self.0.binary_search_by_key(&index, |&(at, _)| at))
                .map_or(Binder::default(), |position| self.0[position].1),
        }
    }

    #[inline]
    pub fn index(&self, index: u32) -> Index {
        self.binder(index).id.map_or(Index::Number(index), Index::Id)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Which names the current scope has, and which of them it has used. Nothing has to be cleared.
struct Uses {
    /// By symbol: the last scope that had it, and whether that has used it.
    last: Vec<(u32, bool)>,
    scope: u32,
}

impl Uses {
    fn start_scope(&mut self, names: &NameMap) {
        self.scope += 1;
        names.iter().for_each(|(_, name)| self.last[name.index()] = (self.scope, false));
    }

    fn is_first(&mut self, name: Symbol) -> bool {
        !std::mem::replace(&mut self.last[name.index()].1, true)
    }

    fn is_in_scope(&self, name: Symbol) -> bool {
        self.last.get(name.index()).is_some_and(|&(scope, _)| scope == self.scope)
    }
}

/// The binders of a whole module.
#[derive(Debug, Default)]
pub struct Binders {
    pub definitions: PerSpace<Scope>,
    /// By the kind of member and the index of its owner.
    members: FxHashMap<(u8, u32), Scope>,
}

impl Binders {
    pub fn new(names: &Names, symbols: &mut Symbols) -> Self {
        use Member::*;
        let mut binders = Self::default();
        let uses = &mut Uses { last: vec![(0, false); symbols.iter().len()], scope: 0 };
        for &space in Space::ALL {
            binders.definitions[space] = Scope::unique(&names.definitions[space], symbols, uses);
        }
        for member in [Local, Label, Field, TypeParam, TagParam] {
            for (&owner, names) in names.members(member) {
                let scope = match member {
                    Label => Scope::shadowing(names, symbols),
                    _ => Scope::unique(names, symbols, uses),
                };
                binders.members.insert((member as u8, owner), scope);
            }
        }
        binders
    }

    pub fn members(&self, member: Member, owner: u32) -> &Scope {
        self.members.get(&(member as u8, owner)).unwrap_or(&NAMELESS)
    }
}

/// No id is empty, so an empty name is only in `@name`.
pub fn plain_binder(name: Symbol, symbols: &Symbols) -> Binder {
    if symbols[name].is_empty() { Binder { id: None, name: Some(name) } } else { id(name).into() }
}

pub fn id(symbol: Symbol) -> Id {
    Id { symbol, span: Span::default() }
}
