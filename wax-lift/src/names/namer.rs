//! Makes identifiers of arbitrary names, and keeps them apart.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use waxen_ast::{Symbol, Symbols};
use waxen_wax_syntax::is_identifier;

/// The names taken in one namespace, each with the last suffix that was tried on it.
#[derive(Default)]
pub struct Namer(FxHashMap<Symbol, u32>);

impl Namer {
    /// Takes the identifier nearest to `wish` that is free, here and `elsewhere`.
    pub fn claim(
        &mut self,
        symbols: &mut Symbols,
        wish: &str,
        elsewhere: impl Fn(&str) -> bool,
    ) -> Symbol {
        let stem = identifier(wish);
        let mut name = Cow::from(&*stem);
        loop {
            if let Some(symbol) = self.take(symbols, &name, &elsewhere) {
                return symbol;
            }
            let suffix = self.0.entry(symbols.intern(&stem)).or_insert(1);
            *suffix += 1;
            name = format!("{stem}_{suffix}").into();
        }
    }

    /// Names each thing after its wish. Wishes that need no change are served first.
    pub fn claim_all<'a>(
        &mut self,
        symbols: &mut Symbols,
        wishes: impl Iterator<Item = Option<&'a str>> + Clone,
        elsewhere: impl Fn(&str) -> bool + Copy,
    ) -> Vec<Option<Symbol>> {
        let as_wished = |wish: Option<&str>| {
            self.take(symbols, wish.filter(|it| is_identifier(it))?, elsewhere)
        };
        let mut granted: Vec<_> = wishes.clone().map(as_wished).collect();
        for (name, wish) in granted.iter_mut().zip(wishes).filter(|(name, _)| name.is_none()) {
            *name = wish.map(|wish| self.claim(symbols, wish, elsewhere));
        }
        granted
    }

    fn take(
        &mut self,
        symbols: &mut Symbols,
        name: &str,
        elsewhere: impl Fn(&str) -> bool,
    ) -> Option<Symbol> {
        let symbol = symbols.intern(name);
        let Entry::Vacant(free) = self.0.entry(symbol) else { return None };
        free.insert(1);
        (!elsewhere(name)).then_some(symbol)
    }
}

/// Each run of characters that no identifier has becomes one `_`.
pub fn identifier(wish: &str) -> Cow<'_, str> {
    if is_identifier(wish) {
        return wish.into();
    }
    let words = wish.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    match name.as_bytes() {
        [] => "x".into(),
        [b'0'..=b'9', ..] => format!("_{name}").into(),
        _ if is_identifier(&name) => name.into(),
        _ => format!("{name}_").into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_distinct_identifiers() {
        let wishes = ["a.b", "a_b", "loop", "_", "", "1st", "<T as U>::f", "a_b", "taken"];
        let symbols = &mut Symbols::default();
        let names =
            Namer::default().claim_all(symbols, wishes.into_iter().map(Some), |it| it == "taken");
        let names: Vec<_> = names.iter().flatten().map(|&it| &symbols[it]).collect();
        assert_eq!(
            names,
            ["a_b_2", "a_b", "loop_", "__", "x", "_1st", "T_as_U_f", "a_b_3", "taken_2"]
        );
    }
}
