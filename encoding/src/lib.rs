//! Finds the parts of a binary that take more bytes than they need, and widens them again.
//!
//! One walk over the bytes of a [`Unit`] serves both: the decoder [surveys](survey) what it read, and
//! the encoder [widens](widen) what it has just written in the shortest way. So neither needs to know
//! about padding, and this crate knows nothing of either.

mod layout;
mod number;
mod survey;
mod walk;
mod widen;

pub use number::write_unsigned;
pub use survey::{Census, departure, survey};
use waxen_ast::{Binary, Encoding, FieldKind, Names, Op, Part, Subsection, Symbols};
pub use widen::widen;

/// What a run of well-formed bytes encodes.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    /// One instruction.
    Instr(&'a Op<Binary>),
    /// An entry of a section. For a function, that of the function section.
    Entry(&'a FieldKind<Binary>),
    /// The locals of a body.
    Locals,
    /// A custom section's name and content.
    Custom,
    /// The same for a name section in the standard form.
    Names,
    /// One unsigned number.
    Number(Part),
}

/// The widths that a module's own `@encoding` gives to whole kinds of part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defaults([u8; Part::ALL.len()]);

impl Defaults {
    /// Everything is as short as it can be.
    pub const NONE: &Self = &Self([0; _]);

    /// The width for a `part` of something that has an `encoding` of its own.
    pub fn width(&self, part: Part, encoding: &Encoding) -> u8 {
        encoding.width(part).unwrap_or(self.0[part as usize])
    }
}

impl From<&Encoding> for Defaults {
    fn from(encoding: &Encoding) -> Self {
        Self(std::array::from_fn(|part| encoding.width(Part::ALL[part]).unwrap_or(0)))
    }
}

impl From<&Defaults> for Encoding {
    fn from(defaults: &Defaults) -> Self {
        let widths = Part::ALL.iter().map(|&part| (part, None)).zip(defaults.0);
        Self { widths: widths.filter(|&(_, width)| width > 0).collect(), ..Self::default() }
    }
}

/// A checksum of all names and their indices. Printed text holds it, so it must never change.
pub fn fingerprint(names: &Names, symbols: &Symbols) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for (id, subsection) in (0..).zip(Subsection::ALL) {
        let mut add = |owner: u32, index: u32, name: &str| {
            hasher
                .update([id, owner, index, name.len() as u32].map(u32::to_le_bytes).as_flattened());
            hasher.update(name.as_bytes());
        };
        let maps = match subsection {
            Subsection::Module => {
                names.module.into_iter().for_each(|name| add(0, 0, &symbols[name]));
                continue;
            }
            Subsection::Definitions(space) => vec![(&0, &names.definitions[space])],
            Subsection::Members(member) => names.members(member).iter().collect(),
        };
        for (&owner, map) in maps {
            map.iter().for_each(|(index, name)| add(owner, index, &symbols[name]));
        }
    }
    hasher.finalize()
}
