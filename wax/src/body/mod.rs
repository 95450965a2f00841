//! Checks and lowers function bodies and constant expressions, in one pass over each.
//!
//! An expression emits its instructions and pushes the types of its values. It may be given a
//! `hint`: the type that its one value is about to be checked against, which literals and blocks take.

mod arrays;
mod blocks;
mod branches;
mod calls;
mod casts;
mod code;
mod continuations;
mod entry;
mod exceptions;
mod exit;
mod frame;
mod hints;
mod holes;
mod initialised;
mod intrinsics;
mod ladders;
mod literal;
mod locals;
mod operators;
mod redundancy;
mod storage;
mod structs;
mod value;

pub use entry::{constant, function};
pub use literal::{Literal, append_run, vector_bytes};
use rustc_hash::FxHashMap;
use waxen_ast::{BlockKind, Id, Op, Plain, Span, Symbol};
use waxen_wax_syntax::tree::{self, Block, ExprId, ExprKind};

use self::code::{Blank, Code};
use self::frame::{Frame, Reach};
use self::value::{Ty, Value, Variables};
use crate::fault::{Checked, Fault, Faults, counted};
use crate::names::Names;
use crate::scope::Scope;
use crate::types::{Type, Types};

struct Checker<'a> {
    tree: &'a tree::Module,
    names: &'a Names<'a>,
    scope: &'a Scope<'a>,
    types: &'a Types<'a>,
    faults: Faults,
    code: Code<'a>,
    variables: Variables,
    stack: Vec<Value>,
    /// The function's own comes first.
    frames: Vec<Frame>,
    /// The depth of the frame that each label names.
    labels: FxHashMap<Symbol, usize>,
    /// Where the block that was closed last starts in the code.
    last_opener: usize,
    locals: locals::Locals,
    statement: holes::Statement,
    /// The results that an earlier attempt found for these blocks.
    known_results: FxHashMap<Span, Type>,
    /// The blocks whose result was needed inside them, before it was inferred.
    revised: Vec<(Span, Ty)>,
    /// Where the last block that has no inferred result, because it never ends, was closed.
    endless: Option<usize>,
}

impl<'a> Checker<'a> {
    fn new(scope: &'a Scope<'a>) -> Self {
        Self {
            tree: scope.tree,
            names: scope.names,
            scope,
            types: &scope.types,
            faults: Faults::default(),
            code: Code::default(),
            variables: Variables::default(),
            stack: Vec::new(),
            frames: Vec::new(),
            labels: FxHashMap::default(),
            last_opener: 0,
            locals: locals::Locals::default(),
            statement: holes::Statement::default(),
            known_results: FxHashMap::default(),
            revised: Vec::new(),
            endless: None,
        }
    }

    #[inline]
    fn push(&mut self, ty: impl Into<Ty>, span: Span) {
        self.stack.push(Value { ty: ty.into(), span });
    }

    fn push_all<T: Into<Ty> + Copy>(&mut self, types: &[T], span: Span) {
        self.stack.extend(types.iter().map(|&ty| Value { ty: ty.into(), span }));
    }

    /// Emits an instruction that gives one value.
    #[inline]
    fn produce(&mut self, op: Op<waxen_ast::Text>, ty: impl Into<Ty>, span: Span) -> Checked {
        self.emit(op, span);
        self.push(ty, span);
        Ok(())
    }

    /// Checks statements whose `let`s end with them. `is_last` says whether the block then ends.
    fn statements(&mut self, block: Block, is_last: bool) {
        let mark = self.locals.mark();
        self.unscoped_statements(block, is_last);
        self.locals.restore(mark);
    }

    fn unscoped_statements(&mut self, block: Block, is_last: bool) {
        let statements = &self.tree[block.statements];
        for (position, &id) in statements.iter().enumerate() {
            self.statement(id, is_last && position + 1 == statements.len());
        }
    }

