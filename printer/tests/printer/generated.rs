//! Seeded modules of wasm-smith.

use arbitrary::{Arbitrary, Unstructured};
use wasm_smith::{Config, Module};

use crate::{FLAT, FOLDED, assemble, assert_round_trip, print, print_damaged};

fn noise(seed: u64) -> impl Iterator<Item = u64> {
    let next = |state: &u64| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1));
    std::iter::successors(Some(seed), next).skip(2).map(|state| state >> 33)
}

fn module(seed: u64) -> Vec<u8> {
    let entropy: Vec<u8> = noise(seed).take(8000).map(|number| number as u8).collect();
    let mut entropy = Unstructured::new(&entropy);
    let config = Config {
        shared_everything_threads_enabled: false,
        min_types: 2,
        min_funcs: 2,
        ..Config::arbitrary(&mut entropy).unwrap()
    };
    let config =
        Config { max_types: config.max_types.max(2), max_funcs: 8, max_imports: 6, ..config };
    Module::new(config, &mut entropy).unwrap().to_bytes()
}

#[test]
fn generated_modules_come_back() {
    for seed in 0..200 {
        let binary = module(seed);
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
    for seed in 0..300 {
        let mut binary = module(seed % 30);
        let mut numbers = noise(!seed).map(|number| number as usize);
        for _ in 0..3 {
            let position = numbers.next().unwrap() % binary.len();
            binary[position] = numbers.next().unwrap() as u8;
        }
        let (text, errors) = print_damaged(&binary, if seed % 2 == 0 { FLAT } else { FOLDED });
        assert!(text.starts_with("(module") && text.ends_with(")\n"));
        assert!(errors.iter().all(|error| error.span.end as usize <= binary.len()));
        refused += usize::from(!errors.is_empty());
    }
    assert!(refused > 100);
}
