//! The examples of a page of the manual, which run in order in one folder that has `examples/`.
//!
//! - A `console` block is a transcript: its `$` lines are run, and must print the rest.
//! - A block whose first line is a comment that holds only a file's name is saved under that name.
//! - Any other `wat` or `wax` block must pass `waxen check`, and a `wast` block `waxen wast`.
//!
//! Blocks of Rust are doc tests.

use std::fs;
use std::path::Path;

use libtest_mimic::Failed;
use walkdir::WalkDir;

use crate::shell::Shell;
use crate::{ROOT, Verdict, expect_file};

pub fn test(path: &Path) -> Verdict {
    let shell = Shell::new()?;
    for entry in WalkDir::new(Path::new(ROOT).join("examples")) {
        let path = entry?.into_path();
        if path.is_file() {
            shell.write(path.strip_prefix(ROOT)?, &fs::read(&path)?)?;
        }
    }
    let page = fs::read_to_string(path)?;
    let mut lines = page.lines();
    let mut actual = String::new();
    while let Some(line) = lines.next() {
        actual.extend([line, "\n"]);
        if let Some(language) = line.strip_prefix("```") {
            let block = lines.by_ref().take_while(|&line| line != "```");
            let block: String = block.flat_map(|line| [line, "\n"]).collect();
            actual.extend([&run_block(&shell, language, block)?, "```\n"]);
        }
    }
    expect_file(path, &actual)
}

/// Gives the block as it should be.
fn run_block(shell: &Shell, language: &str, block: String) -> Result<String, Failed> {
    if language == "console" {
        return Ok(shell.transcript(block.lines().filter_map(|line| line.strip_prefix("$ ")))?);
    }
    let command = match (file_name(&block), language) {
        (Some(name), _) => {
            return Ok(shell.write(name, block.as_bytes()).map(|()| block.clone())?);
        }
        (None, "wat" | "wax") => "check",
        (None, "wast") => "wast",
        _ => return Ok(block),
    };
    shell.write(format!("block.{language}"), block.as_bytes())?;
    let said = shell.run(&format!("waxen {command} block.{language}"))?;
    if said.contains("[exit ") { Err(said.into()) } else { Ok(block) }
}

fn file_name(block: &str) -> Option<&str> {
    let line = block.lines().next()?;
    let name = line.strip_prefix(";; ").or(line.strip_prefix("// "))?;
    (Path::new(name).extension().is_some_and(|it| !it.is_empty()) && !name.contains(' '))
        .then_some(name)
}
