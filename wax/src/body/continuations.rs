//! Stack switching. The continuation is evaluated last, but its type is needed for the arguments.

use waxen_ast::{AbstractHeapType, Id, Index, Indexed, Op, Paired, Resume, ResumeKind, Span, Text};
use waxen_wax_syntax::tree::{ExprId, ExprKind, Handler, Path, TagCall};

use super::holes::Early;
use super::value::Value;
use super::{Checker, exactly};
use crate::fault::{Checked, Fault};
use crate::types::{Signature, Type, any_of, heap, non_null, nullable};

pub const METHODS: [&str; 4] = ["resume", "resume_throw", "resume_throw_ref", "switch"];
const EXCEPTION: &[Type] = &[any_of(AbstractHeapType::Exn)];

impl<'a> Checker<'a> {
    fn continuation(&mut self, value: Value) -> Checked<(Index, &'a Signature)> {
        let wanted = "a continuation of a declared type";
        let (ty, _) = self.referent(value, wanted, |it| it.continuation_of().map(|_| it))?;
        Ok((self.types.index(ty), self.types.signature(ty.name)?))
    }

    /// The signature of the continuation that the last of `types` refers to, and the types before it.
    fn split_continuation<'t>(&self, types: &'t [Type]) -> Option<(&'t [Type], &'a Signature)> {
        let (&last, before) = types.split_last()?;
        let func = self.types.referent(last)?.continuation_of()?;
        Some((before, self.types.signature(func).ok()?))
    }

    pub(super) fn suspend(&mut self, call: &TagCall, span: Span) -> Checked {
        let arguments = &self.tree[call.arguments];
        let signature = self.scope.tag(call.tag).or_else(|it| self.abandon(arguments, it))?;
        self.arguments(arguments, &signature.params, span);
        self.emit(Op::Indexed(Indexed::Suspend, Index::Id(call.tag)), span);
        self.push_all(&signature.results, span);
        Ok(())
    }

    /// `ty::new(function)` or `ty::bind(arguments, continuation)`
    pub(super) fn continuation_constructor(
        &mut self,
        path: Path,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked {
        let ty = self.types.named(path.space)?;
        let owner = self.names.written(path.space.symbol);
        let Some(func) = ty.continuation_of() else {
            return Err(Fault::new(
                path.space.span,
                format!("`{owner}` is not a continuation type, so it has no functions"),
            ));
        };
        let op = match self.names.written(path.member.symbol) {
            "new" => {
                self.arguments(arguments, &[nullable(heap(func, false))], span);
                Op::Indexed(Indexed::ContNew, Index::Id(path.space))
            }
            "bind" => {
                let source = self.bind_arguments(self.types.signature(func)?, arguments, span)?;
                Op::Paired(Paired::ContBind, [source, Index::Id(path.space)].into())
            }
            _ => {
                return Err(self.unknown_member(
                    &format!("`{owner}`"),
                    "function",
                    path.member,
                    ["new", "bind"].into_iter(),
                ));
            }
        };
        self.produce(op, non_null(heap(ty.name, false)), span)
    }

    /// Gives the type of the continuation that is bound.
    fn bind_arguments(
        &mut self,
        target: &Signature,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<Index> {
        let Some((&source, bound)) = arguments.split_last() else {
            return Err(Fault::new(span, "`bind` takes a continuation as its last argument"));
        };
        let (source, early) = self.early_value(source, bound);
        let (ty, signature) = self.continuation(source)?;
        let (params, rest) =
            signature.params.split_at(signature.params.len().saturating_sub(target.params.len()));
        if !self.types.serves_as(rest, &signature.results, target) {
            let (from, to) =
                (self.types.show_signature(signature), self.types.show_signature(target));
            return Err(Fault::new(
                span,
                format!("binding the first arguments of a `{from}` cannot give a `{to}`"),
            ));
        }
        self.ahead_of(early, |it| it.arguments(bound, params, span));
        Ok(ty)
    }

    /// `call on [handlers]`
    pub(super) fn with_handlers(
        &mut self,
        call: ExprId,
        handlers: &[Handler],
        span: Span,
    ) -> Checked {
        if let ExprKind::Call(callee, arguments) = self.bare(call).kind
            && let ExprKind::Member(receiver, name) = self.bare(callee).kind
            && let method = self.names.written(name.symbol)
            && METHODS.contains(&method)
            && method != "switch"
        {
            let arguments = &self.tree[arguments];
            let (receiver, early) = self.early_value(receiver, arguments);
            return self.continuation_method(receiver, early, method, arguments, handlers, span);
        }
        Err(Fault::new(
            span,
            "`on` can only follow a call of `resume`, `resume_throw` or `resume_throw_ref`",
        ))
    }

    /// One of [`METHODS`].
    pub(super) fn continuation_method(
        &mut self,
        receiver: Value,
        early: Early,
        method: &str,
        arguments: &'a [ExprId],
        handlers: &[Handler],
        span: Span,
    ) -> Checked {
        let (ty, signature) = self.continuation(receiver)?;
        if method == "switch" {
            return self.switch(ty, signature, early, arguments, span);
        }
        let (kind, params, arguments) = match method {
            "resume" => (ResumeKind::Plain, &signature.params[..], arguments),
            "resume_throw" => self.thrown(arguments, span)?,
            _ => (ResumeKind::ThrowRef, EXCEPTION, arguments),
        };
        self.ahead_of(early, |it| it.arguments(arguments, params, span));
        let handlers = handlers
            .iter()
            .map(|&it| self.handler(it, &signature.results))
            .collect::<Checked<_>>()?;
        self.emit(Op::Resume(Box::new(Resume { kind, ty, handlers })), span);
        self.push_all(&signature.results, span);
        Ok(())
    }

    /// The one argument of `resume_throw`, which is `tag(arguments)`.
    fn thrown(
        &self,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<(ResumeKind<Text>, &'a [Type], &'a [ExprId])> {
        let [exception] = exactly(arguments, span)?;
        if let ExprKind::Call(tag, arguments) = self.bare(exception).kind
            && let Some(tag) = self.as_name(tag)
        {
            return Ok((
                ResumeKind::Throw(Index::Id(tag)),
                self.payload(tag)?,
                &self.tree[arguments],
            ));
        }
        Err(Fault::new(
            self.tree[exception].span,
            "expected the exception to throw, as `tag(payload)`",
        ))
    }

    /// `results` are those of the continuation that is resumed.
    fn handler(
        &mut self,
        Handler { tag, label }: Handler,
        results: &[Type],
    ) -> Checked<waxen_ast::Handler<Text>> {
        let signature = self.scope.tag(tag)?;
        let Some(label) = label else {
            if !signature.params.is_empty() || !self.types.are_same(&signature.results, results) {
                return Err(self.unfit_for_switching(tag));
            }
            return Ok(waxen_ast::Handler { tag: Index::Id(tag), label: None });
        };
        let (depth, index) = self.label(label)?;
        let taken = self.carried(depth).and_then(|types| self.split_continuation(types));
        let fits = taken.is_some_and(|(payload, rest)| {
            self.types.are_subtypes(&signature.params, payload)
                && self.types.serves_as(&signature.results, results, rest)
        });
        if !fits {
            let rest = self.types.show_signature(&Signature {
                params: signature.results.clone(),
                results: results.to_vec(),
            });
            let payload = self.types.show_all(&signature.params);
            let message = format!(
                "this label must be declared to take the tag's `{payload}`, then a continuation of `{rest}`"
            );
            return Err(Fault::new(label.span, message));
        }
        Ok(waxen_ast::Handler { tag: Index::Id(tag), label: Some(index) })
    }

    fn switch(
        &mut self,
        ty: Index,
        target: &Signature,
        early: Early,
        arguments: &'a [ExprId],
        span: Span,
    ) -> Checked {
        let (arguments, [tag]) = self.labelled(arguments, ["tag"])?;
        let Some(tag) = tag.and_then(|id| self.as_name(id)) else {
            return Err(Fault::new(span, "`switch` needs the argument `tag: name`"));
        };
        let Some((params, current)) = self.split_continuation(&target.params) else {
            return Err(Fault::new(
                span,
                "a continuation to switch to must take one as its last parameter",
            ));
        };
        let Signature { params: payload, results } = self.scope.tag(tag)?;
        let fits = self.types.are_subtypes(&target.results, results)
            && self.types.are_subtypes(results, &current.results);
        if !payload.is_empty() || !fits {
            return Err(self.unfit_for_switching(tag));
        }
        self.ahead_of(early, |it| it.arguments(arguments, params, span));
        self.emit(Op::Paired(Paired::Switch, [ty, Index::Id(tag)].into()), span);
        self.push_all(&current.params, span);
        Ok(())
    }

    fn unfit_for_switching(&self, tag: Id) -> Fault {
        let spelling = self.names.written(tag.symbol);
        Fault::new(
            tag.span,
            format!(
                "to enable a switch, `{spelling}` must take nothing and have the results of the continuations"
            ),
        )
    }
}
