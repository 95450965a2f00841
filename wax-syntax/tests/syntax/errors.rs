use waxen_wax_syntax::{is_identifier, is_label, parse};

use crate::{EVERYTHING, assert_same_text, position, random};

fn report(source: &[u8]) -> String {
    let at = |offset| {
        let (line, column) = position(source, offset);
        format!("{line}:{column}")
    };
    let mut report = String::new();
    for error in parse(source).err().unwrap_or_default() {
        report += &format!("! {} {}", at(error.span.start), error.message);
        report.extend(
            error.related.iter().map(|(span, label)| format!("; {} {label}", at(span.start))),
        );
        report.extend(error.hint.map(|hint| format!("; {hint}")));
        report += "\n";
    }
    report
}

/// Each paragraph of `errors.txt` is a source, and then its errors on lines that start with `!`.
#[test]
fn errors_speak_of_the_language() {
    let expected = include_str!("errors.txt");
    let case = |paragraph: &str| {
        let source = paragraph.split("\n! ").next().unwrap().trim_end();
        format!("{source}\n{}", report(source.as_bytes()))
    };
    let actual = expected.split("\n\n").map(case).collect::<Vec<_>>().join("\n");
    println!("{actual}");
    assert_same_text(&actual, expected);
}

#[test]
fn only_a_comment_may_be_other_than_utf8() {
    assert_eq!(report(b"// \xe9\n"), "");
    assert_eq!(
        report(b"const a = \"\xe9\";"),
        "! 1:12 this byte is not UTF-8; save the file as UTF-8\n"
    );
}

#[test]
fn a_deep_condition_meets_a_limit() {
    let source = format!("#[if({}a{})] {{}}", "not(".repeat(10_000), ")".repeat(10_000));
    assert!(report(source.as_bytes()).contains("limit of 100"));
}

#[test]
fn identifiers_exclude_reserved_words() {
    assert!(is_label("loop") && !is_label("a'"));
    assert!(["a", "_a1", "é", "data", "i32", "a'"].into_iter().all(is_identifier));
    assert!(
        !["", "_", "1a", "a b", " a", "a.b", "a😀", "if", "nan"].into_iter().any(is_identifier)
    );
}

#[test]
fn damaged_text_gives_errors_within_it_or_formats() {
    let mut random = random(1);
    for _ in waxen_testing::seeds(300) {
        let mut source = EVERYTHING.as_bytes().to_vec();
        let (from, to) = (random(source.len()), random(source.len()));
        match random(3) {
            0 => source[to] = source[from],
            1 => drop(source.drain(to..source.len().min(to + random(9)))),
            _ => source.truncate(to),
        }
        match (parse(&source), str::from_utf8(&source)) {
            (Ok(_), Ok(source)) => drop(crate::format_faithfully(source)),
            (Ok(_), Err(_)) => {}
            (Err(errors), _) => {
                assert!(errors.iter().all(|it| source.get(it.span.range()).is_some()))
            }
        }
    }
}
