//! Which types stand for which, and what two types have in common.

use std::iter::successors;

use waxen_ast::{AbstractHeapType as Heap, Id};

use super::{
    Composite, Defined, FieldType, HeapType, RefType, Signature, StorageType, Type, Types, concrete,
};

impl Types<'_> {
    #[inline]
    pub fn is_subtype(&self, ty: Type, of: Type) -> bool {
        ty == of || self.is_other_subtype(ty, of)
    }

    fn is_other_subtype(&self, ty: Type, of: Type) -> bool {
        let holds = match (ty, of) {
            (Type::Ref(ty), Type::Ref(of)) => {
                (of.nullable || !ty.nullable) && self.is_heap_subtype(ty.heap, of.heap)
            }
            _ => false,
        };
        holds || self.is_faulty(ty) || self.is_faulty(of)
    }

    pub fn are_subtypes(&self, types: &[Type], of: &[Type]) -> bool {
        types.len() == of.len() && types.iter().zip(of).all(|(&ty, &of)| self.is_subtype(ty, of))
    }

    pub fn are_same(&self, a: &[Type], b: &[Type]) -> bool {
        self.are_subtypes(a, b) && self.are_subtypes(b, a)
    }

    /// Whether a function that takes `params` and gives `results` can serve as an `of`.
    pub fn serves_as(&self, params: &[Type], results: &[Type], of: &Signature) -> bool {
        self.are_subtypes(&of.params, params) && self.are_subtypes(results, &of.results)
    }

    /// Whether the values of `field` can be copied to `of`.
    pub fn is_storage_subtype(&self, field: FieldType, of: FieldType) -> bool {
        match (field.storage, of.storage) {
            (StorageType::Val(ty), StorageType::Val(of)) => self.is_subtype(ty, of),
            (storage, of) => storage == of,
        }
    }

    fn is_heap_subtype(&self, heap: HeapType, of: HeapType) -> bool {
        let identity = |heap| Some(self.get(concrete(heap)?)?.identity);
        match (heap, of) {
            (HeapType::Abstract(heap), _) if heap == self.bottom(of) => true,
            (_, HeapType::Abstract(of)) => self.abstract_supertypes(heap).any(|it| it == of),
            (HeapType::Exact(_), HeapType::Exact(_)) => identity(heap) == identity(of),
            (_, HeapType::Concrete(_)) => {
                let wanted = identity(of);
                self.supertypes(concrete(heap)).any(|it| Some(it.identity) == wanted)
            }
            _ => false,
        }
    }

    pub(super) fn is_named_subtype(&self, name: Id, of: Id) -> bool {
        let wanted = self.get(of).map(|it| it.identity);
        self.supertypes(Some(name)).any(|it| Some(it.identity) == wanted)
    }

    /// The least type above both.
    pub fn common_supertype(&self, a: Type, b: Type) -> Option<Type> {
        match (a, b) {
            _ if self.is_faulty(a) => Some(a),
            _ if self.is_faulty(b) || a == b => Some(b),
            (Type::Ref(a), Type::Ref(b)) => self.common_reference(a, b).map(Type::Ref),
            _ => None,
        }
    }

    pub fn common_reference(&self, a: RefType, b: RefType) -> Option<RefType> {
        let named = self.supertypes(concrete(a.heap)).map(|it| super::heap(it.name, false));
        let unnamed = self.abstract_supertypes(a.heap).map(HeapType::Abstract);
        let mut candidates = [a.heap, b.heap].into_iter().chain(named).chain(unnamed);
        let is_common =
            |&it: &_| self.is_heap_subtype(a.heap, it) && self.is_heap_subtype(b.heap, it);
        Some(RefType { nullable: a.nullable || b.nullable, heap: candidates.find(is_common)? })
    }

    /// The root of the hierarchy that `heap` is in.
    pub fn top(&self, heap: HeapType) -> Heap {
        self.abstract_supertypes(heap).last().unwrap_or(Heap::Any)
    }

    pub fn bottom(&self, heap: HeapType) -> Heap {
        match self.top(heap) {
            Heap::Func => Heap::NoFunc,
            Heap::Extern => Heap::NoExtern,
            Heap::Exn => Heap::NoExn,
            Heap::Cont => Heap::NoCont,
            _ => Heap::None,
        }
    }

    /// From the type itself upwards.
    fn supertypes(&self, name: Option<Id>) -> impl Iterator<Item = &Defined> {
        successors(name.and_then(|name| self.get(name)), |it| self.get(it.supertype?))
    }

    fn abstract_supertypes(&self, heap: HeapType) -> impl Iterator<Item = Heap> {
        let least = match heap {
            HeapType::Abstract(heap) => Some(heap),
            _ => concrete(heap).and_then(|name| self.get(name)).map(|it| match it.composite {
                Composite::Func(_) => Heap::Func,
                Composite::Struct(_) => Heap::Struct,
                Composite::Array(_) => Heap::Array,
                Composite::Cont(_) => Heap::Cont,
            }),
        };
        successors(least, |heap| match heap {
            Heap::I31 | Heap::Struct | Heap::Array | Heap::None => Some(Heap::Eq),
            Heap::Eq => Some(Heap::Any),
            Heap::NoFunc => Some(Heap::Func),
            Heap::NoExtern => Some(Heap::Extern),
            Heap::NoExn => Some(Heap::Exn),
            Heap::NoCont => Some(Heap::Cont),
            Heap::Any | Heap::Func | Heap::Extern | Heap::Exn | Heap::Cont => None,
        })
    }

    /// Why `defined` cannot be declared a subtype of `base`, if it cannot.
    pub(super) fn obstacle_to_extending(
        &self,
        defined: &Defined,
        base: &Defined,
    ) -> Option<String> {
        let refines = |field: FieldType, of: FieldType| {
            field.mutable == of.mutable
                && self.is_storage_subtype(field, of)
                && (!of.mutable || self.is_storage_subtype(of, field))
        };
        let follows = |name: Option<Id>, of| name.is_some_and(|it| self.is_named_subtype(it, of));
        let unless = |holds: bool, reason: &str| (!holds).then(|| reason.to_owned());
        let in_content = match (&defined.composite, &base.composite) {
            (Composite::Func(it), Composite::Func(of)) => {
                unless(self.serves_as(&it.params, &it.results, of), "their signatures do not match")
            }
            (Composite::Struct(fields), Composite::Struct(of)) => {
                let differs = |&(at, of): &(usize, &(Id, FieldType))| {
                    fields.get(at).is_none_or(|field| !refines(field.1, of.1))
                };
                let name = of.iter().enumerate().find(differs).map(|(_, field)| field.0.symbol);
                name.map(|it| format!("it does not repeat the field `{}`", self.names.written(it)))
            }
            (Composite::Array(it), Composite::Array(of)) => {
                unless(refines(*it, *of), "their elements do not match")
            }
            (Composite::Cont(it), Composite::Cont(of)) => {
                unless(self.is_named_subtype(*it, *of), "their function types are unrelated")
            }
            _ => unless(false, "they are of different kinds"),
        };
        let keeps_descriptor = base.descriptor.is_none_or(|of| follows(defined.descriptor, of));
        let keeps_described =
            base.describes.map_or(defined.describes.is_none(), |of| follows(defined.describes, of));
        in_content
            .or_else(|| unless(keeps_descriptor, "it needs a descriptor that extends the other's"))
            .or_else(|| {
                unless(keeps_described, "what it describes must extend what the other does")
            })
    }
}
