//! Calls, throws and stack switching.

use waxen_ast::{
    CallIndirect, HeapType, Index, Indexed, RefType, Resume, ResumeKind, Space, Text, ValType,
};
use waxen_wax_syntax::tree::{CastTarget, ExprId, ExprKind, Handler, List, Path, TagCall};

use super::Builder;

impl Builder<'_, '_> {
    pub(super) fn call(&mut self, func: Index, is_tail: bool) -> Option<ExprId> {
        let (callee, arguments) = (self.draft.variable(Space::Func, func)?, self.arguments(0));
        self.mind_rivals(Space::Func, func);
        Some(self.apply(callee, arguments, is_tail))
    }

    pub(super) fn call_ref(&mut self, ty: Index, is_tail: bool) -> Option<ExprId> {
        let count = self.operands.len() - 1;
        let (own, callee) = self.receiver(count, ty)?;
        let arguments = if self.draft.is_same_definition(own, ty) {
            self.leading_arguments(&[])
        } else {
            let own = self.draft.catalog.func_type(own)?;
            for (result, &ty) in self.results.iter_mut().zip(&own.results) {
                result.ty = self.draft.expanded(ty.into());
            }
            self.list(&[], 0..count, Self::settled, &[])
        };
        Some(self.apply(callee, arguments, is_tail))
    }

    pub(super) fn call_indirect(&mut self, call: &CallIndirect<Text>) -> Option<ExprId> {
        let table = self.draft.variable(Space::Table, call.table)?;
        let entry = self.node(ExprKind::Index(table, self.operands.last()?.expr));
        let target = match call.ty.index {
            Some(ty) => {
                let ty = RefType { nullable: true, heap: HeapType::Concrete(ty) };
                CastTarget::Val(ValType::Ref(self.draft.ref_type(ty)?))
            }
            None => {
                let signature =
                    self.draft.signature(&call.ty.signature.params, &call.ty.signature.results)?;
                CastTarget::Func { nullable: true, signature }
            }
        };
        let callee = self.node(ExprKind::Cast(entry, Box::new(target)));
        let arguments = self.leading_arguments(&[]);
        Some(self.apply(callee, arguments, call.is_tail))
    }

    /// All operands but the last, and then `after`.
    fn leading_arguments(&mut self, after: &[ExprId]) -> List {
        self.list(&[], 0..self.operands.len() - 1, Self::typed, after)
    }

    fn apply(&mut self, callee: ExprId, arguments: List, is_tail: bool) -> ExprId {
        let call = self.node(ExprKind::Call(callee, arguments));
        if is_tail { self.node(ExprKind::Become(call)) } else { call }
    }

    /// `throw` or `suspend`.
    pub(super) fn raise(&mut self, op: Indexed, tag: Index) -> Option<ExprId> {
        let tag = self.draft.name(Space::Tag, tag)?;
        let call = Box::new(TagCall { tag, arguments: self.arguments(0) });
        Some(self.node(if op == Indexed::Throw {
            ExprKind::Throw(call)
        } else {
            ExprKind::Suspend(call)
        }))
    }

    /// `ty::name(operands)`
    pub(super) fn constructor(&mut self, ty: Index, name: &str) -> Option<ExprId> {
        let path = Path { space: self.draft.name(Space::Type, ty)?, member: self.draft.word(name) };
        let (callee, arguments) = (self.node(ExprKind::Path(Box::new(path))), self.arguments(0));
        Some(self.apply(callee, arguments, false))
    }

    pub(super) fn resume(&mut self, resume: &Resume<Text>) -> Option<ExprId> {
        let continuation = self.continuation(resume.ty)?;
        let arguments = self.leading_arguments(&[]);
        let call = match resume.kind {
            ResumeKind::Plain => self.method(continuation, "resume", arguments),
            ResumeKind::ThrowRef => self.method(continuation, "resume_throw_ref", arguments),
            ResumeKind::Throw(tag) => {
                let tag = self.draft.variable(Space::Tag, tag)?;
                let thrown = self.apply(tag, arguments, false);
                let arguments = self.draft.tree.add_list([thrown]);
                self.method(continuation, "resume_throw", arguments)
            }
        };
        let mut handlers = Vec::new();
        for handler in &resume.handlers {
            let label = match handler.label {
                Some(label) => Some(self.label(label)?),
                None => None,
            };
            handlers.push(Handler { tag: self.draft.name(Space::Tag, handler.tag)?, label });
        }
        Some(if handlers.is_empty() {
            call
        } else {
            self.node(ExprKind::On(call, handlers.into()))
        })
    }

    pub(super) fn switch(&mut self, ty: Index, tag: Index) -> Option<ExprId> {
        let continuation = self.continuation(ty)?;
        let tag = self.draft.name(Space::Tag, tag)?;
        let tag = self.labelled("tag", ExprKind::Var(tag.symbol));
        let arguments = self.leading_arguments(&[tag]);
        Some(self.method(continuation, "switch", arguments))
    }
}
