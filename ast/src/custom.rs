//! Custom sections and their places.

use crate::Bytes;
use crate::keyword_enum;

keyword_enum! {
    /// The standard sections, in the order of a binary.
    Section {
        Type "type", Import "import", Func "func", Table "table", Memory "memory", Tag "tag",
        Global "global", Export "export", Start "start", Elem "elem", DataCount "datacount",
        Code "code", Data "data",
    }
}

impl Section {
    /// The byte that starts it in a binary. Custom sections have 0.
    pub fn id(self) -> u8 {
        match self {
            Self::Type => 1,
            Self::Import => 2,
            Self::Func => 3,
            Self::Table => 4,
            Self::Memory => 5,
            Self::Global => 6,
            Self::Export => 7,
            Self::Start => 8,
            Self::Elem => 9,
            Self::Code => 10,
            Self::Data => 11,
            Self::DataCount => 12,
            Self::Tag => 13,
        }
    }

    pub fn from_id(id: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|section| section.id() == id)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    First,
    Before(Section),
    After(Section),
    #[default]
    Last,
}

impl Place {
    /// Places sort by this. A section itself lies between its `Before` and its `After`.
    pub fn rank(self) -> usize {
        match self {
            Self::First => 0,
            Self::Before(section) => 2 * section as usize + 1,
            Self::After(section) => 2 * section as usize + 2,
            Self::Last => 2 * Section::ALL.len() + 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Custom {
    pub place: Place,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// `@custom`.
    Raw { name: String, bytes: Bytes },
    /// `@producers`, whose place is the last.
    Producers(Vec<Producer>),
    /// `@dylink.0`, whose place is the first.
    Dylink(Vec<Dylink>),
}

impl Content {
    pub fn name(&self) -> &str {
        match self {
            Self::Raw { name, .. } => name,
            Self::Producers(_) => "producers",
            Self::Dylink(_) => "dylink.0",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Producer {
    pub role: ProducerRole,
    pub name: String,
    pub version: String,
}

keyword_enum! {
    /// In the order in which they are encoded.
    ProducerRole { Language "language", Sdk "sdk", ProcessedBy "processed-by", }
}

/// An entry of `dylink.0`. Neighbouring exports share a subsection, and so do imports.
#[derive(Clone, Debug, PartialEq)]
pub enum Dylink {
    /// The size and alignment of each.
    MemInfo {
        memory: [u32; 2],
        table: [u32; 2],
    },
    Needed(Vec<String>),
    ExportInfo {
        name: String,
        flags: u32,
    },
    ImportInfo {
        module: String,
        name: String,
        flags: u32,
    },
    RuntimePath(Vec<String>),
}

impl Dylink {
    /// The symbol flags that have a keyword.
    pub const FLAGS: [(&str, u32); 9] = [
        ("binding-weak", 1 << 0),
        ("binding-local", 1 << 1),
        ("visibility-hidden", 1 << 2),
        ("undefined", 1 << 4),
        ("exported", 1 << 5),
        ("explicit-name", 1 << 6),
        ("no-strip", 1 << 7),
        ("tls", 1 << 8),
        ("absolute", 1 << 9),
    ];

    /// The id of its subsection.
    pub fn subsection(&self) -> u8 {
        match self {
            Self::MemInfo { .. } => 1,
            Self::Needed(_) => 2,
            Self::ExportInfo { .. } => 3,
            Self::ImportInfo { .. } => 4,
            Self::RuntimePath(_) => 5,
        }
    }
}
