//! Advice on names that other languages have built in.

use crate::fault::Namespace;

/// The hint for a `name` that the module lacks.
pub fn advice(namespace: Namespace, name: &str) -> Option<&'static str> {
    use Namespace::{Types, Values};
    Some(match (namespace, name) {
        (Types, "int" | "long" | "float" | "double") => {
            "the number types are `i32`, `i64`, `f32` and `f64`"
        }
        (Types, "u32" | "u64" | "usize") => {
            "`i32` and `i64` serve for both signs, which operators such as `/u` tell apart"
        }
        (Types, "i8" | "i16") => "only a field or an element can be so small: use `i32`",
        (Types, "bool" | "char" | "u8" | "u16") => "small values are held in an `i32`",
        (Types, "string" | "String" | "str") => {
            "a string is an array: declare `type bytes = [mut i8];`, and write `&bytes`"
        }
        (Types, "void") => "to give nothing, leave out the `->` and its type",
        (Values, "true" | "false") => "write `1` for true and `0` for false",
        (Values, "break") => "put the loop in `'done: do { ... }`, and leave it by `br 'done`",
        (Values, "continue") => "give the loop a label, as in `'next: while`, and write `br 'next`",
        (Values, "sqrt" | "abs" | "min" | "max" | "floor" | "ceil") => {
            "it is a method of floats, as in `x.sqrt()`"
        }
        (Values, "print" | "println" | "printf" | "console") => {
            "nothing prints by itself: import a function that does"
        }
        _ => return None,
    })
}
