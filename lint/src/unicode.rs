//! Strings with characters that reorder the text around them.

use waxen_ast::*;

use crate::{Findings, Lint};

pub(crate) fn check_field(field: &Field<Text>, findings: &mut Findings) {
    let span = field.span;
    match &field.kind {
        FieldKind::Export(export) => check(export.name.as_bytes(), span, findings),
        FieldKind::Import(import) => {
            check(import.module.as_bytes(), span, findings);
            import.items.iter().for_each(|item| check(item.name.as_bytes(), item.span, findings));
        }
        FieldKind::Data(data) => check(&data.bytes, span, findings),
        FieldKind::Dialect(DialectField::String(_, string)) => check(&string.bytes, span, findings),
        FieldKind::Dialect(DialectField::Conditional(Conditional::If(it))) => {
            check_condition(it, findings)
        }
        _ => {}
    }
}

#[inline]
pub(crate) fn check_instr(instr: &Instr<Text>, findings: &mut Findings) {
    let Op::Dialect(op) = &instr.op else { return };
    match &**op {
        DialectOp::String(string) => check(&string.bytes, instr.span, findings),
        DialectOp::Conditional(Conditional::If(condition)) => check_condition(condition, findings),
        _ => {}
    }
}

fn check_condition(condition: &Condition, findings: &mut Findings) {
    match condition {
        Condition::Compare(_, variable, Setting::String(text)) => {
            check(text.as_bytes(), variable.span, findings)
        }
        Condition::Not(operand) => check_condition(operand, findings),
        Condition::And(all) | Condition::Or(all) => {
            all.iter().for_each(|it| check_condition(it, findings))
        }
        Condition::Variable(_) | Condition::Compare(..) => {}
    }
}

/// Bytes that are not text hold such characters only by chance.
fn check(bytes: &[u8], span: Span, findings: &mut Findings) {
    let reorders = |char: &char| {
        matches!(
            char,
            '\u{202a}' | '\u{202b}' | '\u{202d}' | '\u{202e}' | '\u{2066}'
                ..='\u{2069}' | '\u{206c}'
        )
    };
    if let Some(char) = str::from_utf8(bytes).ok().and_then(|text| text.chars().find(reorders)) {
        findings.add_with(Lint::ConfusableUnicode, span, |span| {
            let code = u32::from(char);
            Diagnostic::warning(
                span,
                format!("this holds U+{code:04X}, which can make text read otherwise than it runs"),
            )
        });
    }
}
