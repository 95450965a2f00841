//! A command of a row, with its programs and inputs in place, and what one run of it costs.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::cache::{Cache, INPUT_FOLDERS};
use crate::measure::Cost;
use crate::{tools, workspace};

/// Processes that run one after another.
pub struct Job(Vec<Step>);

impl Job {
    pub fn new(cache: &Cache, command: &str) -> Result<Job> {
        command.split("&&").map(|step| Step::new(cache, step)).collect::<Result<_>>().map(Job)
    }

    /// Reads its programs and inputs, so that the first run does not wait for the disk.
    pub fn warm(&self) -> Result<()> {
        for Step { program, arguments, stdin, .. } in &self.0 {
            let paths = arguments.iter().chain(stdin).chain([program]);
            for path in paths.filter(|path| path.is_absolute() && path.is_file()) {
                io::copy(&mut File::open(path)?, &mut io::sink())?;
            }
        }
        Ok(())
    }

    /// The steps' total time, and the highest of their peaks.
    pub fn run(&self, output: &mut impl Write) -> Result<Cost> {
        self.0.iter().try_fold(Cost { seconds: 0.0, megabytes: 0.0 }, |total, step| {
            let Cost { seconds, megabytes } = step.run(output)?;
            Ok(Cost { seconds: total.seconds + seconds, megabytes: total.megabytes.max(megabytes) })
        })
    }
}

struct Step {
    program: PathBuf,
    arguments: Vec<PathBuf>,
    stdin: Option<PathBuf>,
    folder: PathBuf,
}

impl Step {
    fn new(cache: &Cache, command: &str) -> Result<Step> {
        let mut words = command.split_whitespace();
        let program = tools::find(cache, words.next().unwrap_or_default())?;
        let mut step =
            Step { program, arguments: Vec::new(), stdin: None, folder: cache.scratch()? };
        for word in words {
            match word.strip_prefix('<') {
                Some(input) => step.stdin = Some(cache.input(input)?),
                None => step.arguments.extend(expand(cache, word)?),
            }
        }
        Ok(step)
    }

    fn run(&self, output: &mut impl Write) -> Result<Cost> {
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .current_dir(&self.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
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

/// The arguments that a word of a command stands for.
fn expand(cache: &Cache, word: &str) -> Result<Vec<PathBuf>> {
    if let Some(pattern) = word.strip_prefix("corpus/") {
        let corpus = env::var_os("WAXEN_CORPUS").unwrap_or("../shared/corpus".into());
        let pattern = workspace().join(corpus).join(pattern);
        let files = glob::glob(&pattern.to_string_lossy())?.collect::<Result<Vec<_>, _>>()?;
        ensure!(!files.is_empty(), "nothing is at {}: set WAXEN_CORPUS", pattern.display());
        Ok(files)
    } else if INPUT_FOLDERS.iter().any(|folder| word.starts_with(folder)) {
        Ok(vec![cache.input(word)?])
    } else {
        Ok(vec![word.into()])
    }
}
