//! Calls. The arguments settle where the callee's frame begins.

use wasmparser::Operator;

use super::{Lowering, kinds};
use crate::FuncType;
use crate::ops::{Constant, HEADER_SLOTS, Kind, Op, Operand, Reference, Scalar};

impl Lowering<'_> {
    pub(super) fn call(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        let module = self.module;
        let ty = match *operator {
            Call { function_index: function } if function >= module.imported_functions() => {
                let ty = module.functions[function as usize];
                self.call_with(ty, |header, site| Op::Call { function, header, site });
                return true;
            }
            ReturnCall { function_index: function }
                if function >= module.imported_functions()
                    && module.functions[function as usize].exchange_slots() == self.body.header =>
            {
                self.hand_over(module.functions[function as usize].params().len());
                self.diverge(Op::Become { function });
                return true;
            }
            Call { function_index } | ReturnCall { function_index } => {
                self.push_constant(Kind::Ref, Constant::Function(function_index));
                module.functions[function_index as usize]
            }
            CallIndirect { type_index, table_index }
            | ReturnCallIndirect { type_index, table_index } => {
                let ty = module.ty(type_index);
                let constants = [Constant::Table(table_index), Constant::Word(ty.address())];
                self.apply_with(Reference::Callee, &constants);
                ty.func()
            }
            CallRef { type_index } | ReturnCallRef { type_index } => module.ty(type_index).func(),
            _ => return false,
        };
        match operator {
            Call { .. } | CallIndirect { .. } | CallRef { .. } => {
                let callee = self.pop();
                self.call_with(ty, |header, site| Op::CallRef { callee, header, site });
            }
            _ => self.tail_call(ty),
        }
        true
    }

    fn call_with(&mut self, ty: FuncType, op: impl FnOnce(u32, u32) -> Op) {
        let site = self.site(ty.params().len(), None);
        let header = self.top() + ty.exchange_slots();
        self.reserve(header + HEADER_SLOTS);
        self.emit(op(header, site));
        if !ty.returns_in_accumulator() {
            return self.push_all(kinds(ty.results()));
        }
        let kind = ty.results()[0].kind();
        self.push_copy(if kind == Kind::Ref { kind } else { Kind::Int }, Operand::RETURNED);
        match kind {
            Kind::F32 => self.apply(Scalar::F32ReinterpretI32),
            Kind::F64 => self.apply(Scalar::F64ReinterpretI64),
            _ => {}
        }
    }

    fn tail_call(&mut self, ty: FuncType) {
        // The callee may be in a parameter that is about to be overwritten.
        if !self.peek(0).value.is_constant() {
            self.settle(0);
        }
        let (callee, params) = (self.pop(), ty.params().len());
        let arguments = self.base(params);
        let to_move = if ty.param_slots() <= self.body.header {
            self.hand_over(params);
            0
        } else {
            self.settle_top(params);
            ty.param_slots()
        };
        self.reserve(ty.exchange_slots() + HEADER_SLOTS);
        // Validation allows a thousand parameters or results at most.
        let (count, exchange) = (to_move as u16, ty.exchange_slots() as u16);
        self.diverge(Op::TailCall { callee, arguments, count, exchange });
    }

    /// A single result returns as an integer.
    pub(super) fn float_to_bits(&mut self) {
        match self.peek(0).kind {
            Kind::F32 => self.apply(Scalar::I32ReinterpretF32),
            Kind::F64 => self.apply(Scalar::I64ReinterpretF64),
            _ => {}
        }
    }
}
