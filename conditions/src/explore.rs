//! Runs a check in every reachable configuration, and says when each error arises.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use waxen_ast::{Diagnostic, Span};

use crate::Settings;
use crate::causes::{Causes, Runs};
use crate::configuration::Configuration;
use crate::knowledge::{Assumption, Questions};

/// How many configurations of one module are checked.
const MOST_CONFIGURATIONS: usize = 256;

/// With more questions than this, any number of configurations is a small sample, and each is costly.
const MANY_QUESTIONS: usize = 1000;
const SAMPLED_CONFIGURATIONS: usize = 32;

/// How many different causes are worked out. Each takes a look at every question.
const MOST_CAUSES: usize = 200;

/// How many ways to reach an error are told.
const MOST_ALTERNATIVES: usize = 3;

/// Calls `check` once for each way to decide the conditions that it asks about, and merges what it
/// finds, in source order. Ill-typed conditions are errors, and reaching the limit is a warning.
pub fn explore(
    settings: &Settings,
    mut check: impl FnMut(&mut Configuration) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let (mut questions, mut runs) = (Questions::default(), Vec::new());
    let mut found = FxHashMap::<Diagnostic, Runs>::default();
    // Each script leads to a configuration that no earlier one reached.
    let mut scripts = vec![Vec::new()];
    let mut warning = None;
    while let Some(script) = scripts.get(runs.len()) {
        let mut configuration = Configuration::new(settings, script, runs.len(), &mut questions);
        for diagnostic in check(&mut configuration) {
            found.entry(diagnostic).or_default().grow_and_insert(runs.len());
        }
        let (assumptions, places): (Vec<_>, Vec<_>) = configuration.decisions.into_iter().unzip();
        let limit = match questions.len() {
            ..=MANY_QUESTIONS => MOST_CONFIGURATIONS,
            _ => SAMPLED_CONFIGURATIONS.max(scripts.len()),
        };
        for last in script.len()..assumptions.len() {
            let mut other = assumptions[..=last].to_vec();
            other[last].holds ^= true;
            if scripts.len() == limit {
                warning
                    .get_or_insert_with(|| limit_warning(limit, places[last], &other, &questions));
                break;
            }
            scripts.push(other.iter().map(|assumption| assumption.holds).collect());
        }
        runs.push(assumptions);
    }
    let mut diagnostics = match questions.errors.is_empty() {
        true => qualified(found.into_iter().collect(), &questions, &runs),
        false => questions.errors.into_iter().collect(),
    };
    diagnostics.extend(warning);
    diagnostics.sort_by(in_source_order);
    diagnostics
}

fn in_source_order(a: &Diagnostic, b: &Diagnostic) -> std::cmp::Ordering {
    (a.span, &a.message, &a.hint).cmp(&(b.span, &b.message, &b.hint))
}

/// Adds to each diagnostic that only some runs have when it arises.
fn qualified(
    mut found: Vec<(Diagnostic, Runs)>,
    questions: &Questions,
    runs: &[Vec<Assumption>],
) -> Vec<Diagnostic> {
    found.sort_by(|a, b| in_source_order(&a.0, &b.0));
    let causes = LazyCell::new(|| {
        let mut causes = Causes::default();
        runs.iter().for_each(|run| _ = causes.add(questions.completed(run)));
        causes
    });
    let describe = |failing: &Runs| {
        let mut alternatives = causes.alternatives(failing);
        let first = alternatives.by_ref().take(MOST_ALTERNATIVES);
        let mut told = Vec::from_iter(first.map(|it| questions.describe(&it)));
        told.extend(alternatives.next().map(|_| "in other cases".to_owned()));
        told.join(", or ")
    };
    let mut described = FxHashMap::default();
    let qualify = |(diagnostic, failing): (Diagnostic, Runs)| {
        if failing.count_ones(..) == runs.len() {
            return diagnostic;
        }
        let is_affordable = described.len() < MOST_CAUSES;
        let when = described.entry(failing).or_insert_with_key(|failing| match is_affordable {
            true => format!("when {}", describe(failing)),
            false => "in some configurations".to_owned(),
        });
        let advice = diagnostic.hint.as_ref().map(|it| format!("; {it}")).unwrap_or_default();
        diagnostic.with_hint(format!("reachable {when}{advice}"))
    };
    found.into_iter().map(qualify).collect()
}

fn limit_warning(
    limit: usize,
    span: Span,
    unchecked: &[Assumption],
    questions: &Questions,
) -> Diagnostic {
    let message = format!(
        "checking stopped at the limit of {limit} configurations; among those left unchecked: {}",
        questions.describe(unchecked)
    );
    Diagnostic::warning(span, message).with_hint("set some variables with `-D` to check the rest")
}
