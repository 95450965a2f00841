//! The spellings of numbers, characters and strings.

use std::io::Write;

use super::{Printer, Sink};

impl<S: Sink> Printer<'_, S> {
    pub fn integer(&mut self, value: u64, is_hex: bool) {
        self.sink.literal(|out| match is_hex {
            true => push_hex(out, "0x", value),
            false => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
        });
    }

    pub fn ratio(&mut self, value: f64) {
        self.sink.literal(|out| out.extend(value.to_string().as_bytes()));
    }

    pub fn char(&mut self, char: char) {
        self.sink.literal(|out| quote(out, char.encode_utf8(&mut [0; 4]).as_bytes(), b'\''));
    }

    pub fn string(&mut self, bytes: impl AsRef<[u8]>) {
        self.sink.literal(|out| quote(out, bytes.as_ref(), b'"'));
    }
}

/// Text keeps its visible characters. Of other data, only ASCII stays as it is.
fn quote(out: &mut Vec<u8>, bytes: &[u8], mark: u8) {
    out.push(mark);
    match str::from_utf8(bytes) {
        Ok(text) if !text.is_ascii() => text.chars().for_each(|char| push_char(out, char, mark)),
        _ => bytes.iter().for_each(|&byte| push_byte(out, byte, mark)),
    }
    out.push(mark);
}

fn push_char(out: &mut Vec<u8>, char: char, mark: u8) {
    if char.is_ascii() {
        push_byte(out, char as u8, mark);
    } else if char.escape_debug().len() == 1 {
        out.extend(char.encode_utf8(&mut [0; 4]).as_bytes());
    } else {
        push_hex(out, "\\u{", char.into());
        out.push(b'}');
    }
}

#[inline(always)]
fn push_byte(out: &mut Vec<u8>, byte: u8, mark: u8) {
    let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
    match byte {
        b'\t' => out.extend(b"\\t"),
        b'\n' => out.extend(b"\\n"),
        b'\r' => out.extend(b"\\r"),
        _ if byte == mark || byte == b'\\' => out.extend([b'\\', byte]),
        b' '..=b'~' => out.push(byte),
        _ => out.extend([b'\\', b'x', digit(byte >> 4), digit(byte & 15)]),
    }
}

fn push_hex(out: &mut Vec<u8>, prefix: &str, value: u64) {
    write!(out, "{prefix}{value:x}").expect("a vector takes every write");
}
