//! Turns a flat list of instructions into statements and expressions, in one pass.
//!
//! A value waits on the stack as an expression until an instruction takes it as an operand. If a
//! statement comes first, the value becomes a statement too, and a hole stands for it later.

mod aggregates;
mod branches;
mod calls;
mod conditionals;
mod control;
mod fusion;
mod hints;
mod locals;
mod memory;
mod numeric;
mod references;
mod stack;
mod value;

use waxen_ast::typing::{Frame, Stepper, Type};
use waxen_ast::{
    Body, DialectOp, Expr, Index, Indexed, Instr, Labels, Local, Op, Paired, Plain, Span, Text,
    TypeUse, ValType,
};
use waxen_wax_syntax::tree::{self, ExprId, ExprKind, Name, Scope};

use self::conditionals::Fork;
use self::control::Open;
use self::locals::Locals;
use self::stack::Stack;
use self::value::Value;
use crate::draft::Draft;
use crate::recover::{self, Outline};

pub struct Function {
    pub params: Vec<Option<Name>>,
    pub scope: Scope,
}

impl Draft<'_> {
    pub fn function(&mut self, ty: &TypeUse, body: &Body<Text>, span: Span) -> Option<Function> {
        let signature = self.catalog.signature(ty)?;
        let stepper = Stepper::new(self.catalog, ty, &body.locals);
        let mut builder = Builder::new(self, stepper, signature.into(), &body.locals, span);
        builder.run(&body.instrs)?;
        builder.close_function(body.end)?;
        let Builder { locals, mut outline, draft, .. } = builder;
        let params = locals.finish(draft, &mut outline)?;
        recover::recover(&mut self.tree, &mut outline, self.context.options.faithful);
        let ExprKind::Do(scope) = &self.tree[outline.root()].kind else { return None };
        Some(Function { params, scope: (**scope).clone() })
    }

    /// A constant expression, in a place that gives it the type `ty`.
    pub fn constant(&mut self, expr: &Expr<Text>, ty: ValType<Text>) -> Option<ExprId> {
        let value = self.constant_value(expr)?;
        Some(self.in_context(value, ty.into()))
    }

    /// The value of a global, and whether it has the global's type `ty` without being told.
    pub fn initialiser(&mut self, expr: &Expr<Text>, ty: ValType<Text>) -> Option<(ExprId, bool)> {
        let value = self.constant_value(expr)?;
        let has_type = self.has_type(&value, ty);
        Some((if has_type { value.expr } else { self.in_context(value, ty.into()) }, has_type))
    }

    fn constant_value(&mut self, expr: &Expr<Text>) -> Option<Value> {
        let stepper = Stepper::constant(self.catalog);
        let mut builder = Builder::new(self, stepper, Frame::default(), &[], Span::default());
        builder.is_constant = true;
        builder.run(expr)?;
        builder.stack.sole_value()
    }
}

struct Builder<'b, 'a> {
    draft: &'b mut Draft<'a>,
    stepper: Stepper<'b>,
    stack: Stack,
    /// The blocks that are open, the function included.
    blocks: Labels<Open<'b>>,
    label_names: branches::LabelNames,
    forks: Vec<Fork>,
    locals: Locals<'b>,
    outline: Outline,
    /// Those of the instruction at hand, and their extent with it.
    operands: Vec<Value>,
    results: Vec<Value>,
    span: Span,
    /// Those that wait for the next instruction.
    hints: Vec<tree::Hint>,
    is_constant: bool,
    previous: Option<&'b Op<Text>>,
    last_table_entry: Option<ExprId>,
    last_cast_to_i31: Option<ExprId>,
}

