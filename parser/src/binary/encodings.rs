//! Notes where a binary departs from what we would write, in `@encoding` fields.

use wasmparser::BinaryReader;
use waxen_ast::{
    Binary, Encoding, ExternKind, Field, FieldEncoding, FieldKind, Import, ImportLayout,
    LocalGroup, Member, Module, OddNames, Part, PerSpace, Place, Section, Span, Subject, ValType,
};
use waxen_encoding::{Defaults, Unit, fingerprint, survey};

use super::Encoded;
use super::custom::CustomSection;
use super::names::NameSection;
use super::sections::Frames;
use super::types::val_type;

/// Whether the size and name of a custom section are as the `defaults` would have them.
pub fn has_usual_frame(bytes: &[u8], custom: &CustomSection, defaults: &Defaults) -> bool {
    custom_encoding(Unit::Custom, &bytes[custom.span.range()], defaults).is_empty()
}

/// The widths that most sizes and instructions have.
pub fn defaults(bytes: &[u8], module: &Module<Binary, Encoded>, frames: &Frames) -> Defaults {
    let mut census = module.code.census();
    let sections = frames.standard.iter().map(|(_, span)| span);
    for span in sections.chain(frames.customs.iter().map(|custom| &custom.span)) {
        census.add(Unit::Number(Part::Size), &bytes[span.range()][1..]);
    }
    for func in module.fields.iter().filter(|field| matches!(field.kind, FieldKind::Func(_))) {
        census.add(Unit::Number(Part::Body), &bytes[func.span.range()]);
    }
    census.defaults()
}

pub fn annotate(
    bytes: &[u8],
    module: &mut Module<Binary, Encoded>,
    frames: &Frames,
    names: Option<NameSection>,
) {
    let defaults = module.code.defaults.unwrap_or_default();
    let mut notes =
        Notes { bytes, module: &*module, frames, defaults, imported: PerSpace::default() };
    let heading = notes.heading().into_iter().map(|it| (0, it));
    let mut added: Vec<_> = heading.collect();
    let mut names = names.and_then(|names| notes.name_section(names));
    for (position, field) in notes.module.fields.iter().enumerate() {
        let follows_names = |names: &mut Field<Binary>| {
            matches!(field.kind, FieldKind::Custom(_)) && names.span.start < field.span.start
        };
        let own = notes.field(field).map(|it| note(Subject::NextField, *it, field.span));
        added.extend(names.take_if(follows_names).into_iter().chain(own).map(|it| (position, it)));
    }
    added.extend(names.map(|it| (module.fields.len(), it)));
    insert_all(&mut module.fields, added);
}

/// Puts each of `added` before the field that now has its position, without a second list.
fn insert_all(fields: &mut Vec<Field<Binary>>, mut added: Vec<(usize, Field<Binary>)>) {
    let mut unmoved = fields.len();
    let gap = Field { kind: FieldKind::Start(0), span: Span::default() };
    fields.resize(unmoved + added.len(), gap);
    while let Some((position, field)) = added.pop() {
        (position..unmoved).rev().for_each(|from| fields.swap(from, from + added.len() + 1));
        fields[position + added.len()] = field;
        unmoved = position;
    }
}

fn note(subject: Subject, encoding: Encoding, span: Span) -> Field<Binary> {
    Field { kind: FieldKind::Encoding(Box::new(FieldEncoding { subject, encoding })), span }
}

struct Notes<'a> {
    bytes: &'a [u8],
    module: &'a Module<Binary, Encoded<'a>>,
    frames: &'a Frames<'a>,
    defaults: Defaults,
    /// How many imports have been passed.
    imported: PerSpace<u32>,
}

