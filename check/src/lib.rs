//! Assembles a text module and validates the bytes, with each error at its place in the source.
//!
//! Validation is wasmparser's. This crate does not know how a diagnostic is drawn.

mod explain;

use waxen_ast::{Binary, Diagnosed, Diagnostic, Module, Text, unless_faulty};
pub use waxen_conditions::Settings;
use waxen_conditions::explore;
pub use waxen_encoder::SpanTable;
use waxen_encoder::{
    Resolving, Style, configure, declared_features, encode_as, has_conditionals, resolve,
};
pub use waxen_validate::Features;
use waxen_validate::validate;

use self::explain::Explainer;
pub use self::explain::feature_hint;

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
    let style = Style { spans: false, names: options.names, ..Style::default() };
    Ok(assemble_as(module, options, style)?.0)
}

/// As [`assemble`], and where each field and instruction of the binary came from.
pub fn assemble_with_spans(
    module: &Module<Text>,
    options: &Options,
) -> Result<(Vec<u8>, SpanTable), Refusal> {
    assemble_as(module, options, Style { spans: true, names: options.names, ..Style::default() })
}

/// As [`assemble_with_spans`], in an encoding of the caller's choice.
pub fn assemble_as(
    module: &Module<Text>,
    options: &Options,
    style: Style,
) -> Result<(Vec<u8>, SpanTable), Refusal> {
    let naming = style.naming();
    let Options { ref settings, strict, .. } = *options;
    let resolved = resolve(module, waxen_encoder::Options { settings, strict, naming })
        .map_err(Stage::Malformed.refusal())?;
    let (bytes, spans) = encode_as(&resolved, style).map_err(|errors| {
        let in_code = resolved.code.errors();
        Refusal {
            stage: Stage::Malformed,
            errors: if in_code.is_empty() { errors } else { in_code },
        }
    })?;
    if options.check {
        accept(&resolved, &bytes, options.features, style).map_err(Stage::Invalid.refusal())?;
    }
    waxen_parallel::discard((resolved.fields, resolved.names), bytes.len());
    waxen_parallel::discard_here(resolved.code);
    Ok((bytes, spans))
}

/// The errors of `module` in every configuration that the settings leave possible, and a warning
/// if those are too many.
pub fn check(module: &Module<Text>, options: &Options) -> Vec<Diagnostic> {
    let options = Options { names: false, check: true, ..options.clone() };
    assemble_each(module, &options, drop)
}

/// As [`check`], and hands `take` the binary of each configuration that has one.
pub fn assemble_each(
    module: &Module<Text>,
    options: &Options,
    mut take: impl FnMut(Vec<u8>),
) -> Vec<Diagnostic> {
    let mut errors = |module: &_| {
        assemble(module, options).map(&mut take).err().map(Vec::from).unwrap_or_default()
    };
    if options.strict || !has_conditionals(module) {
        return errors(module);
    }
    explore(&options.settings, |configuration| {
        let mut module = module.clone();
        configure(&mut module, configuration);
        waxen_parallel::with_cleanup(|| errors(&module))
    })
}

/// Validates a binary. The spans of its errors are offsets into it.
pub fn check_binary(bytes: &[u8], features: Features) -> Diagnosed<()> {
    validate(bytes, features)
        .map(drop)
        .map_err(|errors| explain::in_binary(bytes, features, &errors))
}

fn accept(
    module: &Module<Binary, Resolving>,
    bytes: &[u8],
    features: Features,
    style: Style,
) -> Diagnosed<()> {
    let text = module.code.text();
    let mut errors = module.code.unsuitable_hints().to_vec();
    let declared = declared_features(&text.fields);
    errors.extend(declared.filter_map(|(name, span)| explain::unavailable(name, span, features)));
    if let Err(faults) = validate(bytes, features).map(waxen_parallel::discard_here) {
        let (_, spans) = encode_as(module, Style { spans: true, ..style })?;
        let explainer = Explainer::new(text, bytes, features);
        errors.extend(explain::each(&faults, bytes, features, |fault| {
            explainer.explain(fault, spans.span_at(fault.offset() as usize).unwrap_or_default())
        }));
    }
    unless_faulty((), errors)
}
