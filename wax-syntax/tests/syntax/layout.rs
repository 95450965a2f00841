use crate::{EVERYTHING, assert_same_text, format, format_faithfully, parse, print, random};

#[test]
fn every_form_prints_and_formats_as_it_was_written() {
    assert_same_text(&print(&parse(EVERYTHING)), EVERYTHING);
    assert_same_text(&format(EVERYTHING), EVERYTHING);
}

#[test]
fn the_formatter_tidies_punctuation_and_keeps_spellings() {
    let source = "\u{feff}#!/bin/waxen run\r\n;fn f(_:i32,)->(i32){\r\n\r\n{g(1_0,'\\x41',);};;\r\n\r\n\r\n0xAB}";
    let expected = "#!/bin/waxen run\nfn f(i32) -> i32 {\n    do {\n        g(1_0, '\\x41');\n    }\n\n    0xAB;\n}\n";
    assert_same_text(
        &format_faithfully(source),
        &format!("\u{feff}{}", expected.replace('\n', "\r\n")),
    );
    assert_eq!(format("/* a\r\n b */\r\n// c\n"), "/* a\r\n b */\r\n// c\r\n");
}

#[test]
fn comments_outlive_the_tokens_that_say_nothing() {
    for source in [
        "memory m: i32 { } fn f ( ) -> ( ) { }",
        "table t: i32 &?func ; custom \"c\" after last = \"\" ;",
        "fn f ( _ : i32 , ) { let ( a , ) = 1.5 . abs ( ) ; ; { a ; } match a { _ : &t => { } ; _ => { } ; } }",
        "#[if(a)] { memory m: i32 { ; } } ; #[else] { ; } type t = { .. , } ;",
    ] {
        for comment in [" ", " /* c */ ", " // c\n", "\n// c\n"] {
            format_faithfully(&source.replace(' ', comment));
        }
    }
}

const COMMENTED: &str = "\
// Above.

/* Beside. */ fn f(
    a: i32, // After a parameter.
    // Below it.
) { // After a brace.
    g(/* Within. */ a /* Behind. */);

    // Above a statement.
    let x = // Before a value.
        1;
    if a {
        // Alone.
    } // Before `else`.
    else {}
    x; // At the end.
}

// Last.
";

#[test]
fn comments_keep_their_lines() {
    assert_same_text(&format_faithfully(COMMENTED), COMMENTED);
    assert_eq!(
        format("fn f() { g(1 // a\n) // b\n}"),
        "fn f() {\n    g(\n        1, // a\n    ); // b\n}\n"
    );
}

#[test]
fn the_printer_puts_comments_between_lines() {
    let source =
        "// a\nconst x = 1; // b\n\n// c\nfn f() {\n    // d\n    nop; // e\n    // f\n}\n// g\n";
    assert_same_text(&print(&parse(source)), source);
}

/// The text without its layout and the punctuation that the formatter may add or drop.
fn skeleton(text: &str) -> String {
    text.chars().filter(|char| !char.is_whitespace() && !";,".contains(*char)).collect()
}

#[test]
fn planted_comments_stay_between_their_tokens() {
    let is_gap = |&offset: &usize| {
        let (before, after) = EVERYTHING.split_at(offset);
        let is_in_string =
            before.rsplit('\n').next().unwrap().replace("\\\"", "").matches('"').count() % 2 == 1;
        !is_in_string
            && (before.ends_with([' ', '(', '[', '{', '?'])
                || after.starts_with([' ', '\n', '(', ')', ']', '}', ',', ';']))
    };
    let gaps: Vec<_> = EVERYTHING.char_indices().map(|(offset, _)| offset).filter(is_gap).collect();
    for seed in waxen_testing::seeds(60) {
        let mut random = random(seed);
        let mut source = EVERYTHING.to_owned();
        for &gap in gaps.iter().rev() {
            while random(2 + seed as usize % 60) == 0 {
                let forms = [
                    " /*#*/",
                    " /*#*/\n",
                    "\n/*#*/",
                    "\n\n/*#\n */\n\n",
                    " //#\n",
                    "\n//#\n",
                    "\n\n",
                ];
                source.insert_str(gap, &forms[random(forms.len())].replace('#', &gap.to_string()));
            }
        }
        assert_eq!(skeleton(&format_faithfully(&source)), skeleton(&source));
    }
}

#[test]
fn ten_thousand_levels_need_little_stack_and_linear_space() {
    let check = || {
        for (open, core, close) in [
            ("do {", "", "}"),
            ("(", "1", ")"),
            ("f(", "1", ")"),
            ("-", "1", ""),
            ("", "1", " + 1"),
            ("", "a", ".b()"),
            ("a ? b : ", "c", ""),
            ("if a {} else ", "{}", ""),
            ("#[likely] ", "a", ""),
            ("#[if(a)] {", "", "}"),
        ] {
            let nest = format!("{}{core}{}", open.repeat(10_000), close.repeat(10_000));
            let as_items = if open.starts_with("#[if") { &nest } else { "" };
            assert!(
                format_faithfully(&format!("fn f() {{ {nest} }} {as_items}")).len() < 600 * 10_000
            );
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_large_file_reads_the_same_wherever_it_is_cut() {
    let functions = "// Above.\nfn f() {\n    g(1, x);\n}\n\n".repeat(2000);
    for source in [
        format!("{EVERYTHING}\n").repeat(60) + EVERYTHING,
        format!("{functions}/*\n{functions}*/\n{functions}fn f() {{}}\n"),
    ] {
        assert_same_text(&print(&parse(&source)), &source);
    }
    let faulty = format!("{functions}{functions}fn 1");
    let errors = waxen_wax_syntax::parse(faulty.as_bytes()).unwrap_err();
    assert_eq!(Vec::from_iter(errors.iter().map(|it| &faulty[it.span.range()])), ["1"]);
}
