//! Holds a promise against seeded inputs, as a fuzzer does against those that it finds.

use std::panic::catch_unwind;
use std::path::Path;

use crate::{Rng, assert_none, seeds};

/// What must hold for any bytes. It panics if it is broken, and tells whether they got far.
pub type Promise = fn(&[u8]) -> bool;

/// Tries `promise` on the `input` of each seed. One that breaks it is kept as `kept`, with the seed
/// in front of its extension.
#[track_caller]
pub fn hold(promise: Promise, usual: u64, kept: &Path, input: impl Fn(&mut Rng) -> Vec<u8>) {
    let (mut failures, mut got_far) = (Vec::new(), 0);
    for seed in seeds(usual) {
        let input = input(&mut Rng::with_seed(seed));
        match catch_unwind(|| promise(&input)) {
            Ok(far) => got_far += u64::from(far),
            Err(_) => {
                let extension = kept.extension().unwrap_or_default().display();
                let kept = kept.with_extension(format!("{seed}.{extension}"));
                std::fs::write(&kept, input).unwrap();
                failures.push(kept.display().to_string());
            }
        }
    }
    assert_none(&failures);
    assert!(got_far > seeds(usual).end / 50, "only {got_far} inputs got far enough to show much");
}

/// One of `originals` with a few bytes changed.
pub fn damaged_binary(originals: &[Vec<u8>], rng: &mut Rng) -> Vec<u8> {
    let mut binary = rng.choice(originals).unwrap().clone();
    for _ in 0..rng.usize(1..3) {
        let [at, from] = [(); 2].map(|()| rng.usize(..binary.len()));
        binary[at] = if rng.bool() { rng.u8(..) } else { binary[from] };
    }
    binary
}

/// One of `originals` with words swapped, repeated and dropped, which often leaves it well formed.
pub fn damaged_text(originals: &[Vec<u8>], rng: &mut Rng) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"$_.'".contains(byte);
    let words = |text| <[u8]>::chunk_by(text, |a, b| is_word(a) && is_word(b)).collect::<Vec<_>>();
    let [mut text, donor] = [(); 2].map(|()| words(rng.choice(originals).unwrap()));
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
