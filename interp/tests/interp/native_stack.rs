//! No op uses native stack that outlasts it, however the interpreter is built.

use std::fs;
use std::path::Path;
use std::process::Command;

use waxen_testing::assert_none;

/// Goes round through each way of leaving a handler. A leak of one word a round would fill the stack.
const ROUNDS: &str = r#"(module
    (type $f (func)) (type $k (cont $f)) (type $box (struct (field (mut f64))))
    (memory 1) (table funcref (elem $nothing)) (tag $tag) (global $global (mut v128) (v128.const i64x2 0 0))
    (func $nothing) (func $tail (return_call $nothing)) (func $pause (suspend $tag)) (elem declare func $pause)
    (func (export "run") (local $round i32)
        (loop $again
            (call $tail) (call_indirect (i32.const 0))
            (i32.store (i32.const 0) (i32.div_u (i32.load (i32.const 0)) (i32.const 3)))
            (memory.copy (i32.const 0) (i32.const 8) (i32.const 8)) (memory.fill (i32.const 0) (i32.const 1) (i32.const 8))
            (global.set $global (i8x16.swizzle (global.get $global) (f32x4.nearest (global.get $global))))
            (struct.set $box 0 (struct.new_default $box) (f64.floor (f64.const 1.5)))
            (block (try_table (catch $tag 0) (throw $tag)))
            (resume $k (block (result (ref $k)) (resume $k (on $tag 0) (cont.new $k (ref.func $pause))) unreachable))
            (block $done (br_table $again $done
                (i32.eq (local.tee $round (i32.add (local.get $round) (i32.const 1))) (i32.const 50_000)))))))"#;

include!("native_stack/run.rs");

#[test]
fn this_build_runs_on_a_small_stack() {
    run_on_a_small_stack(wat::parse_str(ROUNDS).unwrap());
}

/// Handlers call each other only at `opt-level = 3` without debug assertions. For those builds the
/// machine code of every handler is read as well.
#[test]
#[ignore = "needs objdump, and builds the interpreter three times"]
fn so_do_the_builds_of_a_program_that_depends_on_us() {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("dependent");
    write_package(&package);
    for (profile, folder, has_tail_calls) in
        [("dev", "debug", false), ("release", "release", true), ("whole", "whole", true)]
    {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--offline", "--target-dir", "target", "--profile", profile]);
        assert!(cargo.current_dir(&package).status().unwrap().success(), "{profile}");
        let (handlers, faulty) =
            read_handlers(&package.join("target").join(folder).join("dependent"));
        assert_eq!(handlers > 5000, has_tail_calls, "{handlers} handlers in {profile}");
        assert_none(&faulty);
    }
}

fn write_package(package: &Path) {
    let ours = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = format!(
        "[package]\nname = 'dependent'\nedition = '2024'\n[workspace]\n\
         [dependencies]\nwaxen-interp.path = {ours:?}\n\
         [profile.whole]\ninherits = 'release'\ncodegen-units = 1\nlto = 'thin'\n"
    );
    let main = r#"fn main() { run_on_a_small_stack(include_bytes!("rounds.wasm").to_vec()) }"#;
    fs::create_dir_all(package.join("src")).unwrap();
    fs::copy(ours.join("../Cargo.lock"), package.join("Cargo.lock")).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::write(package.join("src/main.rs"), [include_str!("native_stack/run.rs"), main].concat())
        .unwrap();
    fs::write(package.join("src/rounds.wasm"), wat::parse_str(ROUNDS).unwrap()).unwrap();
}

/// The number of handlers in a program, and the lines where one calls an address that it has computed.
fn read_handlers(program: &Path) -> (usize, Vec<String>) {
    let output =
        Command::new("objdump").args(["-dC", "--no-show-raw-insn"]).arg(program).output().unwrap();
    assert!(output.status.success());
    let listing = String::from_utf8(output.stdout).unwrap();
    let is_handler = |function: &&str| {
        let title = function.lines().next().unwrap_or_default();
        ["backend::single", "backend::fused"].iter().any(|name| title.contains(name))
    };
    let handlers: Vec<_> = listing.split("\n\n").filter(is_handler).collect();
    let is_computed_call = |line: &&str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, "call", target, ..] => target.starts_with('*') && !target.contains("%rip"),
        [_, "blr", ..] => true,
        _ => false,
    };
    let calls = handlers.iter().flat_map(|handler| handler.lines()).filter(is_computed_call);
    (handlers.len(), calls.map(String::from).collect())
}
