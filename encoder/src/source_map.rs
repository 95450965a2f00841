//! Source maps of version 3, in which a binary is one line and a column is a byte offset.

use wasm_encoder::{CustomSection, Encode, Section};
use waxen_ast::Span;

use crate::SpanTable;

/// The map, as JSON, from the instructions of a binary to `source`, which it embeds under `name`.
pub fn source_map(spans: &SpanTable, name: &str, source: &str) -> String {
    let start = || {
        let mut json = Vec::with_capacity(source.len() + source.len() / 2);
        for (before, text) in
            [(r#"{"version":3,"sources":["#, name), (r#"],"sourcesContent":["#, source)]
        {
            json.extend(before.bytes());
            serde_json::to_writer(&mut json, text).expect("a vector takes everything");
        }
        String::from_utf8(json).expect("JSON is text")
    };
    let (start, mappings) =
        waxen_parallel::join(source.len() / 16, start, || mappings(spans, &Positions::of(source)));
    start + r#"],"names":[],"mappings":""# + &mappings + r#""}"#
}

/// Adds the section that tells a debugger where the map of `binary` is.
pub fn link_source_map(binary: &mut Vec<u8>, url: &str) {
    let mut data = Vec::new();
    url.encode(&mut data);
    CustomSection { name: "sourceMappingURL".into(), data: data.into() }.append_to(binary);
}

fn mappings(spans: &SpanTable, positions: &Positions) -> String {
    let mut text = String::new();
    let mut previous = [0; 4];
    for (offset, span) in spans.code().filter(|&(_, span)| span != Span::default()) {
        let (line, column) = positions.at(span.start as usize, previous[2] as usize);
        let segment = [offset, 0, line, column].map(|number| number as i64);
        if !text.is_empty() {
            text.push(',');
        }
        segment.iter().zip(previous).for_each(|(now, before)| push_vlq(now - before, &mut text));
        previous = segment;
    }
    text
}

/// Five bits to a digit, the lowest first, after a sign bit.
fn push_vlq(number: i64, text: &mut String) {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const CONTINUES: u64 = 1 << 5;
    let mut bits = number.unsigned_abs() << 1 | u64::from(number < 0);
    while bits >= CONTINUES {
        text.push(DIGITS[(CONTINUES + bits % CONTINUES) as usize].into());
        bits /= CONTINUES;
    }
    text.push(DIGITS[bits as usize].into());
}

/// Finds lines, and columns in UTF-16 units as browsers count them.
struct Positions {
    line_starts: Vec<usize>,
    /// The end of each character beyond ASCII, and how many more bytes than units lie before it.
    surpluses: Vec<(usize, usize)>,
}

impl Positions {
    fn of(source: &str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', source.as_bytes()).map(|offset| offset + 1);
        let mut surpluses = vec![(0, 0)];
        if !source.is_ascii() {
            let mut surplus = 0;
            for (offset, wide) in source.char_indices().filter(|(_, it)| !it.is_ascii()) {
                surplus += wide.len_utf8() - wide.len_utf16();
                surpluses.push((offset + wide.len_utf8(), surplus));
            }
        }
        Self { line_starts: [0].into_iter().chain(breaks).collect(), surpluses }
    }

    /// The line is most often close to `last_line`.
    fn at(&self, offset: usize, last_line: usize) -> (usize, usize) {
        let starts = &self.line_starts;
        let near = last_line.saturating_sub(16)..last_line + 16;
        let is_near =
            starts[near.start] <= offset && starts.get(near.end).is_some_and(|&end| offset < end);
        let lines = if is_near { near } else { 0..starts.len() };
        let line = lines.start + starts[lines].partition_point(|&start| start <= offset) - 1;
        (line, self.units_before(offset) - self.units_before(self.line_starts[line]))
    }

    fn units_before(&self, offset: usize) -> usize {
        offset - self.surpluses[self.surpluses.partition_point(|&(end, _)| end <= offset) - 1].1
    }
}
