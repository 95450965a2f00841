//! Reports in wabt's layout, which editors and scripts parse.

use clap::builder::styling::{AnsiColor, Style};
use unicode_width::UnicodeWidthChar;

use super::switches::in_wabt_terms;
use crate::cli::render::to_stderr;
use crate::{Excerpt, Place, Report};

const LEVEL: Style = AnsiColor::Red.on_default().bold();
const CARETS: Style = AnsiColor::Green.on_default().bold();

/// Writes `report` to standard error. Without a file name, a place stands alone.
pub fn show(report: &Report) {
    let mut text = String::new();
    for entry in &report.entries {
        text += &item(&report.file, entry.place.as_ref(), entry.level(), &entry.message);
        for (place, label) in &entry.related {
            text += &item(&report.file, Some(place), "note", label);
        }
        text.extend(entry.hint.iter().map(|hint| format!("hint: {}\n", in_wabt_terms(hint))));
    }
    to_stderr(&text);
}

fn item(file: &str, place: Option<&Place>, level: &str, message: &str) -> String {
    let file = if file.is_empty() { String::new() } else { format!("{file}:") };
    let (place, quote) = match place {
        None => Default::default(),
        Some(Place { range, position: None }) => (format!("{:07x}:", range.start), String::new()),
        Some(Place { position: Some(at), .. }) => {
            (format!("{}:{}:", at.line, at.byte_column), quote(&at.excerpt))
        }
    };
    format!("{file}{place} {LEVEL}{level}:{LEVEL:#} {message}\n{quote}")
}

fn quote(Excerpt { text, marked }: &Excerpt) -> String {
    let blank = |character: char| match character {
        '\t' => "\t".to_owned(),
        _ => " ".repeat(character.width().unwrap_or(0)),
    };
    let indent: String = text.chars().take(marked.start).map(blank).collect();
    let marked = text.chars().skip(marked.start).take(marked.len());
    let carets = "^".repeat(marked.map(|it| it.width().unwrap_or(1)).sum::<usize>().max(1));
    format!("{text}\n{indent}{CARETS}{carets}{CARETS:#}\n")
}
