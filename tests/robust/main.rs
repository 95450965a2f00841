//! Seeded damage to modules in each form breaks no promise, and above all causes no panic.

mod promises;

use std::panic::catch_unwind;
use std::path::Path;

use waxen::{Options, Source};
use waxen_testing::{Rng, assert_none, corpus, files, generated_module, seeds, spec_modules};

/// Swaps, repeats and drops words, so that much of the result is still well formed.
fn damage_text(text: &[u8], donor: &[u8], rng: &mut Rng) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"$_.'".contains(byte);
    let words = |text| <[u8]>::chunk_by(text, |a, b| is_word(a) && is_word(b)).collect::<Vec<_>>();
    let (mut text, donor) = (words(text), words(donor));
    for _ in 0..rng.usize(1..3) {
        let pool = if rng.u8(..4) == 0 { donor.clone() } else { text.clone() };
        let (at, from) = (rng.usize(..=text.len()), rng.usize(..=pool.len()));
        let next_word = |words: &[&[u8]], at| (at..words.len()).find(|&it| is_word(&words[it][0]));
        match (rng.u8(..6), next_word(&text, at), next_word(&pool, from)) {
            (0, ..) => drop(text.drain(at..text.len().min(at + rng.usize(1..8)))),
            (1, ..) => {
                drop(text.splice(at..at, pool[from..].iter().copied().take(rng.usize(1..12))))
            }
            (_, Some(at), Some(from)) => text[at] = pool[from],
            _ => {}
        }
    }
    text.concat()
}

fn damage_binary(binary: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut binary = binary.to_vec();
    for _ in 0..rng.usize(1..3) {
        let [at, from] = [(); 2].map(|()| rng.usize(..binary.len()));
        binary[at] = if rng.bool() { rng.u8(..) } else { binary[from] };
    }
    binary
}

fn survive(name: &str, originals: &[Vec<u8>], usual_seeds: u64) {
    let (mut failures, mut valid) = (Vec::new(), 0);
    for seed in seeds(usual_seeds) {
        let mut rng = Rng::with_seed(seed);
        let [original, donor] = [(); 2].map(|()| rng.choice(originals).unwrap());
        let damaged = match name.ends_with(".wasm") {
            true => damage_binary(original, &mut rng),
            false => damage_text(original, donor, &mut rng),
        };
        let outcome = catch_unwind(|| {
            promises::formatting(name, &damaged);
            promises::module(name, &damaged)
        });
        valid += u64::from(matches!(outcome, Ok(true)));
        if outcome.is_err() {
            let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{seed}-{name}"));
            std::fs::write(&kept, damaged).unwrap();
            failures.push(kept.display().to_string());
        }
    }
    assert_none(&failures);
    assert!(valid > usual_seeds / 50, "too few damaged modules are valid to show much");
}

fn generated() -> impl Iterator<Item = Vec<u8>> {
    (0..20).map(|seed| generated_module(seed, |config| config.max_instructions = 20))
}

fn read_all(folder: &Path, extension: &str) -> impl Iterator<Item = Vec<u8>> + use<> {
    files(folder, &[extension]).into_iter().map(|path| std::fs::read(path).unwrap())
}

fn own(extension: &str) -> impl Iterator<Item = Vec<u8>> {
    read_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"), extension)
}

#[test]
fn damaged_binaries() {
    survive("damaged.wasm", &generated().collect::<Vec<_>>(), 200);
}

#[test]
fn damaged_wat() {
    let printed = generated().map(|binary| waxen::print(binary).unwrap().into_bytes());
    survive("damaged.wat", &printed.chain(own("wat")).collect::<Vec<_>>(), 200);
}

#[test]
fn damaged_wax() {
    let lift = |binary: Vec<u8>| {
        let source = Source::new("generated.wasm", &binary).unwrap();
        source.to_wax(&Options::default(), Default::default()).unwrap().0.into_bytes()
    };
    survive("damaged.wax", &generated().map(lift).chain(own("wax")).collect::<Vec<_>>(), 200);
}

#[test]
#[ignore = "needs the corpus"]
fn damaged_corpus_wat() {
    let spec = spec_modules().into_iter().filter(|it| !it.is_binary && it.source.len() < 3000);
    let dialect = read_all(&corpus().join("wax"), "wat").filter(|it| it.len() < 3000);
    survive("corpus.wat", &spec.map(|it| it.source).chain(dialect).collect::<Vec<_>>(), 2000);
}

#[test]
#[ignore = "needs the corpus"]
fn damaged_corpus_binaries() {
    let binaries = spec_modules().into_iter().filter_map(|case| waxen::assemble(case.source).ok());
    survive("corpus.wasm", &binaries.filter(|it| it.len() < 1000).collect::<Vec<_>>(), 2000);
}

#[test]
#[ignore = "needs the corpus"]
fn damaged_corpus_wax() {
    let programs = read_all(&corpus().join("wax"), "wax").filter(|it| it.len() < 5000);
    survive("corpus.wax", &programs.collect::<Vec<_>>(), 2000);
}
