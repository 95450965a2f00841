//! The `waxen` command.

fn main() -> std::process::ExitCode {
    waxen::cli::main()
}