impl Notes<'_> {
    /// The notes on the whole module and on its standard sections.
    fn heading(&self) -> Vec<Field<Binary>> {
        let mut fields = Vec::new();
        if self.defaults != *Defaults::NONE {
            fields.push(note(Subject::Module, (&self.defaults).into(), Span::default()));
        }
        for &(section, span) in &self.frames.standard {
            let mut encoding = Encoding::default();
            let content =
                size(Part::Size, &self.bytes[span.range()][1..], &self.defaults, &mut encoding);
            let is_needed = match section {
                Section::Start => true,
                Section::DataCount => self.module.code.uses_data_segments(),
                _ => BinaryReader::new(content, 0).read_var_u32().is_ok_and(|count| count > 0),
            };
            if section != Section::Start {
                survey(Unit::Number(Part::Count), content, Defaults::NONE, &mut encoding);
            }
            if !is_needed || !encoding.is_empty() {
                fields.push(note(Subject::Section(section), encoding, span));
            }
        }
        fields
    }

    fn name_section(&self, names: NameSection) -> Option<Field<Binary>> {
        let section = &self.frames.customs[names.position];
        let unit = if names.is_standard { Unit::Names } else { Unit::Custom };
        let encoding = custom_encoding(unit, &self.bytes[section.span.range()], &self.defaults);
        let odd = (!names.is_standard).then(|| OddNames {
            fingerprint: fingerprint(&self.module.names, &self.module.symbols),
            bytes: section.bytes().into(),
        });
        let is_last = names.is_alone
            && section.place() == Place::Last
            && names.position + 1 == self.frames.customs.len();
        (!is_last || odd.is_some() || !encoding.is_empty())
            .then(|| note(Subject::Names(section.place(), odd), encoding, section.span))
    }

    fn field(&mut self, field: &Field<Binary>) -> Option<Box<Encoding>> {
        let mut encoding = Encoding::default();
        let mut entry = &self.bytes[field.span.range()];
        match &field.kind {
            FieldKind::Custom(_) => encoding = custom_encoding(Unit::Custom, entry, &self.defaults),
            FieldKind::Func(func) => {
                let body = size(Part::Body, entry, &self.defaults, &mut encoding);
                survey(Unit::Locals, body, Defaults::NONE, &mut encoding);
                encoding.local_groups = odd_local_groups(body);
                entry = &self.bytes[self.frames.signatures[func.body.0 as usize] as usize..];
            }
            FieldKind::Import(import) => encoding.shares_type = self.hides_shared_type(import),
            _ => {}
        }
        survey(Unit::Entry(&field.kind), entry, Defaults::NONE, &mut encoding);
        (!encoding.is_empty()).then(|| Box::new(encoding))
    }

    /// Items that share a type can have no names in the text.
    fn hides_shared_type(&mut self, import: &Import<Binary>) -> bool {
        let names = &self.module.names;
        let mut has_names = false;
        for kind in import.items.iter().map(|item| item.ty.kind()) {
            let index = self.imported[kind.space()];
            self.imported[kind.space()] += 1;
            has_names |= names.definitions[kind.space()].get(index).is_some()
                || (kind == ExternKind::Func && names.members(Member::Local).contains_key(&index))
                || (kind == ExternKind::Tag
                    && names.members(Member::TagParam).contains_key(&index));
        }
        has_names && import.layout == ImportLayout::SharedType
    }
}

fn custom_encoding(unit: Unit, section: &[u8], defaults: &Defaults) -> Encoding {
    let mut encoding = Encoding::default();
    let content = size(Part::Size, &section[1..], defaults, &mut encoding);
    survey(unit, content, Defaults::NONE, &mut encoding);
    encoding
}

/// Surveys the size that `bytes` start with, and gives what follows it.
fn size<'a>(part: Part, bytes: &'a [u8], defaults: &Defaults, encoding: &mut Encoding) -> &'a [u8] {
    survey(Unit::Number(part), bytes, defaults, encoding);
    &bytes[bytes.iter().position(|&byte| byte < 0x80).map_or(0, |last| last + 1)..]
}

/// The groups of locals, unless each is as long as it can be.
fn odd_local_groups(body: &[u8]) -> Option<Vec<LocalGroup>> {
    let mut reader = BinaryReader::new(body, 0);
    let count = reader.read_var_u32().ok()?;
    let mut last: Option<ValType<Binary>> = None;
    let mut is_odd = false;
    let group = |_| {
        let count = reader.read_var_u32().ok()?;
        let start = reader.current_position();
        let ty = val_type(reader.read().ok()?).ok()?;
        is_odd |= count == 0 || last.replace(ty) == Some(ty);
        let bytes = &body[start..reader.current_position()];
        Some(if count == 0 { LocalGroup::Empty(bytes.into()) } else { LocalGroup::Next(count) })
    };
    let groups = (0..count).map(group).collect::<Option<_>>();
    groups.filter(|_| is_odd)
}
