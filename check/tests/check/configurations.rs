//! Checking a module whose conditions are open.

use waxen_ast::Severity;
use waxen_check::check;

use crate::{defining, describe, parse};

#[track_caller]
fn finds(text: &str, expected: &str) {
    assert_eq!(describe(text, &check(&parse(text), &defining(&[]))), expected);
}

#[test]
fn an_error_says_when_it_arises() {
    finds(
        "(@if $other (@then)) (@if $debug (@then (func $log))) (func (call $log) (call $none))",
        "$log: unknown function `$log` | reachable when not debug\n$none: unknown function `$none`",
    );
    finds(
        r#"(@if (and (= $os "wasi") (<= $v (1 2 3))) (@then (start $f)))"#,
        r#"$f: unknown function `$f` | reachable when os = "wasi" and v < 1.2.4"#,
    );
}

#[test]
fn conditions_that_exclude_each_other_never_hold_together() {
    for (first, second) in [
        ("$a", "(not $a)"),
        (r#"(= $os "a")"#, r#"(= $os "b")"#),
        ("(< $v (5 0 0))", "(>= $v (5 1 0))"),
        ("(= $v (5 0 0))", "(> $v (5 0 0))"),
        ("(or $a $b)", "(and (not $b) (not $a))"),
    ] {
        finds(&format!("(@if {first} (@then (func $f))) (@if {second} (@then (func $f)))"), "");
    }
}

#[test]
fn conditions_that_overlap_hold_together() {
    finds(
        "(@if (<= $v (5 0 0)) (@then (func $f))) (@if (>= $v (5 0 0)) (@then (func $f)))",
        "$f: duplicate function `$f` | $f: first defined here \
         | reachable when v < 5.0.1 and v >= 5.0.0",
    );
}

#[test]
fn ill_typed_conditions_are_errors() {
    finds(
        r#"(@if $a (@then)) (@if (= $a "x") (@then))"#,
        "$a: `a` is used both as a string and as a boolean | $a: a boolean here",
    );
    finds(r#"(@if (< $a "x") (@then))"#, "$a: `<` compares versions, not a string");
}

#[test]
fn past_the_limit_every_branch_is_still_seen_and_the_rest_is_admitted() {
    let mut text: String = (0..40).map(|n| format!("(@if $v{n} (@then))")).collect();
    text += "(@if $last (@then) (@else (start $f)))";
    let found = check(&parse(&text), &defining(&[]));
    let (warnings, errors): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|it| it.severity == Severity::Warning);
    assert_eq!(describe(&text, &errors), "$f: unknown function `$f` | reachable when not last");
    assert!(warnings[0].message.contains("limit of 256 configurations"));
}

#[test]
fn an_error_names_only_the_variables_that_bear_on_it() {
    finds(
        "(@if $other (@then)) (@if (or $a (and $b $c)) (@then (start $f)))",
        "$f: unknown function `$f` | reachable when a, or b and c",
    );
    for count in [30, 1100] {
        let branch = |n| format!("(@if $v{n} (@then {}))", if n == 20 { "(start $f)" } else { "" });
        let found = check(&parse(&String::from_iter((0..count).map(branch))), &defining(&[]));
        let hints = found.iter().filter(|it| it.severity == Severity::Error).map(|it| &it.hint);
        assert_eq!(Vec::from_iter(hints.flatten()), ["reachable when v20"]);
    }
}
