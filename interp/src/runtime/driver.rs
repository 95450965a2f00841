//! Runs a call from the host: it starts the handlers, and does what they leave for.

use std::sync::atomic::Ordering;

use super::stack::{Cursor, Stack, StackId};
use super::{Function, NO_INSTANCE, SiteId, Vm, entity};
use crate::exec::{self, Exit};
use crate::{Error, Frame, Result, Subject, Trap};

/// How often the host and WebAssembly may call each other in turn, each time on the native stack.
const MOST_ACTIVATIONS: usize = 200;

/// A call from the host.
pub struct Activation {
    serial: u64,
    /// The innermost of its stacks.
    pub stack: StackId,
}

/// Names an activation in a way that no other, in any store, can be taken for.
#[derive(Clone, Copy)]
pub struct ActivationId {
    store: u64,
    serial: u64,
    depth: usize,
}

/// Why [`Vm::run`] has returned. The words that go with it are in the caller's buffer.
pub enum Pause {
    /// With the results.
    Finished,
    /// With the arguments for the host's function `index`.
    Host { index: u32, caller: Option<u32> },
}

impl Vm {
    /// Prepares a call, which must in the end be given to [`Vm::end`].
    pub fn begin(&mut self, function: u32, arguments: &[u64]) -> Result<ActivationId> {
        let (depth, serial) = (self.activations.len(), self.activations_begun);
        let id = ActivationId { store: self.id, serial, depth };
        self.activations_begun += 1;
        let stack = self.stacks.create(&self.functions[function as usize], self.finish.address());
        self.activations.push(Activation { serial, stack });
        if self.stacks.activate(stack).is_err() || depth == MOST_ACTIVATIONS {
            self.end(id);
            return Err(Trap::StackExhausted.into());
        }
        self.stacks[stack].write(0, arguments);
        self.stacks[stack].unstarted = None;
        self.registers.accumulator = NO_INSTANCE.into();
        self.use_memory_of(function);
        Ok(id)
    }

    /// Makes `id` the innermost activation, if it is one of this store's. A host function has the
    /// store, and so may have exchanged it for another or left calls in it unfinished.
    #[inline]
    pub fn come_back_to(&mut self, id: ActivationId) -> bool {
        let found = self.activations.get(id.depth).filter(|_| id.store == self.id);
        let is_here = found.is_some_and(|activation| activation.serial == id.serial);
        while is_here && self.activations.len() > id.depth + 1 {
            self.pop_activation();
        }
        is_here
    }

    #[inline]
    pub fn end(&mut self, id: ActivationId) {
        if self.come_back_to(id) {
            self.pop_activation();
        }
    }

    fn pop_activation(&mut self) {
        let mut stack = self.activations.pop().map(|activation| activation.stack);
        while let Some(id) = stack {
            stack = self.stacks.release(id);
        }
    }

    pub(super) fn running(&self) -> Option<StackId> {
        self.activations.last().map(|activation| activation.stack)
    }

    pub(super) fn stack_id(&self) -> StackId {
        self.running().expect("a call is under way")
    }

    pub(super) fn stack(&mut self) -> &mut Stack {
        let id = self.stack_id();
        &mut self.stacks[id]
    }

    pub(super) fn set_running(&mut self, stack: StackId) {
        self.activations.last_mut().expect("a call is under way").stack = stack;
    }

    /// Runs the innermost activation until it ends or needs the host.
    #[inline]
    pub fn run(&mut self, words: &mut Vec<u64>) -> Result<Pause> {
        self.run_until_pause(words).map_err(|error| self.traced(error))
    }

    #[cold]
    fn traced(&self, error: Error) -> Error {
        error.leaving(self.backtrace())
    }

    fn run_until_pause(&mut self, words: &mut Vec<u64>) -> Result<Pause> {
        loop {
            match self.execute() {
                Exit::Serve => self.serve()?,
                Exit::Foreign => self.use_memory_of_top(),
                Exit::Overflow => self.grow_stack()?,
                Exit::Compile => {
                    let function = SiteId::before(self.registers.ip).function;
                    self.stack().top.ip = self.compile(function);
                }
                Exit::Trap => {
                    let trap = self.registers.trap.expect("a handler that traps says why");
                    return Err(self.trap_in_step(trap));
                }
                Exit::Host => return Ok(self.call_host(words)),
                Exit::Finish if self.finish_stack(words) => return Ok(Pause::Finished),
                Exit::Finish => {}
            }
        }
    }

