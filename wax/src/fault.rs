//! Errors on their way to the list of diagnostics.

use waxen_ast::{Diagnostic, Id, Span, Symbol};

use crate::names::Names;

pub type Checked<T = ()> = Result<T, Fault>;

/// Why something cannot be lowered.
pub struct Fault(Option<Box<Problem>>);

pub struct Problem {
    pub diagnostic: Diagnostic,
    /// A name that the module lacks. Seeking a near one takes long, so it waits until we know
    /// which errors come first.
    pub unknown: Option<(Namespace, Symbol)>,
}

/// The module's names are unique within each of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Namespace {
    /// Functions, globals, memories and tables.
    Values,
    Types,
    Tags,
    Segments,
    /// Those of this struct.
    Fields(Id),
}

impl Fault {
    /// The consequence of an error that is already in the list.
    pub const REPORTED: Self = Self(None);

    #[cold]
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Diagnostic::error(span, message).into()
    }

    #[cold]
    pub fn unknown(noun: &str, name: Id, namespace: Namespace, names: &Names) -> Self {
        let message = format!("there is no {noun} called `{}`", names.written(name.symbol));
        let diagnostic = Diagnostic::error(name.span, message);
        Self(Some(Box::new(Problem { diagnostic, unknown: Some((namespace, name.symbol)) })))
    }

    #[cold]
    pub fn duplicate(noun: &str, name: &str, span: Span, first: Span) -> Self {
        let message = format!("there is already {noun} called `{name}`");
        Diagnostic::error(span, message).with_related(first, "the first is here").into()
    }

    pub fn map(mut self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        self.0 = self.0.map(|it| Box::new(Problem { diagnostic: change(it.diagnostic), ..*it }));
        self
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        self.map(|diagnostic| diagnostic.with_hint(hint))
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Some(Box::new(Problem { diagnostic, unknown: None })))
    }
}

#[derive(Default)]
pub struct Faults(pub Vec<Problem>);

impl Faults {
    /// Looking for a near name takes linear time, so only this many errors get a suggestion.
    pub const MOST_SUGGESTIONS: usize = 50;

    pub fn add(&mut self, fault: impl Into<Fault>) {
        self.0.extend(fault.into().0.map(|problem| *problem));
    }

    /// Lists the fault, if there is one, so that checking can go on.
    pub fn report(&mut self, result: Checked) {
        self.note(result);
    }

    /// The same, for a check that gives something.
    pub fn note<T>(&mut self, result: Checked<T>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }
}

/// `1 value`, `2 values`
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
