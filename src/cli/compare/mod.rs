//! Finds where two binaries differ, and whether that changes what they mean.

mod canonical;
mod changes;
mod excerpt;
mod outline;

use std::collections::BTreeSet;
use std::fmt;

use clap::ValueEnum;

pub use self::changes::Changes;
use self::outline::Outline;
use crate::{Report, Source};

/// How many functions are named.
const MOST_NAMED: usize = 5;

/// What two modules can differ in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Aspect {
    #[value(skip)]
    Meaning,
    /// The name section
    Names,
    /// Other custom sections, hints among them
    Custom,
    /// How the same things are spelt in bytes
    Encoding,
}

impl fmt::Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Meaning => "meaning",
            Self::Names => "names",
            Self::Custom => "custom sections",
            Self::Encoding => "encoding",
        })
    }
}

/// How two modules differ.
pub struct Comparison {
    /// Never empty, and the gravest first.
    differences: Vec<(Aspect, String)>,
    /// A diff of their texts.
    diff: String,
}

/// Compares two binaries in all aspects but the `ignored`.
pub fn compare(
    old: &Source,
    new: &Source,
    ignored: &[Aspect],
) -> Result<Option<Comparison>, Report> {
    if old.bytes() == new.bytes() {
        return Ok(None);
    }
    let plain = [canonical::encode(old, ignored)?, canonical::encode(new, ignored)?];
    let plain = plain.each_ref().map(|bytes| Outline::of(bytes));
    let given = [old, new].map(|source| Outline::of(source.bytes()));
    let mut differences = in_content(&plain, &given);
    let shown = if differences.is_empty() { &given } else { &plain };
    if !ignored.contains(&Aspect::Encoding) {
        differences.extend(in_encoding(&plain, &given, ignored));
    }
    if differences.is_empty() && ignored.is_empty() {
        differences.push((Aspect::Encoding, "the order of sections".to_owned()));
    }
    if differences.is_empty() {
        return Ok(None);
    }
    differences.sort_by_key(|&(aspect, _)| aspect);
    Ok(Some(Comparison { differences, diff: excerpt::diff([old.name(), new.name()], shown) }))
}

/// The differences that survive a canonical encoding.
fn in_content(plain: &[Outline; 2], given: &[Outline; 2]) -> Vec<(Aspect, String)> {
    let mut differences: Vec<_> = outline::unequal_sections(plain)
        .map(|section| (section.aspect(), place(section, plain, &given[0])))
        .collect();
    let [old, new] = plain.each_ref().map(|it| it.order_shared_with(plain));
    if old != new {
        differences.push((Aspect::Custom, "the order of sections".to_owned()));
    }
    differences
}

/// The sections that say the same in other bytes.
fn in_encoding(
    plain: &[Outline; 2],
    given: &[Outline; 2],
    ignored: &[Aspect],
) -> Vec<(Aspect, String)> {
    let changed: BTreeSet<_> = outline::unequal_sections(plain).collect();
    outline::unequal_sections(given)
        .filter(|section| !changed.contains(section) && !ignored.contains(&section.aspect()))
        .map(|section| (Aspect::Encoding, place(section, given, &given[0])))
        .collect()
}

/// Names `section` and, if it is the code, the functions that differ in it.
fn place(section: outline::Section, outlines: &[Outline; 2], names: &Outline) -> String {
    let bodies: Vec<_> = outline::unequal_bodies(outlines).collect();
    if !section.is_code() || bodies.is_empty() {
        return section.to_string();
    }
    format!("{section}, {}", functions(&bodies, names))
}

/// Names the functions that have the first few of `bodies`.
fn functions(bodies: &[usize], names: &Outline) -> String {
    let named: Vec<_> = bodies.iter().take(MOST_NAMED).map(|&body| names.function(body)).collect();
    match bodies.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

impl Comparison {
    /// What differs, in a few words.
    fn summary(&self) -> String {
        let mut aspects: Vec<_> = self.differences.iter().map(|(it, _)| it.to_string()).collect();
        aspects.dedup();
        match self.differences[0].0 {
            Aspect::Meaning => "the meaning differs".to_owned(),
            _ => format!("the modules differ only in {}", aspects.join(" and ")),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.summary())?;
        for (aspect, place) in &self.differences {
            writeln!(f, "  {aspect}: {place}")?;
        }
        f.write_str(&self.diff)
    }
}
