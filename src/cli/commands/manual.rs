//! `waxen manual`.

use std::fs;
use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::programs;

#[derive(Args)]
pub struct Manual {
    /// The folder, such as ~/.local/share/man/man1
    folder: PathBuf,
}

impl Manual {
    pub fn run(self) -> Outcome {
        let write = |program| clap_mangen::generate_to(program, &self.folder);
        fs::create_dir_all(&self.folder)
            .and_then(|()| programs().into_iter().try_for_each(write))
            .map_err(|error| Failure::io("write", &self.folder, error))
    }
}
