//! What the tests of several crates share: the corpus, seeded inputs, and a way to fail.

mod spec;
mod trial;

use std::path::{Path, PathBuf};

use arbitrary::{Arbitrary, Unstructured};
pub use fastrand::Rng;
pub use spec::{Case, Expectation, spec_modules};
pub use trial::{Promise, damaged_binary, damaged_text, hold};
use walkdir::WalkDir;
pub use wasm_smith::Config;

/// The root of the project.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is a folder in it")
}

/// The folder of outside test data, which `WAXEN_CORPUS` names.
pub fn corpus() -> PathBuf {
    let default = || checkout().join("../shared/corpus");
    std::env::var_os("WAXEN_CORPUS").map_or_else(default, PathBuf::from)
}

/// The files under `folder` that have one of the `extensions`, in order. Fails if there are none.
pub fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the test data is there").into_path());
    let is_wanted =
        |path: &PathBuf| extensions.iter().any(|&it| path.extension() == Some(it.as_ref()));
    let files: Vec<_> = paths.filter(is_wanted).collect();
    assert!(!files.is_empty(), "no test data in {}", folder.display());
    files
}

/// The seeds of a property test: `usual` many, or as many as `WAXEN_SEEDS` says for a long run.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WAXEN_SEEDS").map_or(usual, |count| count.parse().expect("a number of seeds"))
}

/// So many random bytes.
pub fn noise(length: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill(&mut bytes);
    bytes
}

/// A valid module of wasm-smith's, with proposals and sizes chosen by `seed` and then by `adjust`.
pub fn generated_module(seed: u64, adjust: impl FnOnce(&mut Config)) -> Vec<u8> {
    let entropy = noise(8000, &mut Rng::with_seed(seed));
    let mut entropy = Unstructured::new(&entropy);
    let mut config = Config::arbitrary(&mut entropy).expect("any bytes will do");
    config.shared_everything_threads_enabled = false;
    (config.min_types, config.max_types) = (2, config.max_types.clamp(2, 40));
    (config.min_funcs, config.max_funcs, config.max_imports) = (2, 8, 6);
    adjust(&mut config);
    wasm_smith::Module::new(config, &mut entropy).expect("any bytes will do").to_bytes()
}

/// Fails with the first few of `failures`, if there are any.
#[track_caller]
pub fn assert_none(failures: &[String]) {
    let first = failures[..failures.len().min(30)].join("\n");
    assert!(failures.is_empty(), "{} failures:\n{first}", failures.len());
}
