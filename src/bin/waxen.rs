//! The `waxen` command.

use waxen::cli::allocator::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    waxen::cli::main()
}
