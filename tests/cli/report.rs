//! Faults that users of other tools have met. Each file's opening comment says what must hold.

use std::path::Path;

use waxen::{Options, Printing, Report, Source, script};

use crate::shell::Shell;
use crate::{Verdict, expect_file};

pub fn test(path: &Path) -> Verdict {
    let shell = Shell::with_copy_of(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let text = std::fs::read_to_string(path)?;
    if name.ends_with(".wast") {
        expect(&shell, &format!("waxen wast {name}"), |said| said.ends_with(" 0 failed\n"))?;
        let script = Source::new(path, text.as_bytes())?;
        let summary = script::run_rewritten(&script, &Options::default(), &same_through_text);
        if summary.failed > 0 {
            return Err(summary.report.into());
        }
    } else if name.ends_with(".bad.wat") {
        refusal(&shell, &name, &text)?;
    } else {
        calls(&shell, &name, &text)?;
        expect(&shell, &format!("waxen roundtrip {name}"), |said| said == "1 passed, 0 failed\n")?;
    }
    // The files stay as they were written, so what else they promise is in a transcript alone.
    let transcript = path.with_extension("out");
    let Ok(expected) = std::fs::read_to_string(&transcript) else { return Ok(()) };
    let commands = expected.lines().filter_map(|line| line.strip_prefix("$ "));
    expect_file(&transcript, &shell.transcript(commands)?)
}

/// Gives `binary` back, if flat and folded text both do.
fn same_through_text(binary: &[u8]) -> Result<Vec<u8>, Report> {
    for fold in [false, true] {
        let printing = Printing { fold, ..Printing::default() };
        let text = Source::new("module", binary)?.to_text(&Options::default(), printing)?;
        if waxen::assemble(&text)? != binary {
            return Err(Report::about("module", format!("this text loses something: {text}")));
        }
    }
    Ok(binary.to_vec())
}

/// The first line is `;; error: LINE: WORD`.
fn refusal(shell: &Shell, name: &str, text: &str) -> Verdict {
    let claim = text.lines().next().and_then(|it| it.strip_prefix(";; error: ")?.split_once(": "));
    let (line, word) = claim.ok_or("the first line names no error")?;
    expect(shell, &format!("waxen check --strict --error-format short {name}"), |said| {
        let message = said.strip_prefix(&format!("{name}:{line}:"));
        message.is_some_and(|it| it.contains(word) && it.ends_with("[exit 1]\n"))
    })
}

/// Each call is a line `;; run: EXPORT ARGUMENTS => RESULT`.
fn calls(shell: &Shell, name: &str, text: &str) -> Verdict {
    let calls = text.lines().filter_map(|it| it.strip_prefix(";; run: ")?.split_once(" => "));
    for (call, result) in calls {
        let (export, arguments) = call.split_once(' ').unwrap_or((call, ""));
        expect(shell, &format!("waxen run --invoke {export} {name} {arguments}"), |said| {
            [result.to_owned(), format!("{result}.0")].iter().any(|it| it == said.trim_end())
        })?;
    }
    Ok(())
}

fn expect(shell: &Shell, command: &str, is_right: impl Fn(&str) -> bool) -> Verdict {
    let said = shell.run(command)?;
    if is_right(&said) { Ok(()) } else { Err(format!("$ {command}\n{said}").into()) }
}
