//! Variables with known values, and what they leave of a condition.

use std::collections::BTreeMap;

use waxen_ast::{Comparison, Condition, Diagnostic, Setting, Variable};

/// The values that `-D` gives to variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(BTreeMap<String, Setting>);

/// What is left of a condition.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The settings decide it.
    Known(bool),
    /// It says the same as this, in which no variable is set.
    Open(Condition),
}

impl Settings {
    /// Takes `NAME[=VALUE]`. The value is a boolean or a version if it looks like one, else a string.
    pub fn define(&mut self, definition: &str) {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "true"));
        let setting = (value.parse().ok().map(Setting::Bool))
            .or_else(|| version(value).map(Setting::Version))
            .unwrap_or_else(|| Setting::String(value.to_owned()));
        self.set(name, setting);
    }

    /// Gives a variable its value, in place of any earlier one.
    pub fn set(&mut self, name: &str, value: Setting) {
        self.0.insert(name.to_owned(), value);
    }

    /// Puts the values of variables into `condition`.
    ///
    /// # Errors
    /// The condition uses a value as one of another type.
    pub fn simplify(&self, condition: &Condition) -> Result<Verdict, Diagnostic> {
        match condition {
            Condition::Variable(variable) => {
                self.compare(condition, variable, Comparison::Eq, &Setting::Bool(true))
            }
            Condition::Compare(comparison, variable, constant) => {
                self.compare(condition, variable, *comparison, constant)
            }
            Condition::Not(operand) => Ok(match self.simplify(operand)? {
                Verdict::Known(holds) => Verdict::Known(!holds),
                Verdict::Open(rest) => Verdict::Open(Condition::Not(Box::new(rest))),
            }),
            Condition::And(operands) => self.combine(operands, false, Condition::And),
            Condition::Or(operands) => self.combine(operands, true, Condition::Or),
        }
    }

    fn compare(
        &self,
        whole: &Condition,
        variable: &Variable,
        comparison: Comparison,
        constant: &Setting,
    ) -> Result<Verdict, Diagnostic> {
        let Variable { name, span } = variable;
        let needed = type_name(constant);
        let is_ordering = !matches!(comparison, Comparison::Eq | Comparison::Ne);
        if is_ordering && !matches!(constant, Setting::Version(_)) {
            let operator = comparison.keyword();
            let message = format!("`{operator}` compares versions, not a {needed}");
            return Err(Diagnostic::error(*span, message));
        }
        let Some(value) = self.0.get(name) else { return Ok(Verdict::Open(whole.clone())) };
        let found = type_name(value);
        if found != needed {
            let message = format!("`{name}` is used as a {needed}, but is set to a {found}");
            return Err(Diagnostic::error(*span, message));
        }
        Ok(Verdict::Known(holds(comparison, value, constant)))
    }

    /// One operand that is known to be `decisive` decides the whole.
    fn combine(
        &self,
        operands: &[Condition],
        decisive: bool,
        rebuild: fn(Vec<Condition>) -> Condition,
    ) -> Result<Verdict, Diagnostic> {
        let (mut open, mut is_decided) = (Vec::new(), false);
        for operand in operands {
            match self.simplify(operand)? {
                Verdict::Known(holds) => is_decided |= holds == decisive,
                Verdict::Open(rest) => open.push(rest),
            }
        }
        Ok(match open.len() {
            _ if is_decided => Verdict::Known(decisive),
            0 => Verdict::Known(!decisive),
            1 => Verdict::Open(open.remove(0)),
            _ => Verdict::Open(rebuild(open)),
        })
    }
}

fn version(text: &str) -> Option<[u32; 3]> {
    let numbers: Option<Vec<u32>> = text.split('.').map(|number| number.parse().ok()).collect();
    numbers?.try_into().ok()
}

fn holds(comparison: Comparison, value: &Setting, constant: &Setting) -> bool {
    match comparison {
        Comparison::Eq => value == constant,
        Comparison::Ne => value != constant,
        Comparison::Lt => value < constant,
        Comparison::Gt => value > constant,
        Comparison::Le => value <= constant,
        Comparison::Ge => value >= constant,
    }
}

pub(crate) fn type_name(value: &Setting) -> &'static str {
    match value {
        Setting::Bool(_) => "boolean",
        Setting::Version(_) => "version",
        Setting::String(_) => "string",
    }
}
