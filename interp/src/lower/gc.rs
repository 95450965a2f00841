//! Structs, arrays and casts.

use wasmparser::Operator::{self, *};

use super::branches::Condition;
use super::{Lowering, VALIDATED};
use crate::ops::{Constant, Kind, Op, Operand, Reference, Service, Space, Width};
use crate::runtime::object::Test;
use crate::types::{ARRAY_ELEMENTS, ARRAY_LENGTH, Composite, Storage};
use crate::{DefinedType, HeapType, RefType, Trap};

/// Up to so many fields, storing each default is quicker than asking the runtime for zeros.
const MOST_STORED_DEFAULTS: usize = 16;

impl Lowering<'_> {
    pub(super) fn gc(&mut self, operator: &Operator) -> bool {
        self.structure(operator)
            || self.array(operator)
            || self.cast(operator)
            || self.branch_on_cast(operator)
    }

    fn structure(&mut self, operator: &Operator) -> bool {
        match *operator {
            StructNew { struct_type_index: ty } | StructNewDesc { struct_type_index: ty } => {
                self.new_struct(self.module.ty(ty), false);
            }
            StructNewDefault { struct_type_index: ty }
            | StructNewDefaultDesc { struct_type_index: ty } => {
                self.new_struct(self.module.ty(ty), true);
            }
            StructGet { struct_type_index: ty, field_index }
            | StructGetU { struct_type_index: ty, field_index } => {
                let (storage, offset) = field(self.module.ty(ty), field_index as usize);
                self.load_field(storage.kind(), storage.width(), offset);
            }
            StructGetS { struct_type_index: ty, field_index } => {
                let (storage, offset) = field(self.module.ty(ty), field_index as usize);
                self.load_field(Kind::Int, signed(storage), offset);
            }
            StructSet { struct_type_index: ty, field_index } => {
                let (storage, offset) = field(self.module.ty(ty), field_index as usize);
                let (value, object) = (self.pop(), self.pop());
                self.store_field(object, offset, storage.width(), value);
            }
            RefGetDesc { .. } => self.apply(Reference::Descriptor),
            _ => return false,
        }
        true
    }

    fn array(&mut self, operator: &Operator) -> bool {
        let module = self.module;
        match *operator {
            ArrayNew { array_type_index: ty } => {
                self.serve(Service::ArrayNew(module.ty(ty)), 2, &[Kind::Ref]);
            }
            ArrayNewDefault { array_type_index: ty } => {
                self.serve(Service::ArrayNewDefault(module.ty(ty)), 1, &[Kind::Ref]);
            }
            ArrayNewFixed { array_type_index: ty, array_size } => {
                self.new_array(module.ty(ty), array_size);
            }
            ArrayNewData { array_type_index: ty, array_data_index: data } => {
                self.serve(Service::ArrayNewData { ty: module.ty(ty), data }, 2, &[Kind::Ref]);
            }
            ArrayNewElem { array_type_index: ty, array_elem_index: elements } => {
                self.serve(Service::ArrayNewElem { ty: module.ty(ty), elements }, 2, &[Kind::Ref]);
            }
            ArrayGet { array_type_index: ty } | ArrayGetU { array_type_index: ty } => {
                let storage = element(module.ty(ty));
                self.locate_element(storage);
                self.load_native(storage.kind(), storage.width());
            }
            ArrayGetS { array_type_index: ty } => {
                let storage = element(module.ty(ty));
                self.locate_element(storage);
                self.load_native(Kind::Int, signed(storage));
            }
            ArraySet { array_type_index: ty } => {
                let storage = element(module.ty(ty));
                self.store_located(storage.width(), |this| this.locate_element(storage));
            }
            ArrayFill { .. } => self.serve(Service::ArrayFill, 4, &[]),
            ArrayCopy { .. } => self.serve(Service::ArrayCopy, 5, &[]),
            ArrayInitData { array_data_index: data, .. } => {
                self.serve(Service::ArrayInitData(data), 4, &[]);
            }
            ArrayInitElem { array_elem_index: elements, .. } => {
                self.serve(Service::ArrayInitElem(elements), 4, &[]);
            }
            _ => return false,
        }
        true
    }

    fn cast(&mut self, operator: &Operator) -> bool {
        let (passes, failure) = match *operator {
            RefTestNonNull { hty } | RefTestNullable { hty } => {
                let (test, constant) = self.test(matches!(operator, RefTestNullable { .. }), hty);
                self.apply_with(test, &[constant]);
                return true;
            }
            RefAsNonNull => (self.is_null().negated(), Trap::NullReference),
            RefCastNonNull { hty } => (self.has(false, hty), Trap::CastFailure),
            RefCastNullable { hty } => (self.has(true, hty), Trap::CastFailure),
            RefCastDescEqNonNull { .. } => {
                (self.has_descriptor(false), Trap::DescriptorCastFailure)
            }
            RefCastDescEqNullable { .. } => {
                (self.has_descriptor(true), Trap::DescriptorCastFailure)
            }
            _ => return false,
        };
        self.trap_if(passes.negated(), failure);
        true
    }

    fn branch_on_cast(&mut self, operator: &Operator) -> bool {
        let (passes, depth) = match *operator {
            BrOnCast { relative_depth, to_ref_type: to, .. }
            | BrOnCastFail { relative_depth, to_ref_type: to, .. } => {
                (self.has(to.is_nullable(), to.heap_type()), relative_depth)
            }
            BrOnCastDescEq { relative_depth, to_ref_type: to, .. }
            | BrOnCastDescEqFail { relative_depth, to_ref_type: to, .. } => {
                (self.has_descriptor(to.is_nullable()), relative_depth)
            }
            _ => return false,
        };
        let on_failure = matches!(operator, BrOnCastFail { .. } | BrOnCastDescEqFail { .. });
        self.branch_if(if on_failure { passes.negated() } else { passes }, depth);
        true
    }

    fn test(&self, nullable: bool, heap: wasmparser::HeapType) -> (Reference, Constant) {
        let heap = HeapType::read(heap, &|index| self.module.ty(index));
        match Test::of(RefType { nullable, heap }) {
            Test::Kinds(kinds) => (Reference::HasKind, Constant::Word(kinds.into())),
            Test::Type(test) => (Reference::HasType, Constant::Word(test)),
        }
    }

    /// That the top entry, which stays, has a type.
    fn has(&mut self, nullable: bool, heap: wasmparser::HeapType) -> Condition {
        let (test, constant) = self.test(nullable, heap);
        self.settle_constant(0);
        Condition::new(test, self.peek(0).value, self.constant(constant))
    }

    /// That the entry below the top has the descriptor at the top, which is popped.
    fn has_descriptor(&mut self, nullable: bool) -> Condition {
        self.check_descriptor();
        let test =
            if nullable { Reference::IsNullOrHasDescriptor } else { Reference::HasDescriptor };
        let descriptor = self.pop();
        Condition::new(test, self.peek(0).value, descriptor)
    }

    fn check_descriptor(&mut self) {
        let is_null = self.is_null();
        self.trap_if(is_null, Trap::NullDescriptor);
    }

    fn load_field(&mut self, kind: Kind, width: Width, offset: u32) {
        let (address, dst) = (self.pop(), self.push(kind));
        self.emit(Op::Load { space: Space::Struct, width, dst, address, offset });
    }

    fn store_field(&mut self, address: Operand, offset: u32, width: Width, value: Operand) {
        self.emit(Op::Store { space: Space::Struct, width, address, value, offset });
    }

    fn locate_element(&mut self, storage: Storage) {
        self.apply_with(
            Reference::LocateElement,
            &[Constant::Word(storage.width().bytes().into())],
        );
    }

    fn new_struct(&mut self, ty: DefinedType, with_defaults: bool) {
        let descriptor = ty.layout().descriptor.map(|offset| (offset, Width::U64));
        if descriptor.is_some() {
            self.check_descriptor();
        }
        let count = ty.layout().fields.len() - descriptor.iter().len();
        let fields =
            (0..count).map(|index| field(ty, index)).map(|(s, offset)| (offset, s.width()));
        let is_zeroed = with_defaults && count > MOST_STORED_DEFAULTS;
        let object = self.allocate(ty, 0, is_zeroed);
        if with_defaults && !is_zeroed {
            let zero = self.constant(Constant::Vector([0; 2]));
            fields
                .clone()
                .for_each(|(offset, width)| self.store_field(object, offset, width, zero));
        }
        let given = fields.take(if with_defaults { 0 } else { count });
        self.initialise(object, given.chain(descriptor).collect());
    }

    fn new_array(&mut self, ty: DefinedType, length: u32) {
        let (object, width) = (self.allocate(ty, length, false), element(ty).width());
        let constant = self.word(length);
        self.store_field(object, ARRAY_LENGTH, Width::U64, constant);
        let elements = (0..length).map(|index| (ARRAY_ELEMENTS + index * width.bytes(), width));
        self.initialise(object, elements.collect());
    }

    /// Allocates while the fields are still on the stack, where the collector finds them.
    fn allocate(&mut self, ty: DefinedType, length: u32, is_zeroed: bool) -> Operand {
        let site = self.site(0, Some(Service::Allocate { ty, length }));
        self.emit(if is_zeroed { Op::Serve { site } } else { Op::Allocate { site } });
        let dst = self.scratch(0);
        self.emit(Op::Copy { kind: Kind::Ref, dst, src: Operand::RETURNED });
        Operand::slot(dst)
    }

    /// Replaces the top entries with the new `object`, after storing them at `places` in it.
    fn initialise(&mut self, object: Operand, places: Vec<(u32, Width)>) {
        let scratch = self.top();
        for (offset, width) in places.into_iter().rev() {
            let value = self.pop();
            self.store_field(object, offset, width, value);
        }
        self.push_copy(Kind::Ref, Operand::last_use(scratch));
    }
}

/// How a field is stored, and its offset.
fn field(ty: DefinedType, index: usize) -> (Storage, u32) {
    let Composite::Struct(fields) = ty.composite() else { unreachable!("{VALIDATED}") };
    (fields[index].storage, ty.layout().fields[index])
}

fn element(ty: DefinedType) -> Storage {
    let Composite::Array(element) = ty.composite() else { unreachable!("{VALIDATED}") };
    element.storage
}

fn signed(storage: Storage) -> Width {
    if storage == Storage::I8 { Width::S8 } else { Width::S16 }
}
