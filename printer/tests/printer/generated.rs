//! Seeded modules of wasm-smith.

use waxen_testing::{Rng, generated_module, seeds};

use crate::{FLAT, FOLDED, assemble, assert_round_trip, print, print_damaged};

#[test]
fn generated_modules_come_back() {
    for seed in seeds(200) {
        let binary = generated_module(seed, |_| {});
        let text = print(&binary, FLAT);
        // wasm-smith has habits of encoding that the oracle does not share.
        let canonical = assemble(&text);
        assert_eq!(print(&canonical, FLAT), text, "seed {seed}");
        assert_round_trip(&canonical);
    }
}

#[test]
fn damage_anywhere_is_survived() {
    let mut refused = 0;
    for seed in seeds(300) {
        let mut binary = generated_module(seed, |_| {});
        let mut rng = Rng::with_seed(seed);
        for _ in 0..3 {
            let position = rng.usize(..binary.len());
            binary[position] = rng.u8(..);
        }
        let (text, errors) = print_damaged(&binary, if seed % 2 == 0 { FLAT } else { FOLDED });
        assert!(text.starts_with("(module") && text.ends_with(")\n"));
        assert!(errors.iter().all(|error| error.span.end as usize <= binary.len()));
        refused += usize::from(!errors.is_empty());
    }
    assert!(refused > 100);
}
