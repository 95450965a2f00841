//! Finds the few assumptions that set the configurations with an error apart from the others.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use crate::knowledge::{Assumption, Knowledge, Questions};

/// How many ways to reach an error are told.
const MOST_ALTERNATIVES: usize = 3;

/// A set of configurations, by their numbers.
pub type Runs = FixedBitSet;

pub struct Causes<'a> {
    questions: &'a Questions,
    runs: &'a [Vec<Assumption>],
    /// By question: the runs in which its answer is no, and those in which it is yes.
    answers: Vec<[Runs; 2]>,
}

impl<'a> Causes<'a> {
    pub fn new(questions: &'a Questions, runs: &'a [Vec<Assumption>]) -> Self {
        let none = Runs::with_capacity(runs.len());
        let mut answers = vec![[none.clone(), none]; questions.len()];
        for (run, assumptions) in runs.iter().enumerate() {
            let mut knowledge = Knowledge::default();
            assumptions.iter().for_each(|&it| knowledge.learn(it, questions));
            for (question, answers) in answers.iter_mut().enumerate() {
                if let Some(holds) = knowledge.answer(question, questions) {
                    answers[usize::from(holds)].insert(run);
                }
            }
        }
        Self { questions, runs, answers }
    }

    /// When the runs that are `failing` come about, in words.
    pub fn describe(&self, failing: &Runs) -> String {
        let (mut unexplained, mut alternatives) = (failing.clone(), Vec::new());
        while let Some(run) =
            unexplained.minimum().filter(|_| alternatives.len() < MOST_ALTERNATIVES)
        {
            let cause = self.cause(run, failing);
            let is_met = |run| cause.iter().all(|&it| self.agreeing(it).contains(run));
            failing.ones().filter(|&run| is_met(run)).for_each(|run| unexplained.remove(run));
            alternatives.push(self.questions.describe(&cause));
        }
        alternatives.extend(unexplained.minimum().map(|_| "in other cases".to_owned()));
        alternatives.join(", or ")
    }

    /// Assumptions of `run` that rule out all the runs that are not `failing`.
    fn cause(&self, run: usize, failing: &Runs) -> Vec<Assumption> {
        let mut passing = Runs::with_capacity(self.runs.len());
        passing.extend((0..self.runs.len()).filter(|&it| !failing.contains(it)));
        let mut cause = Vec::new();
        // Any two runs differ in some answer, so each round rules out at least one.
        while let Some(&best) = self.runs[run].iter().min_by_key(|&&it| {
            let ruled_out = self.opposing(it).intersection_count(&passing);
            (ruled_out == 0, !self.opposing(it).is_disjoint(failing), Reverse(ruled_out))
        }) && !passing.is_clear()
        {
            passing.difference_with(self.opposing(best));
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
