//! Custom sections. One is given a structure only if that is written as the same bytes again.

use wasmparser::BinaryReader;
use waxen_ast::{
    Binary, Content, Custom, Dylink, Field, FieldKind, Module, Place, Producer, ProducerRole,
    Section, Span,
};

use super::exact::ExactReader;
use super::{Encoded, hints};

pub struct CustomSection<'a> {
    pub name: &'a str,
    pub content: BinaryReader<'a>,
    pub span: Span,
    /// The standard sections around it.
    pub after: Option<Section>,
    pub before: Option<Section>,
}

/// Adds `customs` to the module, as hints or as fields, apart from the one that gave it its names.
/// Only a section that `may_be_hints` is left to be written anew.
pub fn interpret(
    module: &mut Module<Binary, Encoded>,
    customs: &[CustomSection],
    absorbed_names: Option<usize>,
    may_be_hints: impl Fn(&CustomSection) -> bool,
) {
    let absorbed_hints = hints::absorb(&mut module.code, customs, may_be_hints);
    for (index, custom) in customs.iter().enumerate() {
        if absorbed_names != Some(index) && !absorbed_hints.contains(&index) {
            let kind = FieldKind::Custom(custom.to_field(index == 0));
            module.fields.push(Field { kind, span: custom.span });
        }
    }
    if customs.first().is_some_and(|first| first.before.is_some()) {
        module.fields.sort_by_key(|field| field.span.start);
    }
}

impl<'a> CustomSection<'a> {
    pub fn bytes(&self) -> &'a [u8] {
        super::code::remaining(&self.content)
    }

    fn to_field(&self, is_first_custom: bool) -> Custom {
        if self.name == "dylink.0"
            && is_first_custom
            && self.after.is_none()
            && let Some(entries) = ExactReader::whole(&self.content, dylink)
        {
            return Custom { place: Place::First, content: Content::Dylink(entries) };
        }
        let place = self.place();
        if self.name == "producers"
            && place == Place::Last
            && let Some(producers) = ExactReader::whole(&self.content, producers)
        {
            return Custom { place, content: Content::Producers(producers) };
        }
        let bytes = self.bytes().into();
        Custom { place, content: Content::Raw { name: self.name.into(), bytes } }
    }

    pub fn place(&self) -> Place {
        match (self.after, self.before) {
            (_, None) => Place::Last,
            (None, _) => Place::First,
            // Other tools do not know the data count as an anchor.
            (Some(Section::DataCount), _) => Place::Before(Section::Code),
            (Some(section), _) => Place::After(section),
        }
    }
}

fn producers(reader: &mut ExactReader) -> Option<Vec<Producer>> {
    let mut last = None;
    let roles = reader.list(|reader| {
        let role = ProducerRole::from_keyword(reader.bytes()?)?;
        reader.expect(last.replace(role) < Some(role));
        reader.filled_list(|it| Some(Producer { role, name: it.string()?, version: it.string()? }))
    })?;
    Some(roles.concat())
}

fn dylink(reader: &mut ExactReader) -> Option<Vec<Dylink>> {
    let mut entries = Vec::new();
    while !reader.is_at_end() {
        let id = reader.byte()?;
        let would_merge = matches!(id, 3 | 4) && entries.last().map(Dylink::subsection) == Some(id);
        reader.expect(!would_merge);
        entries.extend(reader.sized(|reader| dylink_subsection(id, reader))?);
    }
    Some(entries)
}

fn dylink_subsection(id: u8, reader: &mut ExactReader) -> Option<Vec<Dylink>> {
    let pair = |reader: &mut ExactReader| Some([reader.number()?, reader.number()?]);
    match id {
        1 => Some(vec![Dylink::MemInfo { memory: pair(reader)?, table: pair(reader)? }]),
        2 => Some(vec![Dylink::Needed(reader.list(ExactReader::string)?)]),
        3 => reader
            .filled_list(|it| Some(Dylink::ExportInfo { name: it.string()?, flags: it.number()? })),
        4 => reader.filled_list(|it| {
            let (module, name) = (it.string()?, it.string()?);
            Some(Dylink::ImportInfo { module, name, flags: it.number()? })
        }),
        5 => Some(vec![Dylink::RuntimePath(reader.list(ExactReader::string)?)]),
        _ => None,
    }
}
