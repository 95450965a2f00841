//! A local that has no default must be set before it is read, in the same block or one around it.
//!
//! This reads finished code, since operands are not always checked in the order of evaluation.

use rustc_hash::FxHashMap;
use waxen_ast::{Index, Indexed, Instr, Op, Symbol, Text};

use crate::fault::{Fault, Faults};
use crate::names::Names;

/// `locals` has the name in the code and the name in the source of each such local.
pub fn check(
    locals: &[(Symbol, Symbol)],
    code: &[Instr<Text>],
    names: &Names,
    faults: &mut Faults,
) {
    if locals.is_empty() {
        return;
    }
    let mut unset: FxHashMap<Symbol, Symbol> = locals.iter().copied().collect();
    let (mut set, mut blocks) = (Vec::new(), Vec::new());
    for Instr { op, span } in code {
        match op {
            Op::Indexed(Indexed::LocalSet | Indexed::LocalTee, Index::Id(local)) => {
                set.extend(unset.remove_entry(&local.symbol));
            }
            Op::Indexed(Indexed::LocalGet, Index::Id(local)) => {
                if let Some(&written) = unset.get(&local.symbol) {
                    let message =
                        format!("`{}` may be read before it is set", names.written(written));
                    let hint = "a reference that cannot be null must be set in this block or one around it";
                    faults.add(Fault::new(*span, message).with_hint(hint));
                }
            }
            Op::Block { .. } | Op::TryTable(_) => blocks.push(set.len()),
            Op::Else | Op::Catch(_) | Op::CatchAll | Op::End | Op::Delegate(_) => {
                unset.extend(set.drain(blocks.last().copied().unwrap_or_default()..));
                if op.closes() {
                    blocks.pop();
                }
            }
            _ => {}
        }
    }
}
