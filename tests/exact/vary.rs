//! Changes a binary at random, and keeps each change that leaves it valid. It knows only how sections
//! and bodies are framed, so it shares no assumption with the code under test.

use wasmparser::BinaryReader;
use waxen_testing::Rng;

use crate::is_valid;

const CUSTOM: u8 = 0;
const CODE: u8 = 10;
const DATA: u8 = 11;
const DATA_COUNT: u8 = 12;

pub fn vary(binary: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut sections = split(binary);
    for _ in 0..30 {
        let mut changed = sections.clone();
        change(&mut changed, rng);
        if is_valid(&join(&changed)) {
            sections = changed;
        }
    }
    join(&sections)
}

/// A section or a body.
#[derive(Clone, Default)]
struct Frame {
    id: Option<u8>,
    size_padding: usize,
    bytes: Vec<u8>,
    bodies: Vec<Frame>,
}

fn split(binary: &[u8]) -> Vec<Frame> {
    let mut reader = BinaryReader::new(&binary[8..], 0);
    let mut sections = Vec::new();
    while let Ok(id) = reader.read_u8() {
        let mut section = Frame { id: Some(id), ..frame(&mut reader) };
        if id == CODE {
            let content = std::mem::take(&mut section.bytes);
            let mut reader = BinaryReader::new(&content, 0);
            let count = reader.read_var_u32().unwrap();
            section.bytes = number(count as usize, 0);
            section.bodies = (0..count).map(|_| frame(&mut reader)).collect();
        }
        sections.push(section);
    }
    sections
}

fn frame(reader: &mut BinaryReader) -> Frame {
    let size = reader.read_var_u32().unwrap() as usize;
    Frame { bytes: reader.read_bytes(size).unwrap().to_vec(), ..Frame::default() }
}

fn join(sections: &[Frame]) -> Vec<u8> {
    b"\0asm\x01\0\0\0".iter().copied().chain(sections.iter().flat_map(framed)).collect()
}

fn framed(frame: &Frame) -> Vec<u8> {
    let content = [frame.bytes.clone(), frame.bodies.iter().flat_map(framed).collect()].concat();
    [frame.id.as_slice(), &number(content.len(), frame.size_padding), &content].concat()
}

fn number(value: usize, padding: usize) -> Vec<u8> {
    let width = value.max(1).ilog2() as usize / 7 + 1 + padding;
    let digit =
        |at: usize| (value >> (7 * at)) as u8 & 0x7f | if at + 1 < width { 0x80 } else { 0 };
    (0..width).map(digit).collect()
}

fn change(sections: &mut Vec<Frame>, rng: &mut Rng) {
    if sections.is_empty() || rng.u8(..8) == 0 {
        let section = new_section(sections, rng);
        return sections.insert(rng.usize(..=sections.len()), section);
    }
    let code = sections.iter().position(|it| it.id == Some(CODE)).filter(|_| rng.bool());
    let position = code.unwrap_or(rng.usize(..sections.len()));
    let section = &mut sections[position];
    let body = rng.usize(..=4 * section.bodies.len());
    let frame = if body == 0 { section } else { &mut section.bodies[(body - 1) / 4] };
    match rng.u8(..12) {
        0 => frame.size_padding = rng.usize(..4),
        1 if frame.id.is_none() => regroup_locals(&mut frame.bytes, rng),
        _ if !frame.bytes.is_empty() => respell(&mut frame.bytes, rng),
        _ => {}
    }
}

fn new_section(sections: &[Frame], rng: &mut Rng) -> Frame {
    const CUSTOMS: &[&[u8]] = &[
        b"\x04note\xff",
        b"\x04name",
        b"\x04name\x00\x02\x01m\x01\x07\x02\x00\x01f\x01\x01f",
        b"\x04name\x01\x04\x01\x00\x01f\x02\x03\x01\x00\x00",
        b"\x04name\x02\x06\x01\x01\x01\x00\x01x\x03\x06\x01\x01\x01\x00\x01l\x07\x04\x01\x00\x01g",
        b"\x04name\x04\x04\x01\x00\x01t\x01\x04\x01\x00\x01f\x63\x01?",
        b"\x04name\x01\x84\x80\x00\x01\x00\x01f",
        b"\x09producers\x01\x08language\x01\x01C\x00",
        b"\x08dylink.0\x01\x04\x01\x02\x03\x04",
    ];
    let data = sections.iter().find(|it| it.id == Some(DATA));
    let (id, bytes) = match rng.u8(..4) {
        0 => (rng.u8(1..14), vec![0]),
        1 => (DATA_COUNT, vec![data.map_or(0, |data| data.bytes[0])]),
        _ => (CUSTOM, rng.choice(CUSTOMS).unwrap().to_vec()),
    };
    Frame { id: Some(id), bytes, ..Frame::default() }
}

/// Each of these is another way to say the same, if it happens to hit the right kind of byte.
fn respell(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.usize(..bytes.len());
    let spelling = match (bytes[at], rng.u8(..3)) {
        (byte @ 0x68..=0x75, 0 | 1) => vec![0x63, byte],
        (byte @ 0x5d..=0x60, 0 | 1) => vec![0x4f, 0x00, byte],
        (0, 0) => vec![0x02, 0x00],
        (byte @ 0..=4, 1) => vec![byte | 0x40, 0x00],
        (byte, _) => {
            let last = if byte & 0x40 != 0 && rng.bool() { 0x7f } else { 0x00 };
            [vec![byte | 0x80], vec![last | 0x80; rng.usize(..4)], vec![last]].concat()
        }
    };
    bytes.splice(at..=at, spelling);
}

fn regroup_locals(body: &mut Vec<u8>, rng: &mut Rng) {
    let start = match body[..] {
        [groups @ 1..0x7f, count @ 2..0x80, ty @ 0x68..0x80, ..] => {
            vec![groups + 1, 1, ty, count - 1]
        }
        [groups @ 0..0x7f, next, ..] if rng.bool() => vec![groups + 1, 0, 0x7e, next],
        [groups @ 0..0x7f, next, ..] => vec![groups + 1, 0, 0x63, 0x70, next],
        _ => return,
    };
    body.splice(..2, start);
}
