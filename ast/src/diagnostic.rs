//! Errors and warnings, as values. Only the command line draws them.

use crate::Span;

/// A value, or the errors that prevent it. The list is never empty.
pub type Diagnosed<T> = Result<T, Vec<Diagnostic>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// Other places that explain this one.
    pub related: Vec<(Span, String)>,
    /// What to do about it.
    pub hint: Option<String>,
    /// The name of the lint that found it.
    pub lint: Option<&'static str>,
}

impl Diagnostic {
    #[cold]
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self { severity, span, message, related: Vec::new(), hint: None, lint: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn with_related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Offers the candidate nearest to the misspelt `word`, if one is near. `sigil` goes before it.
    pub fn with_suggestion<'a>(
        self,
        sigil: &str,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match nearest(word, candidates) {
            Some(nearest) => self.with_hint(format!("did you mean `{sigil}{nearest}`?")),
            None => self,
        }
    }

    /// The same diagnostic, for an input that starts `offset` bytes into a larger one.
    pub fn shifted(mut self, offset: u32) -> Self {
        for span in self.related.iter_mut().map(|(span, _)| span).chain([&mut self.span]) {
            *span = Span { start: span.start + offset, end: span.end + offset };
        }
        self
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}

/// `value` if there are no `errors`; otherwise those, in source order and without repeats.
pub fn unless_faulty<T>(value: T, mut errors: Vec<Diagnostic>) -> Diagnosed<T> {
    errors.sort_by_key(|error| error.span.start);
    errors.dedup();
    if errors.is_empty() { Ok(value) } else { Err(errors) }
}

/// The candidate that a misspelt `word` most likely stands for, if one is near.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance takes quadratic time, and nobody types longer names.
    const LONGEST_WORD: usize = 100;
    let tolerance = (word.len() + 1) / 3;
    candidates
        .into_iter()
        .filter(|it| word.len() <= LONGEST_WORD && it.len().abs_diff(word.len()) <= tolerance)
        .map(|it| (strsim::osa_distance(&word.to_lowercase(), &it.to_lowercase()), it))
        .filter(|&(distance, it)| distance <= tolerance && it != word)
        .min()
        .map(|(_, it)| it)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn only_near_words_are_suggested() {
        let words = ["count", "counter", "total"];
        assert_eq!(nearest("cuont", words), Some("count"));
        assert_eq!(nearest("TOTAL", words), Some("total"));
        assert_eq!(nearest("index", words), None);
    }
}
