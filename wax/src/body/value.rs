//! What the checker knows of a value, and how context settles the type of a literal.

use waxen_ast::{AbstractHeapType, Diagnostic, NumType, Span};

use super::Checker;
use crate::fault::Fault;
use crate::types::{
    FieldType, HeapType, Numbers, RefType, Type, is_packed, non_null, nullable, unpacked,
};

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub ty: Ty,
    /// The expression that gives it.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ty {
    Known(Type),
    /// Made of literals alone, so that its use decides its type.
    Number(Variable),
    /// `null`, whose use decides its heap type.
    Null(Variable),
    /// An `i8` or `i16` that the instruction at this position reads, and that a cast must extend.
    Packed(u32),
    /// A hole in dead code, which has every type.
    Unknown,
    /// The same, known to be a reference that is not null.
    UnknownRef,
    /// What an expression with an error gives.
    Faulty,
}

impl Ty {
    pub fn known(self) -> Option<Type> {
        if let Self::Known(ty) = self { Some(ty) } else { None }
    }

    pub fn number(self) -> Option<NumType> {
        if let Self::Known(Type::Num(ty)) = self { Some(ty) } else { None }
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Self::Known(Type::Ref(_)) | Self::Null(_) | Self::UnknownRef)
    }
}

impl From<Type> for Ty {
    fn from(ty: Type) -> Self {
        if let Type::Alias(_) = ty { Self::Faulty } else { Self::Known(ty) }
    }
}

impl From<NumType> for Ty {
    fn from(ty: NumType) -> Self {
        Self::Known(Type::Num(ty))
    }
}

