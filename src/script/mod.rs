//! Runs the scripts in which the WebAssembly test suites are written.

mod actions;
mod modules;
mod pattern;
mod runner;
mod spectest;
mod threads;

use waxen_ast::{Diagnosed, Diagnostic};
use waxen_interp::Engine;

use self::runner::Runner;
use crate::{Features, Options, Report, Source};

/// What came of a script. Assertions and other commands count alike.
#[derive(Clone, Debug)]
pub struct Summary {
    /// How many commands did what they say.
    pub passed: usize,
    /// How many did not, or could not be read.
    pub failed: usize,
    /// At least one error for each that failed.
    pub report: Report,
    /// What the script's modules wrote through `spectest`.
    pub printed: String,
}

/// A way to replace a valid module by another that should behave the same.
pub type Rewrite<'a> = &'a (dyn Fn(&[u8]) -> Result<Vec<u8>, Report> + Sync);

/// Runs every command of `script`, on standard text and with the features of WebAssembly 3.0
/// that `options` leave on, and those that they add.
///
/// ```
/// let script = br#"
///     (module (func (export "one") (result i32) (i32.const 1)))
///     (assert_return (invoke "one") (i32.const 2))"#;
/// let summary = waxen::script::run(&waxen::Source::new("one.wast", script)?, &Default::default());
/// assert_eq!((summary.passed, summary.failed), (1, 1));
/// # Ok::<(), waxen::Report>(())
/// ```
pub fn run(script: &Source, options: &Options) -> Summary {
    summarise(script, options, None)
}

/// As [`run`], but each valid module is first passed through `rewrite`. This tests a
/// transformation against all that the script asserts.
pub fn run_rewritten(script: &Source, options: &Options, rewrite: Rewrite) -> Summary {
    summarise(script, options, Some(rewrite))
}

fn summarise(source: &Source, options: &Options, rewrite: Option<Rewrite>) -> Summary {
    let assembling =
        waxen_check::Options { strict: true, check: true, ..options.for_check(Features::WASM3) };
    let (script, engine) = (source.bytes(), Engine::new(assembling.features));
    let setting = Setting { script, assembling, engine, rewrite };
    let Tally { passed, failed, errors, printed } =
        Runner::new(&setting).run(waxen_parser::script::commands(script));
    Summary { passed, failed, report: source.report(errors), printed }
}

/// What all the threads of a script have in common.
struct Setting<'a> {
    script: &'a [u8],
    assembling: waxen_check::Options,
    engine: Engine,
    rewrite: Option<Rewrite<'a>>,
}

/// A summary in the making.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    errors: Vec<Diagnostic>,
    printed: String,
}

impl Tally {
    fn count(&mut self, outcome: Diagnosed<()>) {
        match outcome {
            Ok(()) => self.passed += 1,
            Err(errors) => self.add(Self { failed: 1, errors, ..Self::default() }),
        }
    }

    fn add(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.errors.extend(other.errors);
        self.printed += &other.printed;
    }
}
