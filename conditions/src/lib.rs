//! What the conditions of `(@if ...)` and `#[if(...)]` mean: their value under the [`Settings`] of
//! `-D`, and the configurations that remain possible.
//!
//! This crate knows nothing of what a condition guards.

mod causes;
mod configuration;
mod explore;
mod knowledge;
mod settings;

pub use causes::{Causes, Runs};
pub use configuration::Configuration;
pub use explore::explore;
pub use knowledge::Assumption;
pub use settings::{Settings, Verdict};
use waxen_ast::{Condition, Setting, Variable};

/// The condition that `condition` has the outcome `holds`.
pub fn with_outcome(condition: &Condition, holds: bool) -> Condition {
    match condition {
        _ if holds => condition.clone(),
        Condition::Not(operand) => (**operand).clone(),
        _ => Condition::Not(Box::new(condition.clone())),
    }
}

/// The variables of `condition` in text order, each with what it is compared to.
pub fn comparisons(condition: &Condition) -> Vec<(&Variable, &Setting)> {
    match condition {
        Condition::Variable(variable) => vec![(variable, &Setting::Bool(true))],
        Condition::Compare(_, variable, constant) => vec![(variable, constant)],
        Condition::Not(operand) => comparisons(operand),
        Condition::And(all) | Condition::Or(all) => all.iter().flat_map(comparisons).collect(),
    }
}
