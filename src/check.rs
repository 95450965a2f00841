//! All that is wrong with a source.

use crate::{Features, Options, Report, Source, Syntax};

impl Source<'_> {
    /// Finds the errors and warnings of every configuration that `options` leave possible.
    pub fn check(&self, options: &Options) -> Report {
        let checking = options.for_check(Features::all());
        if self.syntax() == Syntax::Binary {
            let checked = waxen_check::check_binary(self.bytes(), checking.features);
            return self.report(checked.err().unwrap_or_default());
        }
        match self.parse(options) {
            Ok(module) => self.report(waxen_check::check(&module, &checking)),
            Err(report) => report,
        }
    }
}
