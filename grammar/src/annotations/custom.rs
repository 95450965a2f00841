//! The annotations that stand for custom sections.

use waxen_ast::{Content, Custom, Dylink, Place, Producer, ProducerRole, Section};
use waxen_lexer::{Annotation, Lexeme, Reader};

use super::Read;

pub fn custom(annotation: Annotation, reader: &mut Reader) -> Read<Custom> {
    Ok(match annotation {
        Annotation::Producers => {
            Custom { place: Place::Last, content: Content::Producers(forms(reader, producer)?) }
        }
        Annotation::Dylink => {
            Custom { place: Place::First, content: Content::Dylink(forms(reader, dylink)?) }
        }
        _ => {
            let name = reader.name()?;
            let place = place(reader)?;
            Custom { place, content: Content::Raw { name, bytes: reader.strings()?.into() } }
        }
    })
}

/// Reads what stands in each of any number of parentheses.
fn forms<T>(reader: &mut Reader, content: fn(&mut Reader) -> Read<T>) -> Read<Vec<T>> {
    let mut forms = Vec::new();
    while reader.take(Lexeme::Open).is_some() {
        forms.push(content(reader)?);
        reader.close()?;
    }
    Ok(forms)
}

pub(super) fn place(reader: &mut Reader) -> Read<Place> {
    if reader.take(Lexeme::Open).is_none() {
        return Ok(Place::Last);
    }
    let section = |reader: &mut Reader| reader.keyword("a kind of section", Section::from_keyword);
    let place = if reader.take_word("before") {
        if reader.take_word("first") { Place::First } else { Place::Before(section(reader)?) }
    } else if reader.take_word("after") {
        if reader.take_word("last") { Place::Last } else { Place::After(section(reader)?) }
    } else {
        return Err(reader.expected("`before` or `after`"));
    };
    reader.close()?;
    Ok(place)
}

fn producer(reader: &mut Reader) -> Read<Producer> {
    let role = reader.keyword("`language`, `sdk` or `processed-by`", ProducerRole::from_keyword)?;
    Ok(Producer { role, name: reader.name()?, version: reader.name()? })
}

fn dylink(reader: &mut Reader) -> Read<Dylink> {
    Ok(if reader.take_word("mem-info") {
        Dylink::MemInfo { memory: extent(reader, "memory")?, table: extent(reader, "table")? }
    } else if reader.take_word("needed") {
        Dylink::Needed(names(reader)?)
    } else if reader.take_word("export-info") {
        Dylink::ExportInfo { name: reader.name()?, flags: flags(reader)? }
    } else if reader.take_word("import-info") {
        Dylink::ImportInfo { module: reader.name()?, name: reader.name()?, flags: flags(reader)? }
    } else if reader.take_word("runtime-path") {
        Dylink::RuntimePath(names(reader)?)
    } else {
        return Err(
            reader.expected("`mem-info`, `needed`, `export-info`, `import-info` or `runtime-path`")
        );
    })
}

fn extent(reader: &mut Reader, of: &str) -> Read<[u32; 2]> {
    if !reader.take_form(of) {
        return Ok([0; 2]);
    }
    let size_and_align = [reader.u32()?, reader.u32()?];
    reader.close()?;
    Ok(size_and_align)
}

fn names(reader: &mut Reader) -> Read<Vec<String>> {
    std::iter::from_fn(|| (reader.peek() == Some(Lexeme::String)).then(|| reader.name())).collect()
}

fn flags(reader: &mut Reader) -> Read<u32> {
    let mut flags = 0;
    while reader.peek() == Some(Lexeme::Word) {
        flags |= match Dylink::FLAGS.iter().find(|(keyword, _)| reader.take_word(keyword)) {
            Some(&(_, flag)) => flag,
            None => reader.u32()?,
        };
    }
    Ok(flags)
}