impl<'b, 'a> Builder<'b, 'a> {
    fn new(
        draft: &'b mut Draft<'a>,
        stepper: Stepper<'b>,
        ty: Frame<'b>,
        locals: &'b [Local<Text>],
        span: Span,
    ) -> Self {
        let locals = Locals::new(draft, ty.params, locals);
        let outline = Outline::new(draft.node(ExprKind::Nop));
        let (stack, blocks, label_names, forks, operands, results, hints) = Default::default();
        let mut builder = Self {
            draft,
            stepper,
            stack,
            blocks,
            label_names,
            forks,
            locals,
            outline,
            operands,
            results,
            span,
            hints,
            is_constant: false,
            previous: None,
            last_table_entry: None,
            last_cast_to_i31: None,
        };
        builder.open_function(ty);
        builder
    }

    fn run(&mut self, instrs: &'b [Instr<Text>]) -> Option<()> {
        for instr in instrs {
            if self.instr(instr).is_none() {
                self.draft.refuse(self.span);
                self.abandon_forks();
                return None;
            }
            if !instr.op.is_prefix() {
                self.previous = Some(&instr.op);
            }
        }
        Some(())
    }

    fn is_faithful(&self) -> bool {
        self.draft.context.options.faithful
    }

    fn instr(&mut self, instr: &'b Instr<Text>) -> Option<()> {
        let op = &instr.op;
        self.span = instr.span;
        match op {
            Op::Hint(hint) => return self.hint(hint),
            Op::Encoding(_) => return Some(()),
            Op::Dialect(op) if let DialectOp::Conditional(bracket) = &**op => {
                return self.bracket(bracket);
            }
            _ => self.stepper.step(op)?,
        };
        if !self.hints.is_empty() && !waxen_wax::table::takes_hints(op) {
            self.hints.clear();
            self.leave_out_hint();
        }
        match op {
            Op::Block { .. } | Op::TryTable(_) => self.open(op),
            Op::Else | Op::Catch(_) | Op::CatchAll => self.next_arm(op),
            Op::End | Op::Delegate(_) => self.close(op),
            _ => {
                if self.would_fuse(op) {
                    self.spill();
                }
                self.take_operands(op);
                self.expect_results();
                let expr = self.operation(op)?;
                let hints = std::mem::take(&mut self.hints);
                let expr = self.hinted(expr, hints);
                self.give(expr);
                Some(())
            }
        }
    }

    fn operation(&mut self, op: &Op<Text>) -> Option<ExprId> {
        match op {
            Op::Plain(op) => self.plain(*op),
            Op::Indexed(op, index) => self.indexed(*op, *index),
            Op::Paired(op, indices) => self.paired(*op, **indices),
            Op::Access { op, align, memory, offset } => self.access(*op, *align, *memory, *offset),
            Op::LaneAccess { op, align, memory, offset, lane } => {
                self.lane_access(*op, *align, *memory, *offset, *lane)
            }
            Op::Lane(op, lane) => Some(self.on_lanes(waxen_wax::table::lane_method(*op), &[*lane])),
            Op::Shuffle(lanes) => Some(self.on_lanes(waxen_wax::table::SHUFFLE_METHOD, lanes)),
            Op::I32Const(_) | Op::I64Const(_) | Op::F32Const(_) | Op::F64Const(_) => {
                self.number(op)
            }
            Op::V128Const(bytes) => Some(self.vector(bytes)),
            Op::BrTable(labels) => self.br_table(labels),
            Op::BrOnCast(branch) => self.br_on_cast(branch),
            Op::CallIndirect(call) => self.call_indirect(call),
            Op::TypedSelect(_) => self.select(),
            Op::RefNull(heap) => self.null(*heap),
            Op::Cast(cast, target) => self.cast(*cast, *target),
            Op::ArrayNewFixed { ty, .. } => self.array_of_elements(*ty),
            Op::Resume(resume) => self.resume(resume),
            Op::AtomicFence => Some(self.path_call("atomic", "fence")),
            Op::Dialect(op) => match &**op {
                DialectOp::String(string) => self.string(string),
                DialectOp::Char(char) => Some(self.node(ExprKind::Char(*char))),
                DialectOp::Conditional(_) => None,
            },
            Op::Block { .. } | Op::TryTable(_) | Op::Else | Op::Catch(_) | Op::CatchAll => None,
            Op::End | Op::Delegate(_) | Op::Hint(_) | Op::Encoding(_) => None,
        }
    }

