//! Turns a valid module into Wax that behaves the same.
//!
//! Fields are lifted batch by batch, in parallel. In a function, `body` turns stack traffic into
//! expressions in one pass, and the small passes of `recover` then find the constructs that only
//! Wax has. This crate does not validate, and knows nothing of layout.

mod body;
mod branches;
mod comments;
mod draft;
mod items;
mod literal;
mod names;
mod recover;

use std::io;
use std::ops::Range;

use waxen_ast::typing::Catalog;
use waxen_ast::{Code, Diagnostic, Field, Module, Symbols, Text};
use waxen_conditions::Settings;
use waxen_lint::Levels;
use waxen_wax_syntax::tree::Comment;

use crate::branches::{Branches, Standpoint};
use crate::draft::{Draft, Findings};
use crate::items::Exports;
use crate::names::Names;

pub use items::refers_into_code;

/// How to lift a module.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// Keeps the sequence of instructions wherever Wax can spell it.
    pub faithful: bool,
    /// Those of the group `naming` tell of the names that change.
    pub lints: &'a Levels,
}

/// Writes a module that was decoded or lowered as Wax, and gives warnings about what Wax cannot
/// carry. If it also gives errors, what was written is incomplete.
pub fn print(
    module: &Module<Text, impl Code<Text>>,
    options: Options,
    out: &mut dyn io::Write,
) -> io::Result<Vec<Diagnostic>> {
    let origin = Origin { wat: None, written_fields: module.fields.len() };
    print_from(module, &comments::of_tree(&module.comments), origin, options, out)
}

/// As [`print()`], for what `settings` leave of a module, with the comments and the radixes of the
/// `wat` that it was read from.
pub fn print_wat(
    mut module: Module<Text>,
    wat: &[u8],
    settings: &Settings,
    options: Options,
    out: &mut dyn io::Write,
) -> io::Result<Vec<Diagnostic>> {
    let ruled_out = match waxen_encoder::specialise(&mut module, settings) {
        Ok(ruled_out) => ruled_out,
        Err(errors) => return Ok(errors),
    };
    let mut comments = comments::of_wat(wat);
    comments.retain(|comment| !ruled_out.covers(comment.span));
    let origin = Origin { wat: Some(wat), written_fields: module.fields.len() };
    module.fields.extend(waxen_encoder::implicit_types(&module));
    print_from(&module, &comments, origin, options, out)
}

#[derive(Clone, Copy)]
struct Origin<'a> {
    wat: Option<&'a [u8]>,
    /// Those after them define implicit types, which are printed only if a number refers to one.
    written_fields: usize,
}

fn print_from(
    module: &Module<Text, impl Code<Text>>,
    comments: &[Comment],
    origin: Origin,
    options: Options,
    out: &mut dyn io::Write,
) -> io::Result<Vec<Diagnostic>> {
    let context = Context::new(&module.fields, &module.symbols, origin, options);
    let batches =
        context.branches.batches(origin.written_fields, |field| field.weight(&module.code));
    let mut findings = Findings { diagnostics: context.renamings(), ..Findings::default() };
    let mut is_first = true;
    let mut write = |(text, found): (Vec<u8>, Findings), findings: &mut Findings| {
        findings.absorb(found);
        if !text.is_empty() && !std::mem::take(&mut is_first) {
            out.write_all(b"\n")?;
        }
        out.write_all(&text)
    };
    let lift = |batch: &Range<usize>| {
        context.print(|draft| {
            if batch.start == 0 {
                draft.header(module.binder);
            }
            draft.fields(batch.clone(), &module.code);
            draft.tree.comments = context.comments_of(comments, batch).into();
        })
    };
    waxen_parallel::stream(&batches, lift, |part| write(part, &mut findings))?;
    write(context.print(|draft| draft.trailer(&findings)), &mut findings)?;
    waxen_parallel::discard_here(context);
    Ok(findings.into_diagnostics())
}

/// What every batch needs to know of the whole module.
struct Context<'a> {
    origin: Origin<'a>,
    options: Options<'a>,
    fields: &'a [Field<Text>],
    symbols: &'a Symbols,
    catalog: Catalog<'a>,
    branches: Branches<'a>,
    exports: Exports,
    names: Names,
    signatures: items::Signatures,
    features: items::Features,
}

impl<'a> Context<'a> {
    fn new(
        fields: &'a [Field<Text>],
        symbols: &'a Symbols,
        origin: Origin<'a>,
        options: Options<'a>,
    ) -> Self {
        let (catalog, (branches, features)) = waxen_parallel::join(
            fields.len(),
            || Catalog::new(fields),
            || (Branches::new(fields), items::Features::new(fields)),
        );
        let exports = Exports::new(fields, &catalog, &branches);
        Self {
            names: Names::new(fields, symbols, &catalog, &branches, &exports),
            signatures: items::Signatures::new(fields, &catalog),
            features,
            origin,
            options,
            fields,
            symbols,
            catalog,
            branches,
            exports,
        }
    }

    /// The text of the items that `fill` makes.
    fn print(&self, fill: impl FnOnce(&mut Draft)) -> (Vec<u8>, Findings) {
        let standpoint = Standpoint::new(&self.branches);
        let catalog = self.catalog.seen_from(&standpoint);
        let mut draft = Draft::new(self, &catalog, &standpoint);
        fill(&mut draft);
        let mut text = Vec::new();
        waxen_wax_syntax::print(&draft.tree, &mut text);
        (text, draft.findings)
    }
}
