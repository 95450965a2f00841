//! The collector: it marks precisely from the roots, and then has the heap swept.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use super::Vm;
use super::object::{self, MARK, Object};
use super::stack::{Cursor, StackId};
use crate::ops::Kind;
use crate::types::{ARRAY_ELEMENTS, ARRAY_LENGTH};
use crate::{DefinedType, HeapType, ObjectKind, Trap};

/// The most bytes that one array may have.
const LARGEST_OBJECT: u64 = (1 << 32) - 1;

/// A reference that the host holds.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Root {
    pub store: u64,
    pub reference: u64,
}

#[derive(Default)]
pub struct Roots {
    held: Vec<Weak<Root>>,
    /// The host's value behind each of its objects.
    values: HashMap<u64, Box<dyn Any + Send + Sync>>,
}

/// What has been reached but not yet looked into.
#[derive(Default)]
struct Tracer {
    objects: Vec<(Object, DefinedType)>,
    stacks: Vec<StackId>,
    /// How many references have been seen outside the heap.
    roots: u64,
}

impl Vm {
    /// A zeroed object, with `length` elements if it is an array. This may collect, which takes the
    /// operands of a running service to be alive and untouched.
    pub fn allocate(&mut self, ty: DefinedType, length: u64) -> Result<Object, Trap> {
        let bytes = ty.layout().size_with(length);
        let fits = |vm: &Self| vm.has_room_for(vm.heap.growth_for(bytes));
        if self.heap.is_due() || !fits(self) {
            self.collect();
        }
        let is_allowed = bytes <= LARGEST_OBJECT && fits(self) && self.has_room_for(1);
        let object =
            is_allowed.then(|| self.heap.allocate(bytes)).flatten().ok_or(Trap::OutOfMemory)?;
        object.write(0, ty.address());
        if ty.kind() == ObjectKind::Array {
            object.write(ARRAY_LENGTH, length);
        }
        Ok(object)
    }

    /// Keeps `reference` alive for as long as the result is.
    pub fn root(&mut self, reference: u64) -> Arc<Root> {
        let held = &mut self.roots.held;
        if held.len() == held.capacity() {
            held.retain(|root| root.strong_count() > 0);
            held.reserve(held.len());
        }
        let root = Arc::new(Root { store: self.id, reference });
        held.push(Arc::downgrade(&root));
        root
    }

    pub fn wrap(&mut self, value: Box<dyn Any + Send + Sync>) -> Result<u64, Trap> {
        let reference = self.allocate(DefinedType::host(), 0)?.reference();
        self.heap.charge(size_of_val(&*value) as u64);
        self.roots.values.insert(reference, value);
        Ok(reference)
    }

    pub fn unwrap(&self, reference: u64) -> Option<&(dyn Any + Send + Sync)> {
        self.roots.values.get(&reference).map(|value| &**value)
    }

    pub fn collect(&mut self) {
        let mut tracer = Tracer::default();
        self.trace_roots(&mut tracer);
        while let Some(stack) = tracer.next_stack() {
            if self.stacks.mark(stack) {
                self.trace_stack(stack, &mut tracer);
            }
        }
        let is_dead =
            |&reference: &u64| Object::at(reference).is_some_and(|o| o.read::<u64>(0) & MARK == 0);
        // Dropping these runs the host's code, which may panic, so the heap is put in order first.
        let _dead: Vec<_> = self.roots.values.extract_if(|object, _| is_dead(object)).collect();
        self.stacks.sweep();
        self.heap.sweep(8 * tracer.roots + self.stacks.bytes(), self.max_memory != u64::MAX);
    }

    fn trace_roots(&self, tracer: &mut Tracer) {
        let tables =
            self.tables.iter().filter(|table| table.ty.element.heap.top() != HeapType::Func);
        let segments = self.instances.iter().flat_map(|instance| &instance.elements);
        let globals = self.globals.iter().filter(|global| global.ty.content.kind() == Kind::Ref);
        let held = self.roots.held.iter().filter_map(Weak::upgrade);
        (tables.map(|table| &table.elements).chain(segments).flatten().copied())
            .chain(globals.map(|global| global.value[0]))
            .chain(held.map(|root| root.reference))
            .for_each(|reference| {
                tracer.roots += 1;
                tracer.reach(reference);
            });
        tracer.stacks.extend(self.activations.iter().map(|activation| activation.stack));
    }

    fn trace_stack(&self, id: StackId, tracer: &mut Tracer) {
        let stack = &self.stacks[id];
        tracer.stacks.extend(stack.parent);
        stack.bound.iter().for_each(|&reference| tracer.reach(reference));
        let mut is_serving = self.running() == Some(id);
        for cursor @ Cursor { pins, .. } in self.frames(stack) {
            let takes_operands = std::mem::take(&mut is_serving);
            let Some((_, code, site)) = self.site(cursor.ip) else { continue };
            let body = &code.body;
            let operands =
                body.slots_in(if takes_operands { site.with_operands } else { site.references });
            for slot in body.reference_locals.iter().copied().chain(operands) {
                let pin = body.busiest.iter().position(|&pinned| pinned == Some(slot));
                tracer.reach(
                    pin.map_or_else(|| stack.words[cursor.index(body, slot)], |pin| pins[pin]),
                );
            }
        }
    }
}

impl Tracer {
    #[inline]
    fn reach(&mut self, reference: u64) {
        let Some(object) = Object::at(reference) else { return };
        let header: u64 = object.read(0);
        if header & MARK != 0 {
            return;
        }
        let ty = object::type_at(header);
        if ty.kind() != ObjectKind::Function {
            object.write(0, header | MARK);
            self.objects.push((object, ty));
        }
    }

    /// Looks into all the objects reached so far, and gives a stack to look into next.
    fn next_stack(&mut self) -> Option<StackId> {
        while let Some((object, ty)) = self.objects.pop() {
            let layout = ty.layout();
            layout.references.iter().for_each(|&offset| self.reach(object.read(offset)));
            if layout.elements_are_references {
                let offsets = (0..object.length() as u32).map(|index| ARRAY_ELEMENTS + 8 * index);
                offsets.for_each(|offset| self.reach(object.read(offset)));
            } else if ty.kind() == ObjectKind::Continuation {
                self.stacks.extend(super::switching::stack_of(object));
            }
        }
        self.stacks.pop()
    }
}
