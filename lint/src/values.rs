//! Follows the values of straight-line code, for the lints that ask where an operand came from.

use waxen_ast::typing::{Stepper, Tracker, Type};
use waxen_ast::{BlockKind, Diagnostic, DialectOp, Index, Indexed, Instr, Op, Plain, Span, Text};

use crate::dead_code::DeadCode;
use crate::effects::Behaviour;
use crate::{Context, Findings, Lint, arithmetic, casts, unicode};

/// What is known of a value on the stack. By default, nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Value<'a> {
    /// The instruction that gave it.
    pub op: Option<&'a Op<Text>>,
    /// Whether computing it does nothing else.
    is_pure: bool,
    /// The first instruction in its computation that can trap or has an effect.
    hazard: Option<Span>,
    /// Whether it is the result of a cast that always fails.
    pub is_impossible: bool,
}

impl Value<'_> {
    /// The value of an integer constant.
    pub fn integer(&self) -> Option<i64> {
        match *self.op? {
            Op::I32Const(value) => Some(value.into()),
            Op::I64Const(value) => Some(value),
            Op::Dialect(ref op) if let DialectOp::Char(char) = **op => Some(u32::from(char).into()),
            _ => None,
        }
    }
}

/// An instruction in its place.
pub(crate) struct Site<'a, 'b> {
    pub instr: &'a Instr<Text>,
    pub before: &'a [Instr<Text>],
    /// Its topmost operands, as far as they are known.
    pub operands: &'b [Value<'a>],
    /// The types of those that are on the stack.
    pub types: &'b [Type],
}

pub(crate) fn check<'a>(
    context: &Context,
    stepper: Stepper<'a>,
    instrs: &'a [Instr<Text>],
    findings: &mut Findings,
) {
    let mut tracker = Tracker::new(stepper);
    let mut dead_code = DeadCode::default();
    // Only the values given since the last boundary of a block.
    let mut stack = Vec::<Value>::new();
    for (position, instr) in instrs.iter().enumerate() {
        unicode::check_instr(instr, findings);
        let step = tracker.step(&instr.op);
        match instr.op {
            Op::Indexed(Indexed::Br, Index::Id(label)) if context.is_invented(label) => {}
            _ => dead_code.step(instr, step.is_none_or(|step| step.effect.goes_on), findings),
        }
        let Some(step) = step else {
            stack.clear();
            continue;
        };
        let floor = stack.len().saturating_sub(step.effect.operands.len());
        let site = Site {
            instr,
            before: &instrs[..position],
            operands: &stack[floor..],
            types: step.found,
        };
        let result = site.inspect(context, step.effect.operands.len(), findings);
        let is_boundary = instr.op.opens() || instr.op.ends_arm();
        stack.truncate(if is_boundary || !step.effect.goes_on { 0 } else { floor });
        if let (Some(others), false) = (step.effect.results.len().checked_sub(1), is_boundary) {
            stack.extend(std::iter::repeat_n(Value::default(), others).chain([result]));
        }
    }
    dead_code.end_arm(findings);
}

impl<'a> Site<'a, '_> {
    /// Runs the lints, and tells what is known of the last result.
    fn inspect(&self, context: &Context, arity: usize, findings: &mut Findings) -> Value<'a> {
        let Instr { op, span } = self.instr;
        let mut inherited = self.operands.iter().find_map(|operand| operand.hazard);
        let mut is_impossible = false;
        match op {
            Op::Plain(Plain::Drop) => self.check_drop(findings),
            Op::Plain(Plain::Select) | Op::TypedSelect(_) => {
                self.check_condition(findings);
                self.check_arms(findings);
                inherited = self.operands.last().and_then(|condition| condition.hazard);
            }
            Op::Block { kind: BlockKind::If, .. } | Op::Indexed(Indexed::BrIf, _) => {
                self.check_condition(findings)
            }
            Op::Indexed(Indexed::LocalSet | Indexed::LocalTee | Indexed::GlobalSet, _) => {
                self.check_assignment(findings)
            }
            &Op::Plain(op) => arithmetic::check(op, self, findings),
            &Op::Cast(cast, target) => {
                is_impossible = casts::check(context, cast, target, self, findings)
            }
            _ => {}
        }
        let behaviour = Behaviour::of(self);
        let has_pure_operands =
            self.operands.len() == arity && self.operands.iter().all(|it| it.is_pure);
        Value {
            op: Some(op),
            is_pure: behaviour == Behaviour::Pure && has_pure_operands,
            hazard: inherited.or((behaviour == Behaviour::Hazardous).then_some(*span)),
            is_impossible,
        }
    }

    fn check_drop(&self, findings: &mut Findings) {
        if matches!(self.operands, [Value { is_pure: true, .. }]) {
            findings.warn(
                Lint::UnusedResult,
                self.instr.span,
                "this discards a value whose computation has no effect",
            );
        }
    }

    fn check_condition(&self, findings: &mut Findings) {
        let Some(condition) = self.operands.last().and_then(Value::integer) else { return };
        // This is what `while 1` stands for.
        let is_endless_loop = matches!(
            (self.before, &self.instr.op),
            ([.., Instr { op: Op::Block { kind: BlockKind::Loop, .. }, .. }, _], Op::Block { .. })
        );
        match condition {
            0 => findings.warn(
                Lint::ConstantCondition,
                self.instr.span,
                "this condition is always false",
            ),
            _ if is_endless_loop => {}
            _ => findings.warn(
                Lint::ConstantCondition,
                self.instr.span,
                "this condition is always true",
            ),
        }
    }

    /// Only what is written inside a select looks as if it might be skipped.
    fn check_arms(&self, findings: &mut Findings) {
        let select = self.instr.span;
        let arms = self.operands.split_last().map_or(&[][..], |(_, arms)| arms);
        for hazard in arms.iter().filter_map(|arm| arm.hazard).filter(|it| it.start > select.start)
        {
            findings.add_with(Lint::EagerSelect, hazard, |span| {
                let message = "this can trap or has an effect, and runs even if it is not selected";
                Diagnostic::warning(span, message)
                    .with_hint("an `if` runs only the branch that it chooses")
            });
        }
    }

    fn check_assignment(&self, findings: &mut Findings) {
        use Indexed::*;
        if let [.., Instr { op: Op::Indexed(read, source), .. }] = self.before
            && let Op::Indexed(write, target) = &self.instr.op
            && matches!((read, write), (LocalGet, LocalSet | LocalTee) | (GlobalGet, GlobalSet))
            && source == target
        {
            findings.warn(
                Lint::RedundantOperation,
                self.instr.span,
                "this assigns a variable to itself",
            );
        }
    }
}
