//! What the targets for text and binaries share. CONTRIBUTING.md says how to run them.
#![cfg(feature = "text")]

#[path = "../../tests/robust/promises.rs"]
pub mod promises;

use waxen_testing::{Rng, damaged_text};

/// Changes words as often as bytes, since few changes of bytes leave a text well formed.
pub fn mutate_text(buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    if rng.bool() {
        return libfuzzer_sys::fuzzer_mutate(buffer, size, max_size);
    }
    let damaged = damaged_text(&[buffer[..size].to_vec()], &mut rng);
    let size = damaged.len().min(max_size);
    buffer[..size].copy_from_slice(&damaged[..size]);
    size
}
