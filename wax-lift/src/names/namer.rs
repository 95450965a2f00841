//! Makes identifiers of arbitrary names, and keeps them apart.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use waxen_wax_syntax::is_identifier;

/// The names taken in one namespace, each with the last suffix that was tried on it.
#[derive(Default)]
pub struct Namer(FxHashMap<Box<str>, u32>);

impl Namer {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Takes the identifier nearest to `wish` that is free, here and `elsewhere`.
    pub fn claim(&mut self, wish: &str, elsewhere: impl Fn(&str) -> bool) -> Box<str> {
        let stem = identifier(wish);
        let mut name = Box::<str>::from(&*stem);
        while self.has(&name) || elsewhere(&name) {
            let suffix = self.0.entry(Box::from(&*stem)).or_insert(1);
            *suffix += 1;
            name = format!("{stem}_{suffix}").into();
        }
        self.0.insert(name.clone(), 1);
        name
    }

    /// Names each thing after its wish. Wishes that need no change are served first.
    pub fn claim_all<'a>(
        &mut self,
        wishes: impl Iterator<Item = Option<&'a str>> + Clone,
        elsewhere: impl Fn(&str) -> bool + Copy,
    ) -> Vec<Option<Box<str>>> {
        let as_wished = |wish: Option<&str>| {
            let wish = wish.filter(|it| is_identifier(it) && !self.has(it) && !elsewhere(it))?;
            self.0.insert(wish.into(), 1);
            Some(Box::from(wish))
        };
        let granted: Vec<_> = wishes.clone().map(as_wished).collect();
        (granted.into_iter().zip(wishes))
            .map(|(granted, wish)| granted.or_else(|| Some(self.claim(wish?, elsewhere))))
            .collect()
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
        let names = Namer::default().claim_all(wishes.into_iter().map(Some), |it| it == "taken");
        let names: Vec<_> = names.iter().flatten().map(|it| &**it).collect();
        assert_eq!(
            names,
            ["a_b_2", "a_b", "loop_", "__", "x", "_1st", "T_as_U_f", "a_b_3", "taken_2"]
        );
    }
}
