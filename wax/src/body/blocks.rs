//! `do`, `loop`, `if` and `#[if]`.

use waxen_ast::{BlockHead, BlockKind, BlockType, DialectOp, Id, Op, Span, Text};
use waxen_wax_syntax::tree::{self, Block, Conditional, ExprId, ExprKind, If, Scope};

use super::exit::{Exit, Inference};
use super::frame::Reach;
use super::value::Ty;
use super::{Checker, end_of};
use crate::fault::{Checked, Fault};
use crate::names::binder;
use crate::selection::Choice;
use crate::types::{I32, Type, inline_type};

/// The type of a block that is about to open.
#[derive(Clone)]
pub struct Contract {
    pub params: Vec<Type>,
    pub exit: Exit,
    /// An inferred result is added later.
    pub lowered: BlockType<Text>,
}

impl Contract {
    pub fn void() -> Self {
        Self { params: Vec::new(), exit: Exit::Declared(Vec::new()), lowered: BlockType::Empty }
    }

    pub fn giving(result: Type, lowered: Type) -> Self {
        Self {
            params: Vec::new(),
            exit: Exit::Declared(vec![result]),
            lowered: BlockType::Result(lowered),
        }
    }
}

impl Checker<'_> {
    /// The type of the block `id`: the one written, else the one expected, else one to infer.
    pub(super) fn contract(
        &mut self,
        written: &tree::BlockType,
        id: ExprId,
        hint: Option<Type>,
    ) -> Checked<Contract> {
        let (span, is_statement) = (self.tree[id].span, self.statement.root == Some(id));
        // In dead code nothing obliges the last statement to give the result.
        let hint = hint.filter(|_| !is_statement || self.frame().reach == Reach::Live);
        Ok(match written {
            tree::BlockType::Value(written) => {
                let ty = self.types.check(*written, &mut self.faults);
                self.note_annotation(span, || hint == Some(ty));
                Contract::giving(ty, *written)
            }
            tree::BlockType::Inferred => {
                match hint.or_else(|| self.known_results.get(&span).copied()) {
                    Some(ty) => Contract::giving(ty, self.types.lowered(ty)),
                    None => Contract { exit: Exit::inferred(span), ..Contract::void() },
                }
            }
            tree::BlockType::Signature(signature)
                if !signature.params.is_empty() && !is_statement =>
            {
                let fault =
                    Fault::new(span, "a block with parameters must be a statement of its own");
                return Err(fault.with_hint("take its result with a hole in the next statement"));
            }
            tree::BlockType::Signature(signature) => {
                let checked = self.types.check_signature(signature, &mut self.faults);
                let lowered = inline_type(signature, span).into();
                Contract { params: checked.params, exit: Exit::Declared(checked.results), lowered }
            }
        })
    }

    pub(super) fn open_block(
        &mut self,
        kind: BlockKind,
        label: Option<Id>,
        contract: Contract,
        span: Span,
    ) {
        let head = BlockHead { label: binder(label), ty: contract.lowered }.boxed();
        self.emit(Op::Block { kind, head }, span);
        self.open(label, contract.params, contract.exit, kind == BlockKind::Loop);
    }

    /// Checks statements that run to the end of the innermost block.
    pub(super) fn arm(&mut self, body: Block) {
        self.statements(body, true);
        self.leave(end_of(body));
    }

    pub(super) fn block(
        &mut self,
        kind: BlockKind,
        scope: &Scope,
        id: ExprId,
        hint: Option<Type>,
    ) -> Checked {
        let contract = self.contract(&scope.ty, id, hint)?;
        self.open_block(kind, scope.label, contract, self.tree[id].span);
        self.arm(scope.body);
        self.close(Op::End, end_of(scope.body));
        Ok(())
    }

    pub(super) fn if_else(&mut self, branching: &If, id: ExprId, hint: Option<Type>) -> Checked {
        let (If { scope, condition, otherwise, .. }, span) = (branching, self.tree[id].span);
        self.operand(*condition, I32);
        let contract = self.contract(&scope.ty, id, hint)?;
        self.open_block(BlockKind::If, scope.label, contract, span);
        self.arm(scope.body);
        if let Some(otherwise) = *otherwise {
            self.emit(Op::Else, end_of(scope.body));
            self.enter(None);
            self.arm(otherwise);
        } else {
            self.omit_else(id);
        }
        self.close(Op::End, end_of(otherwise.unwrap_or(scope.body)));
        Ok(())
    }

    fn omit_else(&mut self, id: ExprId) {
        let (frame, span) = (self.frame(), self.tree[id].span);
        let needs_else = match &frame.exit {
            Exit::Declared(results) => !self.types.are_subtypes(&frame.params, results),
            Exit::Inferred(Inference { result: Some(value), .. })
                if self.statement.root != Some(id) =>
            {
                value.ty != Ty::Faulty
            }
            _ => {
                self.enter(None);
                return self.leave(span);
            }
        };
        if needs_else {
            self.faults.add(Fault::new(span, "this `if` must give a value, so it needs an `else`"));
        }
    }

    /// Only the branch that this configuration takes is checked. If others remain possible, both
    /// are bracketed, and the one not taken is filled in from another configuration.
    pub(super) fn conditional(&mut self, conditional: &Conditional<Block>, id: ExprId) -> Checked {
        use waxen_ast::Conditional::{Else, End, If};
        let Conditional { condition, then, otherwise } = conditional;
        let (Choice { holds, is_open }, number) = self.scope.selection.statements[&id];
        let is_last = self.statement.is_last;
        if !is_open {
            if let Some(taken) = if holds { Some(*then) } else { *otherwise } {
                self.unscoped_statements(taken, is_last);
            }
            return Ok(());
        }
        let bracket = |bracket| Op::Dialect(Box::new(DialectOp::Conditional(bracket)));
        self.emit(bracket(If(condition.clone())), self.tree[id].span);
        if holds {
            self.open_branch(*then, 2 * number, is_last);
        }
        if let Some(otherwise) = *otherwise {
            self.emit(bracket(Else), end_of(*then));
            if !holds {
                self.open_branch(otherwise, 2 * number + 1, is_last);
            }
        }
        self.emit(bracket(End), end_of(otherwise.unwrap_or(*then)));
        Ok(())
    }

    fn open_branch(&mut self, branch: Block, number: usize, is_last: bool) {
        let statements = self.tree[branch.statements].iter().map(|&id| &self.tree[id]);
        for binding in statements.filter(|it| matches!(it.kind, ExprKind::Let(_))) {
            let fault = Fault::new(binding.span, "a branch of `#[if]` cannot declare a local");
            self.faults.add(fault.with_hint("declare it before the `#[if]`, and assign it here"));
        }
        let outer = self.locals.conditional.replace(number);
        self.statements(branch, is_last);
        self.locals.conditional = outer;
    }
}