    fn statement(&mut self, id: ExprId, is_last: bool) {
        let outer = self.start_statement(id, is_last);
        let hint = match self.tree[id].kind {
            // These heed a hint only if they have no other way to know their type.
            ExprKind::Struct(_) | ExprKind::Array(_) => self.missing_results().first().copied(),
            _ => {
                if let (true, &[last]) = (is_last, self.missing_results()) {
                    Some(last)
                } else {
                    None
                }
            }
        };
        let height = self.stack.len();
        if let Err(fault) = self.expression(id, hint) {
            self.faults.add(fault);
            self.stack.truncate(height);
            self.frame_mut().reach = Reach::Faulty;
        }
        self.statement = outer;
    }

    /// Pushes the values of an operand. After an error, that is one faulty value.
    #[inline]
    fn values(&mut self, id: ExprId, hint: Option<Type>) {
        let height = self.stack.len();
        if let Err(fault) = self.expression(id, hint) {
            self.faults.add(fault);
            self.stack.truncate(height);
            self.push(Ty::Faulty, self.tree[id].span);
        }
    }

    /// The one value of an operand.
    #[inline]
    fn value(&mut self, id: ExprId, hint: Option<Type>) -> Value {
        let (height, errors) = (self.stack.len(), self.faults.0.len());
        self.values(id, hint);
        let span = self.tree[id].span;
        let ty = match self.stack[height..] {
            [value] => value.ty,
            _ if self.faults.0.len() > errors => Ty::Faulty,
            ref values => {
                let message = format!(
                    "expected one value, but this gives {}",
                    counted(values.len(), "value")
                );
                self.faults.add(Fault::new(span, message));
                Ty::Faulty
            }
        };
        self.stack.truncate(height);
        Value { ty, span }
    }

    /// Checks an operand against the type that it must have.
    #[inline]
    fn operand(&mut self, id: ExprId, wanted: impl Into<Ty>) {
        let wanted = wanted.into().known();
        let value = self.value(id, wanted);
        if let Some(wanted) = wanted {
            self.expect(value, wanted);
        }
    }

    /// Checks the arguments of the call at `span` against `params`.
    fn arguments<T: Into<Ty> + Copy>(&mut self, arguments: &[ExprId], params: &[T], span: Span) {
        let counted = check_count(arguments, params.len(), span);
        let is_matched = self.faults.note(counted).is_some();
        for (position, &argument) in arguments.iter().enumerate() {
            self.operand(argument, if is_matched { params[position].into() } else { Ty::Faulty });
        }
    }

    /// Finds the errors in operands that a faulty operation cannot use.
    fn abandon<T>(&mut self, operands: &[ExprId], fault: Fault) -> Checked<T> {
        let needs_context = |kind: &_| {
            matches!(kind, ExprKind::Struct(_) | ExprKind::Array(_) | ExprKind::Labelled(..))
        };
        for &operand in operands.iter().filter(|&&it| !needs_context(&self.tree[it].kind)) {
            self.value(operand, None);
        }
        Err(fault)
    }

