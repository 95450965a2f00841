//! The `wat2wasm` command.

use waxen::cli::allocator::Allocator;
use waxen::cli::wabt;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    wabt::main(wabt::wat2wasm::run)
}
