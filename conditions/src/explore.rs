//! Runs a check in every reachable configuration, and says when each error arises.

use std::collections::{HashMap, HashSet};

use waxen_ast::{Diagnostic, Span};

use crate::Settings;
use crate::configuration::{Assumption, Configuration, Uses};

/// How many configurations of one module are checked.
pub const MAX_CONFIGURATIONS: usize = 256;

/// How many assumptions a message spells out.
const MOST_SHOWN: usize = 8;

/// The decisions of one configuration, each with the place that called for it.
type Decisions = Vec<(Assumption, Span)>;

/// Calls `check` once for each way to decide the conditions that it asks about, and merges what it
/// finds, in source order. Ill-typed conditions are errors, and reaching the limit is a warning.
pub fn explore(
    settings: &Settings,
    mut check: impl FnMut(&mut Configuration) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let (mut uses, mut findings) = (Uses::default(), Findings::default());
    // Each script leads to a configuration that no earlier one reached.
    let mut scripts = vec![Vec::new()];
    let mut unchecked = None;
    while let Some(script) = scripts.get(findings.runs.len()) {
        // Alternating reaches both sides of every outer conditional in the first two runs.
        let default = findings.runs.len().is_multiple_of(2);
        let mut configuration = Configuration::new(settings, script, default, &mut uses);
        let found = check(&mut configuration);
        let decisions = configuration.decisions;
        for last in script.len()..decisions.len() {
            let mut other = decisions[..=last].to_vec();
            other[last].0.holds ^= true;
            if scripts.len() == MAX_CONFIGURATIONS {
                unchecked.get_or_insert(other);
                break;
            }
            scripts.push(other.iter().map(|(assumption, _)| assumption.holds).collect());
        }
        findings.add(decisions, found);
    }
    let mut diagnostics = if uses.errors.is_empty() { findings.qualified() } else { uses.errors };
    diagnostics.extend(unchecked.as_ref().map(limit_warning));
    diagnostics.sort_by(|a, b| (a.span, &a.message, &a.hint).cmp(&(b.span, &b.message, &b.hint)));
    diagnostics.dedup();
    diagnostics
}

#[derive(Default)]
struct Findings {
    runs: Vec<Decisions>,
    /// The runs in which each arises.
    diagnostics: HashMap<Diagnostic, Vec<usize>>,
}

impl Findings {
    fn add(&mut self, decisions: Decisions, found: Vec<Diagnostic>) {
        for diagnostic in found.into_iter().collect::<HashSet<_>>() {
            self.diagnostics.entry(diagnostic).or_default().push(self.runs.len());
        }
        self.runs.push(decisions);
    }

    fn qualified(&self) -> Vec<Diagnostic> {
        let assumed: Vec<HashSet<_>> =
            self.runs.iter().map(|it| assumptions(it).collect()).collect();
        let mut causes = HashMap::new();
        let qualify = |(diagnostic, runs): (&Diagnostic, &Vec<usize>)| {
            if runs.len() == self.runs.len() {
                return diagnostic.clone();
            }
            let cause = causes.entry(runs.clone()).or_insert_with(|| self.cause(runs, &assumed));
            let advice = diagnostic.hint.as_ref().map(|it| format!("; {it}")).unwrap_or_default();
            diagnostic.clone().with_hint(format!("reachable when {cause}{advice}"))
        };
        self.diagnostics.iter().map(qualify).collect()
    }

    /// What `runs` have in common, if that sets them apart; otherwise the first as an example.
    fn cause(&self, runs: &[usize], assumed: &[HashSet<&Assumption>]) -> String {
        let first = assumptions(&self.runs[runs[0]]);
        let common: Vec<_> =
            first.clone().filter(|it| runs.iter().all(|&run| assumed[run].contains(it))).collect();
        let alike = assumed.iter().filter(|run| common.iter().all(|it| run.contains(it))).count();
        if alike == runs.len() { conjunction(common.into_iter()) } else { conjunction(first) }
    }
}

fn assumptions(decisions: &Decisions) -> impl ExactSizeIterator<Item = &Assumption> + Clone {
    decisions.iter().map(|(assumption, _)| assumption)
}

fn conjunction<'a>(assumptions: impl ExactSizeIterator<Item = &'a Assumption>) -> String {
    let hidden = assumptions.len().saturating_sub(MOST_SHOWN);
    let mut parts: Vec<_> = assumptions.take(MOST_SHOWN).map(Assumption::to_string).collect();
    parts.extend((hidden > 0).then(|| format!("{hidden} more")));
    parts.join(" and ")
}

fn limit_warning(unchecked: &Decisions) -> Diagnostic {
    let span = unchecked.last().map(|&(_, span)| span).unwrap_or_default();
    let message = format!(
        "checking stopped at the limit of {MAX_CONFIGURATIONS} configurations; \
         among those left unchecked: {}",
        conjunction(assumptions(unchecked))
    );
    Diagnostic::warning(span, message).with_hint("set some variables with `-D` to check the rest")
}
