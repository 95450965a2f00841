//! The configurations that have been lowered, and the conditions that tell them apart.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use waxen_ast::{Condition, Span};
use waxen_conditions::{Assumption, Causes, Runs, Settings, explore, with_outcome};

use crate::selection::Selection;

/// Each open condition in the source is a question of its own.
#[derive(Default)]
pub struct Configurations {
    causes: Causes,
    questions: FxHashMap<Span, usize>,
    /// By question, each with the outcomes that it has had.
    conditions: Vec<(Condition, [bool; 2])>,
    alternatives: FxHashMap<Runs, Vec<Vec<Assumption>>>,
}

impl Configurations {
    /// Gives its number.
    pub fn add(&mut self, selection: &Selection) -> usize {
        let assume = |&(condition, span, holds): &(&Condition, Span, bool)| {
            let question = *self.questions.entry(span).or_insert_with(|| {
                self.conditions.push((condition.clone(), [false; 2]));
                self.conditions.len() - 1
            });
            self.conditions[question].1[usize::from(holds)] = true;
            Assumption { question, holds }
        };
        self.causes.add(selection.assumptions.iter().map(assume).collect())
    }

    pub fn take_every_branch(&self) -> bool {
        self.conditions.iter().all(|(_, outcomes)| *outcomes == [true; 2])
    }

    /// Whether they answer the `questions` in every way that is possible.
    pub fn exhaust(&self, questions: &BTreeSet<usize>, settings: &Settings) -> bool {
        let mut are_all_met = true;
        let limit = explore(settings, |configuration| {
            let answer = |&question: &usize| Assumption {
                question,
                holds: configuration.holds(&self.conditions[question].0),
            };
            are_all_met &= self.causes.is_met(questions.iter().map(answer));
            Vec::new()
        });
        are_all_met && limit.is_empty()
    }

    /// Conjunctions, of which one holds in each of `runs` and none in any other.
    pub fn alternatives(&mut self, runs: &Runs) -> Vec<Vec<Assumption>> {
        let find = || self.causes.alternatives(runs).collect();
        self.alternatives.entry(runs.clone()).or_insert_with(find).clone()
    }

    /// A short condition that holds in just these `runs`.
    pub fn guard(&mut self, runs: &Runs) -> Condition {
        let alternatives = self.alternatives(runs).into_iter();
        let spelt = |it: Assumption| with_outcome(&self.conditions[it.question].0, it.holds);
        let all_of = |all: Vec<_>| joined(all.into_iter().map(spelt).collect(), Condition::And);
        joined(alternatives.map(all_of).collect(), Condition::Or)
    }
}

fn joined(mut operands: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if operands.len() == 1 { operands.remove(0) } else { join(operands) }
}
