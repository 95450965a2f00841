//! Hints for commands that cannot be read.

const RETURN: &str = r#"(assert_return (invoke "name" (i32.const 1)) (i32.const 2))"#;

/// The keyword of a command, and a sound use of it.
const EXAMPLES: [(&str, &str); 10] = [
    ("assert_return", RETURN),
    ("assert_trap", r#"(assert_trap (invoke "name") "unreachable")"#),
    ("assert_exhaustion", r#"(assert_exhaustion (invoke "name") "call stack exhausted")"#),
    ("assert_exception", r#"(assert_exception (invoke "name"))"#),
    ("assert_malformed", r#"(assert_malformed (module quote "(func nap)") "unknown operator")"#),
    ("assert_invalid", r#"(assert_invalid (module (func drop)) "type mismatch")"#),
    ("assert_unlinkable", r#"(assert_unlinkable (module $id) "unknown import")"#),
    ("invoke", r#"(invoke "name" (i32.const 1))"#),
    ("get", r#"(get "name")"#),
    ("register", r#"(register "name" $id)"#),
];

/// Commands of older scripts, and what has taken their place.
const OUTDATED: [(&str, &str); 4] = [
    ("assert_eq", RETURN),
    ("assert_return_nan", r#"(assert_return (invoke "name") (f32.const nan:arithmetic))"#),
    (
        "assert_return_arithmetic_nan",
        r#"(assert_return (invoke "name") (f32.const nan:arithmetic))"#,
    ),
    ("assert_return_canonical_nan", r#"(assert_return (invoke "name") (f32.const nan:canonical))"#),
];

/// The hint for a fault in a command that starts with `keyword`.
pub fn for_command(keyword: &[u8]) -> Option<String> {
    let find = |table: &[(&str, &'static str)]| {
        table.iter().find(|it| it.0.as_bytes() == keyword).map(|it| it.1)
    };
    if waxen_lexer::Keyword::from_keyword(keyword).is_some_and(|it| it.opens_field()) {
        return Some("in a script, it belongs inside a `(module ...)`".to_owned());
    }
    match find(&OUTDATED) {
        Some(present) => Some(format!("this command is gone: write it as in `{present}`")),
        None => Some(format!("it is written as in `{}`", find(&EXAMPLES)?)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_example_parses() {
        for (_, example) in super::EXAMPLES.iter().chain(&super::OUTDATED) {
            assert_eq!(crate::script::check_syntax(example.as_bytes()), Ok(()), "{example}");
        }
    }
}
