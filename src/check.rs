//! All that is wrong with a source.

use waxen_ast::{Diagnosed, Diagnostic, Module, Severity, Text};
use waxen_lint::{Findings, Level, Lint};

use crate::{Features, Options, Report, Source, Syntax};

impl Source<'_> {
    /// Finds the errors of every configuration that `options` leave possible, or if there are
    /// none, what the lints have to say.
    pub fn check(&self, options: &Options) -> Report {
        let mut findings = Findings::new(&options.lints);
        let checked = match self.syntax() {
            Syntax::Binary => check_binary(self.bytes(), options, &mut findings),
            Syntax::Wat => check_wat(self, &self.checking(options), &mut findings),
            Syntax::Wax => self.check_wax(options, &mut findings),
        };
        self.report(checked.err().unwrap_or_else(|| findings.into_diagnostics()))
    }

    fn check_wax(&self, options: &Options, findings: &mut Findings) -> Diagnosed<()> {
        let tree = waxen_wax_syntax::parse(self.bytes())?;
        let module = waxen_wax::lower(&tree, &options.for_wax())?;
        let module = valid(module, &self.checking(options), findings)?;
        findings.lint_wax(&tree, &module);
        if options.lints[Lint::RedundantAnnotation] != Level::Hidden {
            for span in waxen_wax::redundant_annotations(&tree, &options.for_wax())? {
                let warning = Diagnostic::warning(span, "the type written here would be inferred");
                findings.add(Lint::RedundantAnnotation, warning.with_hint("leave it out"));
            }
        }
        waxen_parallel::discard((tree, module), self.bytes().len());
        Ok(())
    }
}

fn check_binary(bytes: &[u8], options: &Options, findings: &mut Findings) -> Diagnosed<()> {
    waxen_check::check_binary(bytes, options.features(Features::all()))?;
    // What is left to go wrong is in custom sections, which do not make a module invalid.
    findings.lint(&waxen_printer::name(waxen_parser::binary::decode(bytes, &mut Vec::new())));
    Ok(())
}

fn check_wat(
    source: &Source,
    options: &waxen_check::Options,
    findings: &mut Findings,
) -> Diagnosed<()> {
    let module = valid(source.parse_wat()?, options, findings)?;
    findings.lint(&module);
    waxen_parallel::discard(module, source.bytes().len());
    Ok(())
}

/// The module as the settings leave it, if it is valid in every configuration.
fn valid(
    mut module: Module<Text>,
    options: &waxen_check::Options,
    findings: &mut Findings,
) -> Diagnosed<Module<Text>> {
    let found = waxen_check::check(&module, options);
    let (errors, warnings): (Vec<Diagnostic>, _) =
        found.into_iter().partition(|it| it.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    warnings.into_iter().for_each(|warning| findings.add(Lint::TruncatedCoverage, warning));
    if waxen_encoder::has_annotated_code(&module) {
        module.make_canonical();
        waxen_encoder::specialise(&mut module, &options.settings)?;
    }
    Ok(module)
}
