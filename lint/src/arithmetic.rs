//! Arithmetic and comparisons whose outcome a constant or a repeated operand decides.

use std::ops::Range;

use waxen_ast::Plain::{self, *};
use waxen_ast::{Diagnostic, Indexed, Op};

use crate::values::{Site, Value};
use crate::{Findings, Lint};

/// What is known of the two operands of an integer operation.
#[derive(Clone, Copy)]
struct Operands {
    left: Option<i64>,
    right: Option<i64>,
    are_same: bool,
}

pub(crate) fn check(op: Plain, site: &Site, findings: &mut Findings) {
    let span = site.instr.span;
    let constant = |depth| site.operands.iter().rev().nth(depth).and_then(Value::integer);
    let is_read = |op: &_| matches!(op, Op::Indexed(Indexed::LocalGet | Indexed::GlobalGet, _));
    let are_same = site.before.last_chunk().is_some_and(|[a, b]| is_read(&a.op) && a.op == b.op);
    let operands = Operands { left: constant(1), right: constant(0), are_same };

    if let Some((count, width)) =
        operands.right.zip(shift_width(op)).filter(|&(count, width)| !(0..width).contains(&count))
    {
        findings.add_with(Lint::ShiftCountOverflow, span, |span| {
            let actual = count.rem_euclid(width);
            Diagnostic::warning(
                span,
                format!("a {width}-bit value is shifted by {count}, which counts as {actual}"),
            )
        });
    } else if let Some(cause) = certain_trap(op, site, operands) {
        findings.warn(Lint::ConstantTrap, span, cause);
    } else if let Some(outcome) = certain_outcome(op, operands) {
        findings.add_with(Lint::TautologicalComparison, span, |span| {
            Diagnostic::warning(span, format!("this comparison is always {outcome}"))
        });
    } else if let Some(fault) = redundancy(op, operands) {
        findings.warn(Lint::RedundantOperation, span, fault);
    }
}

fn shift_width(op: Plain) -> Option<i64> {
    match op {
        I32Shl | I32ShrS | I32ShrU => Some(32),
        I64Shl | I64ShrS | I64ShrU => Some(64),
        _ => None,
    }
}

/// For a conversion that can trap, the integers that it can give.
pub(crate) fn truncation(op: Plain) -> Option<Range<f64>> {
    let power = |exponent| 2f64.powi(exponent);
    Some(match op {
        I32TruncF32S | I32TruncF64S => -power(31)..power(31),
        I32TruncF32U | I32TruncF64U => 0.0..power(32),
        I64TruncF32S | I64TruncF64S => -power(63)..power(63),
        I64TruncF32U | I64TruncF64U => 0.0..power(64),
        _ => return None,
    })
}

fn certain_trap(op: Plain, site: &Site, operands: Operands) -> Option<&'static str> {
    if matches!(op, I32DivS | I32DivU | I32RemS | I32RemU | I64DivS | I64DivU | I64RemS | I64RemU) {
        return (operands.right == Some(0)).then_some("this divides by zero, and so always traps");
    }
    let value = match *site.operands.last()?.op? {
        Op::F32Const(bits) => f32::from_bits(bits).into(),
        Op::F64Const(bits) => f64::from_bits(bits),
        _ => return None,
    };
    (!truncation(op)?.contains(&value.trunc()))
        .then_some("the constant does not fit the integer type, so this always traps")
}

fn certain_outcome(op: Plain, Operands { left, right, are_same }: Operands) -> Option<bool> {
    Some(match op {
        I32GeU | I64GeU if right == Some(0) => true,
        I32LtU | I64LtU if right == Some(0) => false,
        I32LeU | I64LeU if left == Some(0) => true,
        I32GtU | I64GtU if left == Some(0) => false,
        I32Eq | I32LeS | I32LeU | I32GeS | I32GeU | I64Eq | I64LeS | I64LeU | I64GeS | I64GeU
        | RefEq
            if are_same =>
        {
            true
        }
        I32Ne | I32LtS | I32LtU | I32GtS | I32GtU | I64Ne | I64LtS | I64LtU | I64GtS | I64GtU
            if are_same =>
        {
            false
        }
        _ => return None,
    })
}

fn redundancy(op: Plain, Operands { left, right, are_same }: Operands) -> Option<&'static str> {
    let either = |value| left == Some(value) || right == Some(value);
    let (is_identity, is_zero) = match op {
        I32Add | I64Add => (either(0), false),
        I32Sub | I64Sub => (right == Some(0), are_same),
        I32Mul | I64Mul => (either(1), either(0)),
        I32DivS | I32DivU | I64DivS | I64DivU => (right == Some(1), false),
        I32RemS | I32RemU | I64RemS | I64RemU => (false, right == Some(1)),
        I32And | I64And => (either(-1) || are_same, either(0)),
        I32Or | I64Or => (either(0) || are_same, false),
        I32Xor | I64Xor => (either(0), are_same),
        I32Rotl | I32Rotr | I64Rotl | I64Rotr => (right == Some(0), false),
        _ => (shift_width(op).is_some() && right == Some(0), false),
    };
    let identity = is_identity.then_some("this operation leaves its operand as it is");
    identity.or(is_zero.then_some("this operation always gives 0"))
}
