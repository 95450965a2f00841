//! Code that follows a jump in its block.

use waxen_ast::{Conditional, Diagnostic, Instr, Op, Span, Text};

use crate::{Findings, Lint};

/// The state of each open block, the innermost last.
#[derive(Default)]
pub(crate) struct DeadCode {
    arm: Arm,
    outer: Vec<Arm>,
}

#[derive(Clone, Copy, Default)]
struct Arm {
    jump: Option<Span>,
    /// What comes first in the source, of all that follows the jump. Folded operands run earlier.
    first: Option<Span>,
}

impl DeadCode {
    #[inline]
    pub fn step(&mut self, instr: &Instr<Text>, goes_on: bool, findings: &mut Findings) {
        let bracket = instr.op.bracket();
        match (&instr.op, bracket) {
            (Op::End | Op::Delegate(_), _) | (_, Some(Conditional::End)) => {
                self.end_arm(findings);
                self.arm = self.outer.pop().unwrap_or_default();
            }
            (Op::Else | Op::Catch(_) | Op::CatchAll, _) | (_, Some(Conditional::Else)) => {
                self.end_arm(findings)
            }
            (op, _) => {
                self.pass(instr.span, goes_on);
                if op.opens() || bracket.is_some() {
                    self.outer.push(std::mem::take(&mut self.arm));
                }
            }
        }
    }

    fn pass(&mut self, span: Span, goes_on: bool) {
        match self.arm {
            Arm { jump: Some(jump), first } if span.start > jump.start => {
                self.arm.first = Some(first.map_or(span, |first| first.min(span)));
            }
            // What starts before the jump holds it as an operand, or was made up by Wax's lowering.
            Arm { first: None, .. } => self.arm.jump = (!goes_on).then_some(span),
            _ => {}
        }
    }

    pub fn end_arm(&mut self, findings: &mut Findings) {
        if let Arm { jump: Some(jump), first: Some(first) } = std::mem::take(&mut self.arm) {
            findings.add_with(Lint::DeadCode, first, |span| {
                Diagnostic::warning(span, "this is never reached")
                    .with_related(jump, "control leaves here")
            });
        }
    }
}
