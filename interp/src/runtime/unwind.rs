//! Exceptions. Nothing is done for a `try` until something is thrown.

use std::iter::successors;

use super::Vm;
use super::object::Object;
use super::stack::{Cursor, StackId};
use crate::ops::{Handler, Takes};
use crate::types::{EXCEPTION_PAYLOAD, FIRST_FIELD};
use crate::{Backtrace, Error, Result, Rooted, Trap};

/// A frame that takes an exception or a suspension.
pub struct Landing {
    pub stack: StackId,
    /// The frame, at the handler's target.
    pub frame: Cursor,
    /// The index of its slot 0.
    pub slots: usize,
    pub function: u32,
    pub handler: Handler,
}

impl Vm {
    /// An exception whose payload is zeros.
    pub fn new_exception(&mut self, tag: u32) -> Result<Object, Trap> {
        let exception = self.allocate(self.tags[tag as usize].exception(), 0)?;
        exception.write(FIRST_FIELD, tag);
        Ok(exception)
    }

    /// An exception whose payload is the operands at `base`.
    pub(super) fn exception_of_operands(&mut self, tag: u32, base: usize) -> Result<Object, Trap> {
        let exception = self.new_exception(tag)?;
        let operands = &self.stack().words[base..];
        with_payload(exception, |payload| payload.copy_from_slice(&operands[..payload.len()]));
        Ok(exception)
    }

    pub(super) fn throw(&mut self, exception: Object) -> Result<()> {
        match self.catch(exception) {
            true => Ok(()),
            false => {
                Err(Error::Exception(Rooted::of(self, exception.reference()), Backtrace::default()))
            }
        }
    }

    /// Unwinds to the handler for `exception`. If there is none, everything stays as it is.
    pub(super) fn catch(&mut self, exception: Object) -> bool {
        let tag = tag_of(exception);
        let Some(landing) = self.chain().find_map(|stack| self.catcher(stack, tag)) else {
            return false;
        };
        let mut unwound = self.stack_id();
        while unwound != landing.stack {
            unwound = self.stacks.release(unwound).expect("the handler is further out");
        }
        self.land(&landing);
        let (Landing { slots, handler, .. }, stack) = (landing, self.stack());
        if handler.tag.is_some() {
            with_payload(exception, |payload| {
                stack.write(slots + handler.payload as usize, payload)
            });
        }
        if let Takes::Exception(slot) = handler.takes {
            stack.words[slots + slot as usize] = exception.reference();
        }
        true
    }

    fn catcher(&self, stack: StackId, tag: u32) -> Option<Landing> {
        self.frames(&self.stacks[stack]).find_map(|frame| {
            let (function, code, site) = self.site(frame.ip)?;
            let region = |index: Option<u32>| Some(&code.body.regions[index? as usize]);
            let regions = successors(Some(region(site.region)?), |inner| region(inner.outer));
            let tags = &self.instances[function.instance as usize].tags;
            let mut handlers =
                regions.flat_map(|region| code.body.handlers_in(region.handlers.clone()));
            let handler =
                handlers.find(|handler| handler.tag.is_none_or(|own| tags[own as usize] == tag))?;
            Some(code.landing(function.id, stack, frame, *handler))
        })
    }

    /// Makes the landing's frame the running one.
    pub(super) fn land(&mut self, landing: &Landing) {
        self.set_running(landing.stack);
        self.stacks[landing.stack].top = landing.frame;
        self.use_memory_of(landing.function);
    }
}

impl super::function::Code {
    pub(super) fn landing(
        &self,
        function: u32,
        stack: StackId,
        frame: Cursor,
        handler: Handler,
    ) -> Landing {
        let ip = self.address_of(handler.target);
        Landing {
            stack,
            frame: Cursor { ip, ..frame },
            slots: frame.index(&self.body, 0),
            function,
            handler,
        }
    }
}

pub fn tag_of(exception: Object) -> u32 {
    exception.read(FIRST_FIELD)
}

/// Lends `work` the values of an exception, as slots hold them.
pub fn with_payload<R>(exception: Object, work: impl FnOnce(&mut [u64]) -> R) -> R {
    let bytes = exception.ty().layout().size - EXCEPTION_PAYLOAD;
    exception.with_bytes(EXCEPTION_PAYLOAD.into(), bytes.into(), |bytes| {
        work(bytemuck::cast_slice_mut(bytes))
    })
}
