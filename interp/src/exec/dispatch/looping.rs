//! One handler a step, called from a loop. It is slow, but quick to compile and needs no optimiser.

use crate::exec::{Exit, Machine, Places, Registers, Step, Stop};

pub type Handler = fn(&mut Machine) -> Result<(), Stop>;

/// Whether a word with the places follows the address of each handler.
pub const READS_PLACES: bool = true;

/// Any processor will do.
pub fn check_processor() -> crate::Result<()> {
    Ok(())
}

pub(super) fn select<S: Step>(_: Places) -> Handler {
    |m| {
        let at = Places::numbered(m.next());
        S::run(m, at)
    }
}

pub(super) fn start(mut m: Machine) -> Exit {
    let (exit, trap) = loop {
        match m.next::<Handler>()(&mut m) {
            Ok(()) | Err(Stop::Jump) => {}
            Err(Stop::Trap(trap)) => break (Exit::Trap, Some(trap)),
            Err(Stop::Exit(exit)) => break (exit, None),
        }
    };
    m.save();
    // SAFETY: `run` keeps its exclusive borrow of the registers until the machine is gone.
    unsafe { *m.home = Registers { trap, ..*m.home } };
    exit
}
