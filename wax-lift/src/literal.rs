//! The spelling of numbers.

use waxen_ast::{Scalar, Span};
use waxen_wax_syntax::tree::{ExprKind, List, UnaryOp};

use crate::draft::Draft;

impl Draft<'_> {
    /// An integer of `bits` bits, with the sign and radix that it has at `span` of the WAT.
    pub fn integer(&mut self, value: i64, bits: u32, span: Span) -> ExprKind {
        let unsigned = value as u64 & (u64::MAX >> (64 - bits));
        let written = self.context.origin.wat.and_then(|wat| wat.get(span.range()));
        let (is_negative, is_hex) = match written {
            Some(text) => (value < 0 && text.contains(&b'-'), text.contains(&b'x')),
            None => (value < 0 && !is_pattern(unsigned, value), is_pattern(unsigned, value)),
        };
        let value = if is_negative { value.unsigned_abs() } else { unsigned };
        self.signed(is_negative, ExprKind::Int { value, is_hex })
    }

    pub fn f32(&mut self, bits: u32) -> ExprKind {
        let value = f32::from_bits(bits);
        let digits = match value.is_nan() {
            true => nan(bits.into(), f32::MANTISSA_DIGITS).into(),
            false => zmij::Buffer::new().format(value.abs()).into(),
        };
        self.signed(value.is_sign_negative(), ExprKind::Float(digits))
    }

    pub fn f64(&mut self, bits: u64) -> ExprKind {
        let value = f64::from_bits(bits);
        let digits = match value.is_nan() {
            true => nan(bits, f64::MANTISSA_DIGITS).into(),
            false => zmij::Buffer::new().format(value.abs()).into(),
        };
        self.signed(value.is_sign_negative(), ExprKind::Float(digits))
    }

    /// The numbers of type `scalar` that `bytes` hold.
    pub fn numbers(&mut self, scalar: Scalar, bytes: &[u8]) -> List {
        let unused_bits = 64 - 8 * scalar.width() as u32;
        let mut numbers = Vec::new();
        for bytes in bytes.chunks_exact(scalar.width()) {
            let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
            let value = (bits << unused_bits) as i64 >> unused_bits;
            let kind = match scalar {
                Scalar::F32 => self.f32(bits as u32),
                Scalar::F64 => self.f64(bits),
                _ if is_pattern(bits, value) => ExprKind::Int { value: bits, is_hex: true },
                _ => self.signed(value < 0, decimal(value.unsigned_abs())),
            };
            numbers.push(self.node(kind));
        }
        self.tree.add_list(numbers)
    }

    fn signed(&mut self, is_negative: bool, magnitude: ExprKind) -> ExprKind {
        if is_negative { ExprKind::Unary(UnaryOp::Neg, self.node(magnitude)) } else { magnitude }
    }
}

pub fn decimal(value: u64) -> ExprKind {
    ExprKind::Int { value, is_hex: false }
}

/// Whether a number reads better as bits: it is a mask, or too large for a count or an address.
fn is_pattern(unsigned: u64, signed: i64) -> bool {
    let edges = (unsigned ^ unsigned << 1).count_ones();
    match signed.unsigned_abs() {
        ..0xffff => false,
        0xffff..0x1000_0000 => edges <= 2,
        _ => edges <= 2 || signed % 1000 != 0,
    }
}

fn nan(bits: u64, digits: u32) -> String {
    let payload = bits & ((1 << (digits - 1)) - 1);
    if payload == 1 << (digits - 2) { "nan".into() } else { format!("nan:{payload:#x}") }
}
