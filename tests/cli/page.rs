//! The examples of a page of the manual, which run in order in one folder that has `examples/`.
//!
//! - A `console` block is a transcript: its `$` lines are run, and must print the rest.
//! - A block whose first line is a comment that holds only a file's name is saved under that name.
//! - Any other `wat` or `wax` block must pass `waxen check`, and a `wast` block `waxen wast`.
//! - A `rust` block is a doc test, so its page must be listed in `src/lib.rs`.
//! - In a `text` block, a line that starts with `waxen` is a synopsis, whose options must exist.
//! - An `sh` block is for cargo alone, and `toml` and `yaml` for other tools. No other kind passes.

use std::collections::BTreeSet;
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
            actual.extend([&run_block(&shell, path, language, block)?, "```\n"]);
        }
    }
    expect_file(path, &actual)
}

/// Gives the block as it should be.
fn run_block(shell: &Shell, page: &Path, language: &str, block: String) -> Result<String, Failed> {
    match (file_name(&block), language) {
        (_, "console") => {
            return Ok(shell.transcript(block.lines().filter_map(|it| it.strip_prefix("$ ")))?);
        }
        (Some(name), _) => shell.write(name, block.as_bytes())?,
        (_, "wat" | "wax") => passes(shell, "check", language, &block)?,
        (_, "wast") => passes(shell, "wast", language, &block)?,
        (_, "rust") if is_doc_tested(page)? => {}
        (_, "text") => block.lines().try_for_each(|line| synopsis(shell, line))?,
        (_, "sh") if block.lines().all(|line| line.contains("cargo ")) => {}
        (_, "toml" | "yaml") => {}
        _ => return Err(format!("nothing tests this block:\n{block}").into()),
    }
    Ok(block)
}

fn passes(shell: &Shell, command: &str, language: &str, block: &str) -> Verdict {
    shell.write(format!("block.{language}"), block.as_bytes())?;
    let said = shell.run(&format!("waxen {command} block.{language}"))?;
    if said.contains("[exit ") { Err(said.into()) } else { Ok(()) }
}

fn is_doc_tested(page: &Path) -> Result<bool, Failed> {
    let inclusion = format!("include_str!(\"../{}\")", page.strip_prefix(ROOT)?.display());
    Ok(fs::read_to_string(Path::new(ROOT).join("src/lib.rs"))?.contains(&inclusion))
}

fn synopsis(shell: &Shell, line: &str) -> Verdict {
    let Some(command) = line.strip_prefix("waxen ").and_then(|it| it.split(' ').next()) else {
        return Ok(());
    };
    let help = shell.run(&format!("waxen {command} --help"))?;
    match options(line).find(|&option| !options(&help).any(|it| it == option)) {
        Some(option) => Err(format!("`waxen {command}` has no option {option}").into()),
        None => Ok(()),
    }
}

/// Passes if each long option of each command is in the manual.
pub fn covers_every_option() -> Verdict {
    let read = |page| fs::read_to_string(Path::new(ROOT).join("docs").join(page));
    let (shell, manual) = (Shell::new()?, read("commands.md")? + &read("running.md")?);
    let help = shell.run(
        "for it in $(waxen -h | sed -n '/^Commands/,/help/s/^  \\([a-z]*\\) .*/\\1/p'); \
         do waxen help $it; done",
    )?;
    let is_missing = |option: &&str| !options(&manual).any(|it| it == *option);
    let missing: BTreeSet<_> =
        options(&help).filter(|it| it.starts_with("--")).filter(is_missing).collect();
    match help.contains("--invoke") && missing.is_empty() {
        true => Ok(()),
        false => Err(format!("the manual lacks {missing:?}").into()),
    }
}

fn options(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '-');
    words.filter(|word| word.starts_with('-') && word.ends_with(char::is_alphabetic))
}

fn file_name(block: &str) -> Option<&str> {
    let line = block.lines().next()?;
    let name = line.strip_prefix(";; ").or(line.strip_prefix("// "))?;
    (Path::new(name).extension().is_some_and(|it| !it.is_empty()) && !name.contains(' '))
        .then_some(name)
}
