//! Atomic accesses. An `i32` is kept zero-extended, so only the width in memory tells them apart.

use wasmparser::{MemArg, Operator};

use super::Lowering;
use super::memory::memory_of;
use crate::ops::{Atomic, AtomicAccess, Kind, Service};

impl Lowering<'_> {
    pub(super) fn atomic(&mut self, operator: &Operator) -> bool {
        if let Operator::AtomicFence { .. } = operator {
            self.serve(Service::Fence, 0, &[]);
            return true;
        }
        let Some((operation, bytes, access)) = access(operator) else { return false };
        let (operands, results): (_, &[_]) = match operation {
            Atomic::Load => (1, &[Kind::Int]),
            Atomic::Store => (2, &[]),
            Atomic::CompareExchange | Atomic::Wait => (3, &[Kind::Int]),
            _ => (2, &[Kind::Int]),
        };
        let (memory, offset) = (memory_of(access), access.offset);
        let access = AtomicAccess { operation, bytes, memory, offset };
        self.serve(Service::Atomic(access), operands, results);
        true
    }
}

fn access(operator: &Operator) -> Option<(Atomic, u8, MemArg)> {
    macro_rules! accesses {
        ($($operation:ident $bytes:literal: $($name:ident)*;)*) => {
            match *operator {
                $($(Operator::$name { memarg })|* => Some((Atomic::$operation, $bytes, memarg)),)*
                _ => None,
            }
        };
    }
    accesses! {
        Load 1: I32AtomicLoad8U I64AtomicLoad8U;
        Load 2: I32AtomicLoad16U I64AtomicLoad16U;
        Load 4: I32AtomicLoad I64AtomicLoad32U;
        Load 8: I64AtomicLoad;
        Store 1: I32AtomicStore8 I64AtomicStore8;
        Store 2: I32AtomicStore16 I64AtomicStore16;
        Store 4: I32AtomicStore I64AtomicStore32;
        Store 8: I64AtomicStore;
        Add 1: I32AtomicRmw8AddU I64AtomicRmw8AddU;
        Add 2: I32AtomicRmw16AddU I64AtomicRmw16AddU;
        Add 4: I32AtomicRmwAdd I64AtomicRmw32AddU;
        Add 8: I64AtomicRmwAdd;
        Sub 1: I32AtomicRmw8SubU I64AtomicRmw8SubU;
        Sub 2: I32AtomicRmw16SubU I64AtomicRmw16SubU;
        Sub 4: I32AtomicRmwSub I64AtomicRmw32SubU;
        Sub 8: I64AtomicRmwSub;
        And 1: I32AtomicRmw8AndU I64AtomicRmw8AndU;
        And 2: I32AtomicRmw16AndU I64AtomicRmw16AndU;
        And 4: I32AtomicRmwAnd I64AtomicRmw32AndU;
        And 8: I64AtomicRmwAnd;
        Or 1: I32AtomicRmw8OrU I64AtomicRmw8OrU;
        Or 2: I32AtomicRmw16OrU I64AtomicRmw16OrU;
        Or 4: I32AtomicRmwOr I64AtomicRmw32OrU;
        Or 8: I64AtomicRmwOr;
        Xor 1: I32AtomicRmw8XorU I64AtomicRmw8XorU;
        Xor 2: I32AtomicRmw16XorU I64AtomicRmw16XorU;
        Xor 4: I32AtomicRmwXor I64AtomicRmw32XorU;
        Xor 8: I64AtomicRmwXor;
        Exchange 1: I32AtomicRmw8XchgU I64AtomicRmw8XchgU;
        Exchange 2: I32AtomicRmw16XchgU I64AtomicRmw16XchgU;
        Exchange 4: I32AtomicRmwXchg I64AtomicRmw32XchgU;
        Exchange 8: I64AtomicRmwXchg;
        CompareExchange 1: I32AtomicRmw8CmpxchgU I64AtomicRmw8CmpxchgU;
        CompareExchange 2: I32AtomicRmw16CmpxchgU I64AtomicRmw16CmpxchgU;
        CompareExchange 4: I32AtomicRmwCmpxchg I64AtomicRmw32CmpxchgU;
        CompareExchange 8: I64AtomicRmwCmpxchg;
        Wait 4: MemoryAtomicWait32;
        Wait 8: MemoryAtomicWait64;
        Notify 4: MemoryAtomicNotify;
    }
}
