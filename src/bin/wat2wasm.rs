//! The `wat2wasm` command.

use waxen::cli::wabt;

fn main() -> std::process::ExitCode {
    wabt::main(wabt::wat2wasm::run)
}
