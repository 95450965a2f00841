//! Links the executables at a fixed address on Linux, and with the unwinder inside. Relocating their
//! tables and loading a library, at every start, would take longer than all the work on a small file.
//! Heap, stacks and the C library still lie at random.

use std::env;

fn main() {
    let setting = |name| env::var(name).unwrap_or_default();
    let is_dynamic = !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    println!("cargo::rerun-if-changed=build.rs");
    if setting("TARGET").ends_with("-linux-gnu") && is_dynamic {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}
