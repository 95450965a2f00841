//! The buffer that every byte goes into, and the framing of sizes, vectors and sections.

use wasm_encoder::{Encode, SectionId};
use waxen_ast::{Section, Span};

use super::Style;
use super::object::Relocation;
use super::spans::Mark;

pub struct Writer {
    pub bytes: Vec<u8>,
    pub marks: Vec<Mark>,
    pub relocations: Vec<Relocation>,
    pub style: Style,
}

impl Writer {
    pub fn new(style: Style) -> Self {
        Self { bytes: Vec::new(), marks: Vec::new(), relocations: Vec::new(), style }
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    #[inline]
    pub fn put(&mut self, value: impl Encode) {
        value.encode(&mut self.bytes);
    }

    /// What follows comes from `span`.
    #[inline]
    pub fn mark(&mut self, span: Span) {
        if self.style.spans {
            self.marks.push(Mark { offset: self.bytes.len(), span });
        }
    }

    pub fn vector<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.put(items.len());
        items.for_each(|item| write(self, item));
    }

    /// The size of a section, a subsection or a body.
    pub fn size(&mut self, size: usize) {
        if self.style.padded_sizes {
            self.bytes.extend(padded(size as u32))
        } else {
            self.put(size)
        }
    }

    /// Writes the content, and then puts its size before it.
    pub fn sized(&mut self, content: impl FnOnce(&mut Self)) {
        let start = self.bytes.len();
        let (marks, relocations) = (self.marks.len(), self.relocations.len());
        content(self);
        let end = self.bytes.len();
        self.size(end - start);
        let width = self.bytes.len() - end;
        self.bytes[start..].rotate_right(width);
        self.shift(marks, relocations, width);
    }

    pub fn append(&mut self, other: &Self) {
        let (marks, relocations) = (self.marks.len(), self.relocations.len());
        self.marks.extend(&other.marks);
        self.relocations.extend(&other.relocations);
        self.shift(marks, relocations, self.bytes.len());
        self.bytes.extend_from_slice(&other.bytes);
    }

    /// Moves all but the first so many marks and relocations.
    fn shift(&mut self, marks: usize, relocations: usize, distance: usize) {
        self.marks[marks..].iter_mut().for_each(|it| it.offset += distance);
        self.relocations[relocations..].iter_mut().for_each(|it| it.offset += distance);
    }

    pub fn section(&mut self, section: Section, content: impl FnOnce(&mut Self)) {
        self.put(section_id(section));
        self.sized(content);
    }

    pub fn custom_section(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        self.put(SectionId::Custom);
        self.sized(|out| {
            out.put(name);
            content(out);
        });
    }

    pub fn subsection(&mut self, id: u8, content: impl FnOnce(&mut Self)) {
        self.byte(id);
        self.sized(content);
    }
}

/// `value` in as many bytes as any `u32` may take.
pub fn padded(value: u32) -> [u8; 5] {
    let digit = |position: usize| (value >> (7 * position)) as u8 & 0x7f;
    std::array::from_fn(|position| digit(position) | if position < 4 { 0x80 } else { 0 })
}

pub fn section_id(section: Section) -> SectionId {
    match section {
        Section::Type => SectionId::Type,
        Section::Import => SectionId::Import,
        Section::Func => SectionId::Function,
        Section::Table => SectionId::Table,
        Section::Memory => SectionId::Memory,
        Section::Tag => SectionId::Tag,
        Section::Global => SectionId::Global,
        Section::Export => SectionId::Export,
        Section::Start => SectionId::Start,
        Section::Elem => SectionId::Element,
        Section::DataCount => SectionId::DataCount,
        Section::Code => SectionId::Code,
        Section::Data => SectionId::Data,
    }
}
