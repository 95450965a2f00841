//! `waxen completions`.

use std::path::Path;

use clap::Args;
use clap_complete::Shell;

use crate::cli::failure::Outcome;
use crate::cli::{output, programs};

#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
    /// The program to complete
    #[arg(default_value = "waxen", value_parser = program)]
    program: Box<clap::Command>,
}

impl Completions {
    pub fn run(mut self) -> Outcome {
        let name = self.program.get_name().to_owned();
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut self.program, name, &mut script);
        output::write(Path::new("-"), &script)
    }
}

fn program(name: &str) -> Result<Box<clap::Command>, &'static str> {
    let found = programs().into_iter().find(|program| program.get_name() == name);
    found.map(Box::new).ok_or("the programs are waxen, wat2wasm and wasm2wat")
}
