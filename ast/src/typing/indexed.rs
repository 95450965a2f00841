//! The effects of the instructions whose immediates are all indices.

use super::stepper::{memory_address, table_address};
use super::{Frame, Stepper, Type, TypeList};
use crate::{HeapType, Index, Indexed, Paired, RefType, ValType};

const I32: Type = Type::I32;

impl<L: TypeList> Stepper<'_, L> {
    #[inline]
    pub(super) fn indexed(&mut self, op: Indexed, index: Index) -> Option<()> {
        use Indexed::*;
        let Self { catalog, effect, locals, .. } = self;
        let catalog = *catalog;
        let global = || catalog.global(index).map_or(Type::Any, |global| global.ty.into());
        let memory = || memory_address(catalog, index);
        let table = || table_address(catalog, index);
        let entry = || catalog.table(index).map_or(Type::Ref, |table| table.element.into());
        let (instance, fresh) = (Type::instance_of(index), Type::fresh(index));
        match op {
            LocalGet => effect.results.push(|| locals.ty(index)),
            LocalSet => effect.operands.push(|| locals.ty(index)),
            LocalTee => {
                effect.operands.push(|| locals.ty(index));
                effect.results.push(|| locals.ty(index));
            }
            GlobalGet => effect.results.push(global),
            GlobalSet => effect.operands.push(global),

            Br => self.leave(self.frame(index)?.label_types()),
            BrIf => {
                self.pass_on(self.frame(index)?.label_types());
                self.effect.add([I32], []);
            }
            BrOnNull => {
                self.pass_on(self.frame(index)?.label_types());
                self.effect.add([Type::Ref], [Type::Ref]);
            }
            BrOnNonNull => {
                self.pass_on_below_top(index)?;
                self.effect.add([Type::Ref], []);
            }
            Call | ReturnCall => self.call(catalog.func(index)?, op == ReturnCall),
            CallRef | ReturnCallRef => {
                self.call(catalog.func_type(index)?, op == ReturnCallRef);
                self.effect.add([instance], []);
            }
            Throw | Suspend => self.call(catalog.tag(index)?, op == Throw),
            Rethrow => effect.goes_on = false,
            RefFunc => effect.results.push(|| Type::non_null(catalog.func_heap_type(index))),
            ContNew => {
                let func = catalog.cont_target(index).map_or(Type::Ref, Type::instance_of);
                effect.add([func], [fresh]);
            }

            MemorySize => effect.add([], [memory()]),
            MemoryGrow => effect.add([memory()], [memory()]),
            MemoryFill => effect.add([memory(), I32, memory()], []),
            TableGet => effect.add([table()], [entry()]),
            TableSet => effect.add([table(), entry()], []),
            TableSize => effect.add([], [table()]),
            TableGrow => effect.add([entry(), table()], [table()]),
            TableFill => effect.add([table(), entry(), table()], []),
            DataDrop | ElemDrop => {}

            StructNew | StructNewDesc | StructNewDefault | StructNewDefaultDesc => {
                if matches!(op, StructNew | StructNewDesc) {
                    let fields = catalog.struct_fields(index)?;
                    effect.operands.extend(fields.iter().map(|field| field.ty.into()));
                }
                if matches!(op, StructNewDesc | StructNewDefaultDesc) {
                    self.effect.add([self.descriptor(HeapType::Exact(index))], []);
                }
                self.effect.add([], [fresh]);
            }
            RefGetDesc => {
                let descriptor = self.descriptor(HeapType::Concrete(index)).as_reference();
                let descriptor = descriptor.map_or(Type::Ref, |ty| Type::non_null(ty.heap));
                self.effect.add([instance], [descriptor]);
            }
            ArrayNew => self.effect.add([self.element(index), I32], [fresh]),
            ArrayNewDefault => effect.add([I32], [fresh]),
            ArrayGet | ArrayGetS | ArrayGetU => {
                self.effect.add([instance, I32], [self.element(index)]);
            }
            ArraySet => self.effect.add([instance, I32, self.element(index)], []),
            ArrayFill => self.effect.add([instance, I32, self.element(index), I32], []),
        }
        Some(())
    }

    pub(super) fn paired(&mut self, op: Paired, [first, second]: [Index; 2]) -> Option<()> {
        use Paired::*;
        let (catalog, effect) = (self.catalog, &mut self.effect);
        let field = || catalog.field(first, second).map_or(Type::Any, |field| field.ty.into());
        let instance = Type::instance_of(first);
        match op {
            StructGet | StructGetS | StructGetU => {
                effect.add([instance], []);
                effect.results.push(field);
            }
            StructSet => {
                effect.add([instance], []);
                effect.operands.push(field);
            }
            ArrayNewData | ArrayNewElem => effect.add([I32, I32], [Type::fresh(first)]),
            ArrayCopy => effect.add([instance, I32, Type::instance_of(second), I32, I32], []),
            ArrayInitData | ArrayInitElem => effect.add([instance, I32, I32, I32], []),
            MemoryInit => effect.add([memory_address(catalog, first), I32, I32], []),
            TableInit => effect.add([table_address(catalog, first), I32, I32], []),
            MemoryCopy | TableCopy => {
                let address = if op == MemoryCopy { memory_address } else { table_address };
                let (to, from) = (address(catalog, first), address(catalog, second));
                effect.add([to, from, if to == I32 { to } else { from }], []);
            }
            ContBind => {
                let params = Frame::from(catalog.cont_type(first)?).param_types();
                let bound = params.len().checked_sub(catalog.cont_type(second)?.params.len())?;
                effect.operands.extend(params.take(bound));
                effect.add([instance], [Type::fresh(second)]);
            }
            Switch => {
                let (back, arguments) = catalog.cont_type(first)?.params.split_last()?;
                let ValType::Ref(RefType {
                    heap: HeapType::Concrete(back) | HeapType::Exact(back),
                    ..
                }) = catalog.expand(back.ty)
                else {
                    return None;
                };
                effect.operands.extend(arguments.iter().map(|param| param.ty.into()));
                effect.add([instance], []);
                effect.results.extend(Frame::from(catalog.cont_type(back)?).param_types());
            }
        }
        Some(())
    }
}
