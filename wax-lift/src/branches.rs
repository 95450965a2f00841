//! The conditional branches that fields stand in, and what follows from standing in one.

use std::iter;
use std::ops::Range;
use std::sync::Mutex;

use waxen_ast::typing::Viewpoint;
use waxen_ast::{Condition, Conditional, Field, Text};
use waxen_conditions::{Configuration, Settings, explore, with_outcome};

/// A condition, and whether it holds.
type Premise<'a> = (&'a Condition, bool);

pub struct Branches<'a> {
    fields: &'a [Field<Text>],
    branches: Vec<Branch<'a>>,
    /// The innermost branch around each field. A conditional's own brackets are inside it.
    of_field: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
struct Branch<'a> {
    premise: Premise<'a>,
    outer: Option<u32>,
    /// The positions of its first and last fields.
    extent: [usize; 2],
}

impl<'a> Branches<'a> {
    pub fn new(fields: &'a [Field<Text>]) -> Self {
        let mut branches = Vec::<Branch>::new();
        let mut of_field = Vec::with_capacity(fields.len());
        let mut current = None;
        for (position, field) in fields.iter().enumerate() {
            let extent = [position, fields.len()];
            let around = current.map(|branch| branches[branch as usize]);
            let entered = match (field.bracket(), around) {
                (Some(Conditional::If(condition)), _) => {
                    Some(Branch { premise: (condition, true), outer: current, extent })
                }
                (Some(Conditional::Else), Some(then)) => {
                    Some(Branch { premise: (then.premise.0, false), extent, ..then })
                }
                _ => None,
            };
            match (field.bracket(), current) {
                (Some(Conditional::Else), Some(it)) => {
                    branches[it as usize].extent[1] = position - 1
                }
                (Some(Conditional::End), Some(it)) => branches[it as usize].extent[1] = position,
                _ => {}
            }
            if let Some(branch) = entered {
                current = Some(branches.len() as u32);
                branches.push(branch);
            }
            of_field.push(current);
            if let (Some(Conditional::End), Some(branch)) = (field.bracket(), around) {
                current = branch.outer;
            }
        }
        Self { fields, branches, of_field }
    }

    pub fn is_conditional(&self, field: usize) -> bool {
        self.of_field[field].is_some()
    }

    /// Cuts the first `count` fields into at least one batch, and never inside a conditional.
    pub fn batches(
        &self,
        count: usize,
        weight: impl Fn(&Field<Text>) -> usize,
    ) -> Vec<Range<usize>> {
        let mut batches = Vec::new();
        let (mut start, mut end) = (0, 0);
        for batch in waxen_parallel::batches(&self.fields[..count], weight) {
            end += batch.len();
            if end < count && !self.is_conditional(end - 1) {
                batches.push(start..end);
                start = end;
            }
        }
        batches.push(start..end);
        batches
    }

    /// The branches around `field`, from the innermost outwards.
    fn around(&self, field: usize) -> impl Iterator<Item = Branch<'a>> + Clone {
        let branch = |at: Option<u32>| at.map(|at| self.branches[at as usize]);
        iter::successors(branch(self.of_field[field]), move |inner| branch(inner.outer))
    }

    fn premises(&self, field: usize) -> impl Iterator<Item = Premise<'a>> + Clone {
        self.around(field).map(|it| it.premise)
    }

    /// Those of the branches that `field` is in and `given` is not.
    fn further_premises(
        &self,
        given: usize,
        field: usize,
    ) -> impl Iterator<Item = Premise<'a>> + Clone {
        let lacks_given =
            move |&Branch { extent: [first, last], .. }: &Branch| !(first..=last).contains(&given);
        self.around(field).take_while(lacks_given).map(|it| it.premise)
    }

    /// Whether `field` exists wherever the field `given` does, if that is certain.
    pub fn follows(&self, given: usize, field: usize) -> Option<bool> {
        let further = self.further_premises(given, field);
        if further.clone().next().is_none() {
            Some(true)
        } else {
            entails(self.premises(given), further)
        }
    }

    /// What must hold, where the field `given` exists, for `field` to exist too.
    pub fn guard(&self, given: usize, field: usize) -> Option<Condition> {
        let is_open = |&it: &Premise| entails(self.premises(given), iter::once(it)) != Some(true);
        let spelt = |(condition, holds): Premise| with_outcome(condition, holds);
        let mut open: Vec<_> =
            self.further_premises(given, field).filter(is_open).map(spelt).collect();
        open.reverse();
        if open.len() > 1 { Some(Condition::And(open)) } else { open.pop() }
    }
}

/// Whether all of `claims` hold wherever all of `given` do, if that is certain.
fn entails<'a>(
    given: impl Iterator<Item = Premise<'a>> + Clone,
    claims: impl Iterator<Item = Premise<'a>> + Clone,
) -> Option<bool> {
    certain(given, |configuration| are_met(claims.clone(), configuration))
}

/// The answer to `ask`, if it is the same wherever all of `given` hold.
fn certain<'a, T: PartialEq>(
    given: impl Iterator<Item = Premise<'a>> + Clone,
    ask: impl Fn(&mut Configuration) -> T,
) -> Option<T> {
    let mut answers = Vec::new();
    let troubles = explore(&Settings::default(), |configuration| {
        if are_met(given.clone(), configuration) {
            answers.push(ask(configuration));
        }
        Vec::new()
    });
    answers.dedup();
    answers.pop().filter(|_| answers.is_empty() && troubles.is_empty())
}

fn are_met<'a>(
    mut premises: impl Iterator<Item = Premise<'a>>,
    configuration: &mut Configuration,
) -> bool {
    premises.all(|(condition, holds)| configuration.holds(condition) == holds)
}

/// The conditionals around the field or instruction that is being lifted.
pub struct Standpoint<'a> {
    branches: &'a Branches<'a>,
    premises: Mutex<Vec<(Condition, bool)>>,
}

impl<'a> Standpoint<'a> {
    pub fn new(branches: &'a Branches<'a>) -> Self {
        Self { branches, premises: Mutex::default() }
    }

    pub fn at_field(branches: &'a Branches<'a>, field: usize) -> Self {
        let premises = branches.premises(field).map(|(it, holds)| (it.clone(), holds));
        Self { branches, premises: Mutex::new(premises.collect()) }
    }

    /// Moves past a bracket.
    pub fn pass(&self, bracket: &Conditional) {
        let mut premises = self.premises.lock().expect("a standpoint has one user");
        match bracket {
            Conditional::If(condition) => premises.push((condition.clone(), true)),
            Conditional::Else => premises.last_mut().into_iter().for_each(|it| it.1 = false),
            Conditional::End => drop(premises.pop()),
        }
    }
}

impl Viewpoint for Standpoint<'_> {
    fn count_fields(&self, positions: &[usize]) -> Option<usize> {
        if !positions.iter().any(|&it| self.branches.is_conditional(it)) {
            return Some(positions.len());
        }
        let premises = self.premises.lock().expect("a standpoint has one user");
        certain(premises.iter().map(|(condition, holds)| (condition, *holds)), |configuration| {
            positions
                .iter()
                .filter(|&&it| are_met(self.branches.premises(it), configuration))
                .count()
        })
    }
}
