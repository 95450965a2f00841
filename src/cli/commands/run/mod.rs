//! `waxen run`.

mod backtrace;
mod ending;
mod entry;
mod grants;
mod limits;
mod program;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use self::entry::Entry;
use self::grants::Grants;
use self::limits::Limits;
use self::program::Program;
use crate::cli::failure::Outcome;
use crate::cli::{Context, output};
use crate::run::{Config, Engine, Features, Store, literal};

#[derive(Args)]
#[command(override_usage = "waxen run [OPTIONS] <IN> [ARG]...")]
pub struct Run {
    /// Call this export with the arguments, not `_start`, and print its results
    #[arg(long, value_name = "EXPORT")]
    invoke: Option<String>,
    /// Instantiate FILE first, and let later modules import its exports from NAME
    #[arg(long, value_name = "NAME=FILE", value_parser = preload)]
    preload: Vec<(String, PathBuf)>,
    #[command(flatten)]
    grants: Grants,
    #[command(flatten)]
    limits: Limits,
    /// The module, and then the arguments for it
    #[arg(required = true, trailing_var_arg = true, value_name = "IN")]
    words: Vec<OsString>,
}

impl Run {
    pub fn run(self, context: &Context) -> Outcome {
        let features = context.options.features(Features::all());
        let engine = Engine::with_config(Config { features, ..self.limits.config() });
        let program = Program::load(&engine, &self.preload, Path::new(&self.words[0]), context)?;
        let entry = Entry::find(&program.main, self.invoke.as_deref(), &self.words[1..]);
        let mut store = Store::new(&engine, self.grants.wasi(&self.words)?);

        let watch = self.limits.impose(&mut store, &program.main.name, context.reporter);
        let results = program.run(&mut store, entry);
        // A pipe fails only if nobody reads it, and then how the program ended is what counts.
        let _ = store.data().flush();
        drop(watch);

        let results =
            results.map_err(|stop| ending::explain(stop, &mut store, &program, context))?;
        output::print(&String::from_iter(results.iter().map(|it| literal::show(&store, it) + "\n")))
    }
}

fn preload(argument: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, file) = argument.split_once('=').ok_or("it needs the form NAME=FILE")?;
    Ok((name.to_owned(), file.into()))
}
