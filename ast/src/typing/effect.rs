//! What an instruction takes from the stack and leaves there.

use crate::{
    AbstractHeapType, FieldType, HeapType, Index, NumType, RefType, StorageType, Text, ValType,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Val(ValType<Text>),
    /// A reference of any hierarchy.
    Ref,
    /// Anything, or something unknown.
    Any,
}

impl Type {
    pub const I32: Self = Self::Val(ValType::Num(NumType::I32));

    pub const fn nullable(heap: HeapType<Text>) -> Self {
        Self::Val(ValType::Ref(RefType { nullable: true, heap }))
    }

    pub const fn non_null(heap: HeapType<Text>) -> Self {
        Self::Val(ValType::Ref(RefType { nullable: false, heap }))
    }

    pub const fn top(heap: AbstractHeapType) -> Self {
        Self::nullable(HeapType::Abstract(heap))
    }

    /// What an instruction that names the type `ty` takes.
    pub(super) const fn instance_of(ty: Index) -> Self {
        Self::nullable(HeapType::Concrete(ty))
    }

    /// What an instruction that allocates a `ty` gives.
    pub(super) const fn fresh(ty: Index) -> Self {
        Self::non_null(HeapType::Exact(ty))
    }

    pub fn as_num(self) -> Option<NumType> {
        if let Self::Val(ValType::Num(ty)) = self { Some(ty) } else { None }
    }

    pub fn as_reference(self) -> Option<RefType<Text>> {
        if let Self::Val(ValType::Ref(ty)) = self { Some(ty) } else { None }
    }
}

impl From<ValType<Text>> for Type {
    fn from(ty: ValType<Text>) -> Self {
        Self::Val(ty)
    }
}

impl From<NumType> for Type {
    fn from(ty: NumType) -> Self {
        Self::Val(ValType::Num(ty))
    }
}

impl From<RefType<Text>> for Type {
    fn from(ty: RefType<Text>) -> Self {
        Self::Val(ValType::Ref(ty))
    }
}

impl From<FieldType<Text>> for Type {
    /// The type of the field's value on the stack.
    fn from(field: FieldType<Text>) -> Self {
        match field.storage {
            StorageType::I8 | StorageType::I16 => Self::I32,
            StorageType::Val(ty) => Self::Val(ty),
        }
    }
}

/// Where a stepper writes types: into [`Types`], or into a `usize` that only counts them, and so
/// looks none up.
pub trait TypeList: Default {
    fn clear(&mut self);
    fn push(&mut self, ty: impl FnOnce() -> Type);
    fn extend(&mut self, types: impl ExactSizeIterator<Item = Type>);
    /// Makes the list `count` copies of its one type.
    fn repeat(&mut self, count: usize);
}

impl TypeList for usize {
    #[inline]
    fn clear(&mut self) {
        *self = 0;
    }

    #[inline]
    fn push(&mut self, _: impl FnOnce() -> Type) {
        *self += 1;
    }

    #[inline]
    fn extend(&mut self, types: impl ExactSizeIterator<Item = Type>) {
        *self += types.len();
    }

    #[inline]
    fn repeat(&mut self, count: usize) {
        *self = count;
    }
}

/// Types in stack order, the topmost last.
#[derive(Clone, Debug, Default)]
pub struct Types {
    pub(super) listed: Vec<Type>,
    /// Copies are only counted, since `array.new_fixed` may ask for billions.
    copies: Option<usize>,
}

impl Types {
    #[inline]
    pub fn len(&self) -> usize {
        self.copies.unwrap_or(self.listed.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator {
        (0..self.len()).map(|position| self.get(position))
    }

    #[inline]
    pub fn get(&self, position: usize) -> Type {
        self.listed[if self.copies.is_some() { 0 } else { position }]
    }
}

impl TypeList for Types {
    #[inline]
    fn clear(&mut self) {
        self.listed.clear();
        self.copies = None;
    }

    #[inline]
    fn push(&mut self, ty: impl FnOnce() -> Type) {
        self.listed.push(ty());
    }

    #[inline]
    fn extend(&mut self, types: impl ExactSizeIterator<Item = Type>) {
        self.listed.extend(types);
    }

    fn repeat(&mut self, count: usize) {
        self.copies = Some(count);
    }
}

/// An instruction that opens a block or an arm gives what the content starts with, and one that
/// closes either takes what the content ends with.
#[derive(Clone, Debug, Default)]
pub struct Effect<L = Types> {
    pub operands: L,
    pub results: L,
    /// Whether control may reach the next instruction.
    pub goes_on: bool,
}

impl<L: TypeList> Effect<L> {
    #[inline]
    pub(super) fn reset(&mut self) {
        self.operands.clear();
        self.results.clear();
        self.goes_on = true;
    }

    #[inline]
    pub(super) fn add<const N: usize, const M: usize>(
        &mut self,
        operands: [Type; N],
        results: [Type; M],
    ) {
        self.operands.extend(operands.into_iter());
        self.results.extend(results.into_iter());
    }
}
