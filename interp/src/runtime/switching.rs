//! Continuations. One is a chain of suspended stacks, and its object holds the innermost of them until
//! it is used. Each service allocates first, while the collector can still make sense of its operands.

use std::ops::Range;

use super::object::Object;
use super::services::ServiceFrame;
use super::stack::StackId;
use super::unwind::Landing;
use super::{Function, SiteId, Vm, entity};
use crate::ops::{Kind, Resumption, Service, Takes};
use crate::types::FIRST_FIELD;
use crate::{DefinedType, Result, Subject, Trap};

/// The innermost stack of a continuation that has not been used.
pub fn stack_of(continuation: Object) -> Option<StackId> {
    continuation.read::<u32>(FIRST_FIELD).checked_sub(1)
}

fn hold(continuation: Object, stack: StackId) -> u64 {
    continuation.write(FIRST_FIELD, stack + 1);
    continuation.reference()
}

/// The stack of the continuation that `reference` is, and the object to mark as used.
fn unused(reference: u64) -> Result<(StackId, Object), Trap> {
    let object = Object::non_null(reference).ok_or(Trap::NullContinuation)?;
    Ok((stack_of(object).ok_or(Trap::ContinuationConsumed)?, object))
}

fn consume(reference: u64) -> Result<StackId, Trap> {
    let (stack, object) = unused(reference)?;
    object.write(FIRST_FIELD, 0u32);
    Ok(stack)
}

impl Vm {
    pub(super) fn cont_new(&mut self, ty: DefinedType, base: usize) -> Result<(), Trap> {
        let continuation = self.allocate(ty, 0)?;
        let function = Some(self.stack().words[base]).filter(|&function| function != 0);
        let function: &Function = entity(function.ok_or(Trap::NullFunction)?);
        let stack = self.stacks.create(function, self.finish.address());
        self.heap.charge(8 * self.stacks[stack].words.len() as u64);
        self.stack().words[base] = hold(continuation, stack);
        Ok(())
    }

    pub(super) fn cont_bind(
        &mut self,
        from: DefinedType,
        to: DefinedType,
        base: usize,
    ) -> Result<(), Trap> {
        let continuation = self.allocate(to, 0)?;
        let end = base + (from.func().param_slots() - to.func().param_slots()) as usize;
        let (own, target) = (self.stack_id(), consume(self.stack().words[end])?);
        self.deliver(own, base..end, target);
        let mut index = base;
        for ty in &from.func().params()[..from.func().params().len() - to.func().params().len()] {
            let reference = (ty.kind() == Kind::Ref).then(|| self.stacks[own].words[index]);
            self.stacks[target].bound.extend(reference);
            index += ty.kind().slots() as usize;
        }
        self.stack().words[base] = hold(continuation, target);
        Ok(())
    }

    pub(super) fn resume(&mut self, with: Resumption, frame: ServiceFrame) -> Result<()> {
        let (own, base) = (self.stack_id(), frame.base);
        let (operands, exception) = match with {
            Resumption::Arguments(slots) => (slots, None),
            Resumption::Throw(tag) => {
                let tag = self.instances[frame.instance].tags[tag as usize];
                (
                    self.tags[tag as usize].param_slots(),
                    Some(self.exception_of_operands(tag, base)?),
                )
            }
            Resumption::ThrowRef => {
                let [exception, continuation] = self.stack().read(base);
                unused(continuation)?;
                (1, Some(Object::non_null(exception).ok_or(Trap::NullException)?))
            }
        };
        let end = base + operands as usize;
        let target = consume(self.stack().words[end])?;
        self.attach(target, own)?;
        if let Some(exception) = exception {
            return self.throw(exception);
        }
        self.deliver(own, base..end, target);
        self.go_on(frame);
        Ok(())
    }

