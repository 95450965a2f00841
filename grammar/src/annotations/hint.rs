//! Hints, written readably or as the bytes that encode them.

use waxen_ast::{
    CallTarget, Diagnostic, Frequency, Hint, HintKind, Id, Index, Priority, Scalar, Symbol, Text,
};
use waxen_lexer::{Lexeme, Reader};

use super::Read;

/// A hint on an instruction.
pub fn hint(
    kind: HintKind,
    reader: &mut Reader,
    intern: impl Fn(&str) -> Symbol,
) -> Read<Hint<Text>> {
    match kind {
        _ if reader.peek() == Some(Lexeme::String) => {
            raw(reader, |bytes| Hint::decode(kind, bytes, Index::Number))
        }
        HintKind::Frequency => frequency(reader).map(Hint::Frequency),
        HintKind::CallTargets => call_targets(reader, intern).map(Hint::CallTargets),
        HintKind::Branch | HintKind::Priority => Err(reader.expected(r#"`"\00"` or `"\01"`"#)),
    }
}

pub fn priority(reader: &mut Reader) -> Read<Priority> {
    if reader.peek() == Some(Lexeme::String) {
        return raw(reader, Priority::decode);
    }
    if !reader.take_form("priority") && !reader.take_form("compilation") {
        return Err(reader.expected("`(priority N)`"));
    }
    let compilation = reader.u32()?;
    reader.close()?;
    let optimization = if reader.take_form("optimization") {
        reader.u32()?
    } else if reader.take_form("run_once") {
        Priority::RUN_ONCE
    } else {
        return Ok(Priority { compilation, optimization: None });
    };
    reader.close()?;
    Ok(Priority { compilation, optimization: Some(optimization) })
}

fn raw<T>(reader: &mut Reader, decode: impl FnOnce(&[u8]) -> Option<T>) -> Read<T> {
    let start = reader.span();
    let hint = decode(&reader.strings()?);
    hint.ok_or_else(|| {
        Diagnostic::error(start.to(reader.last_span()), "these bytes are no such hint")
    })
}

fn frequency(reader: &mut Reader) -> Read<Frequency> {
    let frequency = if reader.take_form("freq") {
        Frequency::from_ratio(ratio(reader, f64::MAX, "a frequency is a number from 0 up")?)
    } else if reader.take_form("never_opt") {
        Frequency::NEVER_OPTIMISE
    } else if reader.take_form("always_opt") {
        Frequency::ALWAYS_OPTIMISE
    } else {
        return Err(reader.expected("`(freq N)`, `(never_opt)` or `(always_opt)`"));
    };
    reader.close()?;
    Ok(frequency)
}

fn call_targets(
    reader: &mut Reader,
    intern: impl Fn(&str) -> Symbol,
) -> Read<Vec<CallTarget<Text>>> {
    let mut targets = Vec::new();
    while reader.take_form("target") {
        let func = match reader.take_id() {
            Some(span) => Index::Id(Id { symbol: intern(&reader.source().id(span)?), span }),
            None => Index::Number(reader.u32()?),
        };
        let share = ratio(reader, 1.0, "a target's share of the calls is between 0 and 1")?;
        targets.push(CallTarget { func, percent: (share * 100.0).round() as u32 });
        reader.close()?;
    }
    Ok(targets)
}

fn ratio(reader: &mut Reader, most: f64, rule: &str) -> Read<f64> {
    let ratio = f64::from_bits(reader.scalar(Scalar::F64)?);
    (0.0..=most)
        .contains(&ratio)
        .then_some(ratio)
        .ok_or_else(|| Diagnostic::error(reader.last_span(), rule))
}
