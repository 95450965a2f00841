//! From any source to a binary.

use std::borrow::Cow;

use waxen_ast::{Diagnosed, Module, Text};
use waxen_check::SpanTable;

use crate::{Features, Options, Report, Source, Syntax};

/// A binary, and the source map that it links to.
#[derive(Clone, Debug)]
pub struct Mapped {
    /// The module.
    pub binary: Vec<u8>,
    /// The map, as JSON. It holds the source.
    pub map: String,
}

impl Source<'_> {
    /// The binary that this source stands for. One that is a binary already is only validated.
    pub fn assemble(&self, options: &Options) -> Result<Cow<'_, [u8]>, Report> {
        let checking = self.checking(options);
        if self.syntax() == Syntax::Binary {
            if options.check {
                let checked = waxen_check::check_binary(self.bytes(), checking.features);
                checked.map_err(|errors| self.report(errors))?;
            }
            return Ok(self.bytes().into());
        }
        let assemble = |module| {
            let binary = waxen_check::assemble(&module, &checking)?;
            waxen_parallel::discard(module, binary.len());
            Ok::<_, Vec<_>>(binary.into())
        };
        if self.suits_early_encoding() {
            let module = self.parse_wat_with(waxen_encoder::encode_early);
            // Only the whole tree can tell where an error is.
            if let Ok(binary) = assemble(module.map_err(|it| self.report(it))?) {
                return Ok(binary);
            }
        }
        assemble(self.parse(options)?).map_err(|it| self.report(it))
    }

    /// It would be in vain for a module with widths of its own, which we print at the top.
    fn suits_early_encoding(&self) -> bool {
        let top = &self.bytes()[..self.bytes().len().min(1 << 10)];
        self.syntax() == Syntax::Wat && memchr::memmem::find(top, b"(@encoding").is_none()
    }

    /// The binary of each configuration that `options` leave possible, and the warnings.
    pub fn assemble_each_configuration(
        &self,
        options: &Options,
    ) -> Result<(Vec<Vec<u8>>, Report), Report> {
        if self.syntax() == Syntax::Binary {
            return Ok((vec![self.assemble(options)?.into_owned()], self.report([])));
        }
        let (module, options) = (self.parse(options)?, self.checking(options));
        let mut binaries = Vec::new();
        let report =
            self.report(waxen_check::assemble_each(&module, &options, |it| binaries.push(it)));
        if report.has_errors() { Err(report) } else { Ok((binaries, report)) }
    }

    /// Assembles text, with a source map that debuggers will look for at `url`.
    pub fn assemble_with_map(&self, options: &Options, url: &str) -> Result<Mapped, Report> {
        let (mut binary, spans) = self.assemble_with_spans(options)?;
        waxen_encoder::link_source_map(&mut binary, url);
        // The lossy conversion is the slower by far, even with nothing to replace.
        let text = str::from_utf8(self.bytes())
            .map_or_else(|_| String::from_utf8_lossy(self.bytes()), Cow::from);
        Ok(Mapped { binary, map: waxen_encoder::source_map(&spans, self.name(), &text) })
    }

    /// Assembles text, and tells where each part of the binary came from.
    pub(crate) fn assemble_with_spans(
        &self,
        options: &Options,
    ) -> Result<(Vec<u8>, SpanTable), Report> {
        waxen_check::assemble_with_spans(&self.parse(options)?, &self.checking(options))
            .map_err(|errors| self.report(errors))
    }

    /// The module that a text describes.
    pub(crate) fn parse(&self, options: &Options) -> Result<Module<Text>, Report> {
        match self.syntax() {
            Syntax::Binary => Err(Report::about(self.name(), "this is a binary, not text")),
            Syntax::Wat => self.parse_wat().map_err(|it| self.report(it)),
            Syntax::Wax => self.lower_wax(options).map_err(|it| self.report(it)),
        }
    }

    fn lower_wax(&self, options: &Options) -> Diagnosed<Module<Text>> {
        let tree = waxen_wax_syntax::parse(self.bytes())?;
        let module = waxen_wax::lower(&tree, &options.for_wax());
        // Much is yet to be allocated.
        waxen_parallel::with_cleanup(|| waxen_parallel::discard(tree, self.bytes().len()));
        module
    }

    /// The options for the assembler. Wax lowers to the dialect, so it is never held to be strict.
    pub(crate) fn checking(&self, options: &Options) -> waxen_check::Options {
        let strict = options.strict && self.syntax() != Syntax::Wax;
        waxen_check::Options { strict, ..options.for_check(Features::all()) }
    }
}
