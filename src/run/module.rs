//! The interpreter's module, made from any source.

use std::ops::Deref;
use std::path::Path;

use waxen_ast::Span;
use waxen_interp::{Engine, Error, Frame};

use crate::{Options, Place, Report, Source, Syntax};

/// A validated module, ready to be instantiated in any number of stores. Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Module(waxen_interp::Module);

impl Module {
    /// From WAT or a binary.
    pub fn new(engine: &Engine, contents: impl AsRef<[u8]>) -> Result<Self, Report> {
        Self::from_source(engine, &Source::new("<module>", contents.as_ref())?, &Options::default())
    }

    /// From a file of WAT, Wax or a binary.
    pub fn from_file(engine: &Engine, path: impl AsRef<Path>) -> Result<Self, Report> {
        let path = path.as_ref();
        let contents = std::fs::read(path)
            .map_err(|error| Report::about(path.display(), format!("cannot read: {error}")))?;
        Self::from_source(engine, &Source::new(path, &contents)?, &Options::default())
    }

    /// From any source, with settings for its conditions. The features are those of the engine.
    pub fn from_source(
        engine: &Engine,
        source: &Source,
        options: &Options,
    ) -> Result<Self, Report> {
        let binary = source.assemble(&unchecked(options))?;
        waxen_interp::Module::new(engine, binary).map(Self).map_err(|error| {
            // The engine validates in any case, so the assembler does only when that has failed:
            // it knows where in the source a fault lies.
            let located =
                matches!(error, Error::Invalid(_)).then(|| source.assemble(options).err());
            located.flatten().unwrap_or_else(|| Report::about(source.name(), error))
        })
    }

    /// Where each of `frames` was in `source`, which with `options` made this module.
    /// The frames of other modules have no place.
    ///
    /// Text is assembled again for this, so that a run without a trap pays nothing for it.
    pub fn locate(
        &self,
        frames: &[Frame],
        source: &Source,
        options: &Options,
    ) -> Vec<Option<Place>> {
        let is_ours = |frame: &Frame| frame.module == self.0;
        let needs_table = source.syntax() != Syntax::Binary && frames.iter().any(is_ours);
        let table =
            needs_table.then(|| source.assemble_with_spans(&unchecked(options)).ok()).flatten();
        let span = |frame: &Frame| match &table {
            Some((_, table)) => table.span_at(frame.offset),
            None => (!needs_table).then(|| Span::at(frame.offset)),
        };
        let spans = Vec::from_iter(frames.iter().map(|frame| is_ours(frame).then(|| span(frame))?));
        let places = crate::report::locate(source, spans.iter().flatten().copied());
        spans.iter().map(|span| Some(places[span.as_ref()?].clone())).collect()
    }
}

fn unchecked(options: &Options) -> Options {
    let mut options = options.clone();
    options.check = false;
    options
}

impl Deref for Module {
    type Target = waxen_interp::Module;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
