//! Lays a module's fields out in sections.

mod code;
mod content;
mod customs;
mod early;
mod fields;
mod instrs;
mod locals;
mod names;
mod object;
mod short;
mod spans;
mod style;
mod types;
mod writer;

use waxen_ast::{
    Binary, Code, Diagnosed, Diagnostic, Encoding, ExternKind, Field, FieldKind, MAX_INPUT_SIZE,
    Module, Place, Section, Span, Subject, unless_faulty, with_encodings,
};
use waxen_encoding::{Defaults, Unit, widen};

use self::code::CodeSection;
pub use self::content::custom_payload;
use self::customs::Customs;
pub use self::early::encode_early;
pub use self::object::SECTION_NAMES;
pub use self::spans::SpanTable;
pub use self::style::Style;
use self::writer::Writer;
use crate::wabt;

/// The bytes of `module`, valid or not.
///
/// # Errors
/// Those of making its bodies, or that it is too long.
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
    // Numbers in data can make a binary four times as long as its text.
    let data = module.fields.iter().map(|field| match &field.kind {
        FieldKind::Data(data) => data.bytes.len(),
        _ => 0,
    });
    within_limit(data.sum())?;
    let notes = module.fields.iter().filter_map(|field| match &field.kind {
        FieldKind::Encoding(note) if note.subject != Subject::NextField => Some(note),
        _ => None,
    });
    let notes: Vec<_> = notes.collect();
    let noted = |subject| notes.iter().find(|it| it.subject == subject).map(|it| &it.encoding);
    let mut out =
        Writer::new(style, noted(Subject::Module).map_or(style.defaults(), Defaults::from));
    let mut entries = vec![Vec::new(); Section::ALL.len()];
    for (field, encoding) in with_encodings(&module.fields) {
        if let Some(section) = fields::section_of(&field.kind) {
            entries[section as usize].push((field, encoding));
        }
    }
    let code = CodeSection::of(module, &out);
    let mut customs = Customs::of(module);
    out.bytes.reserve(code.size());
    out.bytes.extend(wasm_encoder::Module::HEADER);
    let mut code_marks = 0..0;
    for &section in Section::ALL {
        customs.write_up_to(Place::Before(section), &mut out);
        let noted = noted(Subject::Section(section));
        match section {
            Section::Code => {
                let first = out.marks.len();
                code.write(noted, &mut out);
                code_marks = first..out.marks.len();
            }
            Section::DataCount if code.uses_data_segments || noted.is_some() => {
                let count = entries[Section::Data as usize].len();
                let encoding = noted.unwrap_or(Encoding::NONE);
                out.section(section, encoding, |out| out.count(count, encoding));
            }
            Section::DataCount => {}
            _ => write_section(section, &entries[section as usize], noted, &mut out),
        }
    }
    customs.write_up_to(Place::Last, &mut out);
    if style.relocatable {
        out.object_sections(&module.fields, &module.names, &module.symbols);
    }
    within_limit(out.bytes.len())?;
    unless_faulty((out.bytes, SpanTable { marks: out.marks, code: code_marks }), code.errors)
}

/// Sizes are written in 32 bits.
fn within_limit(size: usize) -> Diagnosed<()> {
    if size <= MAX_INPUT_SIZE {
        return Ok(());
    }
    let message = format!("the binary would be over the limit of {MAX_INPUT_SIZE} bytes");
    Err(vec![Diagnostic::error(Span::default(), message)])
}

/// An empty section is written only if it is `noted`.
fn write_section(
    section: Section,
    entries: &[(&Field<Binary>, &Encoding)],
    noted: Option<&Encoding>,
    out: &mut Writer,
) {
    match entries.first() {
        Some((first, _)) => out.mark(first.span),
        None if noted.is_some() && section != Section::Start => {}
        None => return,
    }
    let encoding = noted.unwrap_or(Encoding::NONE);
    out.section(section, encoding, |out| {
        if section != Section::Start {
            out.count(entries.len(), encoding);
        }
        entries.iter().for_each(|(field, encoding)| write_entry(field, encoding, out));
    });
}

fn write_entry(field: &Field<Binary>, encoding: &Encoding, out: &mut Writer) {
    let regrouped = encoding.shares_type.then(|| fields::with_shared_type(field)).flatten();
    let field = regrouped.as_ref().unwrap_or(field);
    let start = out.bytes.len();
    out.field(field);
    widen(Unit::Entry(&field.kind), &mut out.bytes, start, Defaults::NONE, encoding);
}

/// How many things of one kind a module has.
pub struct Count {
    pub imported: u32,
    pub all: u32,
}

pub fn count(fields: &[Field<Binary>], kind: ExternKind) -> Count {
    let imports = fields.iter().flat_map(|field| field.kind.imports());
    let spaces = fields.iter().flat_map(|field| field.kind.spaces());
    Count {
        imported: imports.filter(|item| item.ty.kind() == kind).count() as u32,
        all: spaces.filter(|&space| space == kind.space()).count() as u32,
    }
}
