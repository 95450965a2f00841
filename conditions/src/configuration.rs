//! One way to decide the conditions that are reached, made up as they are met.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use waxen_ast::{Comparison, Condition, Diagnostic, Setting, Span, Variable};

use crate::settings::type_name;
use crate::{Settings, Verdict};

/// Decides conditions, each consistently with those before it.
pub struct Configuration<'a> {
    settings: &'a Settings,
    /// The outcomes of the first decisions.
    script: &'a [bool],
    /// The outcome of the later ones.
    default: bool,
    variables: BTreeMap<String, Knowledge>,
    pub(crate) decisions: Vec<(Assumption, Span)>,
    pub(crate) uses: &'a mut Uses,
}

/// The type that conditions give each variable, which all configurations share.
#[derive(Default)]
pub(crate) struct Uses {
    first: BTreeMap<String, (&'static str, Span)>,
    pub errors: Vec<Diagnostic>,
}

/// That a variable equals a constant or, for a version, is below it; or the opposite.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Assumption {
    variable: String,
    constant: Setting,
    pub holds: bool,
}

/// What the assumptions say of one variable.
#[derive(Default)]
struct Knowledge {
    value: Option<Setting>,
    excluded: BTreeSet<Setting>,
    at_least: [u32; 3],
    below: Option<[u32; 3]>,
}

impl<'a> Configuration<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        script: &'a [bool],
        default: bool,
        uses: &'a mut Uses,
    ) -> Self {
        Self { settings, script, default, variables: BTreeMap::new(), decisions: Vec::new(), uses }
    }

    /// Whether `condition` holds in this configuration.
    pub fn holds(&mut self, condition: &Condition) -> bool {
        match self.settings.simplify(condition) {
            Ok(Verdict::Known(holds)) => holds,
            Ok(Verdict::Open(rest)) => {
                self.uses.note(&rest);
                self.evaluate(&rest)
            }
            Err(error) => {
                self.uses.errors.push(error);
                self.default
            }
        }
    }

    fn evaluate(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Variable(variable) => self.assume(variable, &Setting::Bool(true)),
            Condition::Compare(comparison, variable, Setting::Version(version)) => {
                self.compare_version(variable, *comparison, *version)
            }
            Condition::Compare(comparison, variable, Setting::Bool(value)) => {
                (self.assume(variable, &Setting::Bool(true)) == *value)
                    == (*comparison == Comparison::Eq)
            }
            Condition::Compare(comparison, variable, string) => {
                self.assume(variable, string) == (*comparison == Comparison::Eq)
            }
            Condition::Not(operand) => !self.evaluate(operand),
            Condition::And(operands) => operands.iter().all(|operand| self.evaluate(operand)),
            Condition::Or(operands) => operands.iter().any(|operand| self.evaluate(operand)),
        }
    }

    fn compare_version(
        &mut self,
        variable: &Variable,
        comparison: Comparison,
        to: [u32; 3],
    ) -> bool {
        let next = [to[0], to[1], to[2].saturating_add(1)];
        let mut is_below = |version| self.assume(variable, &Setting::Version(version));
        match comparison {
            Comparison::Lt => is_below(to),
            Comparison::Ge => !is_below(to),
            Comparison::Le => is_below(next),
            Comparison::Gt => !is_below(next),
            Comparison::Eq => !is_below(to) && is_below(next),
            Comparison::Ne => is_below(to) || !is_below(next),
        }
    }

    /// The outcome of an [`Assumption`], which is a new decision unless earlier ones imply it.
    fn assume(&mut self, variable: &Variable, constant: &Setting) -> bool {
        let knowledge = self.variables.entry(variable.name.clone()).or_default();
        knowledge.outcome(constant).unwrap_or_else(|| {
            let holds = self.script.get(self.decisions.len()).copied().unwrap_or(self.default);
            knowledge.learn(constant, holds);
            let (name, constant) = (variable.name.clone(), constant.clone());
            self.decisions.push((Assumption { variable: name, constant, holds }, variable.span));
            holds
        })
    }
}

impl Knowledge {
    fn outcome(&self, constant: &Setting) -> Option<bool> {
        match (constant, &self.value) {
            (&Setting::Version(version), _) if version <= self.at_least => Some(false),
            (&Setting::Version(version), _) => self.below.filter(|&it| it <= version).map(|_| true),
            (_, Some(value)) => Some(value == constant),
            (_, None) => self.excluded.contains(constant).then_some(false),
        }
    }

    fn learn(&mut self, constant: &Setting, holds: bool) {
        match (constant, holds) {
            (&Setting::Version(version), true) => self.below = Some(version),
            (&Setting::Version(version), false) => self.at_least = version,
            (_, true) => self.value = Some(constant.clone()),
            (_, false) => drop(self.excluded.insert(constant.clone())),
        }
    }
}

impl Uses {
    fn note(&mut self, condition: &Condition) {
        for (Variable { name, span }, constant) in crate::comparisons(condition) {
            let ty = type_name(constant);
            let (first, place) = *self.first.entry(name.clone()).or_insert((ty, *span));
            if first != ty {
                let message = format!("`{name}` is used both as a {ty} and as a {first}");
                let error = Diagnostic::error(*span, message);
                self.errors.push(error.with_related(place, format!("a {first} here")));
            }
        }
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.variable;
        match (&self.constant, self.holds) {
            (Setting::Bool(_), true) => write!(f, "{name}"),
            (Setting::Bool(_), false) => write!(f, "not {name}"),
            (Setting::Version([a, b, c]), true) => write!(f, "{name} < {a}.{b}.{c}"),
            (Setting::Version([a, b, c]), false) => write!(f, "{name} >= {a}.{b}.{c}"),
            (Setting::String(text), true) => write!(f, "{name} = {text:?}"),
            (Setting::String(text), false) => write!(f, "{name} <> {text:?}"),
        }
    }
}
