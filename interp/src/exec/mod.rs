//! The handlers that run threaded code.
//!
//! Code is a stream of 32-bit words: a handler's address, the operands of its steps, the next
//! handler's address, and so on. A step's meaning is written once. Where its operands are is a
//! constant that each handler is compiled for, and a superinstruction is a list of steps, as a type.
//!
//! Everything here trusts the code: that `thread` wrote for each step just what the step reads, and
//! that it was lowered from a valid function, so that every slot holds a value of the expected type.
#![expect(unsafe_code)]

pub mod calls;
mod dispatch;
mod machine;
pub mod memory;
mod places;
pub mod steps;

pub use dispatch::*;
pub use machine::{Exit, Header, Machine, Registers};
pub use places::{Place, Places, Port};

use crate::Trap;

/// Why the next step in the stream does not run.
pub enum Stop {
    /// The machine now points at another handler.
    Jump,
    Trap(Trap),
    Exit(Exit),
}

impl From<Trap> for Stop {
    #[inline(always)]
    fn from(trap: Trap) -> Self {
        Self::Trap(trap)
    }
}

pub type Flow = Result<(), Stop>;

/// The smallest unit of threaded code. It reads its sources, then any words of its own, then its result.
pub trait Step {
    /// Tells this step from all others.
    const ID: u64;
    /// The three sources and the result.
    const PORTS: [Port; 4];
    /// Whether the first two sources can change places, which halves the handlers.
    const COMMUTES: bool = false;
    /// Whether it has a word to skip, so that the place of a trap is never that of the step before.
    const IS_PADDED: bool = false;

    fn run(m: &mut Machine, at: Places) -> Flow;
}

/// Hashes a step's name and parameters into its [`Step::ID`].
const fn identify(name: &str, parameters: u64) -> u64 {
    let (mut hash, mut index) = (parameters.rotate_left(23) ^ 0xcbf2_9ce4_8422_2325, 0);
    while index < name.len() {
        hash = (hash ^ name.as_bytes()[index] as u64).wrapping_mul(0x100_0000_01b3);
        index += 1;
    }
    hash
}
