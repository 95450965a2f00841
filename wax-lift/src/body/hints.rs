//! Hints, which wait for the instruction that they stand on.

use waxen_ast::{Diagnostic, Frequency, Hint, Space, Text};
use waxen_wax_syntax::tree::{self, ExprId, ExprKind};

use super::Builder;

impl Builder<'_, '_> {
    pub(super) fn hint(&mut self, hint: &Hint<Text>) -> Option<()> {
        let hint = match hint {
            Hint::Branch { likely: true } => tree::Hint::Likely,
            Hint::Branch { likely: false } => tree::Hint::Unlikely,
            Hint::Frequency(Frequency::NEVER_OPTIMISE) => tree::Hint::NeverOpt,
            Hint::Frequency(Frequency::ALWAYS_OPTIMISE) => tree::Hint::AlwaysOpt,
            Hint::Frequency(frequency) if let Some(ratio) = frequency.ratio() => {
                tree::Hint::Freq(ratio)
            }
            Hint::CallTargets(targets) => {
                let targets = targets.iter().map(|it| {
                    Some((self.draft.name(Space::Func, it.func)?, f64::from(it.percent) / 100.0))
                });
                tree::Hint::Targets(targets.collect::<Option<_>>()?)
            }
            Hint::Frequency(_) => {
                self.leave_out_hint();
                return Some(());
            }
        };
        self.hints.push(hint);
        Some(())
    }

    pub(super) fn leave_out_hint(&mut self) {
        let warning = Diagnostic::warning(self.span, "left out a hint that Wax cannot spell");
        self.draft.findings.diagnostics.push(warning);
    }

    pub(super) fn hinted(&mut self, expr: ExprId, hints: Vec<tree::Hint>) -> ExprId {
        hints
            .into_iter()
            .rfold(expr, |expr, hint| self.node(ExprKind::Hinted(Box::new(hint), expr)))
    }
}