    #[expect(unsafe_code)]
    fn execute(&mut self) -> Exit {
        let id = self.stack_id();
        let (stack, registers) = (&mut self.stacks[id], &mut self.registers);
        let base = stack.words.as_mut_ptr().expose_provenance();
        let Cursor { ip, header, pins } = stack.top;
        (registers.ip, registers.frame) = (ip, base + 8 * header);
        [registers.pin0, registers.pin1] = pins;
        // SAFETY: the top of a stack is always an entry, a label or a site, with the frame for it,
        // and whatever changes the running instance or moves a memory updates the registers.
        let exit = unsafe { exec::run(registers, base + 8 * stack.words.len()) };
        let (header, pins) = ((registers.frame - base) / 8, [registers.pin0, registers.pin1]);
        stack.top = Cursor { ip: registers.ip, header, pins };
        exit
    }

    pub(super) fn use_memory_of(&mut self, function: u32) {
        self.registers.memory = *entity(self.functions[function as usize].memory);
    }

    /// For a running frame that is at a site.
    pub(super) fn use_memory_of_top(&mut self) {
        let ip = self.stack().top.ip;
        if ip != self.finish.address() as usize {
            self.use_memory_of(SiteId::before(ip).function);
        }
    }

    fn grow_stack(&mut self) -> Result<()> {
        let (id, top) = (self.stack_id(), self.stack().top);
        let (function, code, _) = self.step_at(top.ip);
        let (entry, needed) = (function.entry, top.index(&code.body, code.body.slots));
        let bytes = self.stacks.grow(id, needed).map_err(|trap| self.trap_in_step(trap))?;
        self.heap.charge(bytes);
        self.stack().top.ip = entry;
        Ok(())
    }

    /// Traps in the innermost frame, and pops it because it is not at a site.
    fn trap_in_step(&mut self, trap: Trap) -> Error {
        let error = match trap {
            Trap::UndefinedElement
            | Trap::UninitializedElement
            | Trap::IndirectCallTypeMismatch => {
                trap.about(Subject::Element(self.registers.accumulator))
            }
            Trap::Interrupted => {
                self.interrupt.store(false, Ordering::Relaxed);
                trap.into()
            }
            _ => trap.into(),
        };
        let ip = self.stack().top.ip;
        let (function, _, offset) = self.step_at(ip);
        let error = error.leaving(self.describe(function, offset).into_iter());
        self.pop_frame();
        error
    }

    #[inline]
    fn pop_frame(&mut self) {
        let stack = self.stack();
        stack.top = stack.caller(stack.top);
    }

    fn backtrace(&self) -> impl Iterator<Item = Frame> {
        let frames = self.chain().flat_map(|id| self.frames(&self.stacks[id]));
        let sites = frames.filter_map(|cursor| self.site(cursor.ip));
        sites.filter_map(|(function, _, site)| self.describe(function, site.offset))
    }

    /// The host function on top of the stack, and the index of its arguments.
    #[inline]
    fn host_frame(&mut self) -> (&Function, usize) {
        let top = self.stack().top;
        let function = &self.functions[SiteId::before(top.ip).function as usize];
        (function, top.header - function.ty.exchange_slots() as usize)
    }

    fn call_host(&mut self, arguments: &mut Vec<u64>) -> Pause {
        let (&Function { index, ty, .. }, start) = self.host_frame();
        arguments.clear();
        arguments.extend(&self.stack().words[start..][..ty.param_slots() as usize]);
        let caller = Some(self.registers.accumulator as u32).filter(|&id| id != NO_INSTANCE);
        Pause::Host { index, caller }
    }

    /// Goes on after a host function.
    pub fn return_from_host(&mut self, results: &[u64]) {
        match *results {
            [] => {}
            [result] => self.registers.accumulator = result,
            _ => {
                let start = self.host_frame().1;
                self.stack().write(start, results);
            }
        }
        self.pop_frame();
        self.use_memory_of_top();
    }

    /// Goes on after a host function that has failed, if that was by an exception which is caught.
    pub fn fail_from_host(&mut self, error: Error) -> Result<()> {
        match error {
            Error::Exception(exception, _)
                if exception.exception_of(self).is_some_and(|it| self.catch(it)) =>
            {
                Ok(())
            }
            error => Err(self.traced(error)),
        }
    }

    /// Hands the results of the running stack to its parent, or else tells that they are the host's.
    fn finish_stack(&mut self, results: &mut Vec<u64>) -> bool {
        let (id, accumulator) = (self.stack_id(), self.registers.accumulator);
        let stack = &mut self.stacks[id];
        if stack.ty.returns_in_accumulator() {
            stack.words[0] = accumulator;
        }
        results.clear();
        results.extend(&stack.words[..stack.ty.result_slots() as usize]);
        let Some(parent) = stack.parent else { return true };
        self.stacks.release(id);
        self.set_running(parent);
        let base = self.service_frame().base;
        self.stack().write(base, results);
        self.use_memory_of_top();
        false
    }
}
