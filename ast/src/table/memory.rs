//! Instructions that address a memory.

/// Passes rows of `Variant "keyword" encoder_method width [operands -> results];` to a macro.
/// The width is in bytes, and `Addr` is the address type of the memory.
#[macro_export]
macro_rules! for_each_access_instr { ($expand:ident) => { $expand! {
    I32Load "i32.load" i32_load 4 [Addr -> I32];
    I64Load "i64.load" i64_load 8 [Addr -> I64];
    F32Load "f32.load" f32_load 4 [Addr -> F32];
    F64Load "f64.load" f64_load 8 [Addr -> F64];
    I32Load8S "i32.load8_s" i32_load8_s 1 [Addr -> I32];
    I32Load8U "i32.load8_u" i32_load8_u 1 [Addr -> I32];
    I32Load16S "i32.load16_s" i32_load16_s 2 [Addr -> I32];
    I32Load16U "i32.load16_u" i32_load16_u 2 [Addr -> I32];
    I64Load8S "i64.load8_s" i64_load8_s 1 [Addr -> I64];
    I64Load8U "i64.load8_u" i64_load8_u 1 [Addr -> I64];
    I64Load16S "i64.load16_s" i64_load16_s 2 [Addr -> I64];
    I64Load16U "i64.load16_u" i64_load16_u 2 [Addr -> I64];
    I64Load32S "i64.load32_s" i64_load32_s 4 [Addr -> I64];
    I64Load32U "i64.load32_u" i64_load32_u 4 [Addr -> I64];
    I32Store "i32.store" i32_store 4 [Addr I32 ->];
    I64Store "i64.store" i64_store 8 [Addr I64 ->];
    F32Store "f32.store" f32_store 4 [Addr F32 ->];
    F64Store "f64.store" f64_store 8 [Addr F64 ->];
    I32Store8 "i32.store8" i32_store8 1 [Addr I32 ->];
    I32Store16 "i32.store16" i32_store16 2 [Addr I32 ->];
    I64Store8 "i64.store8" i64_store8 1 [Addr I64 ->];
    I64Store16 "i64.store16" i64_store16 2 [Addr I64 ->];
    I64Store32 "i64.store32" i64_store32 4 [Addr I64 ->];
    MemoryAtomicNotify "memory.atomic.notify" memory_atomic_notify 4 [Addr I32 -> I32];
    MemoryAtomicWait32 "memory.atomic.wait32" memory_atomic_wait32 4 [Addr I32 I64 -> I32];
    MemoryAtomicWait64 "memory.atomic.wait64" memory_atomic_wait64 8 [Addr I64 I64 -> I32];
    I32AtomicLoad "i32.atomic.load" i32_atomic_load 4 [Addr -> I32];
    I64AtomicLoad "i64.atomic.load" i64_atomic_load 8 [Addr -> I64];
    I32AtomicLoad8U "i32.atomic.load8_u" i32_atomic_load8_u 1 [Addr -> I32];
    I32AtomicLoad16U "i32.atomic.load16_u" i32_atomic_load16_u 2 [Addr -> I32];
    I64AtomicLoad8U "i64.atomic.load8_u" i64_atomic_load8_u 1 [Addr -> I64];
    I64AtomicLoad16U "i64.atomic.load16_u" i64_atomic_load16_u 2 [Addr -> I64];
    I64AtomicLoad32U "i64.atomic.load32_u" i64_atomic_load32_u 4 [Addr -> I64];
    I32AtomicStore "i32.atomic.store" i32_atomic_store 4 [Addr I32 ->];
    I64AtomicStore "i64.atomic.store" i64_atomic_store 8 [Addr I64 ->];
    I32AtomicStore8 "i32.atomic.store8" i32_atomic_store8 1 [Addr I32 ->];
    I32AtomicStore16 "i32.atomic.store16" i32_atomic_store16 2 [Addr I32 ->];
    I64AtomicStore8 "i64.atomic.store8" i64_atomic_store8 1 [Addr I64 ->];
    I64AtomicStore16 "i64.atomic.store16" i64_atomic_store16 2 [Addr I64 ->];
    I64AtomicStore32 "i64.atomic.store32" i64_atomic_store32 4 [Addr I64 ->];
    I32AtomicRmwAdd "i32.atomic.rmw.add" i32_atomic_rmw_add 4 [Addr I32 -> I32];
    I64AtomicRmwAdd "i64.atomic.rmw.add" i64_atomic_rmw_add 8 [Addr I64 -> I64];
    I32AtomicRmw8AddU "i32.atomic.rmw8.add_u" i32_atomic_rmw8_add_u 1 [Addr I32 -> I32];
    I32AtomicRmw16AddU "i32.atomic.rmw16.add_u" i32_atomic_rmw16_add_u 2 [Addr I32 -> I32];
    I64AtomicRmw8AddU "i64.atomic.rmw8.add_u" i64_atomic_rmw8_add_u 1 [Addr I64 -> I64];
    I64AtomicRmw16AddU "i64.atomic.rmw16.add_u" i64_atomic_rmw16_add_u 2 [Addr I64 -> I64];
    I64AtomicRmw32AddU "i64.atomic.rmw32.add_u" i64_atomic_rmw32_add_u 4 [Addr I64 -> I64];
    I32AtomicRmwSub "i32.atomic.rmw.sub" i32_atomic_rmw_sub 4 [Addr I32 -> I32];
    I64AtomicRmwSub "i64.atomic.rmw.sub" i64_atomic_rmw_sub 8 [Addr I64 -> I64];
    I32AtomicRmw8SubU "i32.atomic.rmw8.sub_u" i32_atomic_rmw8_sub_u 1 [Addr I32 -> I32];
    I32AtomicRmw16SubU "i32.atomic.rmw16.sub_u" i32_atomic_rmw16_sub_u 2 [Addr I32 -> I32];
    I64AtomicRmw8SubU "i64.atomic.rmw8.sub_u" i64_atomic_rmw8_sub_u 1 [Addr I64 -> I64];
    I64AtomicRmw16SubU "i64.atomic.rmw16.sub_u" i64_atomic_rmw16_sub_u 2 [Addr I64 -> I64];
    I64AtomicRmw32SubU "i64.atomic.rmw32.sub_u" i64_atomic_rmw32_sub_u 4 [Addr I64 -> I64];
    I32AtomicRmwAnd "i32.atomic.rmw.and" i32_atomic_rmw_and 4 [Addr I32 -> I32];
    I64AtomicRmwAnd "i64.atomic.rmw.and" i64_atomic_rmw_and 8 [Addr I64 -> I64];
    I32AtomicRmw8AndU "i32.atomic.rmw8.and_u" i32_atomic_rmw8_and_u 1 [Addr I32 -> I32];
    I32AtomicRmw16AndU "i32.atomic.rmw16.and_u" i32_atomic_rmw16_and_u 2 [Addr I32 -> I32];
    I64AtomicRmw8AndU "i64.atomic.rmw8.and_u" i64_atomic_rmw8_and_u 1 [Addr I64 -> I64];
    I64AtomicRmw16AndU "i64.atomic.rmw16.and_u" i64_atomic_rmw16_and_u 2 [Addr I64 -> I64];
    I64AtomicRmw32AndU "i64.atomic.rmw32.and_u" i64_atomic_rmw32_and_u 4 [Addr I64 -> I64];
    I32AtomicRmwOr "i32.atomic.rmw.or" i32_atomic_rmw_or 4 [Addr I32 -> I32];
    I64AtomicRmwOr "i64.atomic.rmw.or" i64_atomic_rmw_or 8 [Addr I64 -> I64];
    I32AtomicRmw8OrU "i32.atomic.rmw8.or_u" i32_atomic_rmw8_or_u 1 [Addr I32 -> I32];
    I32AtomicRmw16OrU "i32.atomic.rmw16.or_u" i32_atomic_rmw16_or_u 2 [Addr I32 -> I32];
    I64AtomicRmw8OrU "i64.atomic.rmw8.or_u" i64_atomic_rmw8_or_u 1 [Addr I64 -> I64];
    I64AtomicRmw16OrU "i64.atomic.rmw16.or_u" i64_atomic_rmw16_or_u 2 [Addr I64 -> I64];
    I64AtomicRmw32OrU "i64.atomic.rmw32.or_u" i64_atomic_rmw32_or_u 4 [Addr I64 -> I64];
    I32AtomicRmwXor "i32.atomic.rmw.xor" i32_atomic_rmw_xor 4 [Addr I32 -> I32];
    I64AtomicRmwXor "i64.atomic.rmw.xor" i64_atomic_rmw_xor 8 [Addr I64 -> I64];
    I32AtomicRmw8XorU "i32.atomic.rmw8.xor_u" i32_atomic_rmw8_xor_u 1 [Addr I32 -> I32];
    I32AtomicRmw16XorU "i32.atomic.rmw16.xor_u" i32_atomic_rmw16_xor_u 2 [Addr I32 -> I32];
    I64AtomicRmw8XorU "i64.atomic.rmw8.xor_u" i64_atomic_rmw8_xor_u 1 [Addr I64 -> I64];
    I64AtomicRmw16XorU "i64.atomic.rmw16.xor_u" i64_atomic_rmw16_xor_u 2 [Addr I64 -> I64];
    I64AtomicRmw32XorU "i64.atomic.rmw32.xor_u" i64_atomic_rmw32_xor_u 4 [Addr I64 -> I64];
    I32AtomicRmwXchg "i32.atomic.rmw.xchg" i32_atomic_rmw_xchg 4 [Addr I32 -> I32];
    I64AtomicRmwXchg "i64.atomic.rmw.xchg" i64_atomic_rmw_xchg 8 [Addr I64 -> I64];
    I32AtomicRmw8XchgU "i32.atomic.rmw8.xchg_u" i32_atomic_rmw8_xchg_u 1 [Addr I32 -> I32];
    I32AtomicRmw16XchgU "i32.atomic.rmw16.xchg_u" i32_atomic_rmw16_xchg_u 2 [Addr I32 -> I32];
    I64AtomicRmw8XchgU "i64.atomic.rmw8.xchg_u" i64_atomic_rmw8_xchg_u 1 [Addr I64 -> I64];
    I64AtomicRmw16XchgU "i64.atomic.rmw16.xchg_u" i64_atomic_rmw16_xchg_u 2 [Addr I64 -> I64];
    I64AtomicRmw32XchgU "i64.atomic.rmw32.xchg_u" i64_atomic_rmw32_xchg_u 4 [Addr I64 -> I64];
    I32AtomicRmwCmpxchg "i32.atomic.rmw.cmpxchg" i32_atomic_rmw_cmpxchg 4 [Addr I32 I32 -> I32];
    I64AtomicRmwCmpxchg "i64.atomic.rmw.cmpxchg" i64_atomic_rmw_cmpxchg 8 [Addr I64 I64 -> I64];
    I32AtomicRmw8CmpxchgU "i32.atomic.rmw8.cmpxchg_u" i32_atomic_rmw8_cmpxchg_u 1 [Addr I32 I32 -> I32];
    I32AtomicRmw16CmpxchgU "i32.atomic.rmw16.cmpxchg_u" i32_atomic_rmw16_cmpxchg_u 2 [Addr I32 I32 -> I32];
    I64AtomicRmw8CmpxchgU "i64.atomic.rmw8.cmpxchg_u" i64_atomic_rmw8_cmpxchg_u 1 [Addr I64 I64 -> I64];
    I64AtomicRmw16CmpxchgU "i64.atomic.rmw16.cmpxchg_u" i64_atomic_rmw16_cmpxchg_u 2 [Addr I64 I64 -> I64];
    I64AtomicRmw32CmpxchgU "i64.atomic.rmw32.cmpxchg_u" i64_atomic_rmw32_cmpxchg_u 4 [Addr I64 I64 -> I64];
    V128Load "v128.load" v128_load 16 [Addr -> V128];
    V128Load8x8S "v128.load8x8_s" v128_load8x8_s 8 [Addr -> V128];
    V128Load8x8U "v128.load8x8_u" v128_load8x8_u 8 [Addr -> V128];
    V128Load16x4S "v128.load16x4_s" v128_load16x4_s 8 [Addr -> V128];
    V128Load16x4U "v128.load16x4_u" v128_load16x4_u 8 [Addr -> V128];
    V128Load32x2S "v128.load32x2_s" v128_load32x2_s 8 [Addr -> V128];
    V128Load32x2U "v128.load32x2_u" v128_load32x2_u 8 [Addr -> V128];
    V128Load8Splat "v128.load8_splat" v128_load8_splat 1 [Addr -> V128];
    V128Load16Splat "v128.load16_splat" v128_load16_splat 2 [Addr -> V128];
    V128Load32Splat "v128.load32_splat" v128_load32_splat 4 [Addr -> V128];
    V128Load64Splat "v128.load64_splat" v128_load64_splat 8 [Addr -> V128];
    V128Load32Zero "v128.load32_zero" v128_load32_zero 4 [Addr -> V128];
    V128Load64Zero "v128.load64_zero" v128_load64_zero 8 [Addr -> V128];
    V128Store "v128.store" v128_store 16 [Addr V128 ->];
} } }

/// As [`for_each_access_instr`](crate::for_each_access_instr), for those that also name a lane.
#[macro_export]
macro_rules! for_each_lane_access_instr {
    ($expand:ident) => {
        $expand! {
            V128Load8Lane "v128.load8_lane" v128_load8_lane 1 [Addr V128 -> V128];
            V128Load16Lane "v128.load16_lane" v128_load16_lane 2 [Addr V128 -> V128];
            V128Load32Lane "v128.load32_lane" v128_load32_lane 4 [Addr V128 -> V128];
            V128Load64Lane "v128.load64_lane" v128_load64_lane 8 [Addr V128 -> V128];
            V128Store8Lane "v128.store8_lane" v128_store8_lane 1 [Addr V128 ->];
            V128Store16Lane "v128.store16_lane" v128_store16_lane 2 [Addr V128 ->];
            V128Store32Lane "v128.store32_lane" v128_store32_lane 4 [Addr V128 ->];
            V128Store64Lane "v128.store64_lane" v128_store64_lane 8 [Addr V128 ->];
        }
    };
}
