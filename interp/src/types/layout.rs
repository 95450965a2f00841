//! Where things lie in an object. Every object opens with a word that points to its type.

use super::defined::Definition;
use super::{Composite, ValType};
use crate::ops::Kind;

/// The offset of a struct's first field, an exception's tag, and the index that a handle holds.
pub const FIRST_FIELD: u32 = 8;
pub const ARRAY_LENGTH: u32 = 8;
pub const ARRAY_ELEMENTS: u32 = 16;
/// An exception's values lie from here on, as they would in slots.
pub const EXCEPTION_PAYLOAD: u32 = 16;

#[derive(Default)]
pub struct Layout {
    /// The size in bytes, without an array's elements.
    pub size: u32,
    /// The offset of each field of a struct.
    pub fields: Box<[u32]>,
    /// The offsets that the collector follows.
    pub references: Box<[u32]>,
    /// It comes last, so that a subtype's fields lie where those of its supertype do.
    pub descriptor: Option<u32>,
    pub element_size: u32,
    pub elements_are_references: bool,
}

impl Layout {
    pub(super) fn of(definition: &Definition) -> Self {
        match &definition.composite {
            Composite::Func(_) => Self::default(),
            Composite::Cont(_) => Self::handle(),
            Composite::Array(element) => Self {
                size: ARRAY_ELEMENTS,
                element_size: element.storage.width().bytes(),
                elements_are_references: element.storage.kind() == Kind::Ref,
                ..Self::default()
            },
            Composite::Struct(fields) => {
                let fields = fields.iter().map(|f| (f.storage.kind(), f.storage.width().bytes()));
                let descriptor = definition.descriptor.map(|_| (Kind::Ref, 8));
                let layout = Self::sequence(FIRST_FIELD, fields.chain(descriptor));
                Self { descriptor: descriptor.and(layout.fields.last().copied()), ..layout }
            }
        }
    }

    /// An object that holds only the index of something kept outside the heap.
    pub(super) fn handle() -> Self {
        Self { size: FIRST_FIELD + 8, ..Self::default() }
    }

    pub(super) fn exception(payload: &[ValType]) -> Self {
        let values = payload.iter().map(|ty| (ty.kind(), 8 * ty.kind().slots()));
        Self::sequence(EXCEPTION_PAYLOAD, values)
    }

    /// The size of an object that has `length` elements.
    pub fn size_with(&self, length: u64) -> u64 {
        u64::from(self.size) + length * u64::from(self.element_size)
    }

    fn sequence(mut size: u32, members: impl Iterator<Item = (Kind, u32)>) -> Self {
        let (mut fields, mut references) = (Vec::new(), Vec::new());
        for (kind, bytes) in members {
            let offset = size.next_multiple_of(bytes.min(8));
            fields.push(offset);
            references.extend((kind == Kind::Ref).then_some(offset));
            size = offset + bytes;
        }
        Self { size, fields: fields.into(), references: references.into(), ..Self::default() }
    }
}
