//! Type-checks Wax and lowers it to the tree of WebAssembly text, with Wax's own spans.
//!
//! Each configuration that the settings leave possible is checked and lowered as a module without
//! conditions, and the results are merged. This crate knows nothing of source text or of bytes.

mod annotations;
mod body;
mod comments;
mod configurations;
mod fault;
mod foreign;
mod merge;
mod module;
mod names;
mod scope;
mod selection;
pub mod table;
mod types;

use std::sync::Arc;

use waxen_ast::{Diagnosed, Module, Severity, Span, Text};
use waxen_conditions::{Settings, explore};
use waxen_wax_syntax::tree;

use self::annotations::Annotations;
use self::merge::Merged;
use self::module::Shared;
use self::names::Names;
use self::selection::{Selection, Survey};

/// What the command line says about a module.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The values of the variables in conditions.
    pub settings: Settings,
    /// The features that are switched on or off. The others are on if the module asks for them.
    pub switches: Vec<(String, bool)>,
}

/// The module that `tree` stands for. It keeps the conditionals that the settings leave open.
///
/// # Errors
/// Those of every configuration, in source order.
pub fn lower(tree: &tree::Module, options: &Options) -> Diagnosed<Module<Text>> {
    lower_noting(tree, options, None)
}

/// The `let`s, globals, literals and blocks whose written type would be inferred, in source order.
///
/// # Errors
/// As for [`lower`].
pub fn redundant_annotations(tree: &tree::Module, options: &Options) -> Diagnosed<Vec<Span>> {
    let annotations = Annotations::default();
    lower_noting(tree, options, Some(&annotations))?;
    Ok(annotations.into_redundant())
}

fn lower_noting(
    tree: &tree::Module,
    options: &Options,
    annotations: Option<&Annotations>,
) -> Diagnosed<Module<Text>> {
    let (names, survey) = (Names::new(&tree.symbols), Survey::new(tree));
    let shared = Shared { tree, names: &names, survey: &survey, options, annotations };
    let mut merged = Merged::default();
    let diagnostics = explore(&options.settings, |configuration| {
        let selection = Selection::new(tree, &survey, &options.settings, configuration);
        let lowered = module::lower(&shared, &selection);
        lowered.map(|lowered| merged.add(lowered, &selection)).err().unwrap_or_default()
    });
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.into_iter().partition(|it| it.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    // The limit on configurations matters here only if it keeps a branch or a variant from being lowered.
    if let Some(mut limit) = warnings.into_iter().next()
        && !merged.is_complete(&options.settings)
    {
        limit.severity = Severity::Error;
        return Err(limit.into());
    }
    let (symbols, comments) = (Arc::new(names.into_symbols()), comments::lower(&tree.comments));
    Ok(Module { symbols, comments, ..merged.into_module() })
}
