//! Lays a module's fields out in sections.

mod code;
mod custom;
mod fields;
mod instrs;
mod names;
mod spans;
mod types;
mod writer;

use waxen_ast::{
    Binary, Code, Custom, Diagnosed, Field, FieldKind, Module, Place, Section, unless_faulty,
};

use self::code::CodeSection;
pub use self::spans::SpanTable;
use self::writer::{Style, Writer};

/// The bytes of `module`, valid or not.
///
/// # Errors
/// Those of making its bodies.
pub fn encode(module: &Module<Binary, impl Code<Binary>>) -> Diagnosed<Vec<u8>> {
    Ok(write(module, Style::default())?.0)
}

/// As [`encode`], and where each field and instruction of the bytes came from.
pub fn encode_with_spans(
    module: &Module<Binary, impl Code<Binary>>,
) -> Diagnosed<(Vec<u8>, SpanTable)> {
    write(module, Style { marks_spans: true })
}

fn write(
    module: &Module<Binary, impl Code<Binary>>,
    style: Style,
) -> Diagnosed<(Vec<u8>, SpanTable)> {
    let code = CodeSection::of(module, style);
    let mut customs = Customs::of(&module.fields);
    let has_own_names = customs.0.iter().any(|custom| custom.content.name() == "name");
    let mut out = Writer::new(style);
    out.bytes.reserve(code.size());
    out.bytes.extend(wasm_encoder::Module::HEADER);
    let mut code_marks = 0..0;
    for &section in Section::ALL {
        customs.write_up_to(Place::Before(section), &mut out);
        match section {
            Section::Code => {
                let first = out.marks.len();
                code.write(&mut out);
                code_marks = first..out.marks.len();
            }
            Section::DataCount if code.uses_data_segments => {
                let count = entries(&module.fields, Section::Data).count();
                out.section(section, |out| out.put(count));
            }
            _ => write_section(section, &module.fields, &mut out),
        }
    }
    customs.write_up_to(Place::Last, &mut out);
    if !has_own_names {
        out.name_section(&module.names, &module.symbols);
    }
    unless_faulty((out.bytes, SpanTable { marks: out.marks, code: code_marks }), code.errors)
}

fn write_section(section: Section, fields: &[Field<Binary>], out: &mut Writer) {
    let entries: Vec<_> = entries(fields, section).collect();
    let Some(first) = entries.first() else { return };
    out.mark(first.span);
    out.section(section, |out| match section {
        Section::Start => out.field(first),
        _ => out.vector(entries.iter().copied(), Writer::field),
    });
}

fn entries(fields: &[Field<Binary>], section: Section) -> impl Iterator<Item = &Field<Binary>> {
    fields.iter().filter(move |field| fields::section_of(&field.kind) == Some(section))
}

/// The custom sections that are yet to be written, the last first.
struct Customs<'a>(Vec<&'a Custom>);

impl<'a> Customs<'a> {
    fn of(fields: &'a [Field<Binary>]) -> Self {
        let custom = |field: &'a Field<Binary>| match &field.kind {
            FieldKind::Custom(custom) => Some(custom),
            _ => None,
        };
        let mut customs: Vec<_> = fields.iter().filter_map(custom).collect();
        customs.sort_by_key(|custom| custom.place.rank());
        customs.reverse();
        Self(customs)
    }

    fn write_up_to(&mut self, place: Place, out: &mut Writer) {
        while let Some(custom) = self.0.pop_if(|custom| custom.place.rank() <= place.rank()) {
            out.custom(&custom.content);
        }
    }
}
