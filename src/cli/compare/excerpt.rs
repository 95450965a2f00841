//! The text diff of two binaries, at a cost that does not grow with the code that they share.

use std::collections::BTreeSet;

use waxen_ast::{Bodies, Code, FieldKind};
use waxen_parser::binary::decode_exactly;

use super::outline::{Outline, unequal_bodies};
use crate::cli::unified;

/// Of a larger module only the bodies that differ are printed, until they come to this many bytes.
const MOST_CODE: usize = 256 << 10;

/// How many lines of the diff are shown.
const MOST_LINES: usize = 200;

/// Longer lines, which hold data, are compared in pieces.
const LONGEST_LINE: usize = 200;

/// How many bytes a row of a hexadecimal listing has.
const ROW: usize = 16;

/// A diff of the two texts or, if those are the same, of the bytes where they first part.
pub fn diff([old_name, new_name]: [&str; 2], outlines: &[Outline; 2]) -> String {
    let shown = shown_bodies(outlines);
    let [mut old, mut new] = outlines.each_ref().map(|outline| text(outline.bytes, &shown));
    if old == new {
        let [old_bytes, new_bytes] = outlines.each_ref().map(|outline| outline.bytes);
        let shared = old_bytes.iter().zip(new_bytes).take_while(|(old, new)| old == new).count();
        [old, new] = [old_bytes, new_bytes].map(|bytes| listing(bytes, shared / ROW));
    }
    let diff = unified::diff((old_name, &old), (new_name, &new));
    let mut lines = diff.split_inclusive('\n');
    let start: String = lines.by_ref().take(MOST_LINES).collect();
    match lines.count() {
        0 => start,
        more => format!("{start}... and {more} more lines, past the limit of {MOST_LINES}\n"),
    }
}

fn shown_bodies(outlines: &[Outline; 2]) -> BTreeSet<usize> {
    if outlines.iter().all(|outline| outline.bytes.len() < MOST_CODE) {
        return outlines.iter().flat_map(|outline| 0..outline.bodies.len()).collect();
    }
    let mut total = 0;
    let is_within_budget = |&body: &usize| {
        let sizes = outlines.iter().filter_map(|it| it.bodies.get(body)).map(|it| it.len());
        let before = total;
        total += sizes.sum::<usize>();
        before < MOST_CODE
    };
    unequal_bodies(outlines).take_while(is_within_budget).collect()
}

/// The module as text, in which all bodies but the `shown` are empty.
fn text(bytes: &[u8], shown: &BTreeSet<usize>) -> String {
    // It has been decoded before, without error.
    let errors = &mut Vec::new();
    let mut module = decode_exactly(bytes, errors);
    let mut code = Bodies::default();
    for field in &mut module.fields {
        if let FieldKind::Func(func) = &mut field.kind {
            let is_shown = shown.contains(&code.0.len());
            let body = is_shown.then(|| module.code.body(func.body, errors).into_owned());
            func.body = code.add(body.unwrap_or_default());
        }
    }
    let module = waxen_printer::name(module.map_code(|_| code));
    let mut text = Vec::new();
    waxen_printer::print(&module, Default::default(), &mut text, errors)
        .expect("a vector takes any bytes");
    wrap(&String::from_utf8_lossy(&text))
}

fn wrap(text: &str) -> String {
    let mut wrapped = String::with_capacity(text.len());
    for mut line in text.split_inclusive('\n') {
        while line.len() > LONGEST_LINE {
            let (piece, rest) = line.split_at(line.floor_char_boundary(LONGEST_LINE / 2));
            wrapped.extend([piece, "\n"]);
            line = rest;
        }
        wrapped += line;
    }
    wrapped
}

/// The bytes of `row` in hexadecimal, with those of the rows on each side.
fn listing(bytes: &[u8], row: usize) -> String {
    let line = |(row, bytes): (usize, &[u8])| {
        let digits: String = bytes.iter().map(|byte| format!(" {byte:02x}")).collect();
        format!("{:08x}:{digits}\n", row * ROW)
    };
    bytes.chunks(ROW).enumerate().skip(row.saturating_sub(1)).take(3).map(line).collect()
}
