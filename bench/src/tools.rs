//! The peers and compilers, and where each comes from.

use std::path::PathBuf;

use anyhow::Result;

use crate::cache::Cache;
use crate::registry::{cargo_program, conda_program};

const FAT_LTO: &str = "--config=profile.release.lto='fat'";
const ONE_UNIT: &str = "--config=profile.release.codegen-units=1";

/// The program that a command calls `name`, installed if need be. `waxen:NAME` is another binary of ours.
pub fn find(cache: &Cache, name: &str) -> Result<PathBuf> {
    match name {
        "wasm-tools" => cargo_program(cache, name, &["wasm-tools@1.263.0"]),
        "wasmi" => {
            cargo_program(cache, name, &["wasmi_cli@2.0.0", "--features=simd", FAT_LTO, ONE_UNIT])
        }
        "submilli" => {
            let driver = ["--path=bench/submilli", "--target-dir=target/submilli"];
            cargo_program(cache, name, &[driver, [FAT_LTO, ONE_UNIT]].concat())
        }
        "peer-embedder" => {
            let driver = ["--path=bench/library/peers", "--target-dir=target/peer-embedder"];
            cargo_program(cache, name, &[driver, [FAT_LTO, ONE_UNIT]].concat())
        }
        "wat2wasm" | "wasm2wat" => conda_program(cache, name, "wabt"),
        "dart" => conda_program(cache, name, "dart-sdk=3.12.1"),
        "go" => conda_program(cache, name, "go-nocgo=1.26.3"),
        "zig" => conda_program(cache, name, "zig=0.15.2"),
        ours => {
            Ok(crate::workspace().join("target/release").join(ours.trim_start_matches("waxen:")))
        }
    }
}
