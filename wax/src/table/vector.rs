//! A vector instruction is a method, named by moving its shape to the end: `add_i32x4`.

use std::sync::LazyLock;

use waxen_ast::{Lane, Plain, Shape};

use super::Spelling;

/// `a.shuffle_i8x16(lane, ..., b)`
pub const SHUFFLE_METHOD: &str = "shuffle_i8x16";

pub fn spelling(op: Plain) -> Option<Spelling> {
    static METHODS: LazyLock<Vec<Option<String>>> =
        LazyLock::new(|| Plain::ALL.iter().map(|op| method(op.keyword())).collect());
    METHODS[op as usize].as_deref().map(Spelling::Method)
}

/// The name in `v.name(lane)` or `v.name(lane, x)`.
pub fn lane_method(op: Lane) -> &'static str {
    static METHODS: LazyLock<Vec<String>> =
        LazyLock::new(|| Lane::ALL.iter().filter_map(|op| method(op.keyword())).collect());
    &METHODS[op as usize]
}

fn method(keyword: &str) -> Option<String> {
    let (shape, operation) = keyword.split_once('.')?;
    let is_vector = shape == "v128" || Shape::from_keyword(shape.as_bytes()).is_some();
    is_vector.then(|| [operation, "_", shape].concat())
}