    fn plain(&mut self, op: Plain) -> Option<ExprId> {
        use Plain::*;
        let kind = match op {
            Nop => ExprKind::Nop,
            Unreachable => ExprKind::Unreachable,
            Return => ExprKind::Return(self.carried(Self::typed)),
            ThrowRef => ExprKind::ThrowRef(self.typed(0)),
            Drop => return Some(self.drop()),
            Select => return self.select(),
            RefEq | RefIsNull | RefAsNonNull | RefI31 | I31GetS | I31GetU | AnyConvertExtern
            | ExternConvertAny | ArrayLen => return self.on_reference(op),
            _ => return self.numeric(op),
        };
        Some(self.node(kind))
    }

    fn indexed(&mut self, op: Indexed, index: Index) -> Option<ExprId> {
        use Indexed::*;
        match op {
            LocalGet | LocalSet | LocalTee => self.local(op, index),
            GlobalGet | GlobalSet | RefFunc => self.global(op, index),
            Br | BrIf | BrOnNull | BrOnNonNull | Rethrow => self.branch(op, index),
            Call | ReturnCall => self.call(index, op == ReturnCall),
            CallRef | ReturnCallRef => self.call_ref(index, op == ReturnCallRef),
            Throw | Suspend => self.raise(op, index),
            ContNew => self.constructor(index, "new"),
            MemorySize | TableSize => self.on_storage(op.space(), index, "size", None),
            MemoryGrow | TableGrow => self.on_storage(op.space(), index, "grow", None),
            MemoryFill | TableFill => self.on_storage(op.space(), index, "fill", None),
            DataDrop | ElemDrop => self.on_storage(op.space(), index, "drop", None),
            TableGet | TableSet => self.table_entry(index),
            StructNew | StructNewDefault | StructNewDesc | StructNewDefaultDesc => {
                self.new_struct(op, index)
            }
            ArrayNew | ArrayNewDefault => self.new_array(index),
            ArrayGet | ArrayGetS | ArrayGetU | ArraySet => self.element(op, index),
            ArrayFill => self.on_array(index, "fill", None),
            RefGetDesc => self.descriptor_of(index),
        }
    }

    fn paired(&mut self, op: Paired, [first, second]: [Index; 2]) -> Option<ExprId> {
        use Paired::*;
        let [space, second_space] = op.spaces();
        let other = (second_space, second);
        match op {
            StructGet | StructGetS | StructGetU | StructSet => self.field(op, first, second),
            ArrayNewData | ArrayNewElem => self.array_of_segment(first, other),
            ArrayInitData | ArrayInitElem => self.on_array(first, "init", Some(other)),
            ArrayCopy => {
                self.receiver(2, second)?;
                self.on_array(first, "copy", None)
            }
            MemoryInit | TableInit => self.on_storage(space, first, "init", Some(other)),
            MemoryCopy | TableCopy => {
                let is_within =
                    self.draft.ordinal(space, first) == self.draft.ordinal(space, second);
                self.on_storage(space, first, "copy", (!is_within).then_some(other))
            }
            ContBind => {
                self.continuation(first)?;
                self.constructor(second, "bind")
            }
            Switch => self.switch(first, second),
        }
    }

    fn drop(&mut self) -> ExprId {
        let value = self.settled(0);
        let statement = self.node(ExprKind::Drop(None, value));
        self.outline.note_drop(value, statement);
        statement
    }

    fn node(&mut self, kind: ExprKind) -> ExprId {
        self.draft.tree.add(kind, self.span)
    }

    fn result(&mut self) -> &mut Value {
        self.results.last_mut().expect("the instruction has a result")
    }

    /// Gives the last result the type that Wax infers for it.
    fn set_result_type(&mut self, ty: Type) {
        self.result().ty = self.draft.expanded(ty);
    }
}
