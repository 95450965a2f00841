use waxen_wax_syntax::tree::{ExprKind, Module};

use crate::{parse, print, random};

/// The module with no parentheses, or with them around every operation.
fn with_parentheses(source: &str, everywhere: bool) -> Module {
    let mut module = parse(source);
    for id in module.expr_ids() {
        while let ExprKind::Paren(inner) = module[id].kind {
            module[id] = module[inner].clone();
        }
    }
    for id in module.expr_ids().filter(|_| everywhere) {
        if !matches!(module[id].kind, ExprKind::Var(_) | ExprKind::Int { .. }) {
            let inner = module.add(module[id].kind.clone(), module[id].span);
            module[id].kind = ExprKind::Paren(inner);
        }
    }
    module
}

#[test]
fn operators_group_as_the_guide_says() {
    for (flat, grouped) in [
        ("a | b ^ c & d << e + f * g", "(a | (b ^ (c & (d << (e + (f * g))))))"),
        ("a * b + c << d & e ^ f | g", "((((((a * b) + c) << d) & e) ^ f) | g)"),
        ("a - b * c - d == e & f", "(((a - (b * c)) - d) == (e & f))"),
        ("-a.b! as i64 * c", "(((-((a.b)!)) as i64) * c)"),
        ("a <s b ? c : d ? e : f", "((a <s b) ? c : (d ? e : f))"),
        ("x := br_if 'l a + b", "(x := (br_if 'l (a + b)))"),
    ] {
        let [flat, grouped] = [flat, grouped].map(|it| format!("const _x = {it};\n"));
        assert_eq!(print(&with_parentheses(&flat, true)), grouped);
    }
}

#[test]
fn the_printer_clarifies_what_the_formatter_leaves() {
    let source = "const _x = 1 << n - 1 & m == a + b * c;\n";
    assert_eq!(print(&parse(source)), "const _x = (1 << (n - 1) & m) == a + b * c;\n");
    assert_eq!(crate::format(source), source);
}

fn expression(depth: usize, random: &mut impl FnMut(usize) -> usize) -> String {
    const FORMS: &[&str] = &[
        "$ + $",
        "$ - $",
        "$ * $",
        "$ | $",
        "$ | $",
        "$ & $",
        "$ << $",
        "$ == $",
        "$ <s $",
        "-$",
        "+$",
        "!$",
        "$!",
        "$.f",
        "$[$]",
        "$($)",
        "$ as i32",
        "$ is &t",
        "$ ? $ : $",
        "x := $",
        "br_if 'l $",
        "#[likely] $",
        "[$]",
        "[$; $]",
        "{f: $}",
        "do { $; }",
        "if $ { $ }",
        "($, $)",
        "$ on []",
        "dispatch $ [else 'l] {}",
        "br_on_cast 'l &t $",
    ];
    if depth == 0 || random(5) == 0 {
        return ["a", "1", "_"][random(3)].into();
    }
    let mut parts = FORMS[random(FORMS.len())].split('$');
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |text, part| format!("{text}({}){part}", expression(depth - 1, random)))
}

#[test]
fn printed_parentheses_keep_every_grouping() {
    let mut random = random(1);
    for _ in waxen_testing::seeds(2000) {
        let source = format!("fn f() {{ {} }}", expression(4, &mut random));
        let minimal = print(&with_parentheses(&source, false));
        let [before, after] = [&source, &minimal].map(|it| print(&with_parentheses(it, true)));
        assert_eq!(after, before, "{minimal}");
    }
}
