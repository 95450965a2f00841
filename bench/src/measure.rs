//! The median time and peak memory of jobs that take turns.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::job::Job;

/// Quick commands are repeated for this long, since a few runs of them would be mostly noise.
const LEAST_TIME: Duration = Duration::from_millis(500);

/// The median cost of each job. They take turns, so that a change in the machine's speed touches all alike.
pub fn interleaved(jobs: &[Job], runs: usize, same_output: bool) -> Result<Vec<Cost>> {
    jobs.iter().try_for_each(Job::warm)?;
    let mut samples = vec![Vec::new(); jobs.len()];
    let start = Instant::now();
    while samples[0].len() < runs || start.elapsed() < LEAST_TIME {
        let mut outputs = vec![Vec::new(); jobs.len()];
        for ((job, samples), output) in jobs.iter().zip(&mut samples).zip(&mut outputs) {
            samples.push(if same_output { job.run(output) } else { job.run(&mut io::sink()) }?);
        }
        ensure!(!same_output || !outputs[0].is_empty(), "nothing was printed");
        ensure!(
            outputs.iter().all(|output| *output == outputs[0]),
            "the commands print different things"
        );
    }
    Ok(samples.iter().map(|samples| Cost::median(samples)).collect())
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    fn median(samples: &[Cost]) -> Cost {
        let median = |part: fn(&Cost) -> f64| {
            let mut values: Vec<f64> = samples.iter().map(part).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        Cost { seconds: median(|cost| cost.seconds), megabytes: median(|cost| cost.megabytes) }
    }
}
