//! Decides whether handlers may call each other. Rust does not promise tail calls, so they do that
//! only in the configurations that the tests prove, and return to a loop in all others.

use std::env;

fn main() {
    let setting = |name| env::var(name).unwrap_or_default();
    let instrumented = ["CARGO_CFG_DEBUG_ASSERTIONS", "CARGO_CFG_SANITIZE"];
    let proven = setting("OPT_LEVEL") == "3"
        && matches!(setting("CARGO_CFG_TARGET_ARCH").as_str(), "x86_64" | "aarch64")
        && instrumented.iter().all(|name| env::var_os(name).is_none());
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    if proven {
        println!("cargo::rustc-cfg=tail_calls");
    }
}
