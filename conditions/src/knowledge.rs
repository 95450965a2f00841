//! The questions that conditions ask of variables, and what follows from answers to some of them.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use waxen_ast::{Condition, Diagnostic, Setting, Span, Variable};

use crate::settings::type_name;

/// Whether a variable equals a constant or, for a version, is below it. This is its number among the [`Questions`].
pub type Question = usize;

/// The answer to a question.
#[derive(Clone, Copy, PartialEq)]
pub struct Assumption {
    /// Its number.
    pub question: Question,
    /// Whether the answer is yes.
    pub holds: bool,
}

/// All that any configuration has asked so far.
#[derive(Default)]
pub struct Questions {
    variables: FxHashMap<String, Use>,
    numbers: FxHashMap<(usize, Setting), Question>,
    asked: Vec<Asked>,
    /// Those of ill-typed conditions.
    pub errors: FxHashSet<Diagnostic>,
}

/// The first use of a variable.
struct Use {
    variable: usize,
    ty: &'static str,
    span: Span,
}

struct Asked {
    name: String,
    variable: usize,
    constant: Setting,
}

impl Questions {
    pub fn len(&self) -> usize {
        self.asked.len()
    }

    /// Takes in the variables of `condition`, each of which must keep one type.
    pub fn note_types(&mut self, condition: &Condition) {
        for (&Variable { ref name, span }, constant) in crate::comparisons(condition) {
            let (variable, ty) = (self.variables.len(), type_name(constant));
            match self.variables.get(name) {
                None => drop(self.variables.insert(name.clone(), Use { variable, ty, span })),
                Some(first) if first.ty != ty => {
                    let message = format!("`{name}` is used both as a {ty} and as a {}", first.ty);
                    let error = Diagnostic::error(span, message);
                    self.errors
                        .insert(error.with_related(first.span, format!("a {} here", first.ty)));
                }
                Some(_) => {}
            }
        }
    }

    /// The type of the variable has been noted.
    pub fn intern(&mut self, Variable { name, .. }: &Variable, constant: &Setting) -> Question {
        let variable = self.variables[name].variable;
        match self.numbers.entry((variable, constant.clone())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.asked.push(Asked { name: name.clone(), variable, constant: constant.clone() });
                *new.insert(self.asked.len() - 1)
            }
        }
    }

    /// `assumptions`, and then the answers that follow from them.
    pub fn completed(&self, assumptions: &[Assumption]) -> Vec<Assumption> {
        let mut knowledge = Knowledge::default();
        assumptions.iter().for_each(|&it| knowledge.learn(it, self));
        let answer =
            |question| Some(Assumption { question, holds: knowledge.answer(question, self)? });
        assumptions.iter().copied().chain((0..self.len()).filter_map(answer)).collect()
    }

    /// All of `assumptions` in words, of which only the first few are spelt out.
    pub fn describe(&self, assumptions: &[Assumption]) -> String {
        const MOST_SHOWN: usize = 8;
        let hidden = assumptions.len().saturating_sub(MOST_SHOWN);
        let shown = assumptions.iter().take(MOST_SHOWN).map(|&it| self.describe_one(it));
        Vec::from_iter(shown.chain((hidden > 0).then(|| format!("{hidden} more")))).join(" and ")
    }

    fn describe_one(&self, Assumption { question, holds }: Assumption) -> String {
        let Asked { name, constant, .. } = &self.asked[question];
        match (constant, holds) {
            (Setting::Bool(_), true) => name.clone(),
            (Setting::Bool(_), false) => format!("not {name}"),
            (Setting::Version([a, b, c]), true) => format!("{name} < {a}.{b}.{c}"),
            (Setting::Version([a, b, c]), false) => format!("{name} >= {a}.{b}.{c}"),
            (Setting::String(text), true) => format!("{name} = {text:?}"),
            (Setting::String(text), false) => format!("{name} <> {text:?}"),
        }
    }
}

/// What some assumptions say.
#[derive(Default)]
pub struct Knowledge {
    answers: FxHashMap<Question, bool>,
    /// The variables that are known to equal a constant.
    settled: FxHashSet<usize>,
    /// By variable: a version that it has reached, and one that it is below.
    bounds: FxHashMap<usize, ([u32; 3], Option<[u32; 3]>)>,
}

impl Knowledge {
    pub fn answer(&self, question: Question, questions: &Questions) -> Option<bool> {
        let Asked { variable, constant, .. } = &questions.asked[question];
        let &Setting::Version(version) = constant else {
            let answer = self.answers.get(&question).copied();
            return answer.or_else(|| self.settled.contains(variable).then_some(false));
        };
        match self.bounds.get(variable).copied().unwrap_or_default() {
            (reached, _) if version <= reached => Some(false),
            (_, below) => below.filter(|&below| below <= version).map(|_| true),
        }
    }

    pub fn learn(&mut self, Assumption { question, holds }: Assumption, questions: &Questions) {
        let Asked { variable, constant, .. } = &questions.asked[question];
        match (constant, holds) {
            (&Setting::Version(it), true) => self.bounds.entry(*variable).or_default().1 = Some(it),
            (&Setting::Version(it), false) => self.bounds.entry(*variable).or_default().0 = it,
            _ => {
                self.answers.insert(question, holds);
                self.settled.extend(holds.then_some(*variable));
            }
        }
    }
}
