//! Blocks, loops, `if` and both kinds of `try`.

use waxen_ast::typing::{Frame, Type};
use waxen_ast::{
    AbstractHeapType, BlockKind, CatchClause, HeapType, Index, Op, Space, Span, Symbol, Text,
    ValType,
};
use waxen_wax_syntax::tree::{
    Block, BlockType, Catch, Catches, ExprId, ExprKind, Hint, If, Name, Scope, Try,
};

use super::Builder;
use super::stack::Level;
use super::value::{Typing, Value};
use crate::draft::as_name;
use crate::recover::is_lone_if;

/// A block whose end is still to come.
pub struct Open<'a> {
    pub ty: Frame<'a>,
    pub label: Option<Symbol>,
    /// Its position in the outline.
    pub control: usize,
    shape: Shape,
    hints: Vec<Hint>,
    outer: Level,
    start: u32,
    arm_start: u32,
    /// The arms that have ended.
    arms: Vec<Block>,
}

enum Shape {
    Do,
    Loop,
    If(Value),
    TryTable(Vec<(Catch, Name)>),
    Legacy(Vec<Catch>),
}

impl<'b> Builder<'b, '_> {
    pub(super) fn open_function(&mut self, ty: Frame<'b>) {
        self.enter(Frame { params: &[], ..ty }, Shape::Do, None, None, false);
    }

    pub(super) fn open(&mut self, op: &Op<Text>) -> Option<()> {
        let ty = self.stepper.frame(Index::FIRST)?;
        let is_leading = self.stack.is_blank() && self.forks.is_empty() && self.hints.is_empty();
        let shape = match op {
            Op::Block { kind: BlockKind::Block, .. } => Shape::Do,
            Op::Block { kind: BlockKind::Loop, .. } => Shape::Loop,
            Op::Block { kind: BlockKind::Try, .. } => Shape::Legacy(Vec::new()),
            Op::TryTable(table) => {
                let clauses = table
                    .catches
                    .iter()
                    .map(|it| Some((self.catch(it.tag, it.with_ref)?, self.label(it.label)?)));
                Shape::TryTable(clauses.collect::<Option<_>>()?)
            }
            _ => {
                self.take(1);
                Shape::If(self.operands[0])
            }
        };
        if !ty.params.is_empty() {
            self.spill();
            self.stack.discard(ty.params.len());
            self.stack.level.is_untidy = true;
        }
        let binder = op.block_head().map(|head| head.label).unwrap_or_default();
        let symbols = self.draft.context.symbols;
        let label = binder.debug_name().map(|it| self.label_names.claim(self.draft, &symbols[it]));
        let catches_as_declared =
            matches!(op, Op::TryTable(it) if it.catches.iter().all(|it| self.is_exact_target(it)));
        self.enter(ty, shape, binder.id.map(|id| id.symbol), label, is_leading);
        self.outline.controls.last_mut()?.catches_as_declared = catches_as_declared;
        self.expect_results();
        self.leave_results();
        Some(())
    }

    fn enter(
        &mut self,
        ty: Frame<'b>,
        shape: Shape,
        id: Option<Symbol>,
        label: Option<Symbol>,
        is_leading: bool,
    ) {
        let parent = self.blocks.get(0).filter(|it| is_leading && it.arms.is_empty());
        let control = self.outline.open(parent.map(|it| it.control));
        let (hints, start) = (std::mem::take(&mut self.hints), self.span.start);
        let inner = self.stack.next_level();
        let outer = std::mem::replace(&mut self.stack.level, inner);
        let arms = Vec::new();
        self.blocks.open(
            id,
            Open { ty, label, control, shape, hints, outer, start, arm_start: start, arms },
        );
    }

    /// Whether the label of `clause` takes the very types that the clause gives.
    fn is_exact_target(&self, clause: &CatchClause<Text>) -> bool {
        let payload = clause.tag.and_then(|it| self.draft.catalog.tag(it)).map(Frame::from);
        let exception =
            clause.with_ref.then_some(Type::non_null(HeapType::Abstract(AbstractHeapType::Exn)));
        let target = self.depth(clause.label).and_then(|depth| self.blocks.get(depth));
        target.is_some_and(|it| {
            it.ty.label_types().eq(payload.unwrap_or_default().param_types().chain(exception))
        })
    }

    fn catch(&mut self, tag: Option<Index>, with_ref: bool) -> Option<Catch> {
        let tag = match tag {
            Some(tag) => Some(self.draft.name(Space::Tag, tag)?),
            None => None,
        };
        Some(Catch { tag, with_ref, span: self.span })
    }

    pub(super) fn next_arm(&mut self, op: &Op<Text>) -> Option<()> {
        let arm = self.end_arm(self.span.start)?;
        let catch = self.catch(if let Op::Catch(tag) = op { Some(*tag) } else { None }, false)?;
        let block = self.blocks.get_mut(0)?;
        block.arms.push(arm);
        block.arm_start = self.span.start;
        if let Shape::Legacy(catches) = &mut block.shape {
            catches.push(catch);
        }
        self.expect_results();
        self.leave_results();
        Some(())
    }

    /// Leaves the stack as the block found it.
    fn end_arm(&mut self, end: u32) -> Option<Block> {
        if !std::mem::take(&mut self.hints).is_empty() {
            self.leave_out_hint();
        }
        let &Open { ty, control, arm_start, .. } = self.blocks.get(0)?;
        self.outline.controls[control].is_tidy &= !self.stack.level.is_untidy;
        match (ty.results, self.stack.waiting()) {
            // In dead code, Wax expects nothing of the last statement.
            (&[result], &[value]) if self.stack.height() == 1 && !self.stack.level.is_dead => {
                let last = self.draft.in_context(value, result.into());
                self.stack.statements.push(last);
            }
            _ => self.spill(),
        }
        self.stack.discard(usize::MAX);
        let block = self.block(self.stack.level.first_statement, Span { start: arm_start, end });
        self.stack.level = self.stack.next_level();
        Some(block)
    }

    /// Ends the innermost block, and gives it with its first arm.
    fn leave(&mut self) -> Option<(Open<'b>, Scope)> {
        let last = self.end_arm(self.span.end)?;
        let mut block = self.blocks.close()?;
        self.stack.level = block.outer;
        self.span.start = block.start;
        let body = match block.arms.is_empty() {
            true => last,
            false => {
                block.arms.push(last);
                block.arms.remove(0)
            }
        };
        let ty = match (block.ty.params, block.ty.results) {
            ([], []) => BlockType::Inferred,
            ([], &[result]) => BlockType::Value(self.draft.val_type(result)?),
            (params, results) => BlockType::Signature(self.draft.signature(params, results)?),
        };
        block.label.into_iter().for_each(|label| self.label_names.release(label));
        let control = &mut self.outline.controls[block.control];
        control.ty = ty.clone();
        let scope = Scope { label: block.label.map(as_name), ty, body };
        Some((block, scope))
    }

    pub(super) fn close_function(&mut self, end: Span) -> Option<()> {
        self.span = end;
        let (block, scope) = self.leave()?;
        let root = self.outline.root();
        self.draft.tree[root].kind = ExprKind::Do(Box::new(scope));
        self.outline.close(block.control, root);
        Some(())
    }

    pub(super) fn close(&mut self, op: &Op<Text>) -> Option<()> {
        let (block, scope) = self.leave()?;
        self.operands.clear();
        let kind = self.construct(block.shape, scope, block.arms, op)?;
        let expr = self.node(kind);
        if block.hints.is_empty() {
            self.outline.close(block.control, expr);
        }
        let hinted = self.hinted(expr, block.hints);
        self.expect_results();
        if !block.ty.params.is_empty() {
            self.state(hinted);
            return Some(());
        }
        if let ([result], [ValType::Num(_) | ValType::Ref(_)]) =
            (&mut self.results[..], block.ty.results)
        {
            result.typing = Typing::Annotated(expr);
        }
        self.give(hinted);
        Some(())
    }

    fn construct(
        &mut self,
        shape: Shape,
        scope: Scope,
        arms: Vec<Block>,
        end: &Op<Text>,
    ) -> Option<ExprKind> {
        let catches = match (shape, end) {
            (Shape::Do, _) => return Some(ExprKind::Do(Box::new(scope))),
            (Shape::Loop, _) => return Some(ExprKind::Loop(Box::new(scope))),
            (Shape::If(condition), _) => {
                self.operands.push(condition);
                return Some(self.conditional(scope, condition.expr, arms.first().copied()));
            }
            (Shape::TryTable(clauses), _) => Catches::Labels(clauses),
            (Shape::Legacy(_), Op::Delegate(label)) => Catches::Delegate(self.label(*label)?),
            (Shape::Legacy(catches), _) => Catches::Legacy(catches.into_iter().zip(arms).collect()),
        };
        Some(ExprKind::Try(Box::new(Try { scope, catches })))
    }

    fn conditional(
        &mut self,
        scope: Scope,
        condition: ExprId,
        otherwise: Option<Block>,
    ) -> ExprKind {
        let is_needed = self.is_faithful() || scope.ty != BlockType::Inferred;
        let otherwise = otherwise.filter(|it| is_needed || !it.statements.is_empty());
        let is_chained = otherwise.is_some_and(|it| is_lone_if(&self.draft.tree, it));
        ExprKind::If(Box::new(If { scope, condition, otherwise, is_chained }))
    }
}
