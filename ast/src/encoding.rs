//! `@encoding`: where a binary departs from the bytes that we would write for it.
//!
//! None of this can change what a module means, so an edit never makes it wrong, only unused.

use std::collections::BTreeMap;

use crate::{Bytes, Field, FieldKind, Form, Module, Op, Place, Section, Space, keyword_enum};

keyword_enum! {
    /// A part of a binary that can be written in more bytes than it needs.
    Part {
        Size "size", Body "body", Count "count", Name "name", Flags "flags", Signature "signature",
        Type "type", Func "func", Table "table", Memory "memory", Global "global", Tag "tag",
        Elem "elem", Data "data", Local "local", Label "label", Field "field", Index "index",
        Opcode "opcode", Const "const", Align "align", Offset "offset", Target "target",
        Limit "limit", PageSize "pagesize", Ref "ref", Sub "sub", Subsection "subsection",
    }
}

impl From<Space> for Part {
    fn from(space: Space) -> Self {
        match space {
            Space::Type => Self::Type,
            Space::Func => Self::Func,
            Space::Table => Self::Table,
            Space::Memory => Self::Memory,
            Space::Global => Self::Global,
            Space::Tag => Self::Tag,
            Space::Elem => Self::Elem,
            Space::Data => Self::Data,
            Space::Local => Self::Local,
            Space::Label => Self::Label,
            Space::Field => Self::Field,
        }
    }
}

/// How one instruction, field or section is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Encoding {
    /// The least number of bytes for all parts of a kind, or for the one at a position among them.
    pub widths: BTreeMap<(Part, Option<u32>), u8>,
    /// How a function's locals are cut into groups.
    pub local_groups: Option<Vec<LocalGroup>>,
    /// An import group has one type for all items, although the text has to give one for each.
    pub shares_type: bool,
}

impl Encoding {
    pub const NONE: &Self =
        &Self { widths: BTreeMap::new(), local_groups: None, shares_type: false };

    pub fn is_empty(&self) -> bool {
        self.widths.is_empty() && self.local_groups.is_none() && !self.shares_type
    }

    /// The width of all parts of this kind.
    pub fn width(&self, part: Part) -> Option<u8> {
        self.widths.get(&(part, None)).copied()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum LocalGroup {
    /// This many of the locals.
    Next(u32),
    /// None, of the type with these bytes.
    Empty(Bytes),
}

/// `@encoding` among the fields of a module.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldEncoding {
    pub subject: Subject,
    pub encoding: Encoding,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    NextField,
    /// The sizes of all sections and bodies, and all instructions in bodies.
    Module,
    /// The size and count of a section, which is written even if it is not needed.
    Section(Section),
    /// The name section, which stands here among the custom sections.
    Names(Place, Option<OddNames>),
}

/// A name section that is not in the standard form. It serves as long as no name changes.
#[derive(Clone, Debug, PartialEq)]
pub struct OddNames {
    /// Of the names that can be read from it.
    pub fingerprint: u32,
    pub bytes: Bytes,
}

impl<F: Form> Module<F> {
    /// Drops every `@encoding`.
    pub fn make_canonical(&mut self) {
        self.fields.retain(|field| !matches!(field.kind, FieldKind::Encoding(_)));
        let exprs = self.fields.iter_mut().flat_map(|field| field.kind.exprs_mut());
        for instrs in self.code.0.iter_mut().map(|body| &mut body.instrs).chain(exprs) {
            instrs.retain(|instr| !matches!(instr.op, Op::Encoding(_)));
        }
    }
}

/// Each field, with the encoding that the field before gives it.
pub fn with_encodings<F: Form>(
    fields: &[Field<F>],
) -> impl Iterator<Item = (&Field<F>, &Encoding)> {
    let mut next = Encoding::NONE;
    fields.iter().map(move |field| {
        let given = match &field.kind {
            FieldKind::Encoding(it) if it.subject == Subject::NextField => &it.encoding,
            _ => Encoding::NONE,
        };
        (field, std::mem::replace(&mut next, given))
    })
}
