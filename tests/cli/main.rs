//! Runs our binaries as a user would. Every test is a file: a case under `tests/cases`, or a page
//! of the manual. With `BLESS=1` in the environment, what is expected becomes what happened.

mod case;
mod page;
mod report;
mod shell;

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;
use walkdir::WalkDir;

type Verdict = Result<(), Failed>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> ExitCode {
    let places = ["tests/cases", "docs", "README.md", "CONTRIBUTING.md"]
        .map(|place| Path::new(ROOT).join(place));
    let entries = places.iter().flat_map(|place| WalkDir::new(place).sort_by_file_name());
    let trials = entries.filter_map(|entry| {
        let path = entry.expect("the tests can be listed").into_path();
        let name = path.strip_prefix(ROOT).unwrap().display().to_string();
        let test = match path.extension()?.to_str()? {
            "md" => page::test,
            "wat" | "wast" if path.parent()?.ends_with("reports") => report::test,
            "wat" | "wast" | "wax" => case::test,
            _ => return None,
        };
        Some(Trial::test(name, move || test(&path)))
    });
    let options = Trial::test("docs cover every option", page::covers_every_option);
    libtest_mimic::run(&Arguments::from_args(), trials.chain([options]).collect()).exit_code()
}

/// Passes if the file at `path` holds `actual`, or has been blessed with it.
fn expect_file(path: &Path, actual: &str) -> Verdict {
    let expected = std::fs::read_to_string(path).unwrap_or_default();
    if expected == actual {
        return Ok(());
    }
    if std::env::var_os("BLESS").is_some() {
        return Ok(std::fs::write(path, actual)?);
    }
    let diff = TextDiff::from_lines(expected.as_str(), actual);
    Err(format!("{}\nIf this is right, run again with BLESS=1.", diff.unified_diff()).into())
}
