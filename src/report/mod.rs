//! Diagnostics with their places worked out, so that they outlive the input.

mod place;

use std::fmt;

#[cfg(feature = "run")]
pub(crate) use place::locate;
pub use place::{Excerpt, Place, Position};
use waxen_ast::{Diagnostic, Severity};

use crate::Source;

/// The errors and warnings about one input.
///
/// It displays one line for each, `FILE:LINE:COL: error: MESSAGE`. Its strings hold no control
/// characters, whatever the input did.
#[derive(Clone, PartialEq, Eq)]
pub struct Report {
    /// The name of the input.
    pub file: String,
    /// What is wrong with it.
    pub entries: Vec<Entry>,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Whether it stops the work.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where, unless it concerns the file as a whole.
    pub place: Option<Place>,
    /// Other places that explain this one.
    pub related: Vec<(Place, String)>,
    /// What to do about it.
    pub hint: Option<String>,
    /// The name of the lint that found it.
    pub lint: Option<&'static str>,
}

impl Report {
    pub(crate) fn new(source: &Source, diagnostics: Vec<Diagnostic>) -> Self {
        let spans = diagnostics
            .iter()
            .flat_map(|it| it.related.iter().map(|(span, _)| *span).chain([it.span]));
        let places = place::locate(source, spans);
        let entry = |Diagnostic { severity, span, message, related, hint, lint }| Entry {
            severity,
            message: printable(&message),
            place: Some(places[&span].clone()),
            related: related
                .iter()
                .map(|(at, text)| (places[at].clone(), printable(text)))
                .collect(),
            hint: hint.as_deref().map(printable),
            lint,
        };
        let entries = diagnostics.into_iter().map(entry).collect();
        Self { file: printable(source.name()), entries }
    }

    /// One error about `file` as a whole.
    pub fn about(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        let (severity, message) = (Severity::Error, printable(&message.to_string()));
        let entry =
            Entry { severity, message, place: None, related: Vec::new(), hint: None, lint: None };
        Self { file: printable(&file.to_string()), entries: vec![entry] }
    }

    /// Says what to do about the last entry.
    pub fn with_hint(mut self, hint: &str) -> Self {
        if let Some(entry) = self.entries.last_mut() {
            entry.hint = Some(printable(hint));
        }
        self
    }

    /// Whether there is more than warnings.
    pub fn has_errors(&self) -> bool {
        self.entries.iter().any(|entry| entry.severity == Severity::Error)
    }
}

impl Entry {
    /// The message, and after it the name of any lint in brackets.
    pub fn headline(&self) -> String {
        match self.lint {
            Some(lint) => format!("{} [{lint}]", self.message),
            None => self.message.clone(),
        }
    }

    /// `error` or `warning`.
    pub fn level(&self) -> &'static str {
        match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, entry) in self.entries.iter().enumerate() {
            write!(f, "{}{}:", if index == 0 { "" } else { "\n" }, self.file)?;
            if let Some(place) = &entry.place {
                write!(f, "{place}:")?;
            }
            write!(f, " {}: {}", entry.level(), entry.headline())?;
            for (place, label) in &entry.related {
                write!(f, " ({place}: {label})")?;
            }
            if let Some(hint) = &entry.hint {
                write!(f, "; {hint}")?;
            }
        }
        Ok(())
    }
}

// `unwrap` and a `main` that returns an error show this form, and people have to read it.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}

/// Whether `character` could command a terminal, break a line or reorder the text around it.
fn is_disruptive(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with disruptive characters escaped, and cut short if a huge name has got into it.
pub(crate) fn printable(text: &str) -> String {
    const LONGEST: usize = 2000;
    let mut shown = String::new();
    for character in text.chars() {
        if shown.len() > LONGEST {
            return shown + "…";
        } else if is_disruptive(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A line with each disruptive character replaced by one other, so that columns stay true.
pub(crate) fn quote(bytes: &[u8]) -> String {
    let is_hidden = |character| character != '\t' && is_disruptive(character);
    String::from_utf8_lossy(bytes).replace(is_hidden, "\u{fffd}")
}
