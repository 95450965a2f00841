//! Assembles a text module and validates the bytes, with each error at its place in the source.
//!
//! Validation is wasmparser's. This crate does not know how a diagnostic is drawn.

mod explain;

use waxen_ast::{Diagnosed, Diagnostic, Module, Span, Text, unless_faulty};
pub use waxen_conditions::Settings;
use waxen_conditions::explore;
pub use waxen_encoder::SpanTable;
use waxen_encoder::{
    Resolving, configure, declared_features, encode, encode_with_spans, has_conditionals,
};
pub use waxen_validate::Features;
use waxen_validate::validate;

type Resolved<'a> = Module<waxen_ast::Binary, Resolving<'a>>;

/// How to assemble. By default: with every feature, the dialect, names and validation.
#[derive(Clone, Debug)]
pub struct Options {
    /// What a valid module may use.
    pub features: Features,
    /// The values of the variables in conditions.
    pub settings: Settings,
    /// Whether to take standard text alone.
    pub strict: bool,
    /// Whether to write a name section.
    pub names: bool,
    /// Whether to validate.
    pub check: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (features, settings) = Default::default();
        Self { features, settings, strict: false, names: true, check: true }
    }
}

/// Why a module gives no binary.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// How far it got.
    pub stage: Stage,
    /// Never empty, and in source order.
    pub errors: Vec<Diagnostic>,
}

/// The specification's two kinds of bad module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It cannot be encoded.
    Malformed,
    /// It can be encoded, but no engine would take it.
    Invalid,
}

impl Stage {
    fn refusal(self) -> impl Fn(Vec<Diagnostic>) -> Refusal {
        move |errors| Refusal { stage: self, errors }
    }
}

impl From<Refusal> for Vec<Diagnostic> {
    fn from(refusal: Refusal) -> Self {
        refusal.errors
    }
}

/// The binary for `module`.
pub fn assemble(module: &Module<Text>, options: &Options) -> Result<Vec<u8>, Refusal> {
    let resolved = resolve(module, options)?;
    let bytes = encode(&resolved).map_err(|_| malformed_bodies(&resolved))?;
    accept(&resolved, &bytes, options)?;
    Ok(bytes)
}

/// As [`assemble`], and where each field and instruction of the binary came from.
pub fn assemble_with_spans(
    module: &Module<Text>,
    options: &Options,
) -> Result<(Vec<u8>, SpanTable), Refusal> {
    let resolved = resolve(module, options)?;
    let (bytes, spans) = encode_with_spans(&resolved).map_err(|_| malformed_bodies(&resolved))?;
    accept(&resolved, &bytes, options)?;
    Ok((bytes, spans))
}

/// The errors of `module` in every configuration that the settings leave possible, and a warning
/// if those are too many.
pub fn check(module: &Module<Text>, options: &Options) -> Vec<Diagnostic> {
    let options = Options { names: false, check: true, ..options.clone() };
    let errors = |module: &_| assemble(module, &options).err().map(Vec::from).unwrap_or_default();
    if options.strict || !has_conditionals(module) {
        return errors(module);
    }
    explore(&options.settings, |configuration| {
        let mut module = module.clone();
        configure(&mut module, configuration);
        errors(&module)
    })
}

/// Validates a binary. The spans of its errors are offsets into it.
pub fn check_binary(bytes: &[u8], features: Features) -> Diagnosed<()> {
    let locate =
        |error: &wasmparser::Error| explain::plainly(error, Span::at(error.offset() as usize));
    validate(bytes, features).map(drop).map_err(|errors| errors.iter().map(locate).collect())
}

fn resolve<'a>(module: &'a Module<Text>, options: &Options) -> Result<Resolved<'a>, Refusal> {
    let Options { ref settings, strict, names, .. } = *options;
    waxen_encoder::resolve(module, waxen_encoder::Options { settings, strict, names })
        .map_err(Stage::Malformed.refusal())
}

fn malformed_bodies(module: &Resolved) -> Refusal {
    Refusal { stage: Stage::Malformed, errors: module.code.errors() }
}

fn accept(module: &Resolved, bytes: &[u8], options: &Options) -> Result<(), Refusal> {
    if !options.check {
        return Ok(());
    }
    let mut errors = module.code.unsuitable_hints().to_vec();
    let declared = declared_features(&module.code.text().fields);
    errors.extend(
        declared.filter_map(|(name, span)| explain::unavailable(name, span, options.features)),
    );
    if let Err(faults) = validate(bytes, options.features) {
        let (_, spans) = encode_with_spans(module).map_err(Stage::Malformed.refusal())?;
        let span = |fault: &wasmparser::Error| spans.span_at(fault.offset() as usize);
        errors.extend(faults.iter().map(|it| explain::plainly(it, span(it).unwrap_or_default())));
    }
    unless_faulty((), errors).map_err(Stage::Invalid.refusal())
}
