//! Better words for those errors of wasmparser that need no knowledge of the module.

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

/// The start of a message that speaks of the reader's insides, and what to say in its place.
const REWORDED: [(&str, &str); 5] = [
    ("unexpected end-of-file", "unexpected end: more bytes should follow"),
    ("control frames remain", "unexpected end: a block or an expression lacks its `end`"),
    ("operators remaining after end", "instructions follow the last `end`"),
    ("malformed memop", "malformed alignment in a load or a store"),
    ("invalid table resizable limits", "invalid table limits flags"),
];

/// The message of `error` in plain words, with the value of the limit that it is about, if any.
pub fn describe(error: &Error) -> String {
    let message = error.message();
    if let Some((_, limit, counted)) = LIMITS.iter().find(|it| message.starts_with(it.0)) {
        return format!("too many {counted}: the limit is {limit}");
    }
    let plain = REWORDED.iter().find(|it| message.starts_with(it.0)).map(|it| it.1);
    let about_number = || Some(message.strip_prefix("invalid var_")?.split_once(": ")?.1);
    plain.or_else(about_number).unwrap_or(message).to_owned()
}
