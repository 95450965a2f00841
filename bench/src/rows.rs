//! What is measured: one line for each group of rows.
//!
//! A group has a name, its inputs, and commands in which `%` stands for the input. The first command is ours, and is
//! set against the quickest of the others. Commands run in a scratch folder. Their standard output is a pipe,
//! and a word `<FILE` feeds their standard input through one. Paths under `modules/`, `programs/`, `shapes/` and
//! `workloads/` are made in the cache, in the form that their extension names; those under `corpus/` are
//! patterns for the test data. `&&` joins the steps of one command.

use crate::{modules, programs, shapes};

/// Every row of the benchmark.
pub fn all() -> Vec<Row> {
    [text(), odd_shapes(), ten_lines(), execution()].concat()
}

#[rustfmt::skip]
fn text() -> Vec<Row> {
    let modules = &modules::names();
    // wasm-tools cannot fold the legacy exceptions that Dart uses.
    let foldable = &Vec::from_iter(modules.iter().copied().filter(|&name| name != "dart"));
    let large = &["sqlite", "canvaskit", "swc"];
    [
        group("assemble", modules, &["waxen assemble modules/%.wat -o /dev/null", "wasm-tools parse modules/%.wat -o /dev/null"]),
        group("assemble-folded", foldable, &["waxen assemble modules/%.folded.wat -o /dev/null", "wasm-tools parse modules/%.folded.wat -o /dev/null"]),
        group("assemble-j1", modules, &["waxen assemble -j1 modules/%.wat -o /dev/null", "wasm-tools parse modules/%.wat -o /dev/null"]),
        group("print", modules, &["waxen print modules/%.wasm -o /dev/null", "wasm-tools print modules/%.wasm -o /dev/null"]),
        group("print-folded", foldable, &["waxen print --fold modules/%.wasm -o /dev/null", "wasm-tools print -f modules/%.wasm -o /dev/null"]),
        group("print-file", modules, &["waxen print modules/%.wasm -o ours.wat", "wasm-tools print modules/%.wasm -o theirs.wat"]),
        group("print-pipe", modules, &["waxen print modules/%.wasm", "wasm-tools print modules/%.wasm -o /dev/stdout"]),
        group("fmt", large, &["waxen fmt - <modules/%.wat", "wasm-tools parse - -o /dev/null <modules/%.wat"]),
        group("check", large, &["waxen check -W all=hidden modules/%.wat", "wasm-tools validate modules/%.wat"]),
        group("roundtrip", large, &["waxen roundtrip modules/%.wasm", "wasm-tools print modules/%.wasm -o trip.wat && wasm-tools parse trip.wat -o /dev/null && wasm-tools print -f modules/%.wasm -o trip.wat && wasm-tools parse trip.wat -o /dev/null"]),
        group("lints", large, &["waxen check --error-format short -W all=warning modules/%.wat", "wasm-tools validate modules/%.wat"]),
        group("diff", &["sqlite", "canvaskit"], &["waxen diff --ignore names,encoding modules/%.wat modules/%.wasm", "wasm-tools parse modules/%.wat -o /dev/null"]),
        group("source-map", &["sqlite", "canvaskit"], &["waxen assemble --source-map modules/%.wat -o mapped.wasm", "wasm-tools parse --generate-dwarf lines modules/%.wat -o mapped.wasm"]),
        // wabt cannot read the quoted ids of canvaskit.
        group("wat2wasm", &["ghostty", "sqlite", "swc"], &["waxen:wat2wasm modules/%.wat -o /dev/null", "wat2wasm --enable-all modules/%.wat -o /dev/null"]),
        group("wasm2wat", large, &["waxen:wasm2wat modules/%.wasm -o /dev/null", "wasm2wat --enable-all modules/%.wasm -o /dev/null"]),
        group("from-wax", large, &["waxen assemble modules/%.wax -o /dev/null", "wasm-tools parse modules/%.wat -o /dev/null"]),
        group("to-wax", large, &["waxen print --to wax modules/%.wasm -o /dev/null", "wasm-tools print -f modules/%.wasm -o /dev/null"]),
    ]
    .concat()
}

#[rustfmt::skip]
fn odd_shapes() -> Vec<Row> {
    let shapes = &shapes::names();
    let without_gc = &Vec::from_iter(shapes.iter().copied().filter(|&name| name != "gc-types"));
    const PARSE: &str = "wasm-tools parse shapes/%.wat -o /dev/null";
    const FOLD: &str = "wasm-tools print -f shapes/%.wasm -o /dev/null";
    const CONFIGURED: &str = "waxen assemble -D debug -D version=5.3.0 -D target=wasi shapes/conditions.wat -o /dev/null";
    [
        group("shape-assemble", shapes, &["waxen assemble shapes/%.wat -o /dev/null", PARSE]),
        group("shape-print", shapes, &["waxen print shapes/%.wasm -o /dev/null", "wasm-tools print shapes/%.wasm -o /dev/null"]),
        group("shape-fold", shapes, &["waxen print --fold shapes/%.wasm -o /dev/null", FOLD]),
        group("shape-fmt", shapes, &["waxen fmt - <shapes/%.wat", "wasm-tools parse - -o /dev/null <shapes/%.wat"]),
        group("shape-lints", shapes, &["waxen check --error-format short shapes/%.wat", "wasm-tools validate shapes/%.wat"]),
        group("shape-roundtrip", shapes, &["waxen roundtrip shapes/%.wasm", "wasm-tools print shapes/%.wasm -o trip.wat && wasm-tools parse trip.wat -o /dev/null && wasm-tools print -f shapes/%.wasm -o trip.wat && wasm-tools parse trip.wat -o /dev/null"]),
        group("shape-diff", shapes, &["waxen diff --ignore names,encoding shapes/%.wat shapes/%.wasm", PARSE]),
        group("shape-from-wax", shapes, &["waxen assemble shapes/%.wax -o /dev/null", PARSE]),
        group("shape-to-wax", shapes, &["waxen print --to wax shapes/%.wasm -o /dev/null", FOLD]),
        group("shape-wat2wasm", without_gc, &["waxen:wat2wasm shapes/%.wat -o /dev/null", "wat2wasm shapes/%.wat -o /dev/null"]),
        group("shape-wasm2wat", without_gc, &["waxen:wasm2wat shapes/%.wasm -o /dev/null", "wasm2wat shapes/%.wasm -o /dev/null"]),
        // No peer has conditions. These have six configurations, and the other side assembles one.
        group("conditions", &["check"], &["waxen % -W all=hidden shapes/conditions.wat", CONFIGURED]),
        // No peer takes a folder, so the other side has the same text in one file.
        group("folder", &["check", "roundtrip"], &["waxen % shapes/handwritten.folder", "waxen % shapes/handwritten.wat"]),
    ]
    .concat()
}

