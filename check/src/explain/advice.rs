//! Plain words for the validator's messages, and their fixes. Each still starts as the
//! specification's test suite names its fault.

use wasmparser::Error;
use waxen_ast::Space;
use waxen_ast::typing::Catalog;

/// A part of wasmparser's message, what to say in place of it all unless that is empty, and what
/// to do unless that is empty.
#[rustfmt::skip]
const ADVICE: &[(&str, &str, &str)] = &[
    ("array is immutable", "immutable array: its elements cannot be set",
        "give them a type such as `(mut i32)`"),
    ("struct field is immutable", "immutable field: it cannot be set",
        "give the field a type such as `(mut i32)`"),
    ("global.get of mutable global", "constant expression required: this global is mutable",
        "read an immutable global, or set the value in a start function"),
    ("must not be larger than natural", "alignment must not be larger than natural",
        "`align=` is at most the number of bytes accessed"),
    ("must always specify maximum alignment", "atomic alignment must be natural",
        "leave `align=` out"),
    ("offset out of range", "offset out of range: a 32-bit memory takes offsets below 2^32", ""),
    ("SIMD index out of bounds", "invalid lane index",
        "lanes count from 0, and a shuffle has those of both operands"),
    ("only takes integral types", "type mismatch: a plain `select` takes only numbers and vectors",
        "references need their type, as in `select (result funcref)`"),
    ("invalid result arity", "invalid result arity: a `select` gives exactly one value", ""),
    ("invalid start function type", "", "a start function has no parameters and no results"),
    ("non-empty tag result type", "a tag for exceptions cannot have results",
        "what it carries are its parameters"),
    ("cannot have a final super type", "", "write the supertype as `(sub ...)`, without `final`"),
    ("sub type must match super type", "",
        "a subtype is of the same kind and starts with the same fields; only immutable ones may narrow"),
    ("supertypes must be defined before", "", "move the supertype up"),
    ("non-defaultable element type", "type mismatch: this table cannot start out full of nulls",
        "give it an initial value, or a nullable type"),
    ("field is not defaultable", "", "give the values yourself, or make the type nullable"),
    ("shared memory must have maximum", "", "give both limits, as in `(memory 1 16 shared)`"),
    ("size minimum must not be greater", "", "the initial size comes first, then the largest"),
    ("0x10000 65536-byte pages", "memory size must be at most 65536 pages (4 GiB)",
        "sizes count pages of 64 KiB, not bytes; `(memory i64 ...)` may be larger"),
    ("0x1000000000000 65536-byte pages", "memory size must be at most 2^48 pages", ""),
    ("at most 0xffffffff entries", "table size must be at most 4294967295 elements",
        "`(table i64 ...)` may be larger"),
    ("invalid custom page size", "", "a page has 1 or 65536 bytes"),
    ("with type <= funcref", "type mismatch: the table of an indirect call must hold functions",
        "declare it as in `(table 1 funcref)`"),
    ("br_table target labels have different",
        "type mismatch: the labels of this `br_table` take different numbers of values",
        "a `block` takes its results, and a `loop` its parameters"),
    ("current function requires result type", "",
        "a tail call gives its results to the caller's caller: use `call`, or match the types"),
    ("catch label must have", "type mismatch: the label of a `catch` must take its tag's values",
        "give the block the tag's parameters as results"),
    ("catch_ref label must have",
        "type mismatch: the label of a `catch_ref` must take its tag's values and an `exnref`", ""),
    ("catch_all_ref label must",
        "type mismatch: the label of a `catch_all_ref` must take one `exnref`", ""),
    ("to label with empty types", "type mismatch: the label of a cast must take a reference",
        "give the block a `(result ...)`"),
    ("br_on_non_null target",
        "type mismatch: the label of `br_on_non_null` must take the reference last",
        "give the block a `(result ...)`"),
    ("`get` with non-packed", "a packed value is read with a sign", "add `_s` or `_u`"),
    ("with non-packed storage types", "the value is not packed, so it is read without a sign",
        "leave out the `_s` or `_u`"),
    ("with packed storage types", "a packed value is read with a sign", "add `_s` or `_u`"),
    ("control frames remain at end of expression",
        "constant expression required", "a constant expression cannot hold a block"),
    ("unknown field", "unknown field: the struct has fewer", "fields count from 0"),
    ("unexpected heap type", "type mismatch: the instruction needs a type that the module defines",
        ""),
    ("forward describes reference", "a descriptor must come after the type that it describes", ""),
    ("data count section required", "",
        "`memory.init` and `data.drop` need one before the code section"),
];

/// How wasmparser's messages about an index that is too large begin, and how to define one more.
const UNKNOWN: [(&str, Space, &str); 7] = [
    ("unknown function", Space::Func, "(func)"),
    ("unknown table", Space::Table, "(table 1 funcref)"),
    ("unknown memory", Space::Memory, "(memory 1)"),
    ("unknown global", Space::Global, "(global i32 (i32.const 0))"),
    ("unknown tag", Space::Tag, "(tag)"),
    ("unknown elem segment", Space::Elem, "(elem func)"),
    ("unknown data segment", Space::Data, "(data \"\")"),
];

/// What to say for `error`, and what to do about it.
pub fn reworded(error: &Error, catalog: &Catalog) -> (String, Option<String>) {
    let message = error.message();
    let filled = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    if let Some((_, plain, hint)) = ADVICE.iter().find(|it| message.contains(it.0)) {
        return (filled(plain).unwrap_or_else(|| message.to_owned()), filled(hint));
    }
    // What follows the colon only says the same again.
    let unknown = message.split_once(": ").filter(|it| it.0.starts_with("unknown"));
    let plain = unknown.map_or_else(|| waxen_validate::describe(error), |it| it.0.to_owned());
    let hint = extent(&plain, catalog);
    (plain, hint)
}

/// Which indices there are, if `message` is about one that is too large.
fn extent(message: &str, catalog: &Catalog) -> Option<String> {
    let index = message.rsplit(' ').next().and_then(|it| it.parse::<usize>().ok());
    let is_defined = |space| index.is_some_and(|it| it < catalog.definitions(space).len());
    if message.starts_with("unknown type") {
        let hint = "it is defined too late: move it up, or put both types in one `(rec ...)`";
        return is_defined(Space::Type).then(|| hint.to_owned());
    }
    let &(_, space, example) = UNKNOWN.iter().find(|it| message.starts_with(it.0))?;
    let noun = space.keyword();
    Some(match catalog.definitions(space).len() {
        _ if is_defined(space) => format!("here only an imported or an earlier {noun} can be used"),
        0 => format!("the module has no {noun}; `{example}` defines one"),
        count => format!("the module's last {noun} is number {}", count - 1),
    })
}
