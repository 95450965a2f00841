//! The section and function at an offset of a binary.

use wasmparser::{Parser, Payload, TypeRef};
use waxen_ast::Section;

const HEADER_LENGTH: u64 = 8;
const CODE: u8 = 10;

/// As far as the binary can be read, where each section and function starts.
pub struct Whereabouts(Vec<(u64, u8, Option<usize>)>);

impl Whereabouts {
    pub fn of(bytes: &[u8]) -> Self {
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
                    starts.push((body.range().start, CODE, Some(funcs)));
                    funcs += 1;
                }
                _ => {}
            }
        }
        starts.extend(bytes.get(section_start as usize).map(|&id| (section_start, id, None)));
        Self(starts)
    }

    /// A phrase to end a message with.
    pub fn at(&self, offset: u64) -> Option<String> {
        let &(_, id, func) = self.0[..self.0.partition_point(|it| it.0 <= offset)].last()?;
        let func = func.map(|index| format!("function {index} of ")).unwrap_or_default();
        let name = if id == 0 { "custom" } else { Section::from_id(id)?.keyword() };
        Some(format!(", in {func}the {name} section"))
    }
}
