//! `throw`, and the forms of `try`.

use waxen_ast::{
    AbstractHeapType, BlockHead, BlockKind, CatchClause, Id, Index, Indexed, Op, Plain, Span, Text,
    TryTable, TypeUse,
};
use waxen_wax_syntax::tree::{Block, Catch, Catches, ExprId, Scope, TagCall, Try};

use super::blocks::Contract;
use super::exit::Exit;
use super::frame::Reach;
use super::{Checker, end_of};
use crate::fault::{Checked, Fault};
use crate::names::binder;
use crate::types::{HeapType, Signature, Type, any_of, non_null};

impl<'a> Checker<'a> {
    /// What an exception with this tag carries.
    pub(super) fn payload(&self, tag: Id) -> Checked<&'a [Type]> {
        let signature = self.scope.tag(tag)?;
        if !signature.results.is_empty() {
            let spelling = self.names.written(tag.symbol);
            return Err(Fault::new(
                tag.span,
                format!("the tag `{spelling}` has results, so it is no exception"),
            ));
        }
        Ok(&signature.params)
    }

    pub(super) fn throw(&mut self, call: &TagCall, span: Span) -> Checked {
        let arguments = &self.tree[call.arguments];
        let payload = self.payload(call.tag).or_else(|it| self.abandon(arguments, it))?;
        self.arguments(arguments, payload, span);
        self.jump(Op::Indexed(Indexed::Throw, Index::Id(call.tag)), span)
    }

    pub(super) fn throw_ref(&mut self, exception: ExprId, span: Span) -> Checked {
        self.operand(exception, any_of(AbstractHeapType::Exn));
        self.jump(Op::Plain(Plain::ThrowRef), span)
    }

    pub(super) fn rethrow(&mut self, label: Id, span: Span) -> Checked {
        let (depth, index) = self.label(label)?;
        if !self.frames[depth].is_handling {
            return Err(Fault::new(
                label.span,
                "`rethrow` needs the label of a `try_legacy` in whose arm it stands",
            ));
        }
        self.jump(Op::Indexed(Indexed::Rethrow, index), span)
    }

    pub(super) fn try_catch(
        &mut self,
        Try { scope, catches }: &Try,
        id: ExprId,
        hint: Option<Type>,
    ) -> Checked {
        let (contract, span) = (self.contract(&scope.ty, id, hint)?, self.tree[id].span);
        match catches {
            Catches::Labels(clauses) => self.try_table(scope, contract, clauses, span),
            Catches::Arms(arms) => self.try_arms(scope, contract, arms, span),
            Catches::Legacy(arms) => self.try_legacy(scope, contract, arms, Op::End, span),
            Catches::Delegate(label) => {
                let (_, index) = self.label(*label)?;
                self.try_legacy(scope, contract, &[], Op::Delegate(index), span);
            }
        }
        Ok(())
    }

    /// What a clause hands to its handler.
    fn caught(&mut self, catch: &Catch) -> Option<Vec<Type>> {
        let payload = catch.tag.map_or(Ok(&[][..]), |tag| self.payload(tag));
        let exception =
            catch.with_ref.then_some(non_null(HeapType::Abstract(AbstractHeapType::Exn)));
        Some([self.faults.note(payload)?, exception.as_slice()].concat())
    }

    fn open_try_table(
        &mut self,
        label: Option<Id>,
        contract: Contract,
        catches: Vec<CatchClause<Text>>,
        span: Span,
    ) {
        let head = BlockHead { label: binder(label), ty: contract.lowered };
        self.emit(Op::TryTable(Box::new(TryTable { head, catches })), span);
        self.open(label, contract.params, contract.exit, false);
    }

    fn try_table(
        &mut self,
        scope: &Scope,
        contract: Contract,
        clauses: &[(Catch, Id)],
        span: Span,
    ) {
        let mut catches = Vec::new();
        for (catch, label) in clauses {
            let target = self.label(*label);
            if let (Some(caught), Some((depth, index))) =
                (self.caught(catch), self.faults.note(target))
            {
                let (start, span) = (self.stack.len(), catch.span.to(label.span));
                self.push_all(&caught, span);
                self.carry(depth, start, span);
                self.stack.truncate(start);
                catches.push(clause(catch, index));
            }
        }
        self.open_try_table(scope.label, contract, catches, span);
        self.arm(scope.body);
        self.close(Op::End, end_of(scope.body));
    }

    /// Each arm follows a block that its clause branches to, and the body branches past them all.
    fn try_arms(&mut self, scope: &Scope, contract: Contract, arms: &[(Catch, Block)], span: Span) {
        let (params, depth) = (contract.params.clone(), self.frames.len());
        let join = scope.label.unwrap_or_else(|| self.names.invent("try.end"));
        self.open_block(BlockKind::Block, Some(join), contract, span);
        let height = self.frame().base;
        let mut rungs = Vec::new();
        for (position, (catch, _)) in arms.iter().enumerate().rev() {
            let label = self.names.invent(&format!("try.catch{}", position + 1));
            let caught = self.caught(catch);
            rungs.push((clause(catch, Index::Id(label)), caught.is_some()));
            let signature =
                Signature { params: params.clone(), results: caught.unwrap_or_default() };
            let lowered = TypeUse { index: None, signature: signature.lowered(), span }.into();
            let contract = Contract {
                params: signature.params,
                exit: Exit::Declared(signature.results),
                lowered,
            };
            self.open_block(BlockKind::Block, Some(label), contract, catch.span);
        }
        let catches = rungs.iter().rev().map(|&(clause, _)| clause).collect();
        self.open_try_table(
            None,
            Contract { params, exit: Exit::Through(depth), ..Contract::void() },
            catches,
            span,
        );
        let try_table = self.frame().opener;
        self.arm(scope.body);
        let mut end = end_of(scope.body);
        self.close(Op::End, end);
        self.emit(Op::Indexed(Indexed::Br, Index::Id(Id { span: Span::default(), ..join })), end);
        self.diverge();
        for (&(_, body), &(_, is_known)) in arms.iter().zip(rungs.iter().rev()) {
            self.close_rung(end);
            if !is_known {
                self.frame_mut().reach = Reach::Faulty;
            }
            self.statements(body, true);
            end = end_of(body);
        }
        self.close_rung(end);
        self.copy_block_type(try_table, height);
    }

    fn try_legacy(
        &mut self,
        scope: &Scope,
        contract: Contract,
        arms: &[(Catch, Block)],
        closer: Op<Text>,
        span: Span,
    ) {
        self.open_block(BlockKind::Try, scope.label, contract, span);
        self.arm(scope.body);
        self.frame_mut().is_handling = true;
        for (catch, body) in arms {
            self.emit(catch.tag.map_or(Op::CatchAll, |tag| Op::Catch(Index::Id(tag))), catch.span);
            match self.caught(catch) {
                Some(caught) => self.enter(Some((&caught, catch.span))),
                None => self.frame_mut().reach = Reach::Faulty,
            }
            self.arm(*body);
        }
        self.close(closer, end_of(arms.last().map_or(scope.body, |&(_, body)| body)));
    }
}

fn clause(catch: &Catch, label: Index) -> CatchClause<Text> {
    CatchClause { tag: catch.tag.map(Index::Id), with_ref: catch.with_ref, label }
}
