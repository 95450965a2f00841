//! Labels, and the instructions that branch to them.

use rustc_hash::FxHashMap;
use waxen_ast::typing::Type;
use waxen_ast::{BrOnCast, BrOnCastKind, Index, Indexed, Symbol, Text};
use waxen_wax_syntax::is_label;
use waxen_wax_syntax::tree::{BrIf, BranchTest, ExprId, ExprKind, JumpTable, Name};

use super::Builder;
use crate::draft::{Draft, as_name};
use crate::names::identifier;

/// Keeps the labels of the open blocks apart.
#[derive(Default)]
pub struct LabelNames {
    /// Whether each is in use, and the last suffix that was tried on it.
    known: FxHashMap<Symbol, (bool, u32)>,
}

impl LabelNames {
    pub fn claim(&mut self, draft: &mut Draft, wish: &str) -> Symbol {
        let stem = if is_label(wish) { wish.into() } else { identifier(wish) };
        let plain = draft.word(&stem).symbol;
        let mut label = plain;
        while std::mem::replace(&mut self.known.entry(label).or_insert((false, 1)).0, true) {
            let suffix = &mut self.known.entry(plain).or_default().1;
            *suffix += 1;
            label = draft.word(&format!("{stem}_{suffix}")).symbol;
        }
        label
    }

    pub fn release(&mut self, label: Symbol) {
        self.known.entry(label).or_default().0 = false;
    }
}

impl Builder<'_, '_> {
    pub(super) fn depth(&self, label: Index) -> Option<u32> {
        match label {
            Index::Number(depth) => Some(depth),
            Index::Id(id) => self.blocks.depth_of(id.symbol),
        }
    }

    /// The name of the label at `index`, which counts as one more use of it.
    pub(super) fn label(&mut self, index: Index) -> Option<Name> {
        let block = self.blocks.get_mut(self.depth(index)?)?;
        self.outline.controls[block.control].label_uses += 1;
        let stem = if block.ty.is_loop { "loop" } else { "block" };
        let invent = || self.label_names.claim(self.draft, &format!("{stem}{}", block.control));
        Some(as_name(*block.label.get_or_insert_with(invent)))
    }

    /// All operands as one expression, each as `prepare` gives it.
    pub(super) fn carried(&mut self, prepare: fn(&mut Self, usize) -> ExprId) -> Option<ExprId> {
        self.first_carried(self.operands.len(), prepare)
    }

    fn first_carried(
        &mut self,
        count: usize,
        prepare: fn(&mut Self, usize) -> ExprId,
    ) -> Option<ExprId> {
        match count {
            0 => None,
            1 => Some(prepare(self, 0)),
            _ => {
                let values = self.list(&[], 0..count, prepare, &[]);
                Some(self.node(ExprKind::Tuple(values)))
            }
        }
    }

    pub(super) fn branch(&mut self, op: Indexed, label: Index) -> Option<ExprId> {
        let label = self.label(label)?;
        let test = match op {
            Indexed::Br => {
                let values = self.carried(Self::typed);
                return Some(self.node(ExprKind::Br(label, values)));
            }
            Indexed::Rethrow => return Some(self.node(ExprKind::Rethrow(label))),
            Indexed::BrIf => BranchTest::NonZero,
            Indexed::BrOnNull => BranchTest::Null,
            _ => BranchTest::NonNull,
        };
        let branch = self.branch_if(test, label, self.operands.len())?;
        if op == Indexed::BrOnNull {
            self.pass_on_non_null();
        }
        Some(branch)
    }

    pub(super) fn br_on_cast(&mut self, branch: &BrOnCast<Text>) -> Option<ExprId> {
        use BrOnCastKind::{DescEqFail, Fail, Success};
        let label = self.label(branch.label)?;
        let on_failure = matches!(branch.kind, Fail | DescEqFail);
        if !matches!(branch.kind, Success | Fail) {
            let test =
                BranchTest::Descriptor { on_failure, target: self.descriptor(branch.to.nullable)? };
            let expr = self.branch_if(test, label, self.operands.len() - 1)?;
            self.result().is_vague = true;
            return Some(expr);
        }
        let test = BranchTest::Cast { on_failure, target: self.draft.ref_type(branch.to)? };
        let expr = self.branch_if(test, label, self.operands.len())?;
        // Wax takes the source type from the operand.
        let tested = *self.operands.last()?;
        let is_as_declared = !tested.is_vague && tested.ty == Type::from(branch.from);
        self.result().is_vague = !on_failure && !is_as_declared;
        Some(expr)
    }

    /// A conditional branch on the first `count` operands.
    fn branch_if(&mut self, test: BranchTest, label: Name, count: usize) -> Option<ExprId> {
        let operand = self.first_carried(count, Self::settled)?;
        Some(self.node(ExprKind::BrIf(Box::new(BrIf { test, label, operand }))))
    }

    pub(super) fn br_table(&mut self, targets: &[Index]) -> Option<ExprId> {
        let mut labels = targets.iter().map(|&it| self.label(it)).collect::<Option<Vec<_>>>()?;
        let table = Box::new(JumpTable { default: labels.pop()?, labels });
        let operand = self.carried(Self::settled)?;
        Some(self.node(ExprKind::BrTable(table, operand)))
    }
}
