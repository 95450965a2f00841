//! The spellings that follow no rule.

use waxen_ast::NumType::{self, F32, F64, I32, I64};
use waxen_ast::Plain::{self, *};
use waxen_wax_syntax::tree::{BinaryOp as B, UnaryOp};

use super::Conversion;
use super::Spelling::{self, *};

/// The instructions of a row differ in the type of their first operand.
pub const ROWS: &[(Spelling, &[Plain])] = &[
    (Binary(B::Add), &[I32Add, I64Add, F32Add, F64Add]),
    (Binary(B::Sub), &[I32Sub, I64Sub, F32Sub, F64Sub]),
    (Binary(B::Mul), &[I32Mul, I64Mul, F32Mul, F64Mul]),
    (Binary(B::Div), &[F32Div, F64Div]),
    (Binary(B::DivS), &[I32DivS, I64DivS]),
    (Binary(B::DivU), &[I32DivU, I64DivU]),
    (Binary(B::RemS), &[I32RemS, I64RemS]),
    (Binary(B::RemU), &[I32RemU, I64RemU]),
    (Binary(B::And), &[I32And, I64And]),
    (Binary(B::Or), &[I32Or, I64Or]),
    (Binary(B::Xor), &[I32Xor, I64Xor]),
    (Binary(B::Shl), &[I32Shl, I64Shl]),
    (Binary(B::ShrS), &[I32ShrS, I64ShrS]),
    (Binary(B::ShrU), &[I32ShrU, I64ShrU]),
    (Binary(B::Eq), &[I32Eq, I64Eq, F32Eq, F64Eq]),
    (Binary(B::Ne), &[I32Ne, I64Ne, F32Ne, F64Ne]),
    (Binary(B::Lt), &[F32Lt, F64Lt]),
    (Binary(B::LtS), &[I32LtS, I64LtS]),
    (Binary(B::LtU), &[I32LtU, I64LtU]),
    (Binary(B::Le), &[F32Le, F64Le]),
    (Binary(B::LeS), &[I32LeS, I64LeS]),
    (Binary(B::LeU), &[I32LeU, I64LeU]),
    (Binary(B::Gt), &[F32Gt, F64Gt]),
    (Binary(B::GtS), &[I32GtS, I64GtS]),
    (Binary(B::GtU), &[I32GtU, I64GtU]),
    (Binary(B::Ge), &[F32Ge, F64Ge]),
    (Binary(B::GeS), &[I32GeS, I64GeS]),
    (Binary(B::GeU), &[I32GeU, I64GeU]),
    (Unary(UnaryOp::Not), &[I32Eqz, I64Eqz]),
    (Unary(UnaryOp::Neg), &[F32Neg, F64Neg]),
    (Method("clz"), &[I32Clz, I64Clz]),
    (Method("ctz"), &[I32Ctz, I64Ctz]),
    (Method("popcnt"), &[I32Popcnt, I64Popcnt]),
    (Method("rotl"), &[I32Rotl, I64Rotl]),
    (Method("rotr"), &[I32Rotr, I64Rotr]),
    (Method("extend8_s"), &[I32Extend8S, I64Extend8S]),
    (Method("extend16_s"), &[I32Extend16S, I64Extend16S]),
    (Method("abs"), &[F32Abs, F64Abs]),
    (Method("ceil"), &[F32Ceil, F64Ceil]),
    (Method("floor"), &[F32Floor, F64Floor]),
    (Method("trunc"), &[F32Trunc, F64Trunc]),
    (Method("nearest"), &[F32Nearest, F64Nearest]),
    (Method("sqrt"), &[F32Sqrt, F64Sqrt]),
    (Method("min"), &[F32Min, F64Min]),
    (Method("max"), &[F32Max, F64Max]),
    (Method("copysign"), &[F32Copysign, F64Copysign]),
    (Method("to_bits"), &[I32ReinterpretF32, I64ReinterpretF64]),
    (Method("from_bits"), &[F32ReinterpretI32, F64ReinterpretI64]),
    (Cast(Conversion::Bare(I32)), &[I32WrapI64]),
    (Cast(Conversion::Bare(F32)), &[F32DemoteF64]),
    (Cast(Conversion::Bare(F64)), &[F64PromoteF32]),
    (signed(I32), &[I32TruncSatF32S, I32TruncSatF64S]),
    (unsigned(I32), &[I32TruncSatF32U, I32TruncSatF64U]),
    (signed(I64), &[I64ExtendI32S, I64TruncSatF32S, I64TruncSatF64S]),
    (unsigned(I64), &[I64ExtendI32U, I64TruncSatF32U, I64TruncSatF64U]),
    (signed(F32), &[F32ConvertI32S, F32ConvertI64S]),
    (unsigned(F32), &[F32ConvertI32U, F32ConvertI64U]),
    (signed(F64), &[F64ConvertI32S, F64ConvertI64S]),
    (unsigned(F64), &[F64ConvertI32U, F64ConvertI64U]),
    (signed_strict(I32), &[I32TruncF32S, I32TruncF64S]),
    (unsigned_strict(I32), &[I32TruncF32U, I32TruncF64U]),
    (signed_strict(I64), &[I64TruncF32S, I64TruncF64S]),
    (unsigned_strict(I64), &[I64TruncF32U, I64TruncF64U]),
    (Path("i64", "add128"), &[I64Add128]),
    (Path("i64", "sub128"), &[I64Sub128]),
    (Path("i64", "mul_wide_s"), &[I64MulWideS]),
    (Path("i64", "mul_wide_u"), &[I64MulWideU]),
    (Path("v128", "bitselect"), &[V128Bitselect]),
];

const fn signed(ty: NumType) -> Spelling {
    Cast(Conversion::Signed { ty, is_signed: true, is_strict: false })
}

const fn unsigned(ty: NumType) -> Spelling {
    Cast(Conversion::Signed { ty, is_signed: false, is_strict: false })
}

const fn signed_strict(ty: NumType) -> Spelling {
    Cast(Conversion::Signed { ty, is_signed: true, is_strict: true })
}

const fn unsigned_strict(ty: NumType) -> Spelling {
    Cast(Conversion::Signed { ty, is_signed: false, is_strict: true })
}
