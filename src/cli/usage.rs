//! Answers to arguments that ask for no work, with tips for the habits of other tools.

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use super::failure::{Failure, Outcome};

/// What other tools call a command, and what we do.
const SYNONYMS: &[(&[&str], &str)] = &[
    (&["parse", "build", "compile", "wat2wasm"], "assemble"),
    (&["disassemble", "decompile", "dump", "wasm2wat"], "print"),
    (&["validate", "lint"], "check"),
    (&["format"], "fmt"),
    (&["test"], "wast"),
];

/// Shows the help, the version or the complaint that `error` is.
pub fn answer(mut error: Error) -> Outcome {
    if let Some(tip) = tip(&error) {
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    let printed = error.print();
    if error.use_stderr() {
        return Err(Failure::Status(2));
    }
    printed.map_err(|error| Failure::io("write", "-".as_ref(), error))
}

fn tip(error: &Error) -> Option<String> {
    match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let word = error.get(ContextKind::InvalidSubcommand)?.to_string();
            let ours = SYNONYMS.iter().find(|(theirs, _)| theirs.contains(&word.as_str()));
            let for_file = || "a command comes before the file, such as 'run' or 'assemble'".into();
            let tip = ours.map(|(_, ours)| format!("here that is '{ours}'"));
            tip.or_else(|| word.contains('.').then(for_file))
        }
        ErrorKind::UnknownArgument => {
            let word = error.get(ContextKind::InvalidArg)?.to_string();
            let takes_output =
                || Some(error.get(ContextKind::Usage)?.to_string().ends_with("<IN>"));
            let tip = if word.starts_with("--enable-") || word.starts_with("--disable-") {
                "a proposal is switched by '-X FEATURE' or '-X FEATURE=off'; most are on already"
            } else if !word.starts_with('-') && takes_output()? {
                "this command takes one input, and '-o' names its output"
            } else {
                return None;
            };
            Some(tip.to_owned())
        }
        _ => None,
    }
}
