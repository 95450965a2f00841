//! Moves code metadata from its sections to the instructions and functions that it describes.

use std::ops::Range;

use waxen_ast::{Binary, BodyId, CallTarget, Code, Hint, HintKind, Op, Priority, Section, Span};

use super::Encoded;
use super::custom::CustomSection;
use super::exact::ExactReader;

enum Entry {
    Func(Priority),
    /// With the offset of its instruction in the binary.
    Instr(u64, Hint<Binary>),
}

/// Takes the sections that we would write in the same place and way, and tells which those are.
pub fn absorb(
    code: &mut Encoded,
    customs: &[CustomSection],
    may_be_hints: impl Fn(&CustomSection) -> bool,
) -> Range<usize> {
    let Some(last) = customs.iter().rposition(|it| it.before == Some(Section::Code)) else {
        return 0..0;
    };
    let mut sections = Vec::new();
    let mut next_kind = None;
    for custom in customs[..=last].iter().rev() {
        let entries = HintKind::from_keyword(custom.name.as_bytes())
            .filter(|_| custom.before == Some(Section::Code) && may_be_hints(custom))
            .filter(|&kind| next_kind.replace(kind).is_none_or(|next| kind < next))
            .and_then(|kind| ExactReader::whole(&custom.content, |it| section(kind, code, it)));
        let Some(entries) = entries else { break };
        sections.push((entries, custom.span));
    }
    let absorbed = last + 1 - sections.len()..last + 1;
    for (funcs, span) in sections.into_iter().rev() {
        for (body, entries) in funcs {
            let hints = code.hints.entry(body.0).or_default();
            for entry in entries {
                match entry {
                    Entry::Func(priority) => hints.priority = Some((priority, span)),
                    Entry::Instr(offset, hint) => hints.on_instrs.push((offset, hint)),
                }
            }
            hints.on_instrs.sort_by_key(|&(offset, _)| offset);
        }
    }
    absorbed
}

fn section(
    kind: HintKind,
    code: &Encoded,
    reader: &mut ExactReader,
) -> Option<Vec<(BodyId, Vec<Entry>)>> {
    let mut last_func = None;
    reader.filled_list(|reader| {
        let func = reader.number()?;
        // Going on could decode one body many times.
        (last_func.replace(func) < Some(func)).then_some(())?;
        let (body, content) = code.of_func(func)?;
        let mut last_offset = None;
        let entries = reader.filled_list(|reader| {
            let offset = reader.number_after(&mut last_offset)?;
            entry(kind, code, content.original_position(), offset, reader.bytes()?)
        })?;
        all_find_their_instr(&entries, code, body).then_some((body, entries))
    })
}

fn entry(
    kind: HintKind,
    code: &Encoded,
    body_start: u64,
    offset: u32,
    payload: &[u8],
) -> Option<Entry> {
    if kind == HintKind::Priority {
        return Priority::decode(payload).filter(|_| offset == 0).map(Entry::Func);
    }
    let hint = Hint::decode(kind, payload, |func| func)?;
    if let Hint::CallTargets(targets) = &hint {
        // The readable spelling has no room for anything else.
        let is_known =
            |it: &CallTarget<Binary>| it.func < code.first_func || code.of_func(it.func).is_some();
        (!targets.is_empty() && targets.iter().all(is_known) && CallTarget::are_possible(targets))
            .then_some(())?;
    }
    Some(Entry::Instr(body_start + u64::from(offset), hint))
}

fn all_find_their_instr(entries: &[Entry], code: &Encoded, body: BodyId) -> bool {
    let mut sought = (entries.iter())
        .filter_map(|entry| match entry {
            Entry::Instr(offset, hint) => Some((*offset, hint.kind())),
            Entry::Func(_) => None,
        })
        .peekable();
    // Folded text has no place for a hint on the instructions that divide or close a block.
    code.visit(body, &mut Vec::new(), &mut |op: &Op<Binary>, span: Span| {
        if !op.ends_arm() {
            sought.next_if(|&(at, kind)| at == u64::from(span.start) && kind.suits(op));
        }
    });
    sought.peek().is_none()
}
