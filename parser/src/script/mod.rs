//! The scripts in which the WebAssembly test suites are written.

mod advice;
mod parse;
mod syntax;

pub use syntax::*;
use waxen_ast::{Diagnosed, Diagnostic, Span, unless_faulty};
use waxen_lexer::Reader;

use crate::text;
use parse::Parser;

/// The commands of `script`, with their spans. One that cannot be read is passed over.
pub fn commands(script: &[u8]) -> impl Iterator<Item = Result<(Command, Span), Diagnostic>> {
    Parser::new(script)
}

/// Checks the syntax of every command, and of every module that is written as text.
pub fn check_syntax(script: &[u8]) -> Diagnosed<()> {
    // Most texts are one module, whose own parser is quicker and knows more of stray parentheses.
    let Err(as_module) = text::check(script) else { return Ok(()) };
    let commands: Vec<_> = commands(script).collect();
    if matches!(commands[..], [Err(_)]) && Reader::new(script).take_form("module") {
        return Err(as_module);
    }
    let mut errors = Vec::new();
    for command in commands {
        match command {
            Ok((command, _)) => check_modules(script, &command, &mut errors),
            Err(error) => errors.push(error),
        }
    }
    unless_faulty((), errors)
}

fn check_modules(script: &[u8], command: &Command, errors: &mut Vec<Diagnostic>) {
    if let Command::Thread(thread) = command {
        thread.commands.iter().for_each(|(command, _)| check_modules(script, command, errors));
    } else if let Some(&Definition { form: Form::Text(span), .. }) = command.definition() {
        errors.extend(text::parse_part(script, span).err().unwrap_or_default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(script: &str) -> Vec<String> {
        let errors = check_syntax(script.as_bytes()).err().unwrap_or_default();
        errors.into_iter().map(|error| error.message).collect()
    }

    #[test]
    fn a_faulty_command_does_not_hide_the_next() {
        assert_eq!(
            errors(r#"(invoke "f" (ref.func)) (register "a") (assert_retrun (get "g")) (get"#),
            [
                "an argument must be one value, not a pattern",
                "expected a command, found `assert_retrun`",
                "this `(get` is never closed",
            ]
        );
    }

    #[test]
    fn only_modules_in_text_are_parsed() {
        assert!(errors(r#"(assert_malformed (module quote "(func nap)") "")"#).is_empty());
        assert!(errors("(func) (memory 1)").is_empty());
        assert_eq!(errors(r#"(assert_invalid (module (func nap)) "")"#).len(), 1);
    }

    #[test]
    fn threads_nest_up_to_a_limit() {
        let nested = |depth| "(thread ".repeat(depth) + &")".repeat(depth);
        assert!(errors(&nested(32)).is_empty());
        assert_eq!(errors(&nested(100_000)), ["threads nest deeper than the limit of 32"]);
    }

    #[test]
    fn alternatives_nest_without_recursion() {
        let (open, close) = ("(either ".repeat(100_000), " (ref.null))".repeat(100_000));
        assert!(errors(&format!(r#"(assert_return (get "g") {open}(ref.i31){close})"#)).is_empty());
    }
}
