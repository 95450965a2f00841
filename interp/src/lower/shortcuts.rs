//! Improvements that need to see further than the one pass does.

use crate::ops::{Body, Constant, Label, Op, Operand, Operation, Scalar, Source, Space};

/// How many jumps are followed, and how far the use of an address is looked for.
const REACH: usize = 8;

pub fn take(body: &mut Body) {
    shorten_jumps(body);
    drop_address_wraps(body);
}

/// Sends jumps to where they lead in the end. A jump to a return is that return.
fn shorten_jumps(body: &mut Body) {
    let mut first_at = vec![Op::Unreachable; body.labels as usize];
    let mut next = Op::Unreachable;
    for &op in body.ops.iter().rev() {
        match op {
            Op::Label(label) => first_at[label as usize] = next,
            _ => next = op,
        }
    }
    for index in 0..body.ops.len() {
        let (Op::Jump(mut label) | Op::Branch { target: mut label, .. }) = body.ops[index] else {
            continue;
        };
        let previous = index.checked_sub(1).map(|previous| body.ops[previous]);
        for _ in 0..REACH {
            let Some(further) = known_target(body, first_at[label as usize], previous) else {
                break;
            };
            label = further;
        }
        match (&mut body.ops[index], first_at[label as usize]) {
            (Op::Branch { target, .. }, _) => *target = label,
            (jump, leave @ Op::Return { .. }) => *jump = leave,
            (jump, _) => *jump = Op::Jump(label),
        }
    }
}

/// Where `op` goes, when control has come to it straight from `previous`.
/// Compilers write `goto` as setting a local and then going to a table that looks at it.
fn known_target(body: &Body, op: Op, previous: Option<Op>) -> Option<Label> {
    match (op, previous) {
        (Op::Jump(target), _) => Some(target),
        (Op::BranchTable { index, targets, count }, Some(Op::Copy { dst, src, .. }))
            if index == Operand::slot(dst)
                && let Source::Constant(constant) = src.source()
                && let Constant::Word(case) = body.constants[constant as usize] =>
        {
            Some(body.targets[(targets + (case as u32).min(count - 1)) as usize])
        }
        _ => None,
    }
}

/// An access reads only the low half of its address, so that need not be wrapped first.
fn drop_address_wraps(body: &mut Body) {
    let mut kept = 0;
    for index in 0..body.ops.len() {
        if !pass_on_unwrapped(body, index) {
            (body.ops[kept], body.offsets[kept]) = (body.ops[index], body.offsets[index]);
            kept += 1;
        }
    }
    body.ops.truncate(kept);
    body.offsets.truncate(kept);
}

/// If the op at `index` wraps an address and does nothing else, gives the access its operand instead.
fn pass_on_unwrapped(body: &mut Body, index: usize) -> bool {
    const WRAP: Operation = Operation::Scalar(Scalar::I32WrapI64);
    let Op::Apply { operation: WRAP, dst, a: wide, .. } = body.ops[index] else { return false };
    let (Source::Slot(source), wrapped) = (wide.source(), Operand::last_use(dst)) else {
        return false;
    };
    for later in (index + 1..body.ops.len()).take(REACH) {
        let op = body.ops[later];
        let reads =
            body.operands_of(op).iter().any(|&it| it == wrapped || it == Operand::slot(dst));
        match &mut body.ops[later] {
            Op::Load { space: Space::Linear, address, .. }
            | Op::Store { space: Space::Linear, address, .. }
                if *address == wrapped =>
            {
                *address = wide;
                return true;
            }
            _ if reads || op.dst().is_none_or(|written| written == source || written == dst) => {
                break;
            }
            _ => {}
        }
    }
    false
}
