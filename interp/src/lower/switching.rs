//! Continuations.

use wasmparser::{Handle, Operator, ResumeTable};

use super::{Lowering, VALIDATED, kinds};
use crate::ops::{Handler, Kind, Resumption, Service, Takes};
use crate::{DefinedType, HeapType, RefType, ValType};

impl Lowering<'_> {
    pub(super) fn switching(&mut self, operator: &Operator) -> bool {
        let module = self.module;
        match *operator {
            Operator::ContNew { cont_type_index } => {
                self.serve(Service::ContNew(module.ty(cont_type_index)), 1, &[Kind::Ref]);
            }
            Operator::ContBind { argument_index, result_index } => {
                let (from, to) = (module.ty(argument_index), module.ty(result_index));
                let bound = from.func().params().len() - to.func().params().len();
                self.serve(Service::ContBind { from, to }, bound + 1, &[Kind::Ref]);
            }
            Operator::Suspend { tag_index } => {
                let ty = module.tags[tag_index as usize];
                self.serve(Service::Suspend(tag_index), ty.params().len(), &[]);
                self.push_all(kinds(ty.results()));
            }
            Operator::Resume { cont_type_index, ref resume_table } => {
                let ty = module.ty(cont_type_index).func();
                let with = Resumption::Arguments(ty.param_slots());
                self.resume(cont_type_index, with, ty.params().len(), resume_table);
            }
            Operator::ResumeThrow { cont_type_index, tag_index, ref resume_table } => {
                let payload = module.tags[tag_index as usize].params().len();
                self.resume(cont_type_index, Resumption::Throw(tag_index), payload, resume_table);
            }
            Operator::ResumeThrowRef { cont_type_index, ref resume_table } => {
                self.resume(cont_type_index, Resumption::ThrowRef, 1, resume_table);
            }
            Operator::Switch { cont_type_index, tag_index: tag } => {
                let target = module.ty(cont_type_index).func();
                let (ty, arguments) =
                    (last_continuation(target.params()), target.param_slots() - 1);
                self.serve(Service::Switch { tag, arguments, ty }, target.params().len(), &[]);
                self.push_all(kinds(ty.func().params()));
            }
            _ => return false,
        }
        true
    }

    fn resume(&mut self, ty: u32, with: Resumption, operands: usize, table: &ResumeTable) {
        let handlers = table.handlers.iter().map(|handle| match *handle {
            Handle::OnLabel { tag, label } => {
                let ty = last_continuation(&self.block(label).carried());
                self.handler(Some(tag), label, |_| Takes::Continuation(ty))
            }
            Handle::OnSwitch { tag } => {
                Handler { tag: Some(tag), target: 0, payload: 0, takes: Takes::Switch }
            }
        });
        let handlers = handlers.collect();
        let handlers = self.add_handlers(handlers);
        let service = Service::Resume { with, handlers: (handlers.start, handlers.end) };
        self.serve(service, operands + 1, &[]);
        self.push_all(kinds(self.module.ty(ty).func().results()));
    }
}

fn last_continuation(types: &[ValType]) -> DefinedType {
    match types.last() {
        Some(&ValType::Ref(RefType {
            heap: HeapType::Defined(ty) | HeapType::Exact(ty), ..
        })) => ty,
        _ => unreachable!("{VALIDATED}"),
    }
}
