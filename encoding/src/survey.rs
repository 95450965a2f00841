//! Notes the widths in bytes that were read.

use waxen_ast::{Encoding, Part};

use crate::walk::{Pass, Walk};
use crate::{Defaults, Unit};

/// The widths in which `bytes` depart from the `defaults`, if any do. Quick when none does.
#[inline]
pub fn departure(unit: Unit, bytes: &[u8], defaults: &Defaults) -> Option<Box<Encoding>> {
    departs(unit, bytes, defaults).then(|| {
        let mut encoding = Box::default();
        describe(unit, bytes, defaults, &mut encoding);
        encoding
    })
}

/// Adds such widths to `encoding`.
pub fn survey(unit: Unit, bytes: &[u8], defaults: &Defaults, encoding: &mut Encoding) {
    if departs(unit, bytes, defaults) {
        describe(unit, bytes, defaults, encoding);
    }
}

#[inline]
fn departs(unit: Unit, bytes: &[u8], defaults: &Defaults) -> bool {
    let mut departs = false;
    look(unit, bytes, |it| departs |= !it.follows(defaults.0[it.part as usize]));
    departs
}

#[cold]
fn describe(unit: Unit, bytes: &[u8], defaults: &Defaults, encoding: &mut Encoding) {
    let mut sightings = Vec::new();
    look(unit, bytes, |it| sightings.push(it));
    sightings.sort_by_key(|it| it.part);
    for alike in sightings.chunk_by(|a, b| a.part == b.part) {
        let (part, default) = (alike[0].part, defaults.0[alike[0].part as usize]);
        let departures = || (0..).zip(alike).filter(|(_, it)| !it.follows(default));
        let Some((_, first)) = departures().next() else { continue };
        if alike.iter().all(|it| it.follows(first.width())) {
            encoding.widths.insert((part, None), first.width());
        } else {
            encoding.widths.extend(departures().map(|(at, it)| ((part, Some(at)), it.width())));
        }
    }
}

/// Counts the widths in a module, to choose its defaults.
#[derive(Clone, Default)]
pub struct Census {
    /// For each kind of part, how many would follow each default.
    followers: [[u32; WIDTHS]; Part::ALL.len()],
}

const WIDTHS: usize = 11;

impl Census {
    /// Counts the parts of one unit.
    pub fn add(&mut self, unit: Unit, bytes: &[u8]) {
        look(unit, bytes, |it| {
            let least = if it.found > it.least { it.found } else { 0 };
            let followers = &mut self.followers[it.part as usize];
            (least..=it.found).for_each(|width| followers[usize::from(width)] += 1);
        });
    }

    /// The counts of both.
    pub fn and(mut self, other: Self) -> Self {
        let counts = self.followers.as_flattened_mut().iter_mut();
        counts.zip(other.followers.as_flattened()).for_each(|(count, more)| *count += more);
        self
    }

    /// Whether any part is wider than it needs to be.
    pub fn has_padding(&self) -> bool {
        self.followers.iter().any(|counts| counts.windows(2).any(|pair| pair[0] < pair[1]))
    }

    /// The widths that leave the fewest exceptions. A default has to save more than its own line.
    pub fn defaults(&self) -> Defaults {
        Defaults(self.followers.map(|mut counts| {
            counts[0] += 1;
            (0..WIDTHS as u8).rev().max_by_key(|&width| counts[usize::from(width)]).unwrap_or(0)
        }))
    }
}

#[derive(Clone, Copy)]
struct Sighting {
    part: Part,
    found: u8,
    least: u8,
}

impl Sighting {
    #[inline]
    fn follows(self, width: u8) -> bool {
        self.found == width.max(self.least)
    }

    /// Zero if it is as short as it can be.
    fn width(self) -> u8 {
        if self.found > self.least { self.found } else { 0 }
    }
}

#[inline]
fn look(unit: Unit, bytes: &[u8], see: impl FnMut(Sighting)) {
    Walk::new(bytes, Looking(see)).unit(unit);
}

struct Looking<F>(F);

impl<F: FnMut(Sighting)> Pass for Looking<F> {
    #[inline]
    fn width(&mut self, part: Part, found: u8, least: u8) -> u8 {
        (self.0)(Sighting { part, found, least });
        found
    }

    #[inline]
    fn output(&mut self) -> Option<&mut Vec<u8>> {
        None
    }
}
