//! Memories, tables and globals. All but the first memory are reached by a native address.

use wasmparser::{MemArg, MemArgTarget, Operator};

use super::numeric::lane_replacement;
use super::{Lowering, VALIDATED};
use crate::GlobalType;
use crate::ops::Width::*;
use crate::ops::{
    Constant, Kind, Op, Operand, Operation, Reference, Scalar, Service, Space, Vector, Width,
};

impl Lowering<'_> {
    pub(super) fn storage(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        match *operator {
            _ if let Some((access, width, then)) = load(operator) => {
                self.load(access, width);
                then.iter().for_each(|&operation| self.apply(operation));
            }
            I32Store8 { memarg } | I64Store8 { memarg } => self.store(memarg, U8),
            I32Store16 { memarg } | I64Store16 { memarg } => self.store(memarg, U16),
            I32Store { memarg } | I64Store32 { memarg } => self.store(memarg, U32),
            I64Store { memarg } => self.store(memarg, U64),
            F32Store { memarg } => self.store(memarg, F32),
            F64Store { memarg } => self.store(memarg, F64),
            V128Store { memarg } => self.store(memarg, V128),
            V128Load8Lane { memarg, lane } => self.load_lane(memarg, U8, lane),
            V128Load16Lane { memarg, lane } => self.load_lane(memarg, U16, lane),
            V128Load32Lane { memarg, lane } => self.load_lane(memarg, U32, lane),
            V128Load64Lane { memarg, lane } => self.load_lane(memarg, U64, lane),
            V128Store8Lane { memarg, lane } => self.store_lane(memarg, U8, lane),
            V128Store16Lane { memarg, lane } => self.store_lane(memarg, U16, lane),
            V128Store32Lane { memarg, lane } => self.store_lane(memarg, U32, lane),
            V128Store64Lane { memarg, lane } => self.store_lane(memarg, U64, lane),
            GlobalGet { global_index } => self.global_get(global_index),
            GlobalSet { global_index } => {
                let address = self.constant(Constant::Global(global_index));
                let value = self.pop_entry();
                self.store_native(address, value.kind.width(), value.consumed());
            }
            _ => return self.whole_memory(operator) || self.table(operator),
        }
        true
    }

    fn global_get(&mut self, index: u32) {
        let GlobalType { content, mutable } = self.module.globals[index as usize];
        if mutable {
            self.push_constant(Kind::Int, Constant::Global(index));
            self.load_native(content.kind(), content.kind().width());
        } else {
            self.push_constant(content.kind(), Constant::GlobalValue(index));
        }
    }

    fn whole_memory(&mut self, operator: &Operator) -> bool {
        match *operator {
            Operator::MemorySize { mem } => {
                self.push_constant(Kind::Int, Constant::Memory(mem));
                self.apply(Reference::MemorySize);
            }
            Operator::MemoryGrow { mem } => self.serve(Service::MemoryGrow(mem), 1, &[Kind::Int]),
            Operator::MemoryFill { mem } => {
                let operands = self.pop_three();
                self.emit(Op::FillMemory { memory: mem as u8, operands });
            }
            Operator::MemoryCopy { dst_mem, src_mem } => {
                let operands = self.pop_three();
                self.emit(Op::CopyMemory { to: dst_mem as u8, from: src_mem as u8, operands });
            }
            Operator::MemoryInit { data_index: data, mem: memory } => {
                self.serve(Service::MemoryInit { memory, data }, 3, &[]);
            }
            Operator::DataDrop { data_index } => self.serve(Service::DataDrop(data_index), 0, &[]),
            _ => return false,
        }
        true
    }

    fn table(&mut self, operator: &Operator) -> bool {
        match *operator {
            Operator::TableGet { table } => {
                self.apply_with(Reference::LocateInTable, &[Constant::Table(table)]);
                self.load_native(Kind::Ref, U64);
            }
            Operator::TableSet { table } => self.store_located(U64, |this| {
                this.apply_with(Reference::LocateInTable, &[Constant::Table(table)]);
            }),
            Operator::TableSize { table } => {
                self.push_constant(Kind::Int, Constant::Table(table));
                self.apply(Reference::TableSize);
            }
            Operator::TableGrow { table } => self.serve(Service::TableGrow(table), 2, &[Kind::Int]),
            Operator::TableFill { table } => self.serve(Service::TableFill(table), 3, &[]),
            Operator::TableCopy { dst_table: to, src_table: from } => {
                self.serve(Service::TableCopy { to, from }, 3, &[]);
            }
            Operator::TableInit { elem_index: elements, table } => {
                self.serve(Service::TableInit { table, elements }, 3, &[]);
            }
            Operator::ElemDrop { elem_index } => self.serve(Service::ElemDrop(elem_index), 0, &[]),
            _ => return false,
        }
        true
    }

    fn pop_three(&mut self) -> [Operand; 3] {
        let (c, b, a) = (self.pop(), self.pop(), self.pop());
        [a, b, c]
    }

    /// The space and the offset of an access that the first memory's own ops can make.
    fn direct(&self, access: MemArg, width: Width) -> Option<(Space, u32)> {
        let offset = u32::try_from(access.offset).ok()?;
        offset.checked_add(width.bytes())?;
        let space = if self.module.memories[0].is_64 { Space::Linear64 } else { Space::Linear };
        (memory_of(access) == 0).then_some((space, offset))
    }

    fn locate(&mut self, access: MemArg, width: Width) {
        let extent = Constant::Vector([access.offset, width.bytes().into()]);
        self.apply_with(Reference::LocateInMemory, &[Constant::Memory(memory_of(access)), extent]);
    }

    fn load(&mut self, access: MemArg, width: Width) {
        let Some((space, offset)) = self.direct(access, width) else {
            self.locate(access, width);
            return self.load_native(width.kind(), width);
        };
        let (address, dst) = (self.pop(), self.push(width.kind()));
        self.emit(Op::Load { space, width, dst, address, offset });
    }

    fn store(&mut self, access: MemArg, width: Width) {
        let Some((space, offset)) = self.direct(access, width) else {
            return self.store_located(width, |this| this.locate(access, width));
        };
        let (value, address) = (self.pop(), self.pop());
        self.emit(Op::Store { space, width, address, value, offset });
    }

    /// Loads from the native address at the top.
    pub(super) fn load_native(&mut self, kind: Kind, width: Width) {
        let (address, dst) = (self.pop(), self.push(kind));
        self.emit(Op::Load { space: Space::Native, width, dst, address, offset: 0 });
    }

    fn store_native(&mut self, address: Operand, width: Width, value: Operand) {
        self.emit(Op::Store { space: Space::Native, width, address, value, offset: 0 });
    }

    /// Stores the top entry at the native address that `locate` makes of those below it.
    pub(super) fn store_located(&mut self, width: Width, locate: impl FnOnce(&mut Self)) {
        let value = self.pop();
        locate(self);
        let address = self.pop();
        self.store_native(address, width, value);
    }

    fn load_lane(&mut self, access: MemArg, width: Width, lane: u8) {
        let vector = self.pop_variable();
        self.load(access, width);
        let (operation, mask) = lane_replacement(width, lane);
        let (operands, dst) = ([vector, self.pop(), self.constant(mask)], self.push(Kind::V128));
        self.compute(operation, dst, operands);
    }

    fn store_lane(&mut self, access: MemArg, width: Width, lane: u8) {
        self.extract_lane(width, lane);
        self.store(access, width);
    }
}

