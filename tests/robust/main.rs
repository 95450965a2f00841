//! Seeded damage to inputs in each form breaks no promise, and above all causes no panic.

mod originals;
mod promises;

use std::path::Path;

use waxen_testing::{damaged_binary, damaged_text, hold};

use crate::originals::Originals;

fn survive(name: &str, Originals { binaries, wat, wax, scripts }: Originals, usual: u64) {
    let kept = |kind| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{kind}"));
    hold(promises::binary, usual, &kept("binary.wasm"), |rng| damaged_binary(&binaries, rng));
    hold(promises::wat, usual, &kept("text.wat"), |rng| damaged_text(&wat, rng));
    hold(promises::wax, usual, &kept("text.wax"), |rng| damaged_text(&wax, rng));
    hold(promises::script, usual, &kept("script.wast"), |rng| damaged_text(&scripts, rng));
    hold(promises::formatting, usual, &kept("format.wat"), |rng| damaged_text(&wat, rng));
    hold(promises::formatting, usual, &kept("format.wax"), |rng| damaged_text(&wax, rng));
}

#[test]
fn our_own_inputs_survive_damage() {
    survive("own", Originals::own(), 200);
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_survives_damage() {
    survive("corpus", Originals::of_corpus(), 2000);
}
