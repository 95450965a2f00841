//! The `wasm2wat` command.

use waxen::cli::wabt;

fn main() -> std::process::ExitCode {
    wabt::main(wabt::wasm2wat::run)
}
