//! Lays a module's fields out in sections.

mod code;
mod custom;
mod fields;
mod instrs;
mod names;
mod object;
mod short;
mod spans;
mod style;
mod types;
mod writer;

use waxen_ast::{
    Binary, Code, Custom, Diagnosed, ExternKind, Field, FieldKind, Module, Place, Section,
    unless_faulty,
};

use self::code::CodeSection;
pub use self::object::SECTION_NAMES;
pub use self::spans::SpanTable;
pub use self::style::Style;
use self::writer::Writer;
use crate::wabt;

/// The bytes of `module`, valid or not.
///
/// # Errors
/// Those of making its bodies.
pub fn encode(module: &Module<Binary, impl Code<Binary>>) -> Diagnosed<Vec<u8>> {
    Ok(write(module, Style::default())?.0)
}

/// As [`encode`], in another style. The table is empty unless that asks for it.
pub fn encode_as(
    module: &Module<Binary, impl Code<Binary>>,
    style: Style,
) -> Diagnosed<(Vec<u8>, SpanTable)> {
    if style.wabt {
        write(&wabt::shorten(module, style.names), style)
    } else {
        write(module, style)
    }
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
    if style.names && !has_own_names {
        out.name_section(&module.names, &module.symbols);
    }
    if style.relocatable {
        out.object_sections(&module.fields, &module.names, &module.symbols);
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

/// How many things of one kind a module has.
#[derive(Default)]
pub struct Count {
    pub imported: u32,
    pub all: u32,
}

pub fn count(fields: &[Field<Binary>], kind: ExternKind) -> Count {
    let mut count = Count::default();
    for field in fields {
        match (&field.kind, kind) {
            (FieldKind::Import(import), _) => {
                count.imported +=
                    import.items.iter().filter(|it| it.ty.kind() == kind).count() as u32;
            }
            (FieldKind::Func(_), ExternKind::Func)
            | (FieldKind::Table(_), ExternKind::Table)
            | (FieldKind::Memory(_), ExternKind::Memory)
            | (FieldKind::Global(_), ExternKind::Global)
            | (FieldKind::Tag(_), ExternKind::Tag) => count.all += 1,
            _ => {}
        }
    }
    Count { all: count.all + count.imported, ..count }
}