impl From<RefType> for Ty {
    fn from(ty: RefType) -> Self {
        Self::Known(Type::Ref(ty))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variable(u32);

/// A union-find forest of the types that are still open.
#[derive(Default)]
pub struct Variables(Vec<Slot>);

struct Slot {
    parent: Variable,
    /// What a number may yet be.
    numbers: Numbers,
    /// What a null was found to be.
    heap: Option<HeapType>,
    /// Whether a number is written as an integer, but fits in none.
    is_oversized: bool,
}

impl Variables {
    pub fn number(&mut self, numbers: Numbers) -> Ty {
        Ty::Number(self.add(numbers))
    }

    pub fn literal(&mut self, numbers: Numbers, is_oversized: bool) -> Ty {
        let variable = self.add(numbers);
        self.slot(variable).is_oversized = is_oversized;
        Ty::Number(variable)
    }

    pub fn null(&mut self) -> Ty {
        Ty::Null(self.add(Numbers::SCALARS))
    }

    fn add(&mut self, numbers: Numbers) -> Variable {
        let variable = Variable(self.0.len() as u32);
        self.0.push(Slot { parent: variable, numbers, heap: None, is_oversized: false });
        variable
    }

    pub fn numbers(&mut self, variable: Variable) -> Numbers {
        self.slot(variable).numbers
    }

    /// Leaves a number only those types that are `allowed`, unless that leaves none.
    pub fn narrow(&mut self, variable: Variable, allowed: Numbers) -> bool {
        let numbers = &mut self.slot(variable).numbers;
        let is_possible = !(*numbers & allowed).is_empty();
        if is_possible {
            *numbers = *numbers & allowed;
        }
        is_possible
    }

    fn unite(&mut self, a: Variable, b: Variable) -> bool {
        let numbers = self.numbers(b);
        let is_possible = self.narrow(a, numbers);
        if is_possible {
            self.slot(b).parent = self.slot(a).parent;
        }
        is_possible
    }

    fn slot(&mut self, Variable(mut at): Variable) -> &mut Slot {
        loop {
            let parent = self.0[at as usize].parent;
            if parent.0 == at {
                return &mut self.0[at as usize];
            }
            self.0[at as usize].parent = self.0[parent.0 as usize].parent;
            at = parent.0;
        }
    }

    /// The same type, as a known one if its variable has been decided.
    pub fn settled(&mut self, ty: Ty) -> Ty {
        match ty {
            Ty::Number(it) => self.numbers(it).only().map_or(ty, Ty::from),
            Ty::Null(it) => self.slot(it).heap.map_or(ty, |heap| nullable(heap).into()),
            _ => ty,
        }
    }

    /// Decides the type now, by the defaults. A faulty value may as well be an `i32`.
    pub fn decide(&mut self, ty: Ty) -> Type {
        const NONE: HeapType = HeapType::Abstract(AbstractHeapType::None);
        match ty {
            Ty::Known(ty) => ty,
            Ty::Null(it) => nullable(*self.slot(it).heap.get_or_insert(NONE)),
            Ty::UnknownRef => non_null(NONE),
            Ty::Number(_) | Ty::Packed(_) | Ty::Unknown | Ty::Faulty => {
                Type::Num(self.decide_number(ty))
            }
        }
    }

    pub fn decide_number(&mut self, ty: Ty) -> NumType {
        let Ty::Number(variable) = ty else { return ty.number().unwrap_or(NumType::I32) };
        let preferred = self.numbers(variable).preferred();
        self.narrow(variable, preferred.into());
        preferred
    }
}

impl Checker<'_> {
    /// Whether a value can serve as a `wanted`. If so, it is bound to.
    #[inline]
    pub(super) fn fits(&mut self, ty: Ty, wanted: Type) -> bool {
        match (ty, wanted) {
            (Ty::Known(ty), _) => self.types.is_subtype(ty, wanted),
            (Ty::Number(it), Type::Num(wanted)) => self.variables.narrow(it, wanted.into()),
            (Ty::Null(it), Type::Ref(RefType { nullable: true, heap })) => self.null_fits(it, heap),
            (Ty::Unknown | Ty::Faulty, _) | (Ty::UnknownRef, Type::Ref(_)) => true,
            _ => self.types.is_faulty(wanted),
        }
    }

    /// A null that must be of two types, as at a `br_table`, becomes the one below both.
    fn null_fits(&mut self, null: Variable, wanted: HeapType) -> bool {
        let heap = self.variables.slot(null).heap.get_or_insert(wanted);
        let bottom = self.types.bottom(*heap);
        if !self.types.is_subtype(nullable(*heap), nullable(wanted)) {
            *heap = HeapType::Abstract(bottom);
        }
        self.types.is_subtype(nullable(*heap), nullable(wanted))
    }

    #[inline]
    pub(super) fn expect(&mut self, value: Value, wanted: Type) {
        if !self.fits(value.ty, wanted) {
            self.report_mismatch(value, wanted);
        }
    }

    #[cold]
    fn report_mismatch(&mut self, value: Value, wanted: Type) {
        let mut fault = self.unexpected(value, &format!("`{}`", self.types.show(wanted)));
        if let Ty::Known(Type::Ref(found)) = value.ty
            && self.types.is_subtype(non_null(found.heap), wanted)
        {
            fault = fault.with_hint("a `!` after it asserts that it is not null");
        } else if value.ty.number().is_some() && matches!(wanted, Type::Num(_)) {
            fault = fault.with_hint("numbers are converted only by `as`");
        }
        self.faults.add(fault);
    }

    #[cold]
    pub(super) fn unexpected(&mut self, value: Value, wanted: &str) -> Fault {
        if self.is_faulty(value.ty) {
            return Fault::REPORTED;
        }
        if matches!(value.ty, Ty::Unknown | Ty::UnknownRef) {
            let message = format!("expected {wanted}, but in dead code a hole has no type");
            return Fault::new(value.span, message).with_hint("give it one with `as`");
        }
        let found = self.describe(value.ty);
        Diagnostic::error(value.span, format!("expected {wanted}, found {found}")).into()
    }

    /// What the last instruction gives, which reads a field or an element.
    pub(super) fn read_from(&self, field: FieldType) -> Ty {
        if is_packed(field) {
            Ty::Packed(self.code.len() as u32 - 1)
        } else {
            unpacked(field).into()
        }
    }

    pub(super) fn is_faulty(&self, ty: Ty) -> bool {
        ty == Ty::Faulty || ty.known().is_some_and(|ty| self.types.is_faulty(ty))
    }

    pub(super) fn describe(&mut self, ty: Ty) -> String {
        match self.variables.settled(ty) {
            Ty::Known(ty) => format!("`{}`", self.types.show(ty)),
            Ty::Number(variable) => match self.variables.numbers(variable) {
                numbers if numbers == Numbers::FLOATS | NumType::I64.into() => {
                    "a number too large for `i32`".to_owned()
                }
                Numbers::FLOATS if self.variables.slot(variable).is_oversized => {
                    "a number too large for `i64`".to_owned()
                }
                numbers => numbers.to_string(),
            },
            Ty::Null(_) => "`null`".to_owned(),
            Ty::Packed(_) => "a packed value, which needs `as i32_s` or `as i32_u`".to_owned(),
            Ty::UnknownRef => "a reference".to_owned(),
            Ty::Unknown | Ty::Faulty => "a value".to_owned(),
        }
    }

    /// The type of a value as a number of the `allowed` ones, if it can be one.
    #[inline]
    pub(super) fn numeric(&mut self, ty: Ty, allowed: Numbers) -> Option<Ty> {
        match ty {
            Ty::Known(Type::Num(number)) => allowed.contains(number).then_some(ty),
            Ty::Number(variable) => self.variables.narrow(variable, allowed).then_some(ty),
            Ty::Unknown if !allowed.is_empty() => Some(self.variables.number(allowed)),
            _ => None,
        }
    }

    /// The least type that both values can have.
    pub(super) fn join(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        match (self.variables.settled(a), self.variables.settled(b)) {
            (Ty::Known(a), Ty::Known(b)) => self.types.common_supertype(a, b).map(Ty::Known),
            (Ty::Faulty, _) | (_, Ty::Faulty) => Some(Ty::Faulty),
            (Ty::Unknown, other) | (other, Ty::Unknown) => Some(other),
            (Ty::UnknownRef, other) | (other, Ty::UnknownRef) => {
                other.is_reference().then_some(other)
            }
            (Ty::Number(x), Ty::Number(y)) | (Ty::Null(x), Ty::Null(y)) => {
                self.variables.unite(x, y).then_some(a)
            }
            (null @ Ty::Null(_), Ty::Known(Type::Ref(known)))
            | (Ty::Known(Type::Ref(known)), null @ Ty::Null(_)) => {
                self.fits(null, nullable(known.heap)).then_some(nullable(known.heap).into())
            }
            (Ty::Known(known), open) | (open, Ty::Known(known)) => {
                self.fits(open, known).then_some(Ty::Known(known))
            }
            _ => None,
        }
    }

    /// The type of a reference. In dead code it may be unknown.
    pub(super) fn reference(&mut self, value: Value) -> Result<Option<RefType>, Fault> {
        if matches!(value.ty, Ty::Unknown | Ty::UnknownRef) {
            return Ok(None);
        }
        match value.ty.is_reference().then(|| self.variables.decide(value.ty)) {
            Some(ty @ Type::Ref(reference)) if !self.types.is_faulty(ty) => Ok(Some(reference)),
            _ => Err(self.unexpected(value, "a reference")),
        }
    }
}
