//! One way to decide the conditions that are reached, made up as they are met.

use waxen_ast::{Comparison, Condition, Setting, Span, Variable};

use crate::knowledge::{Assumption, Knowledge, Question, Questions};
use crate::{Settings, Verdict};

/// Decides conditions, each consistently with those before it.
pub struct Configuration<'a> {
    settings: &'a Settings,
    /// The answers to the first questions.
    script: &'a [bool],
    /// Which of the configurations this is.
    number: usize,
    questions: &'a mut Questions,
    knowledge: Knowledge,
    /// Each with the place that called for it.
    pub(crate) decisions: Vec<(Assumption, Span)>,
}

impl<'a> Configuration<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        script: &'a [bool],
        number: usize,
        questions: &'a mut Questions,
    ) -> Self {
        let (knowledge, decisions) = Default::default();
        Self { settings, script, number, questions, knowledge, decisions }
    }

    /// Whether `condition` holds in this configuration.
    pub fn holds(&mut self, condition: &Condition) -> bool {
        match self.settings.simplify(condition) {
            Ok(Verdict::Known(holds)) => holds,
            Ok(Verdict::Open(rest)) => {
                self.questions.note_types(&rest);
                self.evaluate(&rest)
            }
            Err(error) => {
                self.questions.errors.insert(error);
                self.number.is_multiple_of(2)
            }
        }
    }

    fn evaluate(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Variable(variable) => self.ask(variable, &Setting::Bool(true)),
            Condition::Compare(comparison, variable, Setting::Version(version)) => {
                self.compare_version(variable, *comparison, *version)
            }
            Condition::Compare(comparison, variable, Setting::Bool(value)) => {
                (self.ask(variable, &Setting::Bool(true)) == *value)
                    == (*comparison == Comparison::Eq)
            }
            Condition::Compare(comparison, variable, string) => {
                self.ask(variable, string) == (*comparison == Comparison::Eq)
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
        let mut is_below = |version| self.ask(variable, &Setting::Version(version));
        match comparison {
            Comparison::Lt => is_below(to),
            Comparison::Ge => !is_below(to),
            Comparison::Le => is_below(next),
            Comparison::Gt => !is_below(next),
            Comparison::Eq => !is_below(to) && is_below(next),
            Comparison::Ne => is_below(to) || !is_below(next),
        }
    }

    /// The answer to a question, which is a new decision unless earlier ones imply it.
    fn ask(&mut self, variable: &Variable, constant: &Setting) -> bool {
        let question = self.questions.intern(variable, constant);
        self.knowledge.answer(question, self.questions).unwrap_or_else(|| {
            let scripted = self.script.get(self.decisions.len()).copied();
            let holds = scripted.unwrap_or_else(|| self.free_answer(question));
            self.knowledge.learn(Assumption { question, holds }, self.questions);
            self.decisions.push((Assumption { question, holds }, variable.span));
            holds
        })
    }

    /// The first two configurations reach both sides of every outer conditional. The others are
    /// scattered, so that even a few reach most combinations, and tell the variables apart.
    fn free_answer(&self, question: Question) -> bool {
        match self.number {
            0 | 1 => self.number == 0,
            _ => fastrand::Rng::with_seed((self.number as u64) << 32 | question as u64).bool(),
        }
    }
}
