//! A cursor over the bytes of a unit, with a step for each kind of part whose width is free.

use waxen_ast::Part;

use crate::number::{Number, Range};

/// What is done at each part: noting its width, or writing it anew.
pub trait Pass {
    /// A part takes `found` bytes and needs `least`. Gives how many it is to take.
    fn width(&mut self, part: Part, found: u8, least: u8) -> u8;

    /// Where the unit is written anew, if it is.
    fn output(&mut self) -> Option<&mut Vec<u8>>;
}

/// At the end of the bytes, every step reads zero.
pub struct Walk<'a, P> {
    rest: &'a [u8],
    pub pass: P,
}

const NULLABLE: u8 = 0x63;
const NON_NULL: u8 = 0x64;
const EXACT: u8 = 0x62;
const ABSTRACT_HEAP_TYPES: std::ops::RangeInclusive<u8> = 0x68..=0x75;
const SUB: u8 = 0x50;
const SUB_FINAL: u8 = 0x4f;

impl<'a, P: Pass> Walk<'a, P> {
    pub fn new(bytes: &'a [u8], pass: P) -> Self {
        Self { rest: bytes, pass }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    #[inline]
    pub fn peek(&self) -> u8 {
        self.rest.first().copied().unwrap_or(0)
    }

    /// Passes bytes that can only be written in one way.
    #[inline]
    pub fn fixed(&mut self, length: usize) {
        let passed = self.take(length);
        self.emit(|out| out.extend(passed));
    }

    #[inline]
    pub fn byte(&mut self) -> u8 {
        let byte = self.peek();
        self.fixed(1);
        byte
    }

    #[inline]
    pub fn number(&mut self, part: Part, range: Range) -> u64 {
        let (number, found) = self.read(range);
        let width = self.pass.width(part, found, number.least_width());
        self.emit(|out| number.write(width, out));
        number.bits
    }

    #[inline]
    pub fn u32(&mut self, part: Part) -> u32 {
        self.number(part, Range::U32) as u32
    }

    /// A count, and so many items. The count of a damaged body's locals may be far too large.
    pub fn vector(&mut self, mut item: impl FnMut(&mut Self)) {
        let count = self.u32(Part::Count) as usize;
        (0..count.min(self.rest.len())).for_each(|_| item(self));
    }

    /// A length, and so many bytes.
    pub fn string(&mut self, part: Part) {
        let length = self.u32(part);
        self.fixed(length as usize);
    }

    /// A size, and content whose own widths may change that size.
    pub fn sized(&mut self, part: Part, content: impl FnOnce(&mut Self)) {
        let (size, found) = self.read(Range::U32);
        let width = self.pass.width(part, found, size.least_width());
        let start = self.pass.output().map_or(0, |out| out.len());
        content(self);
        self.emit(|out| {
            let content = out.split_off(start);
            crate::write_unsigned(content.len() as u32, width, out);
            out.extend(content);
        });
    }

    /// Flags, of which `bit` says that a memory's index follows. For memory 0 it need not.
    #[inline]
    pub fn flags_and_memory(&mut self, part: Part, bit: u64) {
        let (mut flags, found) = self.read(Range::U32);
        let flags_width = self.pass.width(part, found, flags.least_width());
        let absent = (Number { bits: 0, ..flags }, 0);
        let (memory, found) = if flags.bits & bit == 0 { absent } else { self.read(Range::U32) };
        let least = if memory.bits == 0 { 0 } else { memory.least_width() };
        let width = self.pass.width(Part::Target, found, least);
        self.emit(|out| {
            flags.bits |= if width > 0 { bit } else { 0 };
            flags.write(flags_width, out);
            if width > 0 {
                memory.write(width, out);
            }
        });
    }

    /// What a type definition says of its supertypes. A final type without any need say nothing.
    pub fn supertypes(&mut self) {
        match *self.rest {
            [SUB_FINAL, ref count @ ..] if Number::read(count, Range::U32).0.bits == 0 => {
                self.take(1);
                let (_, found) = self.read(Range::U32);
                self.no_supertypes(found);
            }
            [SUB | SUB_FINAL, ..] => {
                self.fixed(1);
                self.vector(|it| _ = it.u32(Part::Type));
            }
            _ => self.no_supertypes(0),
        }
    }

    fn no_supertypes(&mut self, found: u8) {
        let width = self.pass.width(Part::Sub, found, 0);
        if width > 0 {
            self.emit(|out| {
                out.push(SUB_FINAL);
                crate::write_unsigned(0, width, out);
            });
        }
    }

    /// Also a storage type or a block type. `funcref` and its like have a short and a long form.
    pub fn val_type(&mut self) {
        match *self.rest {
            [NULLABLE, heap, ..] if ABSTRACT_HEAP_TYPES.contains(&heap) => self.shorthand(2, heap),
            [heap, ..] if ABSTRACT_HEAP_TYPES.contains(&heap) => self.shorthand(1, heap),
            [NULLABLE | NON_NULL, ..] => {
                self.fixed(1);
                self.heap_type();
            }
            _ => self.heap_type(),
        }
    }

    fn shorthand(&mut self, found: u8, heap: u8) {
        self.take(found.into());
        let is_long = self.pass.width(Part::Ref, found, 1) > 1;
        self.emit(|out| out.extend(is_long.then_some(NULLABLE).into_iter().chain([heap])));
    }

    /// A type's index, or one negative byte.
    pub fn heap_type(&mut self) {
        match self.peek() {
            EXACT => {
                self.fixed(1);
                self.u32(Part::Type);
            }
            0x40..0x80 => self.fixed(1),
            _ => _ = self.number(Part::Type, Range::S32),
        }
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'a [u8] {
        self.rest.split_off(..length.min(self.rest.len())).unwrap_or_default()
    }

    #[inline]
    fn read(&mut self, range: Range) -> (Number, u8) {
        let (number, width) = Number::read(self.rest, range);
        self.take(width.into());
        (number, width)
    }

    #[inline]
    fn emit(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.pass.output().map(write);
    }
}
