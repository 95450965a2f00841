//! From bytes back to the source.

use serde_json::{Value, json};
use waxen_check::assemble_with_spans;
use waxen_encoder::source_map;

use crate::{defining, parse};

#[test]
fn each_instruction_maps_to_its_line_and_utf16_column() {
    let text = "(func\n(;😀;) (drop\n  (i32.const 1)))";
    let (bytes, spans) = assemble_with_spans(&parse(text), &defining(&[])).unwrap();
    assert_eq!(bytes[21..], [5, 0, 0x41, 1, 0x1a, 0x0b]);
    assert_eq!(&text[spans.span_at(24).unwrap().range()], "i32.const 1");

    let map: Value = serde_json::from_str(&source_map(&spans, "\"a\".wat", text)).unwrap();
    // Offsets 21, 23, 25 and 26 are at 0:0, 2:3, 1:8 and 2:16.
    let mappings = "qBAAA,EAEG,EADK,CACQ";
    let expected = json!({
        "version": 3, "sources": ["\"a\".wat"], "sourcesContent": [text], "names": [],
        "mappings": mappings,
    });
    assert_eq!(map, expected);
}

#[test]
fn lines_are_found_near_and_far() {
    let text = format!("(func\nnop\nnop{}nop{})", "\n".repeat(40), "\n".repeat(100));
    let (_, spans) = assemble_with_spans(&parse(&text), &defining(&[])).unwrap();
    let map: Value = serde_json::from_str(&source_map(&spans, "", &text)).unwrap();
    // The lines advance by 1, 1, 40 and 100.
    assert_eq!(map["mappings"], "qBAAA,EACA,CACA,CAwCA,CAoGA");
}
