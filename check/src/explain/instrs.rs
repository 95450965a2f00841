//! Errors in an instruction that are not about its operands.

use wasmparser::Error;
use waxen_ast::{Code, Diagnostic, Index, Indexed, Op, Space, Text};

use super::Explainer;
use super::mismatch::spelling;

/// An instruction at fault.
pub struct Culprit<'a> {
    pub op: &'a Op<Text>,
    /// How many locals it could name.
    pub locals: u32,
    /// How many labels it could name.
    pub labels: u32,
}

impl<C: Code<Text>> Explainer<'_, C> {
    /// Adds to the `plain` error what the instruction tells.
    pub(super) fn in_instr(
        &self,
        error: &Error,
        Culprit { op, locals, labels }: Culprit,
        plain: Diagnostic,
    ) -> Option<Diagnostic> {
        let is = |start| error.message().starts_with(start);
        let saying = |message| Diagnostic::error(plain.span, message);
        let name = |index| spelling(index, self.symbols);
        Some(match *op {
            Op::Indexed(Indexed::RefFunc, func) if is("undeclared") => {
                let name = name(func);
                saying(format!(
                    "undeclared function reference: nothing outside code mentions `{name}`"
                ))
                .with_hint(format!("add `(elem declare func {name})`"))
            }
            Op::Indexed(_, global) if is("global is immutable") => {
                saying(format!("global is immutable: `{}` cannot be set", name(global)))
                    .with_related(
                        self.catalog.get(Space::Global, global)?.span,
                        "it is defined here",
                    )
                    .with_hint("give it a type such as `(mut i32)`")
            }
            Op::Indexed(_, local) if is("uninitialized local") => {
                saying(format!("uninitialized local: `{}` may have no value yet", name(local)))
                    .with_hint("set it first, in this block or an outer one, or make it nullable")
            }
            _ if is("unknown local") => plain.with_hint(match locals {
                0 => "the function has no parameter or local; `(local i32)` declares one".into(),
                _ => {
                    format!("parameters and locals count together, and the last is {}", locals - 1)
                }
            }),
            _ if is("unknown label") => plain.with_hint(format!(
                "labels count outwards from 0, and here the last is {}, the function's",
                labels - 1
            )),
            Op::Access { op, memory: Index::Number(number @ 1..), .. } if is("unknown memory") => {
                plain.with_hint(format!(
                    "a number here picks a memory; an address is an operand, as in \
                     `({} (i32.const {number}) ...)`",
                    op.keyword()
                ))
            }
            Op::Indexed(Indexed::MemoryGrow, Index::Number(pages @ 1..))
                if is("unknown memory") =>
            {
                plain.with_hint(format!(
                    "a number here picks a memory; write `(memory.grow (i32.const {pages}))`"
                ))
            }
            _ if error.message() == "type mismatch" => saying(format!(
                "type mismatch: the elements that `{}` copies do not fit its table",
                op.keyword()?
            )),
            _ => return None,
        })
    }
}
