//! The buffer that every byte goes into, and the framing of sizes, vectors and sections.

use wasm_encoder::{Encode, SectionId};
use waxen_ast::{Section, Span};

use super::spans::Mark;

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub marks_spans: bool,
}

pub struct Writer {
    pub bytes: Vec<u8>,
    pub marks: Vec<Mark>,
    pub style: Style,
}

impl Writer {
    pub fn new(style: Style) -> Self {
        Self { bytes: Vec::new(), marks: Vec::new(), style }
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
        if self.style.marks_spans {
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
        self.put(size);
    }

    /// Writes the content, and then puts its size before it.
    pub fn sized(&mut self, content: impl FnOnce(&mut Self)) {
        let (start, first_mark) = (self.bytes.len(), self.marks.len());
        content(self);
        let end = self.bytes.len();
        self.size(end - start);
        let width = self.bytes.len() - end;
        self.bytes[start..].rotate_right(width);
        self.marks[first_mark..].iter_mut().for_each(|mark| mark.offset += width);
    }

    pub fn append(&mut self, other: &Self) {
        let shift = |mark: &Mark| Mark { offset: mark.offset + self.bytes.len(), ..*mark };
        self.marks.extend(other.marks.iter().map(shift));
        self.bytes.extend_from_slice(&other.bytes);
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
