//! The names that a module spells out, and those that lowering invents for it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use waxen_ast::{Binder, Id, Index, Span, Symbol, Symbols};

pub struct Names<'a> {
    written: &'a Symbols,
    /// It starts as a copy of `written`, so the two agree on every written name.
    all: Mutex<Symbols>,
}

impl<'a> Names<'a> {
    pub fn new(written: &'a Symbols) -> Self {
        Self { written, all: Mutex::new(written.clone()) }
    }

    /// The spelling of a name from the source.
    pub fn written(&self, symbol: Symbol) -> &'a str {
        &self.written[symbol]
    }

    /// The spelling of any name.
    pub fn spelling(&self, symbol: Symbol) -> String {
        self.all()[symbol].to_owned()
    }

    /// `name` must be no identifier of Wax, so that it cannot clash with one.
    pub fn invent(&self, name: &str) -> Id {
        Id { symbol: self.all().intern(name), span: Span::default() }
    }

    pub fn into_symbols(self) -> Symbols {
        self.all.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn all(&self) -> MutexGuard<'_, Symbols> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The name in a reference to a type.
pub fn id_of(index: Index) -> Id {
    match index {
        Index::Id(id) => id,
        Index::Number(_) => unreachable!("Wax refers to types by name"),
    }
}

/// The name of a type or a field.
pub fn name_of(binder: Binder) -> Id {
    binder.id.expect("Wax names every type and field")
}

pub fn binder(name: Option<Id>) -> Binder {
    Binder { id: name, name: None }
}
