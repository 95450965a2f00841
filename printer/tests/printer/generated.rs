//! Seeded modules of wasm-smith.

use waxen_parser::binary::{decode, decode_exactly};
use waxen_printer::wabt::{Flags, adapt};
use waxen_printer::{Layout, Options};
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
            binary[position] = if rng.bool() { rng.u8(..) } else { rng.u8(..16) };
        }
        let (text, errors) = print_damaged(&binary, if seed % 2 == 0 { FLAT } else { FOLDED });
        assert!(text.starts_with("(module") && text.ends_with(")\n"));
        assert!(errors.iter().all(|error| error.span.end as usize <= binary.len()));
        print_in_other_ways(&binary, seed % 2 == 0);
        refused += usize::from(!errors.is_empty());
    }
    assert!(refused > 100);
}

/// With the notes on encoding, and as wabt would.
fn print_in_other_ways(binary: &[u8], fold: bool) {
    let (errors, out) = (&mut Vec::new(), &mut std::io::sink());
    let exact = waxen_printer::name(decode_exactly(binary, errors));
    waxen_printer::print(&exact, Options { fold, ..FLAT }, out, errors).unwrap();
    let flags = Flags { generate_names: true, inline_exports: true, ..Flags::default() };
    let adapted = adapt(decode(binary, errors), &[], flags);
    waxen_printer::print(&adapted, Options { fold, layout: Layout::Wabt }, out, errors).unwrap();
}
