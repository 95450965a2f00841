use std::fs;
use std::path::{Path, PathBuf};

use crate::{format_faithfully, parse, position, print};

fn corpus() -> PathBuf {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus");
    std::env::var_os("WAXEN_CORPUS").map_or_else(default, PathBuf::from).join("wax")
}

fn wax_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| if path.is_dir() { wax_files(&path) } else { vec![path] };
    paths.flat_map(within).filter(|path| path.extension().is_some_and(|it| it == "wax")).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn accepted_files_parse_print_and_format() {
    let files = ["accept", "lints", "runtime/wax"].map(|it| wax_files(&corpus().join(it))).concat();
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
    let index = fs::read_to_string(corpus().join("reject/index.tsv")).unwrap();
    for row in index.lines().skip(1) {
        let [name, line, _, _, stage] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let source = fs::read(corpus().join(format!("reject/{name}.wax"))).unwrap();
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