    /// The expression inside any parentheses.
    fn bare(&self, mut id: ExprId) -> &'a tree::Expr {
        while let ExprKind::Paren(inner) = self.tree[id].kind {
            id = inner;
        }
        &self.tree[id]
    }

    /// The name that an expression consists of.
    fn as_name(&self, id: ExprId) -> Option<Id> {
        let tree::Expr { kind: ExprKind::Var(symbol), span } = *self.bare(id) else { return None };
        Some(Id { symbol, span })
    }

    #[inline]
    fn expression(&mut self, id: ExprId, hint: Option<Type>) -> Checked {
        const RED_ZONE: usize = 128 << 10;
        const STACK_SEGMENT: usize = 4 << 20;
        let tree::Expr { ref kind, span } = self.tree[id];
        match *kind {
            // Half of all expressions are these, and they cannot nest.
            ExprKind::Var(symbol) => self.variable(Id { symbol, span }),
            ExprKind::Int { value, .. } => self.literal(Literal::integer(value), hint, span),
            _ => stacker::maybe_grow(RED_ZONE, STACK_SEGMENT, || self.any_expression(id, hint)),
        }
    }

    fn any_expression(&mut self, id: ExprId, hint: Option<Type>) -> Checked {
        use ExprKind::*;
        let tree = self.tree;
        let tree::Expr { ref kind, span } = tree[id];
        match kind {
            Int { .. } | Float(_) => self.literal(Literal::of(tree, id)?, hint, span),
            Char(char) => self.character(*char, span),
            String(literal) => self.string(literal, hint, span),
            Null => {
                let null = self.variables.null();
                self.emit_for(null, Blank::Null, span);
                self.push(null, span);
                Ok(())
            }
            Hole => self.hole(span),
            Var(symbol) => self.variable(Id { symbol: *symbol, span }),
            Path(_) => Err(Fault::new(span, "this must be called").with_hint("add `(...)`")),
            Paren(inner) => self.expression(*inner, hint),
            Tuple(values) => {
                tree[*values].iter().for_each(|&value| self.values(value, None));
                Ok(())
            }
            Unary(op, operand) => self.unary(*op, *operand, id, hint),
            Binary(op, left, right) => self.binary(*op, *left, *right, hint, span),
            Select { condition, then, otherwise } => {
                self.select(*condition, [*then, *otherwise], hint, span)
            }
            Cast(operand, target) => self.cast(*operand, target, span),
            Test(operand, target) => self.test(*operand, **target, span),
            NonNull(operand) => self.non_null(*operand, span),
            Member(object, field) => self.member(*object, *field, span),
            Descriptor(object) => self.descriptor(*object, span),
            Index(array, index) => self.index(*array, *index, span),
            Call(callee, arguments) => self.call(*callee, &tree[*arguments], hint, span),
            Labelled(label, _) => {
                Err(Fault::new(label.span, "this call takes no labelled argument here"))
            }
            On(call, handlers) => self.with_handlers(*call, handlers, span),
            Suspend(call) => self.suspend(call, span),
            Struct(literal) => self.struct_literal(literal, hint, span),
            Array(literal) => self.array_literal(literal, hint, span),
            Tee(name, value) => self.tee(*name, *value, span),
            BrIf(branch) => self.conditional_branch(branch, span),
            Hinted(..) => self.hinted(id, hint),
            Do(scope) => self.block(BlockKind::Block, scope, id, hint),
            Loop(scope) => self.block(BlockKind::Loop, scope, id, hint),
            If(branching) => self.if_else(branching, id, hint),
            While(repetition) => self.while_loop(repetition, span),
            Dispatch(dispatch) => self.dispatch(dispatch, id),
            Match(matching) => self.match_arms(matching, id),
            Try(guarded) => self.try_catch(guarded, id, hint),
            Nop => {
                self.emit_plain(Plain::Nop, span);
                Ok(())
            }
            Unreachable => self.jump(Op::Plain(Plain::Unreachable), span),
            Let(bindings) => self.bind(bindings, span),
            Drop(ty, value) => self.discard(ty.as_deref().copied(), *value, span),
            Set(name, op, value) => self.assign(*name, *op, *value, span),
            SetMember { object, field, value } => self.set_member(*object, *field, *value, span),
            SetIndex { array, index, value } => self.set_index(*array, *index, *value, span),
            Br(label, values) => self.branch(*label, *values, span),
            BrTable(table, values) => self.branch_table(table, *values, span),
            Return(values) => self.return_values(*values, span),
            Become(call) => self.tail_call(*call, span),
            Throw(call) => self.throw(call, span),
            ThrowRef(exception) => self.throw_ref(*exception, span),
            Rethrow(label) => self.rethrow(*label, span),
            Conditional(conditional) => self.conditional(conditional, id),
        }
    }
}

fn check_count(arguments: &[ExprId], wanted: usize, span: Span) -> Checked {
    if arguments.len() == wanted {
        return Ok(());
    }
    let wanted = counted(wanted, "argument");
    Err(Fault::new(span, format!("this takes {wanted}, but is given {}", arguments.len())))
}

/// The arguments of the call at `span`, which must be `N`.
fn exactly<const N: usize>(arguments: &[ExprId], span: Span) -> Checked<[ExprId; N]> {
    check_count(arguments, N, span)?;
    Ok(std::array::from_fn(|position| arguments[position]))
}

/// The closing brace of a block.
fn end_of(block: Block) -> Span {
    Span { start: block.span.end.saturating_sub(1), end: block.span.end }
}
