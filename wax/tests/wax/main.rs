//! Wax is lowered and assembled, and compared with the WAT that it should mean.

mod cases;
mod corpus;
mod soundness;
mod table;

use std::collections::HashMap;

use waxen_ast::{Diagnosed, Diagnostic, FieldKind, Indexed, Module, Op, Text};
use waxen_wax::Options;

/// `flags` are `-D` and `-X` options, as on the command line.
fn options(flags: &str) -> Options {
    let mut options = Options::default();
    for pair in flags.split_whitespace().collect::<Vec<_>>().chunks(2) {
        match *pair {
            ["-D", definition] => options.settings.define(definition),
            ["-X", switch] => {
                let feature = switch.trim_end_matches("=off");
                options.switches.push((feature.to_owned(), feature == switch));
            }
            _ => panic!("unknown flags {pair:?}"),
        }
    }
    options
}

/// The options that the first line of `wax` asks for.
fn own_options(wax: &str) -> Options {
    options(wax.lines().next().and_then(|it| it.strip_prefix("// flags:")).unwrap_or_default())
}

fn lower(wax: &str, options: &Options) -> Diagnosed<Module<Text>> {
    waxen_wax::lower(&waxen_wax_syntax::parse(wax.as_bytes())?, options)
}

fn line_of(text: &str, error: &Diagnostic) -> usize {
    1 + text[..error.span.start as usize].matches('\n').count()
}

/// The text of each configuration, which must be valid, without what names and numbering decide.
fn meanings(module: &Module<Text>, options: &Options) -> Diagnosed<Vec<String>> {
    let settings = options.settings.clone();
    let options = waxen_check::Options { settings, names: false, ..Default::default() };
    let mut texts = Vec::new();
    let errors =
        waxen_check::assemble_each(module, &options, |binary| texts.push(meaning(&binary)));
    texts.sort();
    texts.dedup();
    waxen_ast::unless_faulty(texts, errors)
}

/// Locals are numbered as they are first used, and custom sections are left out unless they are hints.
fn meaning(binary: &[u8]) -> String {
    let mut errors = Vec::new();
    let decoded = waxen_printer::name(waxen_parser::binary::decode(binary, &mut errors));
    let mut module = decoded.into_owned(&mut errors);
    module.fields.retain(|field| !matches!(field.kind, FieldKind::Custom(_)));
    for field in &module.fields {
        let FieldKind::Func(func) = &field.kind else { continue };
        renumber_locals(&mut module.code.0[func.body.0 as usize], func.ty.signature.params.len());
    }
    let mut text = Vec::new();
    waxen_printer::print(&module, Default::default(), &mut text, &mut errors).unwrap();
    assert_eq!(errors, []);
    String::from_utf8(text).unwrap()
}

fn renumber_locals(body: &mut waxen_ast::Body<Text>, params: usize) {
    use Indexed::{LocalGet, LocalSet, LocalTee};
    let (mut numbers, mut used) = (HashMap::new(), Vec::new());
    for instr in &mut body.instrs {
        if let Op::Indexed(LocalGet | LocalSet | LocalTee, waxen_ast::Index::Number(index)) =
            &mut instr.op
            && let Some(own) = (*index as usize).checked_sub(params)
        {
            *index = *numbers.entry(own).or_insert_with(|| {
                used.push(body.locals[own]);
                (params + used.len() - 1) as u32
            });
        }
    }
    body.locals = used;
}

/// Says how `lowered` differs from `wat`, if it does.
fn difference(lowered: Diagnosed<Module<Text>>, wat: &str, options: &Options) -> Option<String> {
    let found = match lowered.and_then(|module| meanings(&module, options)) {
        Ok(found) => found.concat(),
        Err(errors) => return Some(format!("{errors:?}")),
    };
    let expected = waxen_parser::text::parse(wat.as_bytes()).and_then(|it| meanings(&it, options));
    let expected = expected.expect("the WAT is valid").concat();
    let same = found.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
    let excerpt = |text: &str| {
        text.lines().skip(same.saturating_sub(3)).take(8).collect::<Vec<_>>().join("\n")
    };
    (found != expected)
        .then(|| format!("found\n{}\nexpected\n{}", excerpt(&found), excerpt(&expected)))
}
