//! The buffer that every byte goes into, and the framing of sizes, vectors and sections.

use wasm_encoder::{Encode, SectionId};
use waxen_ast::{Encoding, Part, Section, Span};
use waxen_encoding::{Defaults, Unit, widen, write_unsigned};

use super::Style;
use super::object::Relocation;
use super::spans::Mark;

pub struct Writer {
    pub bytes: Vec<u8>,
    pub marks: Vec<Mark>,
    pub relocations: Vec<Relocation>,
    pub style: Style,
    pub defaults: Defaults,
}

impl Writer {
    pub fn new(style: Style, defaults: Defaults) -> Self {
        Self { bytes: Vec::new(), marks: Vec::new(), relocations: Vec::new(), style, defaults }
    }

    /// An empty writer with the same settings.
    pub fn fork(&self) -> Self {
        Self::new(self.style, self.defaults)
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

    /// How many entries a section has.
    pub fn count(&mut self, count: usize, encoding: &Encoding) {
        write_unsigned(count as u32, encoding.width(Part::Count).unwrap_or(0), &mut self.bytes);
    }

    /// The size of a section, a subsection or a body.
    pub fn size(&mut self, part: Part, encoding: &Encoding, size: usize) {
        write_unsigned(size as u32, self.defaults.width(part, encoding), &mut self.bytes);
    }

    /// Writes the content, and then puts its size before it.
    pub fn sized(&mut self, part: Part, encoding: &Encoding, content: impl FnOnce(&mut Self)) {
        let start = self.bytes.len();
        let (marks, relocations) = (self.marks.len(), self.relocations.len());
        content(self);
        let end = self.bytes.len();
        self.size(part, encoding, end - start);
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

    pub fn section(
        &mut self,
        section: Section,
        encoding: &Encoding,
        content: impl FnOnce(&mut Self),
    ) {
        self.byte(section.id());
        self.sized(Part::Size, encoding, content);
    }

    pub fn custom_section(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        self.custom_section_as(name, Unit::Custom, Encoding::NONE, content);
    }

    pub fn custom_section_as(
        &mut self,
        name: &str,
        unit: Unit,
        encoding: &Encoding,
        content: impl FnOnce(&mut Self),
    ) {
        self.put(SectionId::Custom);
        self.sized(Part::Size, encoding, |out| {
            let start = out.bytes.len();
            out.put(name);
            content(out);
            widen(unit, &mut out.bytes, start, Defaults::NONE, encoding);
        });
    }

    pub fn subsection(&mut self, id: u8, content: impl FnOnce(&mut Self)) {
        self.byte(id);
        self.sized(Part::Subsection, Encoding::NONE, content);
    }
}
