//! From any valid source to Wax.

use std::io::{self, Write};

use waxen_conditions::explore;
use waxen_parser::binary::decode;

use crate::{Features, Options, Report, Source, Syntax};

impl Source<'_> {
    /// Writes the module to `out` as Wax, in large pieces. With `faithful`, the sequence of
    /// instructions is kept wherever Wax can spell it.
    ///
    /// The report tells what Wax cannot carry. If it has errors, what was written is incomplete:
    /// the module is invalid, or its conditions leave no one text that serves.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn print_wax(
        &self,
        options: &Options,
        faithful: bool,
        out: &mut dyn Write,
    ) -> io::Result<Report> {
        let checking = options.for_check(Features::all());
        let lifting = waxen_wax_lift::Options { faithful, lints: &options.lints };
        if self.syntax() == Syntax::Binary {
            let mut found = Vec::new();
            let (checked, module) = waxen_parallel::join(
                self.bytes().len(),
                || waxen_check::check_binary(self.bytes(), checking.features),
                || waxen_printer::name(decode(self.bytes(), &mut found)),
            );
            if let Err(errors) = checked {
                return Ok(self.report(errors));
            }
            found.extend(waxen_wax_lift::print(&module, lifting, out)?);
            waxen_parallel::discard_here(module);
            return Ok(self.report(found));
        }
        let module = match self.parse(options) {
            Ok(module) => module,
            Err(report) => return Ok(report),
        };
        let faults = self.report(waxen_check::check(&module, &checking));
        if faults.has_errors() {
            return Ok(faults);
        }
        // Wax is lowered under the settings, so only WAT still has branches that they rule out.
        let found = match self.syntax() {
            Syntax::Wat => {
                waxen_wax_lift::print_wat(module, self.bytes(), &options.settings, lifting, out)?
            }
            _ => waxen_wax_lift::print(&module, lifting, out)?,
        };
        Ok(self.report(found))
    }

    /// As [`Source::print_wax`], into a string. The report has no errors.
    pub fn to_wax(&self, options: &Options, faithful: bool) -> Result<(String, Report), Report> {
        let mut text = Vec::new();
        let report =
            self.print_wax(options, faithful, &mut text).expect("a vector takes any bytes");
        if report.has_errors() {
            return Err(report);
        }
        Ok((String::from_utf8(text).expect("printers escape what is not UTF-8"), report))
    }

    /// Takes the module to Wax and back, and shows `compare` the binaries before and after, in each
    /// configuration. The report has the warnings of the trip.
    pub fn through_wax(
        &self,
        options: &Options,
        faithful: bool,
        mut compare: impl FnMut(&[u8], &[u8]),
    ) -> Result<Report, Report> {
        let (wax, warnings) = self.to_wax(options, faithful)?;
        let name = format!("{} as Wax", self.name());
        let wax = Source::with_syntax(name, wax.as_bytes(), Syntax::Wax)?;
        if self.syntax() == Syntax::Binary {
            compare(self.bytes(), &wax.assemble(options)?);
            return Ok(warnings);
        }
        let modules = [self.parse(options)?, wax.parse(options)?];
        let checking = options.for_check(Features::all());
        let errors = explore(&options.settings, |configuration| {
            let [before, after] = modules.clone().map(|mut module| {
                waxen_encoder::configure(&mut module, configuration);
                waxen_check::assemble(&module, &checking)
            });
            // The source has been checked, so only its Wax can be refused.
            match (before, after) {
                (Ok(before), Ok(after)) => compare(&before, &after),
                (Err(refusal), _) | (_, Err(refusal)) => return refusal.into(),
            }
            Vec::new()
        });
        let errors = wax.report(errors);
        if errors.has_errors() { Err(errors) } else { Ok(warnings) }
    }
}
