//! The ways to encode one module.

use waxen_ast::{Encoding, Part};
use waxen_encoding::Defaults;

use crate::Naming;

/// How to encode. The default has names and nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Whether to write a name section.
    pub names: bool,
    /// Whether to note where each field and instruction came from.
    pub spans: bool,
    /// Whether to choose the forms and the name maps that wabt does.
    pub wabt: bool,
    /// Whether the size of each section, subsection and body takes five bytes.
    pub padded_sizes: bool,
    /// Whether to write an object file for a linker.
    pub relocatable: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { names: true, spans: false, wabt: false, padded_sizes: false, relocatable: false }
    }
}

impl Style {
    pub(super) fn defaults(self) -> Defaults {
        let sizes = [Part::Size, Part::Body, Part::Subsection].map(|part| ((part, None), 5));
        let widths = sizes.into_iter().filter(|_| self.padded_sizes).collect();
        Defaults::from(&Encoding { widths, ..Encoding::default() })
    }

    /// The names that this style needs. An object's symbols are named too.
    pub fn naming(self) -> Naming {
        match (self.names || self.relocatable, self.wabt) {
            (false, _) => Naming::Nothing,
            (true, true) => Naming::Ids,
            (true, false) => Naming::Everything,
        }
    }
}
