//! Where checking starts: a function's body, or a constant expression.

use waxen_ast::{Body, DialectOp, Expr, Id, Index, Indexed, Instr, Op, Plain, Text};
use waxen_wax_syntax::tree::{Block, ExprId, Func};

use super::exit::Exit;
use super::{Checker, end_of, initialised};
use crate::fault::{Checked, Fault, Faults};
use crate::scope::{Entity, Scope};
use crate::types::{Signature, Type};

pub fn function(
    scope: &Scope,
    func: &Func,
    signature: &Signature,
    body: Block,
    faults: &mut Faults,
) -> Body<Text> {
    let mut checker = Checker::new(scope);
    checker.function(func, signature, body);
    // The second attempt can give these blocks their results from the start.
    if !checker.revised.is_empty() {
        let Checker { revised, mut variables, .. } = checker;
        let known_results =
            revised.into_iter().map(|(span, ty)| (span, variables.decide(ty))).collect();
        checker = Checker { known_results, ..Checker::new(scope) };
        checker.function(func, signature, body);
    }
    for (block, _) in std::mem::take(&mut checker.revised) {
        let fault = Fault::new(block, "the result of this block cannot be inferred");
        checker.faults.add(fault.with_hint("write its type"));
    }
    let instrs = checker.finish_code();
    let locals = checker.locals.declared;
    if checker.faults.0.is_empty() {
        initialised::check(&checker.locals.without_default, &instrs, scope.names, faults);
    }
    faults.0.append(&mut checker.faults.0);
    Body { locals, instrs, end: end_of(body), ..Body::default() }
}

/// Gives the instructions, and the type of their value, which may be that of a `global`.
pub fn constant(
    scope: &Scope,
    id: ExprId,
    wanted: Option<Type>,
    global: Option<Id>,
    faults: &mut Faults,
) -> (Expr<Text>, Option<Type>) {
    let mut checker = Checker::new(scope);
    checker.open(None, Vec::new(), Exit::Declared(Vec::new()), false);
    let value = checker.without_holes("a constant expression", |it| it.value(id, wanted));
    if let Some(wanted) = wanted {
        global.inspect(|&name| checker.note_binding(name.span, wanted, id, value));
        checker.expect(value, wanted);
    }
    let ty = (!checker.is_faulty(value.ty)).then(|| checker.variables.decide(value.ty));
    let instrs = checker.finish_code();
    if checker.faults.0.is_empty() {
        faults.report(instrs.iter().try_for_each(|instr| check_constant(scope, instr)));
    }
    faults.0.append(&mut checker.faults.0);
    (instrs, ty)
}

impl Checker<'_> {
    fn function(&mut self, func: &Func, signature: &Signature, body: Block) {
        let written = func.ty.signature.iter().flat_map(|signature| &signature.params);
        for (param, &ty) in written.zip(&signature.params) {
            param.binder.id.inspect(|&name| self.declare_param(name, ty));
        }
        self.open(func.label, Vec::new(), Exit::Declared(signature.results.clone()), false);
        self.unscoped_statements(body, true);
        self.leave(end_of(body));
    }
}

fn check_constant(scope: &Scope, instr: &Instr<Text>) -> Checked {
    use Indexed::*;
    use Plain::*;
    let is_constant = match &instr.op {
        Op::Indexed(GlobalGet, Index::Id(name)) => {
            if let Ok(Entity::Global { mutable: true, .. }) = scope.value(*name) {
                let fault = Fault::new(instr.span, "a constant expression cannot read a `let`");
                return Err(fault.with_hint("declare it with `const`"));
            }
            true
        }
        Op::I32Const(_) | Op::I64Const(_) | Op::F32Const(_) | Op::F64Const(_) => true,
        Op::V128Const(_) | Op::RefNull(_) | Op::ArrayNewFixed { .. } => true,
        Op::Plain(I32Add | I32Sub | I32Mul | I64Add | I64Sub | I64Mul) => true,
        Op::Plain(RefI31 | AnyConvertExtern | ExternConvertAny) => true,
        Op::Indexed(RefFunc | ArrayNew | ArrayNewDefault | ContNew, _) => true,
        Op::Indexed(StructNew | StructNewDefault | StructNewDesc | StructNewDefaultDesc, _) => true,
        Op::Dialect(op) => matches!(**op, DialectOp::String(_) | DialectOp::Char(_)),
        _ => false,
    };
    let hint =
        "it may use literals, constants, functions, allocations, and `+`, `-` or `*` on integers";
    let refusal = || Fault::new(instr.span, "a constant expression cannot do this").with_hint(hint);
    if is_constant { Ok(()) } else { Err(refusal()) }
}