#[rustfmt::skip]
fn ten_lines() -> Vec<Row> {
    [
        group("ten-lines", &["wat2wasm"], &["waxen:% workloads/ten-lines.wat -o /dev/null", "% workloads/ten-lines.wat -o /dev/null"]),
        group("ten-lines", &["wasm2wat"], &["waxen:% workloads/ten-lines.wasm -o /dev/null", "% workloads/ten-lines.wasm -o /dev/null"]),
        group("ten-lines", &["assemble"], &["waxen % workloads/ten-lines.wat -o /dev/null", "wasm-tools parse workloads/ten-lines.wat -o /dev/null", "wat2wasm workloads/ten-lines.wat -o /dev/null"]),
        group("ten-lines", &["print"], &["waxen % workloads/ten-lines.wasm -o /dev/null", "wasm-tools print workloads/ten-lines.wasm -o /dev/null", "wasm2wat workloads/ten-lines.wasm -o /dev/null"]),
        group("ten-lines", &["check"], &["waxen % workloads/ten-lines.wat", "wasm-tools validate workloads/ten-lines.wat"]),
        group("ten-lines", &["fmt"], &["waxen % - <workloads/ten-lines.wat", "wasm-tools parse - -o /dev/null <workloads/ten-lines.wat"]),
        group("ten-lines", &["from-wax"], &["waxen assemble workloads/ten-lines.wax -o /dev/null", "wasm-tools parse workloads/ten-lines.wat -o /dev/null", "wat2wasm workloads/ten-lines.wat -o /dev/null"]),
        group("ten-lines", &["to-wax"], &["waxen print --to wax workloads/ten-lines.wasm -o /dev/null", "wasm-tools print -f workloads/ten-lines.wasm -o /dev/null", "wasm2wat -f workloads/ten-lines.wasm -o /dev/null"]),
        agreeing("ten-lines", &["run"], &["waxen % --invoke run workloads/ten-lines.wat", "wasmi --invoke run workloads/ten-lines.wat"]),
    ]
    .concat()
}

#[rustfmt::skip]
fn execution() -> Vec<Row> {
    let (training, reporting) = (&programs::names(programs::TRAINING), &programs::names(programs::REPORTING));
    const OURS: &str = "waxen run --invoke run workloads/%.wasm";
    let (beside_wasmi, beside_submilli) = (&[OURS, "wasmi --invoke run workloads/%.wasm"], &[OURS, "submilli workloads/%.wasm"]);
    [
        agreeing("run", reporting, &["waxen run programs/%.wat", "wasmi programs/%.wasm"]),
        agreeing("training", training, &["waxen run programs/%.wat", "wasmi programs/%.wasm"]),
        agreeing("simd", &["simd-bytes", "simd-floats"], beside_wasmi),
        agreeing("calls", &["calls-direct", "calls-indirect", "calls-tail"], beside_wasmi),
        agreeing("exceptions", &["throw-far", "throw-again"], beside_submilli),
        agreeing("allocation", &["gc-trees", "gc-casts", "gc-cycles"], beside_submilli),
        // No peer switches stacks, so this one runs the same generators written as closures.
        agreeing("switching", &["switch"], &[OURS, "submilli workloads/%-closures.wasm"]),
        agreeing("start-up", &["swc"], &["waxen run --invoke first modules/%.closed.wasm", "wasmi --invoke first modules/%.closed.wasm"]),
        agreeing("wasi", &["files"], &["waxen run --dir . programs/%.wasm", "wasmi --dir . programs/%.wasm"]),
        group("wasi", &["pipe"], &["waxen run programs/%.wasm <modules/canvaskit.wat", "wasmi programs/%.wasm <modules/canvaskit.wat"]),
        agreeing("library", &["assemble", "compile", "instantiate", "call-in", "call-out", "call-back"], &["embedder %", "peer-embedder %"]),
        // wasmi lacks much of WebAssembly 3.0, so the whole suite has no peer.
        group("wast", &["simd", "f32", "memory_copy"], &["waxen wast corpus/spec/core/%*.wast", "wasmi wast corpus/spec/core/%*.wast"]),
        group("wast-suite", &["core"], &["waxen wast corpus/spec/%"]),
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
