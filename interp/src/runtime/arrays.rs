//! The services on arrays.

use bytemuck::cast_slice;

use super::Vm;
use super::object::Object;
use super::services::ServiceFrame;
use crate::{DefinedType, Trap};

type Done = Result<(), Trap>;

impl Vm {
    /// The value at `index` for an element of `ty`, and the count that follows it.
    fn value_and_count(&self, ty: DefinedType, index: usize) -> ([u64; 2], u64) {
        let [count] = self.operands(index + ty.layout().element_size.div_ceil(8) as usize);
        (self.operands(index), count)
    }

    pub(super) fn array_new(&mut self, ty: DefinedType, base: usize) -> Done {
        let (value, length) = self.value_and_count(ty, base);
        let array = self.allocate(ty, length)?;
        self.stack().words[base] = array.reference();
        if value[0] == 0 && ty.layout().element_size <= 8 {
            Ok(())
        } else {
            fill(array, 0, length, value)
        }
    }

    pub(super) fn array_new_default(&mut self, ty: DefinedType, base: usize) -> Done {
        let [length] = self.operands(base);
        self.stack().words[base] = self.allocate(ty, length)?.reference();
        Ok(())
    }

    pub(super) fn array_new_data(
        &mut self,
        ty: DefinedType,
        data: u32,
        frame: ServiceFrame,
    ) -> Done {
        let [from, length] = self.operands(frame.base);
        let bytes = length * u64::from(ty.layout().element_size);
        self.instances[frame.instance].data_span(data, from, bytes)?;
        let array = self.allocate(ty, length)?;
        self.stack().words[frame.base] = array.reference();
        self.copy_data(array, data, frame, [0, from, length])
    }

    pub(super) fn array_new_elem(
        &mut self,
        ty: DefinedType,
        elements: u32,
        frame: ServiceFrame,
    ) -> Done {
        let [from, length] = self.operands(frame.base);
        self.instances[frame.instance].element_span(elements, from, length)?;
        let array = self.allocate(ty, length)?;
        self.stack().words[frame.base] = array.reference();
        self.copy_elements(array, elements, frame, [0, from, length])
    }

    pub(super) fn array_fill(&mut self, base: usize) -> Done {
        let [array, to] = self.operands(base);
        let array = Object::array(array)?;
        let (value, count) = self.value_and_count(array.ty(), base + 2);
        fill(array, to, count, value)
    }

    pub(super) fn array_copy(&mut self, base: usize) -> Done {
        let [target, to, source, from, count] = self.operands(base);
        Object::array(target)?.copy_elements(to, Object::array(source)?, from, count)
    }

    pub(super) fn array_init_data(&mut self, data: u32, frame: ServiceFrame) -> Done {
        let [array, range @ ..] = self.operands::<4>(frame.base);
        self.copy_data(Object::array(array)?, data, frame, range)
    }

    pub(super) fn array_init_elem(&mut self, elements: u32, frame: ServiceFrame) -> Done {
        let [array, range @ ..] = self.operands::<4>(frame.base);
        self.copy_elements(Object::array(array)?, elements, frame, range)
    }

    fn copy_data(
        &self,
        array: Object,
        data: u32,
        frame: ServiceFrame,
        [to, from, count]: [u64; 3],
    ) -> Done {
        array.with_elements(to, count, |bytes| {
            bytes.copy_from_slice(self.instances[frame.instance].data_span(
                data,
                from,
                bytes.len() as u64,
            )?);
            Ok(())
        })
    }

    fn copy_elements(
        &self,
        array: Object,
        elements: u32,
        frame: ServiceFrame,
        [to, from, count]: [u64; 3],
    ) -> Done {
        array.with_elements(to, count, |bytes| {
            bytes.copy_from_slice(cast_slice(
                self.instances[frame.instance].element_span(elements, from, count)?,
            ));
            Ok(())
        })
    }
}

fn fill(array: Object, to: u64, count: u64, value: [u64; 2]) -> Done {
    fn repeat<const SIZE: usize>(bytes: &mut [u8], value: [u64; 2]) {
        let value: [u8; 16] = bytemuck::must_cast(value);
        bytes.as_chunks_mut::<SIZE>().0.fill(std::array::from_fn(|byte| value[byte]));
    }
    let repeat = match array.ty().layout().element_size {
        1 => repeat::<1>,
        2 => repeat::<2>,
        4 => repeat::<4>,
        8 => repeat::<8>,
        _ => repeat::<16>,
    };
    array.with_elements(to, count, |bytes| {
        repeat(bytes, value);
        Ok(())
    })
}
