//! From any valid source to Wax.

use std::io::{self, Write};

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
        if self.syntax() == Syntax::Binary {
            if let Err(errors) = waxen_check::check_binary(self.bytes(), checking.features) {
                return Ok(self.report(errors));
            }
            let mut found = Vec::new();
            let module = waxen_printer::name(decode(self.bytes(), &mut found));
            found.extend(waxen_wax_lift::print(&module, faithful, &options.lints, out)?);
            return Ok(self.report(found));
        }
        let mut module = match self.parse(options) {
            Ok(module) => module,
            Err(report) => return Ok(report),
        };
        let faults = self.report(waxen_check::check(&module, &checking));
        if faults.has_errors() {
            return Ok(faults);
        }
        let found = match (waxen_encoder::specialise(&mut module, &options.settings), self.syntax())
        {
            (Err(errors), _) => errors,
            (Ok(()), Syntax::Wat) => {
                waxen_wax_lift::print_wat(module, self.bytes(), faithful, &options.lints, out)?
            }
            (Ok(()), _) => waxen_wax_lift::print(&module, faithful, &options.lints, out)?,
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
}
