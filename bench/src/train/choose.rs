//! Chooses sequences of steps by merging the best neighbours, round after round.
//!
//! Counts are damped, by the fourth root for a place in the code and by the square root for a
//! program, so that what many programs do often beats what one does all the time.

use std::collections::{BTreeSet, HashMap, HashSet};

/// Runs of steps that could be fused, each step with how often it ran.
pub type Profile = Vec<Vec<(String, u64)>>;

const LONGEST: usize = 6;
const MERGES_A_ROUND: usize = 25;
/// Later merges take work away from earlier ones, so this many more are made, and the idlest dropped.
const SURPLUS: f64 = 1.3;
/// How little the one program that gains most counts: what only it does says little about others.
const DISCOUNT: f64 = 0.8;

type Steps<'a> = &'a [usize];

struct Run {
    steps: Vec<usize>,
    weights: Vec<f64>,
}

pub fn sequences(profiles: &[Profile], count: usize) -> Vec<Vec<&str>> {
    let names = profiles.iter().flatten().flatten().map(|(name, _)| name.as_str());
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    let programs: Vec<_> = profiles.iter().map(|profile| runs(profile, &names)).collect();
    let mut chosen = HashSet::new();
    while (chosen.len() as f64) < SURPLUS * count as f64 {
        let merges = ranked(&programs, |run, credit| credit_merges(run, &chosen, credit));
        if merges.is_empty() {
            break;
        }
        chosen.extend(merges.into_iter().take(MERGES_A_ROUND));
    }
    while chosen.len() > count {
        let used = ranked(&programs, |run, credit| credit_uses(run, &chosen, credit));
        chosen = used.into_iter().take(count.max(chosen.len() - MERGES_A_ROUND)).collect();
    }
    chosen.iter().map(|steps| steps.iter().map(|&step| names[step]).collect()).collect()
}

/// The parts of the runs that were reached, with weights that add up to one.
fn runs(profile: &Profile, names: &[&str]) -> Vec<Run> {
    let damped = |count: u64| (count as f64).powf(0.25);
    let total: f64 = profile.iter().flatten().map(|(_, count)| damped(*count)).sum();
    let run = |steps: &Vec<(String, u64)>| {
        let reached = steps.iter().take_while(|(_, count)| *count > 0);
        let number = |name: &str| names.partition_point(|&other| other < name);
        let (steps, weights) =
            reached.map(|(name, count)| (number(name), damped(*count) / total)).unzip();
        Run { steps, weights }
    };
    profile.iter().map(run).filter(|run| run.steps.len() > 1).collect()
}

/// The sequences that `judge` gives credit to, best first.
fn ranked<'a>(
    programs: &'a [Vec<Run>],
    judge: impl Fn(&'a Run, &mut dyn FnMut(Steps<'a>, f64)),
) -> Vec<Steps<'a>> {
    let mut scores = HashMap::<Steps, (f64, f64)>::new();
    for runs in programs {
        let mut credits = HashMap::<Steps, f64>::new();
        runs.iter().for_each(|run| {
            judge(run, &mut |steps, credit| *credits.entry(steps).or_default() += credit)
        });
        for (steps, credit) in credits {
            let (sum, largest) = scores.entry(steps).or_default();
            (*sum, *largest) = (*sum + credit.sqrt(), largest.max(credit.sqrt()));
        }
    }
    let discounted = |(steps, (sum, largest))| (steps, sum - DISCOUNT * largest);
    let mut ranked: Vec<(Steps, f64)> = scores.into_iter().map(discounted).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
    ranked.into_iter().map(|(steps, _)| steps).collect()
}

/// Where the handlers of a run begin, as the interpreter's longest match has it, and then its end.
fn boundaries(run: &Run, chosen: &HashSet<Steps>) -> Vec<usize> {
    let next = |&start: &usize| {
        let rest = &run.steps[start..];
        let longest =
            (2..=LONGEST.min(rest.len())).rfind(|&length| chosen.contains(&rest[..length]));
        (!rest.is_empty()).then(|| start + longest.unwrap_or(1))
    };
    std::iter::successors(Some(0), next).collect()
}

/// Merging two neighbours saves the dispatch between them.
fn credit_merges<'a>(
    run: &'a Run,
    chosen: &HashSet<Steps>,
    credit: &mut dyn FnMut(Steps<'a>, f64),
) {
    for &[start, middle, end] in boundaries(run, chosen).array_windows() {
        if end - start <= LONGEST {
            credit(&run.steps[start..end], run.weights[middle]);
        }
    }
}

/// Without a superinstruction there would be at least one dispatch more wherever it is used.
fn credit_uses<'a>(run: &'a Run, chosen: &HashSet<Steps>, credit: &mut dyn FnMut(Steps<'a>, f64)) {
    for &[start, end] in boundaries(run, chosen).array_windows() {
        if end - start > 1 {
            credit(&run.steps[start..end], run.weights[end - 1]);
        }
    }
}
