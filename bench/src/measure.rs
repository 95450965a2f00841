//! Time and peak memory of whole processes.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::cache::{Cache, INPUT_FOLDERS};
use crate::{tools, workspace};

/// Quick commands are repeated for this long, since a few runs of them would be mostly noise.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// The median cost of each job. They take turns, so that a change in the machine's speed touches all alike.
pub fn interleaved(jobs: &[Job], runs: usize, same_output: bool) -> Result<Vec<Cost>> {
    if same_output {
        compare_outputs(jobs)?;
    }
    let mut samples = vec![Vec::new(); jobs.len()];
    let start = Instant::now();
    while samples[0].len() < runs || start.elapsed() < LEAST_TIME {
        for (job, samples) in jobs.iter().zip(&mut samples) {
            samples.push(job.run(&mut io::sink())?);
        }
    }
    Ok(samples.iter().map(|samples| Cost::median(samples)).collect())
}

fn compare_outputs(jobs: &[Job]) -> Result<()> {
    let mut outputs = vec![Vec::new(); jobs.len()];
    for (job, output) in jobs.iter().zip(&mut outputs) {
        job.run(output)?;
    }
    ensure!(!outputs[0].is_empty(), "nothing was printed");
    ensure!(
        outputs.iter().all(|output| *output == outputs[0]),
        "the commands print different things"
    );
    Ok(())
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

/// A command of a row, with its program and inputs in place.
pub struct Job {
    program: PathBuf,
    arguments: Vec<PathBuf>,
    stdin: Option<PathBuf>,
}

impl Job {
    pub fn new(cache: &Cache, command: &str) -> Result<Job> {
        let resolve = |word: &str| {
            let is_input = INPUT_FOLDERS.iter().any(|folder| word.starts_with(folder));
            if is_input { cache.input(word) } else { Ok(word.into()) }
        };
        let mut words = command.split_whitespace();
        let program = tools::find(cache, words.next().unwrap_or_default())?;
        let stdin =
            words.clone().find_map(|word| word.strip_prefix('<')).map(resolve).transpose()?;
        let arguments =
            words.filter(|word| !word.starts_with('<')).map(resolve).collect::<Result<_>>()?;
        Ok(Job { program, arguments, stdin })
    }

    fn run(&self, output: &mut impl Write) -> Result<Cost> {
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .current_dir(workspace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let input = self.stdin.as_ref().map(File::open).transpose()?;

        let start = Instant::now();
        let mut child =
            command.spawn().with_context(|| format!("cannot start {}", self.program.display()))?;
        if let Some((mut input, mut stdin)) = input.zip(child.stdin.take()) {
            thread::spawn(move || io::copy(&mut input, &mut stdin));
        }
        // The pipe holds 64 KiB; taking less at a time would slow the writer.
        let stdout = child.stdout.take().context("no pipe")?;
        io::copy(&mut io::BufReader::with_capacity(1 << 16, stdout), output)?;
        let end = child.wait4()?;
        let seconds = start.elapsed().as_secs_f64();

        ensure!(end.status.success(), "{command:?} ended with {}", end.status);
        Ok(Cost { seconds, megabytes: end.rusage.maxrss as f64 / 1e6 })
    }
}
