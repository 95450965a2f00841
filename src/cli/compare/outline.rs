//! A binary, cut into its sections and bodies.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use wasmparser::{
    BinaryReader, CustomSectionReader, KnownCustom, Name, NameSectionReader, Parser, Payload,
    TypeRef,
};

use super::Aspect;
use crate::report::printable;

/// The bytes of `\0asm` and the version.
const HEADER: usize = 8;

/// The standard sections, by id.
const SECTIONS: [&str; 14] = [
    "custom",
    "type",
    "import",
    "function",
    "table",
    "memory",
    "global",
    "export",
    "start",
    "element",
    "code",
    "data",
    "data count",
    "tag",
];

/// What makes a section of one binary the counterpart of one in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section<'a> {
    Standard(&'static str),
    /// Its name, and how many of that name come before it.
    Custom(&'a str, usize),
}

impl Section<'_> {
    /// What its content bears on.
    pub fn aspect(self) -> Aspect {
        match self {
            Self::Standard(_) => Aspect::Meaning,
            Self::Custom("name", _) => Aspect::Names,
            Self::Custom(..) => Aspect::Custom,
        }
    }

    pub fn is_code(self) -> bool {
        self == Self::Standard("code")
    }
}

impl fmt::Display for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Standard(name) => write!(f, "{name} section"),
            Self::Custom(name, _) => write!(f, "custom section \"{}\"", printable(name)),
        }
    }
}

#[derive(Default)]
pub struct Outline<'a> {
    pub bytes: &'a [u8],
    order: Vec<Section<'a>>,
    /// Each with its id and size.
    sections: BTreeMap<Section<'a>, &'a [u8]>,
    /// Each with its size.
    pub bodies: Vec<&'a [u8]>,
    imported_functions: usize,
    function_names: BTreeMap<usize, &'a str>,
}

impl<'a> Outline<'a> {
    /// Of a binary that has been decoded, and so is known to be whole.
    pub fn of(bytes: &'a [u8]) -> Self {
        let mut outline = Self { bytes, ..Self::default() };
        let (mut section_start, mut body_start) = (HEADER, 0);
        let mut counts = BTreeMap::new();
        let cut = |start: &mut usize, range: Range<u64>| {
            &bytes[std::mem::replace(start, range.end as usize)..range.end as usize]
        };
        for payload in Parser::new(0).parse_all(bytes).map_while(Result::ok) {
            if let Some((id, range)) = payload.as_section() {
                let section = match &payload {
                    Payload::CustomSection(custom) => {
                        let count = counts.entry(custom.name()).and_modify(|it| *it += 1);
                        Section::Custom(custom.name(), *count.or_insert(0))
                    }
                    _ => Section::Standard(SECTIONS.get(usize::from(id)).unwrap_or(&"unknown")),
                };
                outline.order.push(section);
                outline.sections.insert(section, cut(&mut section_start, range));
            }
            match payload {
                Payload::CodeSectionStart { size, .. } => {
                    body_start = section_start - size as usize
                }
                Payload::CodeSectionEntry(body) => {
                    outline.bodies.push(cut(&mut body_start, body.range()));
                }
                Payload::ImportSection(imports) => {
                    let types = imports.into_imports().map_while(Result::ok).map(|it| it.ty);
                    let is_func = |ty: &_| matches!(ty, TypeRef::Func(_) | TypeRef::FuncExact(_));
                    outline.imported_functions = types.filter(is_func).count();
                }
                Payload::CustomSection(custom) => {
                    if let KnownCustom::Name(names) = custom.as_known() {
                        outline.add_names(names);
                    }
                }
                _ => {}
            }
        }
        outline
    }

    fn add_names(&mut self, names: NameSectionReader<'a>) {
        for subsection in names.map_while(Result::ok) {
            if let Name::Function(map) = subsection {
                let namings = map.into_iter().map_while(Result::ok);
                self.function_names.extend(namings.map(|it| (it.index as usize, it.name)));
            }
        }
    }

    /// The bytes of a custom section that follow its name.
    pub fn custom_content(&self, section: Section<'a>) -> Option<&'a [u8]> {
        let mut sized = BinaryReader::new(self.sections.get(&section)?.get(1..)?, 0);
        Some(CustomSectionReader::new(sized.read_reader().ok()?).ok()?.data())
    }

    /// What to call the function that has this body.
    pub fn function(&self, body: usize) -> String {
        let index = self.imported_functions + body;
        match self.function_names.get(&index) {
            Some(name) => format!("function {index} (${})", printable(name)),
            None => format!("function {index}"),
        }
    }

    /// The order of those of its sections that all `outlines` have.
    pub fn order_shared_with(&self, outlines: &[Outline]) -> Vec<Section<'a>> {
        let is_shared = |section: &_| outlines.iter().all(|it| it.sections.contains_key(section));
        self.order.iter().copied().filter(is_shared).collect()
    }
}

/// The sections that are not the same in both, in the order in which they come.
pub fn unequal_sections<'a>([old, new]: &[Outline<'a>; 2]) -> impl Iterator<Item = Section<'a>> {
    let mut seen = BTreeSet::new();
    let all = old.order.iter().chain(&new.order).copied().filter(move |&it| seen.insert(it));
    all.filter(|section| old.sections.get(section) != new.sections.get(section))
}

/// The positions in the code section at which the two do not have the same body.
pub fn unequal_bodies([old, new]: &[Outline; 2]) -> impl Iterator<Item = usize> {
    let count = old.bodies.len().max(new.bodies.len());
    (0..count).filter(|&body| old.bodies.get(body) != new.bodies.get(body))
}
