//! Finds the few assumptions that set some configurations apart from others.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use crate::Assumption;

/// A set of configurations, by their numbers.
pub type Runs = FixedBitSet;

/// What each of several configurations assumes.
#[derive(Default)]
pub struct Causes {
    runs: Vec<Vec<Assumption>>,
    /// By question: the runs in which its answer is no, and those in which it is yes.
    answers: Vec<[Runs; 2]>,
}

impl Causes {
    /// Adds a run, and gives its number.
    pub fn add(&mut self, assumptions: Vec<Assumption>) -> usize {
        for &Assumption { question, holds } in &assumptions {
            self.answers.resize_with(self.answers.len().max(question + 1), Default::default);
            self.answers[question][usize::from(holds)].grow_and_insert(self.runs.len());
        }
        self.runs.push(assumptions);
        self.runs.len() - 1
    }

    /// Whether some run contradicts none of the `assumptions`.
    pub fn is_met(&self, assumptions: impl Iterator<Item = Assumption>) -> bool {
        let mut runs = Runs::from_iter(0..self.runs.len());
        assumptions.for_each(|it| runs.difference_with(self.opposing(it)));
        !runs.is_clear()
    }

    /// Conjunctions, of which each run that is `inside` meets one, and no other run any.
    pub fn alternatives(&self, inside: &Runs) -> impl Iterator<Item = Vec<Assumption>> {
        let outside = Runs::from_iter((0..self.runs.len()).filter(|&run| !inside.contains(run)));
        let mut unexplained = inside.clone();
        std::iter::from_fn(move || {
            let cause = self.cause(unexplained.minimum()?, inside, outside.clone());
            let is_met = |&run: &usize| cause.iter().all(|&it| self.agreeing(it).contains(run));
            inside.ones().filter(is_met).for_each(|run| unexplained.remove(run));
            Some(cause)
        })
    }

    /// Assumptions of `run` that rule out all that is `outside`, best those that hold for all `inside`.
    fn cause(&self, run: usize, inside: &Runs, mut outside: Runs) -> Vec<Assumption> {
        let mut cause = Vec::new();
        while let Some(&best) = (self.runs[run].iter())
            .filter(|&&it| !self.opposing(it).is_disjoint(&outside))
            .min_by_key(|&&it| {
                let opposing = self.opposing(it);
                (!opposing.is_disjoint(inside), Reverse(opposing.intersection_count(&outside)))
            })
        {
            outside.difference_with(self.opposing(best));
            cause.push(best);
        }
        cause.sort_by_key(|it| it.question);
        cause
    }

    fn agreeing(&self, Assumption { question, holds }: Assumption) -> &Runs {
        &self.answers[question][usize::from(holds)]
    }

    fn opposing(&self, assumption: Assumption) -> &Runs {
        self.agreeing(Assumption { holds: !assumption.holds, ..assumption })
    }
}