pub fn memory_of(access: MemArg) -> u32 {
    let MemArgTarget::Memory(memory) = access.target else { unreachable!("{VALIDATED}") };
    memory
}

/// A load, as what it reads and the operations that then widen that.
fn load(operator: &Operator) -> Option<(MemArg, Width, &'static [Operation])> {
    macro_rules! loads {
        ($($($name:ident)|* => $width:ident $(, $table:ident::$then:ident)*;)*) => {
            match *operator {
                $($(Operator::$name { memarg })|* => {
                    Some((memarg, $width, &[$(Operation::$table($table::$then)),*]))
                })*
                _ => None,
            }
        };
    }
    loads! {
        I32Load8U | I64Load8U => U8;
        I32Load16U | I64Load16U => U16;
        I32Load | I64Load32U => U32;
        I64Load => U64;
        F32Load => F32;
        F64Load => F64;
        V128Load => V128;
        I32Load8S => S8;
        I32Load16S => S16;
        I64Load8S => U8, Scalar::I64Extend8S;
        I64Load16S => U16, Scalar::I64Extend16S;
        I64Load32S => U32, Scalar::I64Extend32S;
        V128Load8Splat => U8, Vector::I8x16Splat;
        V128Load16Splat => U16, Vector::I16x8Splat;
        V128Load32Splat => U32, Vector::I32x4Splat;
        V128Load64Splat => U64, Vector::I64x2Splat;
        V128Load32Zero => U32, Vector::FromLow;
        V128Load64Zero => U64, Vector::FromLow;
        V128Load8x8S => U64, Vector::FromLow, Vector::I16x8ExtendLowI8x16S;
        V128Load8x8U => U64, Vector::FromLow, Vector::I16x8ExtendLowI8x16U;
        V128Load16x4S => U64, Vector::FromLow, Vector::I32x4ExtendLowI16x8S;
        V128Load16x4U => U64, Vector::FromLow, Vector::I32x4ExtendLowI16x8U;
        V128Load32x2S => U64, Vector::FromLow, Vector::I64x2ExtendLowI32x4S;
        V128Load32x2U => U64, Vector::FromLow, Vector::I64x2ExtendLowI32x4U;
    }
}
