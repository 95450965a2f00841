//! What is measured: one line for each group of rows.
//!
//! A group has a name, its inputs, and commands in which `%` stands for the input. The first command is ours, and is
//! set against the quickest of the others. Commands run in the root of the checkout. Their standard output is a pipe,
//! and a word `<FILE` feeds their standard input through one. Paths under `modules/`, `programs/` and `workloads/`
//! are made in the cache, as `.wasm`, `.wat` or `.folded.wat`.

use crate::{modules, programs};

/// Every row of the benchmark.
#[rustfmt::skip]
pub fn all() -> Vec<Row> {
    let modules = &modules::names();
    // wasm-tools cannot fold the legacy exceptions that Dart uses.
    let foldable = &Vec::from_iter(modules.iter().copied().filter(|&name| name != "dart"));
    let (training, reporting) = (&programs::names(programs::TRAINING), &programs::names(programs::REPORTING));
    [
        group("assemble", modules, &["waxen assemble modules/%.wat -o /dev/null", "wasm-tools parse modules/%.wat -o /dev/null"]),
        group("assemble-folded", foldable, &["waxen assemble modules/%.folded.wat -o /dev/null", "wasm-tools parse modules/%.folded.wat -o /dev/null"]),
        group("assemble-j1", modules, &["waxen assemble -j1 modules/%.wat -o /dev/null", "wasm-tools parse modules/%.wat -o /dev/null"]),
        group("print", modules, &["waxen print modules/%.wasm -o /dev/null", "wasm-tools print modules/%.wasm -o /dev/null"]),
        group("print-folded", foldable, &["waxen print --fold modules/%.wasm -o /dev/null", "wasm-tools print -f modules/%.wasm -o /dev/null"]),
        group("print-pipe", modules, &["waxen print modules/%.wasm", "wasm-tools print modules/%.wasm -o /dev/stdout"]),
        group("ten-lines", &["assemble"], &["waxen % workloads/ten-lines.wat -o /dev/null", "wasm-tools parse workloads/ten-lines.wat -o /dev/null", "wat2wasm workloads/ten-lines.wat -o /dev/null"]),
        group("ten-lines", &["print"], &["waxen % workloads/ten-lines.wasm -o /dev/null", "wasm-tools print workloads/ten-lines.wasm -o /dev/null", "wasm2wat workloads/ten-lines.wasm -o /dev/null"]),
        group("ten-lines", &["check"], &["waxen % workloads/ten-lines.wat", "wasm-tools validate workloads/ten-lines.wat"]),
        agreeing("ten-lines", &["run"], &["waxen % --invoke run workloads/ten-lines.wat", "wasmi --invoke run workloads/ten-lines.wat"]),
        agreeing("run", reporting, &["waxen run programs/%.wat", "wasmi programs/%.wasm"]),
        agreeing("training", training, &["waxen run programs/%.wat", "wasmi programs/%.wasm"]),
    ]
    .concat()
}

/// Commands that do the same work on one input.
#[derive(Clone)]
pub struct Row {
    pub group: &'static str,
    pub input: &'static str,
    /// Ours, then the peers'.
    pub commands: Vec<String>,
    /// Whether all must print the same.
    pub same_output: bool,
}

impl Row {
    pub fn name(&self) -> String {
        format!("{}/{}", self.group, self.input)
    }
}

fn group(group: &'static str, inputs: &[&'static str], commands: &[&str]) -> Vec<Row> {
    let commands = |input| commands.iter().map(|command| command.replace('%', input)).collect();
    inputs
        .iter()
        .map(|&input| Row { group, input, commands: commands(input), same_output: false })
        .collect()
}

/// A group whose commands must all print the same.
fn agreeing(name: &'static str, inputs: &[&'static str], commands: &[&str]) -> Vec<Row> {
    group(name, inputs, commands).into_iter().map(|row| Row { same_output: true, ..row }).collect()
}
