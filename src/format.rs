//! From text to the same text, laid out.

use waxen_ast::{Diagnosed, Diagnostic, Span};
use waxen_parser::script::check_syntax;
use waxen_parser::text::likely_fields;

use crate::{Report, Source, Style, Syntax};

impl Source<'_> {
    /// Lays out a module or a script. Of WAT it changes only blanks and line breaks, and of Wax
    /// also the punctuation that is optional.
    ///
    /// # Errors
    /// If this is a binary, is not UTF-8 throughout, or has a syntax error.
    pub fn format(&self, style: Style) -> Result<String, Report> {
        let refuse = |message| Report::about(self.name(), message);
        if self.syntax() == Syntax::Binary {
            let report = refuse("a binary cannot be formatted".to_owned());
            return Err(report.with_hint("`waxen print` turns it into text"));
        }
        if let Some(encoding) = self.foreign_encoding() {
            return Err(refuse(format!("this text is {encoding}")).with_hint(SAVE_AS_UTF8));
        }
        let formatted = match self.syntax() {
            Syntax::Wax => waxen_wax_syntax::format(self.bytes()),
            _ => format_wat(self.bytes(), style),
        };
        let formatted = formatted.map_err(|errors| self.report(errors))?;
        String::from_utf8(formatted).map_err(|_| self.report(not_utf8(self.bytes())))
    }
}

const SAVE_AS_UTF8: &str = "only UTF-8 can be formatted: save the file in that encoding";

fn format_wat(text: &[u8], style: Style) -> Diagnosed<Vec<u8>> {
    let lay_out = || waxen_formatter::format_in_parts(text, style, &likely_fields(text));
    let (formatted, checked) = waxen_parallel::join(text.len() / 2, lay_out, || check_syntax(text));
    checked.map(|()| formatted)
}

/// The error for the first byte of `text` that is not UTF-8.
fn not_utf8(text: &[u8]) -> Diagnostic {
    let at = text.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
    let message = format!("byte {:#04x} is not valid UTF-8", text[at]);
    Diagnostic::error(Span::new(at, at + 1), message).with_hint(SAVE_AS_UTF8)
}
