//! Inputs that are large in one direction.

use waxen_check::check;

use crate::{assemble, defining, parse};

#[test]
fn deep_blocks_and_conditionals_need_no_deep_stack() {
    let (open, close) = ("(block $l (@if $a (@then ".repeat(10_000), ")))".repeat(10_000));
    let text = format!("(func {open} (br $l) {close})");
    let standard = format!("(func {} br 0 {})", "block ".repeat(10_000), "end ".repeat(10_000));
    assert_eq!(assemble(&text, &defining(&["a"])), assemble(&standard, &defining(&[])));
}

#[test]
fn every_unknown_id_is_reported_and_the_first_get_suggestions() {
    let text: String = (0..1000).map(|n| format!("(func $func{n} (call $fnuc{n}))")).collect();
    let errors = check(&parse(&text), &defining(&[]));
    assert_eq!(errors.len(), 1000);
    assert_eq!(errors[0].hint.as_deref(), Some("did you mean `$func0`?"));
    assert_eq!(errors[999].hint, None);
}

#[test]
fn a_limit_is_stated_with_its_value() {
    let many = |word: &str, count| word.repeat(count);
    let chain: String = (0..64).map(|n| format!("(type (sub {n} (struct)))")).collect();
    for (text, limit) in [
        (format!("(func (local {}))", many("i32 ", 50_001)), 50000),
        (format!("(func (param {}))", many("i32 ", 1001)), 1000),
        (format!("(type (func (result {})))", many("i32 ", 1001)), 1000),
        (format!("(type (struct (field {})))", many("i8 ", 10_001)), 10000),
        (format!("(func (try_table {}))", many("(catch_all 0)", 10_001)), 10000),
        (format!("(func (export \"{}\"))", many("x", 100_001)), 100000),
        ("(func (local (ref null 2000000)))".into(), 1000000),
        (format!("(type (sub {} (struct)))", many("0 ", 6)), 5),
        (format!("(func select (result {}))", many("i32 ", 11)), 10),
        (format!("(type (sub (struct))) {chain}"), 63),
    ] {
        let message = check(&parse(&text), &defining(&[])).remove(0).message;
        assert!(message.ends_with(&format!("the limit is {limit}")), "{message}");
    }
}

#[test]
fn imports_and_exports_have_a_limit_together() {
    let imports = "(import \"m\" \"f\" (func (type 0)))".repeat(1000);
    let text = format!("(type (func (param {}))) {imports}", "i32 ".repeat(998));
    let message = check(&parse(&text), &defining(&[])).remove(0).message;
    assert!(message.contains("limit of 1000000"), "{message}");
}

#[test]
fn a_binary_that_no_size_could_describe_is_refused() {
    let mut module = parse(&format!("(data \"{}\")", "x".repeat(1 << 20)));
    // Copies of a segment share its bytes.
    module.fields = vec![module.fields[0].clone(); 1 << 12];
    let message = check(&module, &defining(&[])).remove(0).message;
    assert_eq!(message, "the binary would be over the limit of 4294967295 bytes");
}
