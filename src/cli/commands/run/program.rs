//! The modules of one run: loading them, linking them and calling in.

use std::path::{Path, PathBuf};

use super::entry::{Entry, Refusal};
use crate::cli::Context;
use crate::cli::failure::Outcome;
use crate::cli::input::Input;
use crate::run::wasi::{self, Wasi};
use crate::run::{Engine, Error, Instance, Linker, Module, Store, Val};

/// What a WASI reactor needs called before its other exports.
const INITIALIZE: &str = "_initialize";

pub struct Program {
    /// Each with the name that it is imported by.
    pub preloads: Vec<(String, Part)>,
    pub main: Part,
}

pub struct Part {
    /// What messages call the file.
    pub name: String,
    pub module: Module,
    /// Kept for the lines of a backtrace.
    pub input: Input,
}

/// Why a run gives no results.
pub enum Stop<'a> {
    /// While this part was being instantiated or called.
    Error(&'a Part, Error),
    NoEntry(Refusal),
}

impl Program {
    pub fn load(
        engine: &Engine,
        preloads: &[(String, PathBuf)],
        main: &Path,
        context: &Context,
    ) -> Outcome<Self> {
        let preload = |(name, path): &(String, PathBuf)| {
            Ok((name.clone(), Part::load(engine, path, context)?))
        };
        Ok(Self {
            preloads: preloads.iter().map(preload).collect::<Outcome<_>>()?,
            main: Part::load(engine, main, context)?,
        })
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.preloads.iter().map(|(_, part)| part).chain([&self.main])
    }

    /// A missing entry is told of after missing imports, but before any code of the module runs.
    pub fn run(
        &self,
        store: &mut Store<Wasi>,
        entry: Result<Option<Entry>, Refusal>,
    ) -> Result<Vec<Val>, Stop<'_>> {
        let mut linker = Linker::new();
        wasi::add_to_linker(&mut linker, |wasi| wasi);
        for (name, part) in &self.preloads {
            let instance = part.instantiate(store, &linker)?;
            part.call(store, instance, INITIALIZE, &[])?;
            linker.instance(store, name, instance);
        }
        let main = &self.main;
        if main.module.has_start()
            && let Err(refusal) = entry
        {
            return Err(Stop::NoEntry(refusal));
        }
        let instance = main.instantiate(store, &linker)?;
        let Some(Entry { name, arguments }) = entry.map_err(Stop::NoEntry)? else {
            return Ok(Vec::new());
        };
        if name != INITIALIZE {
            main.call(store, instance, INITIALIZE, &[])?;
        }
        main.call(store, instance, name, &arguments)
    }
}

impl Part {
    fn load(engine: &Engine, path: &Path, context: &Context) -> Outcome<Self> {
        let input = Input::read(path)?;
        let source = input.source(context.from)?;
        let module = Module::from_source(engine, &source, &context.options)?;
        Ok(Self { name: source.name().to_owned(), module, input })
    }

    fn instantiate(
        &self,
        store: &mut Store<Wasi>,
        linker: &Linker<Wasi>,
    ) -> Result<Instance, Stop<'_>> {
        linker.instantiate(store, &self.module).map_err(|error| Stop::Error(self, error))
    }

    /// Calls the export `name`, if there is such a function.
    fn call(
        &self,
        store: &mut Store<Wasi>,
        instance: Instance,
        name: &str,
        arguments: &[Val],
    ) -> Result<Vec<Val>, Stop<'_>> {
        let Some(function) = instance.get_func(store, name) else { return Ok(Vec::new()) };
        function.call(store, arguments).map_err(|error| Stop::Error(self, error))
    }
}
