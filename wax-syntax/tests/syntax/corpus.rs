use std::fs;

use waxen_testing::{corpus, files};

use crate::{format_faithfully, parse, position, print};

#[test]
#[ignore = "needs the corpus"]
fn accepted_files_parse_print_and_format() {
    let files = ["accept", "lints", "runtime/wax"]
        .map(|it| files(&corpus().join("wax").join(it), &["wax"]))
        .concat();
    assert_eq!(files.len(), 216 + 35 + 32);
    for file in files {
        println!("{}", file.display());
        let source = fs::read_to_string(file).unwrap();
        format_faithfully(&source);
        let module = parse(&source);
        assert_eq!(parse(&print(&module)).comments.len(), module.comments.len());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn rejected_files_fail_on_their_line() {
    let index = fs::read_to_string(corpus().join("wax/reject/index.tsv")).unwrap();
    for row in index.lines().skip(1) {
        let [name, line, _, _, stage] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let source = fs::read(corpus().join(format!("wax/reject/{name}.wax"))).unwrap();
        match waxen_wax_syntax::parse(&source) {
            Ok(_) => assert_eq!(stage, "check", "{name}"),
            Err(errors) => {
                let first = &errors[0];
                println!("{name}: {} {:?}", first.message, first.hint);
                assert_eq!(position(&source, first.span.start).0.to_string(), line, "{name}");
            }
        }
    }
}
