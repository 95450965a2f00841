//! Branch hints and compilation hints.

use waxen_ast::{CallTarget, Frequency, Hint, HintKind, Id, Index, Op, Span, Text};
use waxen_wax_syntax::tree::{self, ExprId, ExprKind};

use super::Checker;
use crate::fault::{Checked, Fault};
use crate::scope::Entity;
use crate::table::takes_hints;
use crate::types::Type;

impl Checker<'_> {
    /// Checks an expression under its hints, which go before its own instruction.
    pub(super) fn hinted(&mut self, outermost: ExprId, expected: Option<Type>) -> Checked {
        let (mut hints, mut id) = (Vec::new(), outermost);
        while let ExprKind::Hinted(hint, inner) = &self.tree[id].kind {
            hints.push((&**hint, Span { end: self.tree[*inner].span.start, ..self.tree[id].span }));
            id = *inner;
        }
        if self.statement.root == Some(outermost) {
            self.statement.root = Some(id);
        }
        let start = self.code.len();
        self.expression(id, expected)?;
        let end = self.code.len();
        let last = (start..end).last();
        let own =
            last.map(|last| if self.code.get(last).op.closes() { self.last_opener } else { last });
        // These end with the instructions of their last arm.
        let own = own
            .filter(|_| !matches!(self.bare(id).kind, ExprKind::Dispatch(_) | ExprKind::Match(_)));
        for (hint, span) in hints {
            let lowered =
                self.lower_hint(hint, span).and_then(|it| self.place_hint(it, own, end, span));
            self.faults.report(lowered);
        }
        self.code.delay(own.unwrap_or(end)..end);
        Ok(())
    }

    /// The hints that `own` already has were written from `first` on.
    fn place_hint(
        &mut self,
        hint: Hint<Text>,
        own: Option<usize>,
        first: usize,
        span: Span,
    ) -> Checked {
        let kind = hint.kind();
        let op = own.map(|own| &self.code.get(own).op);
        if !op.is_some_and(|op| kind.suits(op) && takes_hints(op)) {
            let wanted = match kind {
                HintKind::Branch => "a conditional branch",
                HintKind::CallTargets => "a call through a reference or a table",
                HintKind::Frequency | HintKind::Priority => "a call, a block or a branch",
            };
            let fault = Fault::new(span, format!("this hint must be on {wanted}"));
            return Err(fault.with_hint(
                "a hint applies to the whole expression after it; parentheses can narrow that",
            ));
        }
        if (first..self.code.len())
            .any(|at| matches!(&self.code.get(at).op, Op::Hint(it) if it.kind() == kind))
        {
            return Err(Fault::new(span, "this already has a hint of that kind"));
        }
        self.emit(Op::Hint(Box::new(hint)), span);
        Ok(())
    }

    fn lower_hint(&self, hint: &tree::Hint, span: Span) -> Checked<Hint<Text>> {
        Ok(match hint {
            tree::Hint::Likely => Hint::Branch { likely: true },
            tree::Hint::Unlikely => Hint::Branch { likely: false },
            tree::Hint::Freq(ratio) => Hint::Frequency(Frequency::from_ratio(*ratio)),
            tree::Hint::NeverOpt => Hint::Frequency(Frequency::NEVER_OPTIMISE),
            tree::Hint::AlwaysOpt => Hint::Frequency(Frequency::ALWAYS_OPTIMISE),
            tree::Hint::Targets(targets) => {
                let targets = targets.iter().map(|&(name, share)| self.call_target(name, share));
                let targets = targets.collect::<Checked<Vec<_>>>()?;
                if targets.iter().map(|it| u64::from(it.percent)).sum::<u64>() > 100 {
                    return Err(Fault::new(
                        span,
                        "the shares of the targets add up to more than 1",
                    ));
                }
                Hint::CallTargets(targets)
            }
        })
    }

    fn call_target(&self, name: Id, share: f64) -> Checked<CallTarget<Text>> {
        match self.scope.value(name)? {
            Entity::Func { .. } => {
                Ok(CallTarget { func: Index::Id(name), percent: (share * 100.0).round() as u32 })
            }
            entity => Err(self.scope.misused(name, entity, "a function")),
        }
    }
}
