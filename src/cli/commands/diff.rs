//! `waxen diff`.

use std::path::PathBuf;

use clap::Args;

use crate::Source;
use crate::cli::compare::{Aspect, compare};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::input::Input;
use crate::cli::{Context, output};

#[derive(Args)]
pub struct Diff {
    /// The first module
    #[arg(value_name = "A")]
    old: PathBuf,
    /// The second module
    #[arg(value_name = "B")]
    new: PathBuf,
    /// Let differences of these kinds pass
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    ignore: Vec<Aspect>,
}

impl Diff {
    pub fn run(self, context: &Context) -> Outcome {
        let mut options = context.options.clone();
        options.check = false;
        let (old, new) = (Input::read(&self.old)?, Input::read(&self.new)?);
        let (old, new) = (old.source(context.from)?, new.source(context.from)?);
        let (old_bytes, new_bytes) = (old.assemble(&options)?, new.assemble(&options)?);
        let (old, new) =
            (Source::new(old.name(), &old_bytes)?, Source::new(new.name(), &new_bytes)?);
        let Some(comparison) = compare(&old, &new, &self.ignore)? else { return Ok(()) };
        output::remark(&comparison.to_string())?;
        Err(Failure::SHOWN)
    }
}
