//! The lints, their groups, and how seriously each is taken.

use std::ops::Index;
use std::str::FromStr;

use waxen_ast::{Diagnostic, Severity, Span};

/// How seriously a lint is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// It is not reported.
    Hidden,
    /// It is reported.
    Warning,
    /// It is reported, and fails the check.
    Error,
}

macro_rules! lints {
    ($($lint:ident $name:literal $level:ident [$($group:literal)*];)*) => {
        /// A kind of warning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Lint {
            $(#[doc = concat!("`", $name, "`")] $lint,)*
        }

        impl Lint {
            /// Every lint.
            pub const ALL: &[Self] = &[$(Self::$lint,)*];

            /// Its own name, and then those of its groups.
            pub fn names(self) -> &'static [&'static str] {
                match self { $(Self::$lint => &[$name, $($group,)* "all"],)* }
            }
        }

        impl Default for Levels {
            fn default() -> Self {
                Self([$(Level::$level,)*])
            }
        }
    };
}

lints! {
    UnusedLocal            "unused-local"            Warning ["unused"];
    UnusedField            "unused-field"            Warning ["unused" "correctness"];
    UnusedImport           "unused-import"           Warning ["unused" "correctness"];
    UnusedLabel            "unused-label"            Warning ["unused" "correctness"];
    ShiftCountOverflow     "shift-count-overflow"    Warning ["correctness"];
    ConstantTrap           "constant-trap"           Warning ["correctness"];
    TautologicalComparison "tautological-comparison" Warning ["correctness"];
    ConstantCondition      "constant-condition"      Warning ["correctness"];
    UnusedResult           "unused-result"           Warning ["correctness"];
    DeadCode               "dead-code"               Warning ["correctness"];
    CastAlwaysFails        "cast-always-fails"       Warning ["correctness"];
    EagerSelect            "eager-select"            Warning ["correctness"];
    Precedence             "precedence"              Warning ["correctness"];
    ConfusableUnicode      "confusable-unicode"      Warning ["correctness"];
    TruncatedCoverage      "truncated-coverage"      Warning [];
    UnnecessaryMut         "unnecessary-mut"         Warning ["redundant"];
    RedundantOperation     "redundant-operation"     Hidden  ["redundant"];
    NamingConflict         "naming-conflict"         Hidden  ["naming"];
    ReservedWordRename     "reserved-word-rename"    Hidden  ["naming"];
    GeneratedName          "generated-name"          Hidden  ["naming"];
    CompoundAssignment     "compound-assignment"     Hidden  ["suggestion"];
    FieldPunning           "field-punning"           Hidden  ["suggestion"];
    RedundantAnnotation    "redundant-annotation"    Hidden  ["suggestion"];
}

impl Lint {
    /// What `-W` calls it.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }
}

/// The level of each lint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Levels([Level; Lint::ALL.len()]);

impl Levels {
    /// A finding of `lint` at its level. If that is hidden, it is not even made.
    pub fn report(&self, lint: Lint, finding: impl FnOnce() -> Diagnostic) -> Option<Diagnostic> {
        let severity = match self[lint] {
            Level::Hidden => return None,
            Level::Warning => Severity::Warning,
            Level::Error => Severity::Error,
        };
        Some(Diagnostic { severity, lint: Some(lint.name()), ..finding() })
    }

    /// Overrides the levels of the lints that `change` names.
    pub fn set(&mut self, change: Override) {
        for &lint in Lint::ALL.iter().filter(|lint| lint.names().contains(&change.name)) {
            self.0[lint as usize] = change.level;
        }
    }
}

impl Index<Lint> for Levels {
    type Output = Level;

    fn index(&self, lint: Lint) -> &Level {
        &self.0[lint as usize]
    }
}

/// `NAME=LEVEL`, where the name is that of a lint, of a group, or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Override {
    name: &'static str,
    level: Level,
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, level) = match text.split_once('=') {
            Some((name, "hidden")) => (name, Level::Hidden),
            Some((name, "warning")) => (name, Level::Warning),
            Some((name, "error")) => (name, Level::Error),
            _ => return Err("expected LINT=hidden, LINT=warning or LINT=error".into()),
        };
        let names = Lint::ALL.iter().flat_map(|lint| lint.names()).copied();
        match names.clone().find(|&known| known == name) {
            Some(name) => Ok(Self { name, level }),
            None => {
                let all = Vec::from_iter(Lint::ALL.iter().map(|lint| lint.name())).join(", ");
                let near = Diagnostic::error(Span::default(), "").with_suggestion("", name, names);
                Err(format!(
                    "there is no such lint; {}",
                    near.hint.unwrap_or(format!("there are {all}"))
                ))
            }
        }
    }
}
