//! Every construct that nests, through every step, on the stack that a library user's thread has.

use waxen::{Options, Printing, Source, Style};

const DEPTH: usize = 10_000;

/// No text has more bytes than this for each of the input's, as it would if indentation kept growing.
const MOST_EXPANSION: usize = 300;

/// `«opening¦middle¦closing»` in the template nests [`DEPTH`] deep.
fn expand(template: &str) -> String {
    match template.split(['«', '¦', '»']).collect::<Vec<_>>()[..] {
        [before, opening, middle, closing, after] => {
            [before, &opening.repeat(DEPTH), middle, &closing.repeat(DEPTH), after].concat()
        }
        _ => panic!("{template}"),
    }
}

fn survives(name: &'static str, templates: &'static [&str]) {
    let trips = move || {
        for template in templates {
            eprintln!("{template}");
            let text = expand(template);
            let source = Source::new(name, text.as_bytes()).unwrap();
            let binary = through_every_step(&source, &source.format(Style::default()).unwrap());
            through_every_step(&Source::new("deep.wasm", &binary).unwrap(), "");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(trips).unwrap().join().unwrap();
}

/// Gives the binary.
fn through_every_step(source: &Source, formatted: &str) -> Vec<u8> {
    let mut options = Options::default();
    options.lints.set("all=warning".parse().unwrap());
    assert!(!source.check(&options).has_errors());
    let print = |fold| source.to_text(&options, Printing { fold, ..Printing::default() }).unwrap();
    let wax = source.to_wax(&options, false).unwrap().0;
    for text in [formatted, &print(false), &print(true), &wax] {
        assert!(text.len() < MOST_EXPANSION * source.bytes().len().max(DEPTH));
    }
    options.settings.define("a");
    source.assemble(&options).unwrap().into_owned()
}

#[test]
fn blocks_of_wat() {
    survives(
        "deep.wat",
        &[
            "(func «(block $l (loop ¦(br $l)¦))»)",
            "(func (result i32) «(if (result i32) ¦(i32.const 0)¦ (then (i32.const 1)) (else unreachable))»)",
            "(func «(if (i32.const 0) (then) (else ¦¦))»)",
            "(func «(try_table (catch_all 0) (try (do ¦¦) (catch_all)))»)",
        ],
    );
}

#[test]
fn other_forms_of_wat() {
    survives(
        "deep.wat",
        &[
            "(func (result i32) «(i32.add (i32.const 1) ¦(i32.const 0)¦)»)",
            "(global i32 «(i32.add ¦(i32.const 0)¦ (i32.const 1))»)",
            "«(@if $a (@then ¦(func)¦))»",
            "(func «(@if $a (@then ¦nop¦))»)",
            "(func «(@unknown ¦¦)»)",
            "(func «(; ¦¦;)»)",
        ],
    );
}

#[test]
fn statements_of_wax() {
    survives(
        "deep.wax",
        &[
            "fn f(x: i32) -> i32 { let y = «do {¦x;¦}»; y; }",
            "fn f(x: i32) { «if x {} else ¦{}¦» }",
            "fn f(x: i32) { «while x {¦¦}» }",
            "fn f(x: &any) { «match x { null => { return; } _ => {¦¦} }» }",
            "fn f(x: i32) { «dispatch x [else 'a] { 'a: {¦¦} }» }",
            "fn f() { «try {} catch { _ => {¦¦} }» }",
            "fn f() { «#[if(a)] {¦nop;¦}» }",
            "«#[if(a)] {¦fn f() {}¦}»",
            "«/* ¦¦*/»",
        ],
    );
}

#[test]
fn expressions_of_wax() {
    survives(
        "deep.wax",
        &[
            "fn f(x: i32) -> i32 { «-(!¦x¦ as i32 + 1)»; }",
            "fn f(x: i32) -> i32 { «x ? 1 : x := ¦0¦»; }",
            "type s = { n: &?s }; fn f(x: &?s) -> &?s { «f(¦x¦!.n)»; }",
            "type s = { n: &?any }; type a = [&?any]; const c = «{s| n: [a| ¦null¦]}»;",
        ],
    );
}
