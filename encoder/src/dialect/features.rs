//! Records each `(@feature "name")` as `+name` in the `target_features` section.

use rustc_hash::FxHashSet;
use wasm_encoder::Encode;
use wasmparser::BinaryReader;
use waxen_ast::{Content, Custom, DialectField, Field, FieldKind, Place, Span, Text};

const SECTION: &str = "target_features";
const USED: u8 = b'+';

/// A prefix and a name.
type Entry = (u8, String);

/// Entries that the section has already are kept. A damaged section stays as it is, beside a new one.
pub fn record(fields: &mut Vec<Field<Text>>) {
    let declared: Vec<_> = declared_features(fields).map(|(name, _)| (USED, name.into())).collect();
    let Some((_, span)) = declared_features(fields).next() else { return };
    for field in fields.iter_mut() {
        if let FieldKind::Custom(Custom { content: Content::Raw { name, bytes }, .. }) =
            &mut field.kind
            && name == SECTION
            && let Some(entries) = read(bytes)
        {
            *bytes = write(entries, declared).into();
            return;
        }
    }
    let content = Content::Raw { name: SECTION.into(), bytes: write(vec![], declared).into() };
    fields.push(Field { kind: FieldKind::Custom(Custom { place: Place::Last, content }), span });
}

/// The name and place of each `(@feature ...)`.
pub fn declared_features(fields: &[Field<Text>]) -> impl Iterator<Item = (&str, Span)> {
    fields.iter().filter_map(|field| match &field.kind {
        FieldKind::Dialect(DialectField::Feature(name)) => Some((&**name, field.span)),
        _ => None,
    })
}

fn read(bytes: &[u8]) -> Option<Vec<Entry>> {
    let mut reader = BinaryReader::new(bytes, 0);
    let count = reader.read_var_u32().ok()?;
    let entry = |_| Some((reader.read_u8().ok()?, reader.read_unlimited_string().ok()?.to_owned()));
    (0..count).map(entry).collect::<Option<_>>().filter(|_| reader.eof())
}

fn write(mut entries: Vec<Entry>, added: Vec<Entry>) -> Vec<u8> {
    let mut present: FxHashSet<_> = entries.iter().cloned().collect();
    entries.extend(added.into_iter().filter(|entry| present.insert(entry.clone())));
    let mut bytes = Vec::new();
    entries.len().encode(&mut bytes);
    for (prefix, name) in entries {
        bytes.push(prefix);
        name.encode(&mut bytes);
    }
    bytes
}
