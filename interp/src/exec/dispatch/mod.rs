//! Makes handlers of steps. Where the build has tail calls, a handler is compiled for the places of
//! its operands and ends by calling the next. Elsewhere it reads the places, and returns to a loop.

use super::{Exit, Machine, Places, Port, Registers, Step};

#[cfg_attr(tail_calls, path = "tail_calls.rs")]
#[cfg_attr(not(tail_calls), path = "looping.rs")]
mod backend;

pub use backend::*;

/// Runs code until it needs the runtime.
///
/// # Safety
/// The registers must be those of a frame of live threaded code, on a stack that ends at `stack_end`.
#[inline]
pub unsafe fn run(registers: &mut Registers, stack_end: usize) -> Exit {
    backend::start(Machine::new(registers, stack_end))
}

/// What threading needs to know of a step.
pub struct Template {
    #[cfg_attr(
        any(not(tail_calls), feature = "profile"),
        expect(dead_code, reason = "nothing is fused")
    )]
    pub id: u64,
    #[cfg(feature = "profile")]
    pub name: fn() -> &'static str,
    pub ports: [Port; 4],
    pub commutes: bool,
    pub is_padded: bool,
    /// The address of the handler for some places.
    pub handler: fn(Places) -> Handler,
}

impl Template {
    pub const fn of<S: Step>() -> Self {
        let handler = backend::select::<S>;
        Self {
            id: S::ID,
            #[cfg(feature = "profile")]
            name: std::any::type_name::<S>,
            ports: S::PORTS,
            commutes: S::COMMUTES,
            is_padded: S::IS_PADDED,
            handler,
        }
    }
}
