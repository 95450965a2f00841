//! From any source to text.

use std::io::{self, Write};

use waxen_ast::{Code, Diagnosed, Diagnostic, Module, Text};
use waxen_parser::binary::{decode, decode_exactly};

use crate::{Options, Report, Source, Syntax};

/// What text to print. The default is flat WAT that keeps the dialect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Printing {
    /// Whether operands nest inside their instruction.
    pub fold: bool,
    /// Whether to expand the dialect into standard text.
    pub desugar: bool,
    /// Whether to leave out the `@encoding` annotations, which keep a binary's exact bytes.
    pub canonical: bool,
}

impl Source<'_> {
    /// Writes the module to `out` as text, in large pieces, whether or not it is valid.
    ///
    /// The report holds the errors that kept it from being read. Of a damaged binary, what could
    /// be read is written all the same.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn print(
        &self,
        options: &Options,
        printing: Printing,
        out: &mut dyn Write,
    ) -> io::Result<Report> {
        let mut errors = Vec::new();
        if self.syntax() == Syntax::Binary {
            let decode = if printing.canonical { decode } else { decode_exactly };
            let module = waxen_printer::name(decode(self.bytes(), &mut errors));
            write(module, printing, out, &mut errors)?;
        } else {
            match self.parse(options).map(|module| settle(module, options, printing)) {
                Ok(Ok(module)) => write(module, printing, out, &mut errors)?,
                Ok(Err(faults)) => errors = faults,
                Err(report) => return Ok(report),
            }
        }
        errors.sort_by_key(|error| error.span.start);
        // A file that is cut short also ends within a function.
        errors.dedup_by(|later, first| later.span == first.span && first.hint.is_some());
        Ok(self.report(errors))
    }

    /// As [`Source::print`], into a string.
    pub fn to_text(&self, options: &Options, printing: Printing) -> Result<String, Report> {
        let mut text = Vec::new();
        let report = self.print(options, printing, &mut text).expect("a vector takes any bytes");
        if report.has_errors() {
            return Err(report);
        }
        Ok(String::from_utf8(text).expect("printers escape what is not UTF-8"))
    }
}

fn settle(
    mut module: Module<Text>,
    options: &Options,
    printing: Printing,
) -> Diagnosed<Module<Text>> {
    waxen_encoder::specialise(&mut module, &options.settings)?;
    if printing.canonical {
        module.make_canonical();
    }
    if printing.desugar {
        waxen_encoder::desugar(&mut module)?;
    }
    Ok(module)
}

fn write(
    module: Module<Text, impl Code<Text>>,
    Printing { fold, .. }: Printing,
    out: &mut dyn Write,
    errors: &mut Vec<Diagnostic>,
) -> io::Result<()> {
    let options = waxen_printer::Options { fold, ..Default::default() };
    waxen_printer::print(&module, options, out, errors)?;
    waxen_parallel::discard_here(module);
    Ok(())
}
