//! Decodes instructions: wasmparser's visitor calls the function of [`ops`] with the same name.

use wasmparser::{ConstExpr, OperatorsReader, VisitOperator, VisitSimdOperator};
use waxen_ast::{Binary, Expr, Instr, Span};

use super::fault::{Decoded, Fault, span};
use super::ops;

pub fn expr(expr: &ConstExpr) -> Decoded<Expr<Binary>> {
    let mut reader = expr.get_operators_reader();
    let mut instrs = Vec::with_capacity(1);
    while !reader.is_end_then_eof() {
        next_instr(&mut reader, &mut instrs)?;
    }
    Ok(instrs)
}

/// Appends one instruction to `instrs`, and gives it.
#[inline]
pub fn next_instr<'a>(
    reader: &mut OperatorsReader,
    instrs: &'a mut Vec<Instr<Binary>>,
) -> Decoded<&'a Instr<Binary>> {
    let start = reader.original_position();
    reader.visit_operator(&mut Append(instrs))?.map_err(|fault| fault.at(start))?;
    let instr = instrs.last_mut().expect("the visitor appended one");
    instr.span = span(start, reader.original_position());
    Ok(instr)
}

/// Builds each instruction in its place, which is faster than returning it.
struct Append<'a>(&'a mut Vec<Instr<Binary>>);

macro_rules! visitors {
    ($(@$proposal:ident $op:ident $({ $($arg:ident: $ty:ty),* })? => $visit:ident $arity:tt)*) => {$(
        #[allow(unused_variables)]
        #[inline]
        fn $visit(&mut self $($(, $arg: $ty)*)?) -> Decoded<()> {
            let op = make!($proposal $op $($($arg)*)?)?;
            self.0.push(Instr { op, span: Span::default() });
            Ok(())
        }
    )*};
}

macro_rules! make {
    (shared_everything_threads $($rest:tt)*) => { Err(Fault::unsupported("shared_everything_threads")) };
    (memory_control $($rest:tt)*) => { Err(Fault::unsupported("memory_control")) };
    (acquire_release_atomics $($rest:tt)*) => { Err(Fault::unsupported("acquire_release_atomics")) };
    ($proposal:ident $op:ident $($arg:ident)*) => { ops::$op($($arg),*) };
}

impl<'a> VisitOperator<'a> for Append<'_> {
    type Output = Decoded<()>;

    fn simd_visitor(&mut self) -> Option<&mut dyn VisitSimdOperator<'a, Output = Self::Output>> {
        Some(self)
    }

    wasmparser::for_each_visit_operator!(visitors);
}

impl VisitSimdOperator<'_> for Append<'_> {
    wasmparser::for_each_visit_simd_operator!(visitors);
}
