//! Instructions that name one lane of a vector.

/// Passes rows of `Variant "keyword" encoder_method [operands -> results];` to a macro.
#[macro_export]
macro_rules! for_each_lane_instr {
    ($expand:ident) => {
        $expand! {
            I8x16ExtractLaneS "i8x16.extract_lane_s" i8x16_extract_lane_s [V128 -> I32];
            I8x16ExtractLaneU "i8x16.extract_lane_u" i8x16_extract_lane_u [V128 -> I32];
            I8x16ReplaceLane "i8x16.replace_lane" i8x16_replace_lane [V128 I32 -> V128];
            I16x8ExtractLaneS "i16x8.extract_lane_s" i16x8_extract_lane_s [V128 -> I32];
            I16x8ExtractLaneU "i16x8.extract_lane_u" i16x8_extract_lane_u [V128 -> I32];
            I16x8ReplaceLane "i16x8.replace_lane" i16x8_replace_lane [V128 I32 -> V128];
            I32x4ExtractLane "i32x4.extract_lane" i32x4_extract_lane [V128 -> I32];
            I32x4ReplaceLane "i32x4.replace_lane" i32x4_replace_lane [V128 I32 -> V128];
            I64x2ExtractLane "i64x2.extract_lane" i64x2_extract_lane [V128 -> I64];
            I64x2ReplaceLane "i64x2.replace_lane" i64x2_replace_lane [V128 I64 -> V128];
            F32x4ExtractLane "f32x4.extract_lane" f32x4_extract_lane [V128 -> F32];
            F32x4ReplaceLane "f32x4.replace_lane" f32x4_replace_lane [V128 F32 -> V128];
            F64x2ExtractLane "f64x2.extract_lane" f64x2_extract_lane [V128 -> F64];
            F64x2ReplaceLane "f64x2.replace_lane" f64x2_replace_lane [V128 F64 -> V128];
        }
    };
}
