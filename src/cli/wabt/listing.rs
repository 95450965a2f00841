//! A binary in hexadecimal, for people to read.

use std::collections::BTreeMap;
use std::fmt::Write;

use wasmparser::{Parser, Payload};
use waxen_encoder::{SECTION_NAMES, SpanTable};

use crate::report::printable;

const ROW: usize = 16;

/// How many bytes of its source a comment quotes.
const LONGEST_QUOTE: usize = 60;

/// Every byte, as `--dump-module` shows them.
pub fn dump(bytes: &[u8]) -> String {
    let rows = bytes.chunks(ROW).enumerate();
    rows.map(|(number, bytes)| row(number * ROW, bytes) + "\n").collect()
}

/// Every byte, with a new row and a comment wherever a section, a field or an instruction starts.
pub fn commented(bytes: &[u8], spans: &SpanTable, source: &[u8]) -> String {
    let mut comments = BTreeMap::from([(0, "magic number".into()), (4, "version".into())]);
    comments.extend(spans.iter().map(|(offset, span)| (offset, quote(&source[span.range()]))));
    comments.extend(section_headers(bytes));
    let ends = comments.keys().copied().skip(1).chain([bytes.len()]);
    let mut text = String::new();
    for ((&start, comment), end) in comments.iter().zip(ends) {
        let mut comment = format!(" ; {comment}");
        for (number, bytes) in bytes[start..end].chunks(ROW).enumerate() {
            text += &(row(start + number * ROW, bytes) + &std::mem::take(&mut comment) + "\n");
        }
    }
    text
}

fn section_headers(bytes: &[u8]) -> Vec<(usize, String)> {
    let mut start = b"\0asm\x01\0\0\0".len();
    let header = |payload: Payload| {
        let (id, content) = payload.as_section()?;
        let name = SECTION_NAMES.get(usize::from(id))?;
        let comment = format!("section \"{name}\" ({id}), {} bytes", content.end - content.start);
        Some((std::mem::replace(&mut start, content.end as usize), comment))
    };
    Parser::new(0).parse_all(bytes).map_while(Result::ok).filter_map(header).collect()
}

/// The start of `text`, on one line.
fn quote(text: &[u8]) -> String {
    let shown = String::from_utf8_lossy(&text[..text.len().min(LONGEST_QUOTE)]);
    let line = shown.lines().next().unwrap_or_default();
    printable(line) + if line.len() < text.len() { " ..." } else { "" }
}

fn row(offset: usize, bytes: &[u8]) -> String {
    let mut digits = String::new();
    for (position, byte) in bytes.iter().enumerate() {
        let gap = if position % 2 == 1 { " " } else { "" };
        write!(digits, "{byte:02x}{gap}").expect("a string takes everything");
    }
    format!("{offset:07x}: {digits:<40}")
}
