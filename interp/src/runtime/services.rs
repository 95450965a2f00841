//! Performs the service that the running frame asks for.

use super::object::Object;
use super::{Vm, span};
use crate::ops::Service;
use crate::{Result, Trap};

/// The frame at a service's site.
#[derive(Clone, Copy)]
pub struct ServiceFrame {
    pub instance: usize,
    /// The index in the stack of the operands, and of the results.
    pub base: usize,
}

impl Vm {
    #[inline(always)]
    fn request(&self) -> (Service, ServiceFrame) {
        let top = self.stacks[self.stack_id()].top;
        let (function, code, site) = self.site(top.ip).expect("only code asks for services");
        let base = top.index(&code.body, site.base);
        (
            site.service.expect("the site has a service"),
            ServiceFrame { instance: function.instance as usize, base },
        )
    }

    pub(super) fn service_frame(&self) -> ServiceFrame {
        self.request().1
    }

    pub(super) fn serve(&mut self) -> Result<()> {
        let (service, frame @ ServiceFrame { instance, base }) = self.request();
        let memory = |index: u32| self.instances[instance].memories[index as usize];
        let table = |index: u32| self.instances[instance].tables[index as usize];
        match service {
            Service::MemoryGrow(index) => self.memory_grow(memory(index), base),
            Service::MemoryInit { memory, data } => {
                self.init_memory(instance, memory, data, self.operands(base))?;
            }
            Service::DataDrop(data) => self.instances[instance].data[data as usize] = 0..0,
            Service::TableGrow(index) => self.table_grow(table(index), base),
            Service::TableFill(index) => {
                let (table, [to, value, count]) = (table(index), self.operands(base));
                self.tables[table as usize].span_mut(to, count)?.fill(value);
            }
            Service::TableCopy { to, from } => {
                self.table_copy(table(to) as usize, table(from) as usize, self.operands(base))?;
            }
            Service::TableInit { table, elements } => {
                self.init_table(instance, table, elements, self.operands(base))?;
            }
            Service::ElemDrop(index) => {
                self.instances[instance].elements[index as usize] = Vec::new()
            }
            Service::Atomic(access) => self.atomic(memory(access.memory), access, base)?,
            Service::Fence => std::sync::atomic::fence(std::sync::atomic::Ordering::SeqCst),
            Service::Allocate { ty, length } => {
                self.registers.accumulator = self.allocate(ty, length.into())?.reference();
            }
            Service::ArrayNew(ty) => self.array_new(ty, base)?,
            Service::ArrayNewDefault(ty) => self.array_new_default(ty, base)?,
            Service::ArrayNewData { ty, data } => self.array_new_data(ty, data, frame)?,
            Service::ArrayNewElem { ty, elements } => self.array_new_elem(ty, elements, frame)?,
            Service::ArrayFill => self.array_fill(base)?,
            Service::ArrayCopy => self.array_copy(base)?,
            Service::ArrayInitData(data) => self.array_init_data(data, frame)?,
            Service::ArrayInitElem(elements) => self.array_init_elem(elements, frame)?,
            Service::Throw(tag) => {
                let tag = self.instances[instance].tags[tag as usize];
                let exception = self.exception_of_operands(tag, base)?;
                self.throw(exception)?;
            }
            Service::ThrowRef => {
                let [exception] = self.operands(base);
                self.throw(Object::non_null(exception).ok_or(Trap::NullException)?)?;
            }
            Service::ContNew(ty) => self.cont_new(ty, base)?,
            Service::ContBind { from, to } => self.cont_bind(from, to, base)?,
            Service::Suspend(tag) => self.suspend(tag, frame)?,
            Service::Resume { with, .. } => self.resume(with, frame)?,
            Service::Switch { tag, arguments, ty } => self.switch(tag, arguments, ty, frame)?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn operands<const N: usize>(&self, base: usize) -> [u64; N] {
        self.stacks[self.stack_id()].read(base)
    }

    fn memory_grow(&mut self, memory: u32, base: usize) {
        let [by] = self.operands(base);
        let failure = minus_one(self.memories[memory as usize].ty.is_64);
        self.stack().words[base] = self.grow_memory(memory, by).unwrap_or(failure);
        self.use_memory_of_top();
    }

    fn table_grow(&mut self, table: u32, base: usize) {
        let [value, by] = self.operands(base);
        let failure = minus_one(self.tables[table as usize].ty.is_64);
        self.stack().words[base] = self.grow_table(table, by, value).unwrap_or(failure);
    }

    fn table_copy(
        &mut self,
        target: usize,
        source: usize,
        [to, from, count]: [u64; 3],
    ) -> Result<(), Trap> {
        let from =
            span(from, count, self.tables[source].elements.len()).ok_or(Trap::TableOutOfBounds)?;
        self.tables[target].span_mut(to, count)?;
        match self.tables.get_disjoint_mut([target, source]) {
            Ok([target, source]) => {
                target.span_mut(to, count)?.copy_from_slice(&source.elements[from])
            }
            Err(_) => self.tables[target].elements.copy_within(from, to as usize),
        }
        Ok(())
    }
}

fn minus_one(is_64: bool) -> u64 {
    if is_64 { u64::MAX } else { u32::MAX.into() }
}
