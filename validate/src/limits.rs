//! The limits of wasmparser whose errors do not state them.

use wasmparser::Error;

/// The start of an error's message, the limit, and what it counts.
const LIMITS: [(&str, u32, &str); 18] = [
    ("too many locals", 50_000, "locals in a function"),
    ("function params size", 1000, "parameters"),
    ("function returns size", 1000, "results"),
    ("struct fields size", 10_000, "fields in a struct"),
    ("rec group types size", 1_000_000, "types"),
    ("type index greater than", 1_000_000, "types"),
    ("type index too large", 1_000_000, "types"),
    ("implementation limit: type index", 1_000_000, "types"),
    ("implementation error: type index", 1_000_000, "types"),
    ("supertype idxs size", 5, "supertypes"),
    ("sub type hierarchy too deep", 63, "levels of subtyping"),
    ("catches size", 10_000, "catch clauses"),
    ("resume table size", 10_000, "handlers"),
    ("select types size", 10, "types in a `select`"),
    ("br_table size", 7_654_321, "labels in a `br_table`"),
    ("string size out of bounds", 100_000, "bytes in a name"),
    ("number of elements is out of bounds", 10_000_000, "elements in a segment"),
    ("data count section specifies too many", 100_000, "data segments"),
];

/// The message of `error`, with the value of the limit that it is about, if any.
pub fn describe(error: &Error) -> String {
    let message = error.message();
    match LIMITS.iter().find(|(start, ..)| message.starts_with(start)) {
        Some((_, limit, counted)) => format!("{message}: the limit is {limit} {counted}"),
        None => message.to_owned(),
    }
}