    pub(super) fn suspend(&mut self, tag: u32, frame: ServiceFrame) -> Result<()> {
        let (outermost, landing) = self.delimiter(tag, frame, false)?;
        let tag = self.instances[frame.instance].tags[tag as usize];
        let Takes::Continuation(ty) = landing.handler.takes else {
            unreachable!("it is no switch")
        };
        let continuation = self.allocate(ty, 0)?;
        let own = self.detach(outermost, frame.base);
        self.land(&landing);
        self.stack().inbox = landing.slots + landing.handler.payload as usize;
        let payload = self.tags[tag as usize].param_slots() as usize;
        self.deliver(own, frame.base..frame.base + payload, landing.stack);
        self.deliver_word(hold(continuation, own), landing.stack);
        Ok(())
    }

    pub(super) fn switch(
        &mut self,
        tag: u32,
        arguments: u32,
        ty: DefinedType,
        frame: ServiceFrame,
    ) -> Result<()> {
        let continuation = self.allocate(ty, 0)?;
        let end = frame.base + arguments as usize;
        let target = consume(self.stack().words[end])?;
        let (outermost, landing) = self.delimiter(tag, frame, true)?;
        let own = self.detach(outermost, frame.base);
        self.deliver(own, frame.base..end, target);
        self.deliver_word(hold(continuation, own), target);
        self.attach(target, landing.stack)?;
        self.go_on(frame);
        Ok(())
    }

    /// The nearest `resume` that handles the tag that `frame` calls `index`, and the stack that it resumed.
    fn delimiter(
        &self,
        index: u32,
        frame: ServiceFrame,
        is_switch: bool,
    ) -> Result<(StackId, Landing)> {
        let tag = self.instances[frame.instance].tags[index as usize];
        let resumer = |child| {
            let stack = self.stacks[child].parent?;
            let frame = self.stacks[stack].top;
            let (function, code, site) = self.site(frame.ip)?;
            let Service::Resume { handlers: (start, end), .. } = site.service? else { return None };
            let tags = &self.instances[function.instance as usize].tags;
            let handler = code.body.handlers_in(start..end).iter().find(|handler| {
                handler.tag.is_some_and(|own| tags[own as usize] == tag)
                    && matches!(handler.takes, Takes::Switch) == is_switch
            })?;
            Some((child, code.landing(function.id, stack, frame, *handler)))
        };
        self.chain()
            .find_map(resumer)
            .ok_or_else(|| Trap::UnhandledSuspension.about(Subject::Tag(index)))
    }

    /// Suspends the stacks from the running one out to `outermost`, and gives the former.
    fn detach(&mut self, outermost: StackId, inbox: usize) -> StackId {
        let innermost = self.stack_id();
        self.stacks[outermost].parent = None;
        self.stacks[innermost].inbox = inbox;
        let mut next = Some(innermost);
        while let Some(id) = next {
            self.stacks.deactivate(id);
            next = self.stacks[id].parent;
        }
        innermost
    }

    /// Makes the chain that ends in `innermost` the running one, within `parent`.
    fn attach(&mut self, innermost: StackId, parent: StackId) -> Result<(), Trap> {
        self.set_running(innermost);
        self.stacks[innermost].bound.clear();
        let mut id = innermost;
        loop {
            let fits = self.stacks.activate(id);
            let Some(outer) = self.stacks[id].parent else {
                self.stacks[id].parent = Some(parent);
                return fits;
            };
            id = outer;
        }
    }

    /// Lets the stack that was just attached by the code of `frame` run.
    fn go_on(&mut self, frame: ServiceFrame) {
        let stack = self.stack();
        let function =
            stack.unstarted.take().unwrap_or_else(|| SiteId::before(stack.top.ip).function);
        self.use_memory_of(function);
        self.registers.accumulator = frame.instance as u64;
    }

    fn deliver(&mut self, from: StackId, words: Range<usize>, to: StackId) {
        words.for_each(|index| self.deliver_word(self.stacks[from].words[index], to));
    }

    fn deliver_word(&mut self, word: u64, to: StackId) {
        let stack = &mut self.stacks[to];
        stack.words[stack.inbox] = word;
        stack.inbox += 1;
    }
}
