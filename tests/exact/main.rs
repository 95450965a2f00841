//! Printing and assembling gives back the bytes of every valid binary.

mod edits;
mod vary;

use std::process::Command;

use waxen::{Features, Options, Printing, Source};
use waxen_testing::{Expectation, Rng, assert_none, generated_module, seeds, spec_modules};

fn print(binary: &[u8], printing: Printing) -> String {
    Source::new("in.wasm", binary).unwrap().to_text(&Options::default(), printing).unwrap()
}

fn assemble(text: &[u8]) -> Result<Vec<u8>, waxen::Report> {
    let mut unchecked = Options::default();
    unchecked.check = false;
    Ok(Source::new("in.wat", text)?.assemble(&unchecked)?.into_owned())
}

fn is_valid(binary: &[u8]) -> bool {
    waxen_validate::validate(binary, Features::all()).is_ok()
}

/// What goes wrong on the way through flat and folded text, if anything does.
fn loss(place: &str, binary: &[u8]) -> Option<String> {
    [false, true].into_iter().find_map(|fold| {
        let text = print(binary, Printing { fold, ..Printing::default() });
        let again = match assemble(text.as_bytes()) {
            Ok(again) => again,
            Err(report) => return Some(format!("{place}: {report}")),
        };
        let offset = binary.iter().zip(&again).take_while(|(a, b)| a == b).count();
        let [was, is] =
            [binary, &again].map(|it| &it[offset.saturating_sub(8)..it.len().min(offset + 40)]);
        (again != binary).then(|| format!("{place}: at {offset:#x}, {was:02x?} became {is:02x?}"))
    })
}

#[test]
fn generated_modules_come_back_however_they_are_encoded() {
    let mut failures = Vec::new();
    let mut annotated = 0;
    for seed in seeds(100) {
        let plain = generated_module(seed, |_| {});
        let varied = vary::vary(&plain, &mut Rng::with_seed(seed));
        failures.extend(loss(&format!("seed {seed}"), &plain));
        failures.extend(loss(&format!("seed {seed}, varied"), &varied));
        annotated += usize::from(print(&varied, Printing::default()).contains("(@encoding"));
    }
    assert_none(&failures);
    assert!(annotated > 80);
}

#[test]
#[ignore = "needs the corpus"]
fn spec_modules_come_back_however_they_are_encoded() {
    let mut failures = Vec::new();
    let cases = spec_modules().into_iter().filter(|it| it.expectation == Expectation::Valid);
    let mut count = 0;
    for (seed, case) in (0..).zip(cases) {
        let binary = if case.is_binary { case.source } else { assemble(&case.source).unwrap() };
        failures.extend(loss(&case.place, &binary));
        let varied = vary::vary(&binary, &mut Rng::with_seed(seed));
        failures.extend(loss(&format!("{}, varied", case.place), &varied));
        count += 1;
    }
    assert_none(&failures);
    assert!(count > 2000);
}

#[test]
#[ignore = "needs clang and wasi-libc"]
fn programs_and_objects_with_debug_information_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { \
                  qsort(v, n, sizeof *v, 0); return printf(\"%f\", atof(v[1])); }";
    std::fs::write(folder.path().join("main.c"), source).unwrap();
    for flags in [&["-O0"][..], &["-O2", "-msimd128"], &["-c"], &["-c", "-O2", "-fPIC"]] {
        let mut clang = Command::new("clang");
        clang.args(["--target=wasm32-wasi", "-g", "main.c", "-o", "out"]).args(flags);
        assert!(clang.current_dir(&folder).status().unwrap().success());
        let binary = std::fs::read(folder.path().join("out")).unwrap();
        assert_eq!(loss(&flags.join(" "), &binary), None);

        // What a linker pads throughout is said once.
        let text = print(&binary, Printing::default());
        let mut calls = text.lines().filter(|line| line.trim_start().starts_with("call "));
        assert!(
            calls.clone().count() > 2 * calls.by_ref().filter(|it| it.contains("@enc")).count()
        );
    }
}
