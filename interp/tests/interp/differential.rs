//! The [`promises`](crate::promises) hold for seeded modules.

use std::path::{Path, PathBuf};

use waxen_testing::{damaged_binary, generated_module, hold, noise};

use crate::promises::{agrees_with_wasmi, bears_strain, ends_with_its_fuel};

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[test]
fn generated_modules_behave_as_in_wasmi() {
    hold(agrees_with_wasmi, 200, &kept("wasmi.entropy"), |rng| noise(20_000, rng));
}

#[test]
fn collecting_and_metering_change_nothing() {
    hold(bears_strain, 100, &kept("strained.entropy"), |rng| noise(20_000, rng));
}

#[test]
fn damaged_modules_end_with_their_fuel() {
    let module = |seed| {
        generated_module(seed, |config| {
            (config.max_imports, config.export_everything) = (0, true);
            (config.max_memory32_bytes, config.max_memory64_bytes) = (1 << 17, 1 << 17);
            (config.max_memories, config.max_table_elements) = (1, 100);
            (config.max_tables, config.threads_enabled) = (1, false);
            (config.max_data_segments, config.max_element_segments) = (0, 0);
        })
    };
    let originals: Vec<_> = (0..40).map(module).collect();
    hold(ends_with_its_fuel, 500, &kept("metered.wasm"), |rng| damaged_binary(&originals, rng));
}
