//! How the cost of each command grows when its input does, tenfold in one direction.
//!
//! A line of `bench/shapes/growth.txt` has the name of a file, a count, and a [`template`] in which `¶` ends a line.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::cache::Cache;
use crate::measure::Cost;
use crate::{template, tools};

const DIRECTIONS: &str = include_str!("../shapes/growth.txt");

/// Each is run if its input exists, and some write the input of later ones.
const COMMANDS: &[&str] = &[
    "waxen assemble in.wat -o in.wasm -D a -D b",
    "waxen assemble in.wat -o out.wasm -D a -D b --source-map",
    "waxen print in.wat",
    "waxen print in.wat --fold",
    "waxen print in.wat -o in.wax",
    "waxen fmt in.wat --check",
    "waxen check in.wat -W all=warning",
    "waxen roundtrip in.wat",
    "waxen:wat2wasm in.wat -o out.wasm --enable-all",
    "waxen assemble in.wax -o out.wasm -D a -D b",
    "waxen print in.wax --fold",
    "waxen fmt in.wax --check",
    "waxen check in.wax -W all=warning",
    "waxen diff in.wax in.wasm",
    "waxen print in.wasm",
    "waxen print in.wasm --fold",
    "waxen print in.wasm --to wax",
    "waxen check in.wasm -W all=warning",
    "waxen roundtrip in.wasm",
    "waxen:wasm2wat in.wasm --enable-all",
    "waxen:wasm2wat in.wasm --enable-all --fold-exprs --generate-names",
];

/// 10 s of processor time, and 4 GB of address space.
const CAPPED: &str = r#"ulimit -t 10 -v 4000000; exec "$@""#;

/// Linear growth is tenfold, and quadratic growth a hundredfold. Caches make up some of the gap.
const MOST_GROWTH: f64 = 25.0;

/// Prints the worst growth in each direction whose name `is_wanted`, and fails if any is not linear.
pub fn run(cache: &Cache, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let mut faults = Vec::new();
    for line in DIRECTIONS.lines() {
        let (name, rest) = line.split_once(' ').context("a direction lacks its count")?;
        let (count, template) = rest.split_once(' ').context("a direction lacks its template")?;
        if !is_wanted(name) {
            continue;
        }
        let (count, template): (usize, _) = (count.parse()?, template.replace('¶', "\n"));
        let [small, large] = [count, 10 * count].map(|it| costs(cache, name, &template, it));
        let growths = Vec::from_iter(small?.into_iter().zip(large?).filter_map(Growth::new));
        let worst = growths.iter().max_by(|a, b| a.factor().total_cmp(&b.factor()));
        println!("{name:<24}{}", worst.context("no command ran")?);
        let steep = growths.iter().filter(|growth| growth.factor() > MOST_GROWTH);
        faults.extend(steep.map(|growth| format!("{name:<24}{growth}")));
    }
    ensure!(faults.is_empty(), "these are not linear:\n{}", faults.join("\n"));
    Ok(())
}

/// A command that was run, and its cost. That is infinite if it crashed or met a cap.
type Run = Option<(&'static str, Cost)>;

fn costs(cache: &Cache, name: &str, template: &str, count: usize) -> Result<Vec<Run>> {
    let folder = tempfile::tempdir()?;
    let input =
        folder.path().join("in").with_extension(Path::new(name).extension().unwrap_or_default());
    template::expand(template, count, &mut BufWriter::new(File::create(input)?))?;
    // wabt's layout indents every level, so its text is quadratic in the depth.
    let is_fair = |command: &&&str| !(name.starts_with("nested") && command.contains("wasm2wat"));
    COMMANDS.iter().filter(is_fair).map(|command| cost(cache, command, folder.path())).collect()
}

fn cost(cache: &Cache, command: &'static str, folder: &Path) -> Result<Run> {
    let words = Vec::from_iter(command.split(' '));
    let input = words.iter().find(|word| word.starts_with("in.")).context("no input")?;
    if !fs::exists(folder.join(input))? {
        return Ok(None);
    }
    let end = Command::new("bash")
        .args(["-c", CAPPED, "capped"])
        .arg(tools::find(cache, words[0])?)
        .args(&words[1..])
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?
        .wait4()?;
    let seconds = match end.status.code() {
        Some(0 | 1) => (end.rusage.utime + end.rusage.stime).as_secs_f64(),
        _ => f64::INFINITY,
    };
    Ok(Some((command, Cost { seconds, megabytes: end.rusage.maxrss as f64 / 1e6 })))
}

struct Growth {
    command: &'static str,
    small: Cost,
    large: Cost,
}

impl Growth {
    fn new((small, large): (Run, Run)) -> Option<Self> {
        let ((command, small), (_, large)) = small.zip(large)?;
        Some(Self { command, small, large })
    }

    /// Of time or of memory, whichever is greater.
    fn factor(&self) -> f64 {
        let Self { small, large, .. } = self;
        if large.seconds.is_infinite() {
            return f64::INFINITY;
        }
        f64::max(large.seconds / small.seconds, large.megabytes / small.megabytes)
    }
}

impl std::fmt::Display for Growth {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { command, large: Cost { seconds, megabytes }, .. } = self;
        let (factor, ms) = (self.factor(), seconds * 1e3);
        write!(f, "{factor:>6.1}x, to {ms:>5.0} ms and {megabytes:>4.0} MB: {command}")
    }
}
