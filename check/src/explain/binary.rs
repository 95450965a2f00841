//! Errors in a binary, each with its section and function.

use wasmparser::{Error, Parser, Payload, TypeRef};
use waxen_ast::{Diagnostic, Section, Span};
use waxen_validate::Features;

use super::Explainer;

const HEADER_LENGTH: u64 = 8;

/// Explains the `errors` of validating `bytes` as those of a text, in terms of the decoded module.
pub fn in_binary(bytes: &[u8], features: Features, errors: &[Error]) -> Vec<Diagnostic> {
    let mut damage = Vec::new();
    let module = waxen_parser::binary::decode(bytes, &mut damage);
    if !damage.is_empty() {
        return damage;
    }
    let module = waxen_printer::name(module);
    let (explainer, whereabouts) =
        (Explainer::new(&module, bytes, features), Whereabouts::of(bytes));
    let explain = |error: &Error| {
        let mut explained = explainer.explain(error, Span::at(error.offset() as usize));
        if let Some((section, func)) = whereabouts.at(error.offset()) {
            let func = func.map(|index| match explainer.func_name(index) {
                Some(name) => format!("function {index} ({name:?}) of "),
                None => format!("function {index} of "),
            });
            explained.message += &format!(", in {}the {section} section", func.unwrap_or_default());
        }
        explained
    };
    super::each(errors, bytes, features, explain)
}

/// As far as the binary can be read, where each section and function starts.
struct Whereabouts(Vec<(u64, u8, Option<usize>)>);

impl Whereabouts {
    fn of(bytes: &[u8]) -> Self {
        let (mut starts, mut funcs) = (Vec::new(), 0);
        let mut section_start = HEADER_LENGTH;
        for payload in Parser::new(0).parse_all(bytes).map_while(Result::ok) {
            if let Some((id, content)) = payload.as_section() {
                starts.push((std::mem::replace(&mut section_start, content.end), id, None));
            }
            match payload {
                Payload::ImportSection(imports) => {
                    let imports = imports.into_imports().map_while(Result::ok);
                    funcs += imports
                        .filter(|it| matches!(it.ty, TypeRef::Func(_) | TypeRef::FuncExact(_)))
                        .count();
                }
                Payload::CodeSectionEntry(body) => {
                    starts.push((body.range().start, Section::Code.id(), Some(funcs)));
                    funcs += 1;
                }
                _ => {}
            }
        }
        starts.extend(bytes.get(section_start as usize).map(|&id| (section_start, id, None)));
        Self(starts)
    }

    /// The name of the section, and the index of any function.
    fn at(&self, offset: u64) -> Option<(&'static str, Option<usize>)> {
        let &(_, id, func) = self.0[..self.0.partition_point(|it| it.0 <= offset)].last()?;
        Some((if id == 0 { "custom" } else { Section::from_id(id)?.keyword() }, func))
    }
}
