//! Follows the types of the values on the stack.

use super::{Catalog, Effect, Stepper, Type};
use crate::{HeapType, Indexed, Op, Plain, RefType, Text, ValType};

/// An instruction in its place, with aliases expanded.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    /// Its results are as precise as the operands found allow.
    pub effect: &'a Effect,
    /// The values taken, which are the topmost operands if the block held too few.
    pub found: &'a [Type],
    /// Whether the stack makes up whatever is missing: after a jump, or an unknown effect.
    pub is_bottomless: bool,
}

pub struct Tracker<'a> {
    stepper: Stepper<'a>,
    stack: Vec<Type>,
    found: Vec<Type>,
    block: Block,
    outer: Vec<Block>,
}

#[derive(Clone, Copy, Default)]
struct Block {
    floor: usize,
    is_bottomless: bool,
}

impl<'a> Tracker<'a> {
    pub fn new(stepper: Stepper<'a>) -> Self {
        let (stack, found, block, outer) = Default::default();
        Self { stepper, stack, found, block, outer }
    }

    pub fn stepper(&self) -> &Stepper<'a> {
        &self.stepper
    }

    /// The values that the innermost block holds.
    pub fn stack(&self) -> &[Type] {
        &self.stack[self.block.floor..]
    }

    pub fn step(&mut self, op: &'a Op<Text>) -> Option<Step<'_>> {
        let is_known = self.stepper.step(op).is_some();
        let is_bottomless = self.block.is_bottomless;
        let count = self.stepper.effect.operands.len().min(self.stack().len());
        self.found.clear();
        self.found.extend(self.stack.drain(self.stack.len() - count..));
        if is_known {
            self.stepper.effect.refine(self.stepper.catalog, op, &self.found);
        }
        self.cross_boundary(op);
        if is_known && self.stepper.effect.goes_on {
            self.stack.extend(self.stepper.effect.results.iter());
        } else {
            self.stack.truncate(self.block.floor);
            self.block.is_bottomless = true;
        }
        is_known.then_some(Step { effect: &self.stepper.effect, found: &self.found, is_bottomless })
    }

    fn cross_boundary(&mut self, op: &Op<Text>) {
        if op.opens() {
            self.outer.push(self.block);
            self.block = Block { floor: self.stack.len(), is_bottomless: false };
        } else if op.closes() {
            self.stack.truncate(self.block.floor);
            self.block = self.outer.pop().unwrap_or_default();
        } else if op.ends_arm() {
            self.stack.truncate(self.block.floor);
            self.block.is_bottomless = false;
        }
    }
}

impl Effect {
    /// Expands aliases, and sharpens the results of `op` that depend on the operands `found`.
    pub fn refine(&mut self, catalog: &Catalog, op: &Op<Text>, found: &[Type]) {
        for ty in self.operands.listed.iter_mut().chain(&mut self.results.listed) {
            if let Type::Val(alias @ ValType::Alias(_)) = ty {
                *alias = catalog.expand(*alias);
            }
        }
        let Some(result) = self.results.listed.last_mut() else { return };
        let top = found.last().and_then(|ty| ty.as_reference());
        match op {
            Op::Plain(Plain::Select) => {
                let mut arms = found.iter().rev().skip(1).copied();
                *result = arms.find(|&ty| ty != Type::Any).unwrap_or(Type::Any);
            }
            Op::Plain(Plain::RefAsNonNull) | Op::Indexed(Indexed::BrOnNull, _) => {
                *result = top.map_or(Type::Ref, |ty| Type::non_null(ty.heap));
            }
            Op::Plain(Plain::AnyConvertExtern | Plain::ExternConvertAny) => {
                if let Type::Val(ValType::Ref(converted)) = result {
                    converted.nullable = top.is_some_and(|ty| ty.nullable);
                }
            }
            Op::Indexed(Indexed::RefGetDesc, described) => {
                let is_exact = top.is_none_or(|ty| match ty.heap {
                    HeapType::Exact(ty) => {
                        match (catalog.sub_type(ty), catalog.sub_type(*described)) {
                            (Some(found), Some(described)) => std::ptr::eq(found, described),
                            _ => false,
                        }
                    }
                    HeapType::Concrete(_) => false,
                    HeapType::Abstract(_) => true,
                });
                if let Some(RefType { heap: HeapType::Concrete(ty), .. }) = result.as_reference()
                    && is_exact
                {
                    *result = Type::fresh(ty);
                }
            }
            _ => {}
        }
    }
}
