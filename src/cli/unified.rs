//! Differences between texts, as `diff -u` shows them.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use ariadne::{Color, Fmt};
use similar::TextDiff;

use crate::report::quote;

/// The shortest diff can take quadratic time. After this long, a longer one will do.
const PATIENCE: Duration = Duration::from_millis(500);

/// The diff from the first named text to the second, for standard output. It is exact in a file
/// or a pipe, so that `patch` can apply it, and harmless on a terminal.
pub fn diff((old_name, old): (&str, &str), (new_name, new): (&str, &str)) -> String {
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    let text = diff.unified_diff().header(old_name, new_name).to_string();
    let has_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    if !has_color && !io::stdout().is_terminal() {
        return text;
    }
    let show = |line: &str| {
        let color = match line.as_bytes().first() {
            Some(b'-') => Some(Color::Red),
            Some(b'+') => Some(Color::Green),
            Some(b'@') => Some(Color::Cyan),
            _ => None,
        };
        format!("{}\n", quote(line.as_bytes()).fg(color.filter(|_| has_color)))
    };
    text.lines().map(show).collect()
}
