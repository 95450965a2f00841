//! Literals that stand for runs of bytes: data segments, vectors and strings.

use std::mem::take;

use waxen_ast::{
    Binder, Data, Destination, Index, NumericRun, Scalar, Shape, Span, StringLiteral, Text,
};

use super::Builder;

pub type Vector = [u8; 16];

/// What has been read of the current data segment.
#[derive(Default)]
pub struct Bytes {
    bytes: Vec<u8>,
    runs: Vec<NumericRun>,
}

impl Builder<'_> {
    pub fn data(&mut self, binder: Binder, destination: Option<Destination<Text>>) -> Data<Text> {
        let bytes = self.data.bytes[..].into();
        self.data.bytes.clear();
        Data { binder, destination, bytes, runs: take(&mut self.data.runs) }
    }

    pub fn data_string(&mut self, span: Span) {
        let appended = self.source.append_string(span, &mut self.data.bytes);
        self.accept(appended);
    }

    pub fn data_numbers(&mut self, scalar: Scalar, numbers: &[Span], span: Span) {
        if scalar == Scalar::V128 && !numbers.is_empty() {
            return self.refuse(span, "a vector starts with its shape, such as `i32x4`");
        }
        let bytes = self.numbers(scalar, numbers);
        self.numeric_run(scalar, &bytes, span);
    }

    pub fn data_vectors(&mut self, scalar: Scalar, vectors: &[Vector], span: Span) {
        if scalar != Scalar::V128 {
            self.refuse(span, "only a run of `v128` holds vectors");
        }
        self.numeric_run(Scalar::V128, vectors.as_flattened(), span);
    }

    fn numeric_run(&mut self, scalar: Scalar, bytes: &[u8], span: Span) {
        let start = self.data.bytes.len();
        self.data.bytes.extend(bytes);
        self.data.runs.push(NumericRun { scalar, range: start..start + bytes.len(), span });
    }

    pub fn vector(&mut self, shape: Shape, lanes: &[Span], span: Span) -> Vector {
        self.numbers(shape.lane(), lanes).try_into().unwrap_or_else(|_| {
            let (name, count) = (shape.keyword(), 16 / shape.lane().width());
            self.refuse(span, format!("`{name}` has {count} lanes, not {}", lanes.len()));
            [0; 16]
        })
    }

    fn numbers(&mut self, scalar: Scalar, numbers: &[Span]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(numbers.len() * scalar.width());
        for &span in numbers {
            let bits = self.literal(|source| source.scalar(span, scalar));
            bytes.extend(&bits.to_le_bytes()[..scalar.width()]);
        }
        bytes
    }

    pub fn string_literal(&mut self, ty: Option<Index>, strings: &[Span]) -> StringLiteral {
        let mut bytes = Vec::new();
        for &span in strings {
            self.literal(|source| source.append_string(span, &mut bytes));
        }
        StringLiteral { ty, bytes: bytes.into() }
    }
}
