//! The condition of `@if`.

use waxen_ast::{Comparison, Condition, Diagnostic, MAX_CONDITION_DEPTH, Setting, Variable};
use waxen_lexer::{Lexeme, Reader};

use super::Read;

pub fn condition(reader: &mut Reader) -> Read<Condition> {
    nested(reader, 0)
}

fn nested(reader: &mut Reader, depth: usize) -> Read<Condition> {
    if depth > MAX_CONDITION_DEPTH {
        let message =
            format!("this condition nests deeper than the limit of {MAX_CONDITION_DEPTH}");
        return Err(Diagnostic::error(reader.span(), message));
    }
    if let Some(variable) = variable(reader)? {
        return Ok(Condition::Variable(variable));
    }
    reader.expect(Lexeme::Open, "a condition")?;
    let condition = if reader.take_word("not") {
        Condition::Not(Box::new(nested(reader, depth + 1)?))
    } else if reader.take_word("and") {
        Condition::And(operands(reader, depth + 1)?)
    } else if reader.take_word("or") {
        Condition::Or(operands(reader, depth + 1)?)
    } else {
        comparison(reader)?
    };
    reader.close()?;
    Ok(condition)
}

fn operands(reader: &mut Reader, depth: usize) -> Read<Vec<Condition>> {
    let mut operands = Vec::new();
    while reader.peek() != Some(Lexeme::Close) {
        operands.push(nested(reader, depth)?);
    }
    Ok(operands)
}

fn comparison(reader: &mut Reader) -> Read<Condition> {
    if reader.take_word("!=") {
        return Err(Diagnostic::error(reader.last_span(), "`!=` is written `<>` here"));
    }
    let comparison =
        reader.keyword("`and`, `or`, `not` or a comparison", Comparison::from_keyword)?;
    if let Some(variable) = variable(reader)? {
        return Ok(Condition::Compare(comparison, variable, setting(reader)?));
    }
    let setting = setting(reader)?;
    let variable = variable(reader)?.ok_or_else(|| reader.expected("a `$variable`"))?;
    Ok(Condition::Compare(comparison.mirrored(), variable, setting))
}

fn variable(reader: &mut Reader) -> Read<Option<Variable>> {
    let Some(span) = reader.take_id() else { return Ok(None) };
    Ok(Some(Variable { name: reader.source().id(span)?.into_owned(), span }))
}

fn setting(reader: &mut Reader) -> Read<Setting> {
    if reader.peek() == Some(Lexeme::String) {
        return reader.name().map(Setting::String);
    }
    reader.expect(Lexeme::Open, "a string or a version such as `(5 3 0)`")?;
    let mut version = [0; 3];
    for part in &mut version {
        *part = reader
            .u32()
            .map_err(|it| it.with_hint("a version has three parts, as in `(5 3 0)`"))?;
    }
    reader.close()?;
    Ok(Setting::Version(version))
}
