//! The content of `@encoding`.

use waxen_ast::{
    Diagnostic, Encoding, FieldEncoding, LocalGroup, OddNames, Part, Section, Subject,
};
use waxen_lexer::{Lexeme, Reader};

use super::Read;
use super::custom::place;

/// Among the fields of a module.
pub fn field_encoding(reader: &mut Reader) -> Read<FieldEncoding> {
    let subject = if reader.take_word("module") {
        Subject::Module
    } else if reader.take_word("section") {
        Subject::Section(reader.keyword("a kind of section", Section::from_keyword)?)
    } else if reader.take_word("names") {
        let is_placed = matches!(reader.peek_form(), Some(b"before" | b"after"));
        let place = if is_placed { place(reader)? } else { Default::default() };
        Subject::Names(place, odd_names(reader)?)
    } else {
        Subject::NextField
    };
    Ok(FieldEncoding { subject, encoding: encoding(reader)? })
}

fn odd_names(reader: &mut Reader) -> Read<Option<OddNames>> {
    if !reader.take_form("while") {
        return Ok(None);
    }
    let odd = OddNames { fingerprint: reader.u32()?, bytes: reader.strings()?.into() };
    reader.close()?;
    Ok(Some(odd))
}

pub fn encoding(reader: &mut Reader) -> Read<Encoding> {
    let mut encoding = Encoding::default();
    while reader.take(Lexeme::Open).is_some() {
        if reader.take_word("shared-type") {
            encoding.shares_type = true;
        } else if reader.take_word("locals") {
            encoding.local_groups = Some(local_groups(reader)?);
        } else {
            widths(reader, &mut encoding)?;
        }
        reader.close()?;
    }
    Ok(encoding)
}

fn widths(reader: &mut Reader, encoding: &mut Encoding) -> Read<()> {
    let part = reader.keyword("a part of the encoding, such as `size`", Part::from_keyword)?;
    let width = match reader.take_word("shortest") {
        true => 0,
        false => reader.source().u8(reader.expect(Lexeme::Word, "a number of bytes")?)?,
    };
    if !reader.take_word("at") {
        encoding.widths.insert((part, None), width);
        return Ok(());
    }
    while reader.peek() == Some(Lexeme::Word) {
        encoding.widths.insert((part, Some(reader.u32()?)), width);
    }
    Ok(())
}

fn local_groups(reader: &mut Reader) -> Read<Vec<LocalGroup>> {
    let mut groups = Vec::new();
    while reader.peek() != Some(Lexeme::Close) {
        groups.push(match reader.take(Lexeme::String) {
            None => LocalGroup::Next(reader.u32()?),
            Some(span) => {
                let bytes = reader.source().string(span)?;
                if !is_one_type(&bytes) {
                    return Err(Diagnostic::error(span, "these bytes are not one value type"));
                }
                LocalGroup::Empty(bytes.into())
            }
        });
    }
    Ok(groups)
}

/// Anything more would be read as further locals, or as code.
fn is_one_type(bytes: &[u8]) -> bool {
    match bytes {
        [0x63 | 0x64, 0x62, number @ ..] | [0x63 | 0x64, number @ ..] => {
            number.iter().position(|&byte| byte < 0x80).is_some_and(|last| last + 1 == number.len())
        }
        _ => matches!(bytes, [0x65..0x80]),
    }
}
