//! The one traversal between forms. A pass supplies the leaves, and gets every node above them.

mod fields;
mod instrs;
mod types;

use std::mem::ManuallyDrop;

use crate::{Body, Field, Form, FuncType, Instr, Local, Op, Space, Span, ValType, Visitor};

/// Whose signature a type use is, which decides what its parameters bind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeUser {
    Func,
    ImportedFunc,
    Tag,
    Block,
    IndirectCall,
}

/// Turns nodes of form `A` into nodes of form `B`, visiting leaves in text order.
///
/// Nothing fails: a pass notes an error and goes on with a placeholder, to find several in a run.
pub trait Convert<A: Form, B: Form>: Sized {
    /// A definition, parameter, local or field is declared, or a block opens.
    /// A definition is bound before its parts, and a label after its block's type and catch clauses.
    fn bind(&mut self, space: Space, binder: A::Binder) -> B::Binder;

    /// The innermost block ends.
    fn close_label(&mut self);

    fn index(&mut self, space: Space, index: A::Index) -> B::Index;

    /// A struct type and one of its fields.
    fn field_access(&mut self, ty: A::Index, field: A::Index) -> [B::Index; 2];

    fn target(&mut self, space: Space, target: A::Target) -> B::Target;

    fn type_use(&mut self, user: TypeUser, ty: &A::TypeUse) -> B::TypeUse;

    fn alias(&mut self, alias: A::Alias) -> ValType<B>;

    fn dialect_op(&mut self, op: &A::DialectOp) -> Op<B>;

    fn dialect_field(&mut self, field: &A::DialectField) -> B::DialectField;

    /// A function's body is left for [`Convert::body`].
    fn field(&mut self, field: &Field<A>) -> Field<B> {
        Field { kind: fields::field(self, &field.kind), span: field.span }
    }

    fn body(&mut self, body: &Body<A>) -> Body<B> {
        let head = self.head(body);
        Body { instrs: self.instrs(&body.instrs), ..head }
    }

    /// A body without its instructions.
    fn head(&mut self, body: &Body<A>) -> Body<B> {
        let locals = body.locals.iter().map(|local| self.local(local)).collect();
        let (priority, early, end) = (body.priority, body.early.clone(), body.end);
        Body { priority, locals, instrs: Vec::new(), early, end }
    }

    fn instrs(&mut self, instrs: &[Instr<A>]) -> Vec<Instr<B>> {
        instrs.iter().map(|instr| Instr { op: self.op(&instr.op), span: instr.span }).collect()
    }

    #[inline(always)]
    fn op(&mut self, op: &Op<A>) -> Op<B> {
        self.exceptional_op(op).unwrap_or_else(|| instrs::op(self, op))
    }

    /// A rare instruction that is not converted leaf by leaf.
    #[inline(always)]
    fn exceptional_op(&mut self, _: &Op<A>) -> Option<Op<B>> {
        None
    }

    /// Converts `op` for `visitor`, which is inlined for each frequent kind and so need not ask again
    /// which it has. Those kinds have nothing to drop.
    #[inline(always)]
    fn show(&mut self, op: &Op<A>, span: Span, visitor: &mut impl Visitor<B>) {
        match *op {
            Op::Plain(op) => visitor.instr(&ManuallyDrop::new(Op::Plain(op)), span),
            Op::I32Const(value) => visitor.instr(&ManuallyDrop::new(Op::I32Const(value)), span),
            Op::Indexed(op, index) => {
                let op = Op::Indexed(op, self.index(op.space(), index));
                visitor.instr(&ManuallyDrop::new(op), span);
            }
            Op::Access { op, align, memory, offset } => {
                let memory = self.index(Space::Memory, memory);
                visitor.instr(&ManuallyDrop::new(Op::Access { op, align, memory, offset }), span);
            }
            _ => show_any(self, op, span, visitor),
        }
    }

    fn local(&mut self, local: &Local<A>) -> Local<B> {
        let binder = self.bind(Space::Local, local.binder);
        Local { binder, ty: self.val_type(local.ty), span: local.span }
    }

    /// Binds each parameter as a local.
    fn func_type(&mut self, ty: &FuncType<A>) -> FuncType<B> {
        FuncType {
            params: ty.params.iter().map(|param| self.local(param)).collect(),
            results: ty.results.iter().map(|&result| self.val_type(result)).collect(),
        }
    }

    fn val_type(&mut self, ty: ValType<A>) -> ValType<B> {
        match ty {
            ValType::Num(number) => ValType::Num(number),
            ValType::Ref(reference) => ValType::Ref(types::ref_type(self, reference)),
            ValType::Alias(alias) => self.alias(alias),
        }
    }
}

#[inline(never)]
fn show_any<A: Form, B: Form>(
    pass: &mut impl Convert<A, B>,
    op: &Op<A>,
    span: Span,
    visitor: &mut impl Visitor<B>,
) {
    visitor.instr(&pass.op(op), span);
}
