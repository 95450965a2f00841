//! The grammar's actions for expressions and types.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use waxen_ast::{Diagnostic, Index, Span, Symbol, Symbols};

use crate::tree::*;

pub(super) struct Builder<'a> {
    pub source: &'a [u8],
    pub module: Module,
    /// Faults that do not stop the parser.
    pub errors: Vec<Diagnostic>,
    /// The members of all lists that are still open, the innermost last.
    pending: Vec<ExprId>,
    /// Shared with the other pieces.
    symbols: &'a Mutex<Symbols>,
    /// The names met so far, which need neither checking nor the lock.
    pub known: FxHashMap<&'a [u8], Symbol>,
}

/// Where an open list starts among the pending expressions.
#[derive(Clone, Copy)]
pub(super) struct Pending(usize);

pub(super) fn span(start: u32, end: u32) -> Span {
    Span { start, end }
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a [u8], module: Module, symbols: &'a Mutex<Symbols>) -> Self {
        let (errors, pending, known) = Default::default();
        Self { source, module, errors, pending, symbols, known }
    }

    pub fn intern(&self, word: &str) -> Symbol {
        self.symbols.lock().unwrap_or_else(PoisonError::into_inner).intern(word)
    }

    pub fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(Diagnostic::error(span, message));
    }

    pub fn refuse_with_hint(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        self.errors.push(Diagnostic::error(span, message).with_hint(hint));
    }

    pub fn word(&self, name: Name) -> &'a str {
        str::from_utf8(&self.source[name.span.range()]).unwrap_or_default()
    }

    pub fn start_list(&self) -> Pending {
        Pending(self.pending.len())
    }

    pub fn push(&mut self, list: Pending, expr: ExprId) -> Pending {
        self.pending.push(expr);
        list
    }

    pub fn list(&mut self, list: Pending, last: Option<ExprId>) -> List {
        self.module.add_list(self.pending.drain(list.0..).chain(last))
    }

    pub fn parenthesised(&self, list: List) -> ExprKind {
        match self.module[list] {
            [only] => ExprKind::Paren(only),
            _ => ExprKind::Tuple(list),
        }
    }

    /// Adds `op right` to `left`, under those of its operators that bind less tightly.
    pub fn binary(&mut self, left: ExprId, (op, at): (BinaryOp, Span), right: ExprId) -> ExprId {
        let span = self.module[left].span.to(self.module[right].span);
        if let ExprKind::Binary(earlier, first, second) = self.module[left].kind {
            if earlier.precedence() < op.precedence() {
                let second = self.binary(second, (op, at), right);
                self.module[left] = Expr { kind: ExprKind::Binary(earlier, first, second), span };
                return left;
            }
            if [earlier, op].map(BinaryOp::precedence) == [Precedence::Comparison; 2] {
                self.refuse_with_hint(at, "comparisons do not chain", "put one in parentheses");
            }
        }
        self.module.add(ExprKind::Binary(op, left, right), span)
    }

    /// Turns `target` into the statement that assigns to it.
    pub fn assign(&mut self, target: ExprId, op: Option<BinaryOp>, value: ExprId) -> ExprId {
        let span = self.module[target].span;
        let kind = match (&self.module[target].kind, op) {
            (&ExprKind::Var(symbol), _) => ExprKind::Set(Name { symbol, span }, op, value),
            (ExprKind::Hole, None) => ExprKind::Drop(None, value),
            (&ExprKind::Member(object, field), None) => {
                ExprKind::SetMember { object, field, value }
            }
            (&ExprKind::Index(array, index), None) => ExprKind::SetIndex { array, index, value },
            (_, None) => {
                self.refuse(span, "only a variable, a field or an element can be assigned");
                return target;
            }
            (_, Some(op)) => {
                let op = op.spelling();
                let hint = format!("write `x = x {op} y` in full");
                self.refuse_with_hint(span, format!("`{op}=` applies only to a variable"), &hint);
                return target;
            }
        };
        self.module[target] = Expr { kind, span: span.to(self.module[value].span) };
        target
    }

    pub fn scope(&self, label: Option<Name>, ty: Option<Box<BlockType>>, body: Block) -> Scope {
        Scope { label, ty: ty.map(|ty| *ty).unwrap_or_default(), body }
    }

    pub fn if_else(&mut self, head: (Box<If>, Span), otherwise: Block, is_chained: bool) -> ExprId {
        let (mut node, start) = head;
        (node.otherwise, node.is_chained) = (Some(otherwise), is_chained);
        self.module.add(ExprKind::If(node), start.to(otherwise.span))
    }

    pub fn else_if(&mut self, head: (Box<If>, Span), next: ExprId) -> ExprId {
        let span = self.module[next].span;
        let otherwise = Block { statements: self.module.add_list([next]), span };
        self.if_else(head, otherwise, true)
    }

    pub fn attach_else_block(
        &mut self,
        list: Pending,
        at: Span,
        block: Block,
    ) -> Result<Pending, Box<Diagnostic>> {
        match self.pending[list.0..].last().map(|&last| &mut self.module[last]) {
            Some(Expr { kind: ExprKind::Conditional(it), span }) if it.otherwise.is_none() => {
                (it.otherwise, span.end) = (Some(block), block.span.end);
                Ok(list)
            }
            _ => Err(Box::new(stray_else(at))),
        }
    }

    pub fn try_block(&mut self, scope: Scope, catches: Catches) -> ExprKind {
        if let Catches::Arms(arms) | Catches::Legacy(arms) = &catches {
            for (position, (catch, _)) in arms.iter().enumerate() {
                if catch.tag.is_none() && position + 1 < arms.len() {
                    self.refuse(catch.span, "the arm that catches everything must come last");
                }
                if catch.with_ref && matches!(catches, Catches::Legacy(_)) {
                    let message = "an arm of `try_legacy` cannot take the exception with `&`";
                    self.refuse_with_hint(catch.span, message, "use `try`");
                }
            }
        }
        ExprKind::Try(Box::new(Try { scope, catches }))
    }

    pub fn switch_handler(&mut self, tag: Name, word: Name) -> Handler {
        if self.word(word) != "switch" {
            self.refuse(word.span, "expected a label or `switch`");
        }
        Handler { tag, label: None }
    }

    pub fn val_type(&self, name: Name) -> ValType {
        NumType::from_keyword(self.word(name).as_bytes()).map_or(ValType::Alias(name), ValType::Num)
    }

    pub fn storage_type(&self, name: Name) -> StorageType {
        match self.word(name) {
            "i8" => StorageType::I8,
            "i16" => StorageType::I16,
            _ => StorageType::Val(self.val_type(name)),
        }
    }

    pub fn ref_type(&mut self, nullable: bool, is_exact: bool, name: Name) -> RefType {
        let heap = match AbstractHeapType::from_keyword(self.word(name).as_bytes()) {
            Some(heap) => {
                if is_exact {
                    self.refuse(name.span, "only a declared type can be exact");
                }
                HeapType::Abstract(heap)
            }
            None if is_exact => HeapType::Exact(Index::Id(name)),
            None => HeapType::Concrete(Index::Id(name)),
        };
        RefType { nullable, heap }
    }

    pub fn cast_target(&self, name: Name) -> CastTarget {
        CastTarget::signed(self.word(name)).unwrap_or_else(|| CastTarget::Val(self.val_type(name)))
    }
}

pub(super) fn stray_else(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`#[else]` must come right after the braces of an `#[if(...)]`")
}
