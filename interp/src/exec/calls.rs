//! The steps that enter and leave functions. The words of a call end with its site, so that a return
//! address tells whose frame it belongs to.

use std::hint::cold_path;
use std::marker::PhantomData;
use std::ptr;

use super::machine::{load, store};
use super::steps::move_slots;
use super::{Exit, Flow, Header, Machine, Place, Places, Port, Step, Stop, identify};
use crate::Trap;
use crate::ops::Value;
use crate::runtime::{Function, entity};

const CALLEE: [Port; 4] = [Port::source::<u64>(), Port::NONE, Port::NONE, Port::NONE];

/// Opens every function. Its sources are the pins, and its word the bytes it needs from the header on.
pub struct Enter;

impl Step for Enter {
    const ID: u64 = identify("Enter", 0);
    const PORTS: [Port; 4] = [Port::SLOT_OR_ZERO, Port::SLOT_OR_ZERO, Port::NONE, Port::NONE];

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        m.pins = [m.read(at.a), m.read(at.b)];
        if m.frame.addr() + m.next::<u32>() as usize > m.stack_end {
            cold_path();
            return Err(Stop::Exit(Exit::Overflow));
        }
        Ok(())
    }
}

impl Machine {
    /// Takes the distance to the callee's header and the site from the code, and moves to that frame.
    #[inline(always)]
    fn push_frame(&mut self, flags: u64) {
        let (distance, _site) = (u64::from(self.next::<u32>()), self.next::<u64>());
        let return_address = self.ip.expose_provenance() as u64;
        self.frame = self.frame.wrapping_byte_add(distance as usize);
        store(self.frame, Header { return_address, distance: distance | flags, pins: self.pins });
    }

    /// Takes the caller's instance from the code, and moves to the callee's. Gives the code to jump
    /// to, and the flags for the header.
    #[inline(always)]
    fn find(&mut self, callee: u64) -> Result<(*const u32, u64), Trap> {
        let instance: u32 = self.next();
        if callee == 0 {
            return Err(Trap::NullFunction);
        }
        let callee: &Function = entity(callee);
        let entry = ptr::with_exposed_provenance(callee.entry);
        if callee.instance == instance {
            return Ok((entry, 0));
        }
        cold_path();
        self.memory = ptr::with_exposed_provenance_mut(*entity(callee.memory));
        self.accumulators.int = instance.into();
        Ok((entry, Header::FOREIGN))
    }
}

/// Its words are the callee's code, the distance to its header, and the site.
pub struct Call;

impl Step for Call {
    const ID: u64 = identify("Call", 0);
    const PORTS: [Port; 4] = [Port::NONE; 4];

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        let entry = m.next();
        m.push_frame(0);
        m.jump(entry)
    }
}

/// Its words are the caller's instance, the distance to the callee's header, and the site.
pub struct CallRef;

impl Step for CallRef {
    const ID: u64 = identify("CallRef", 0);
    const PORTS: [Port; 4] = CALLEE;

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let callee = m.read(at.a);
        let (entry, flags) = m.find(callee)?;
        m.push_frame(flags);
        m.jump(entry)
    }
}

/// Its words are the caller's instance, those of a move of the arguments, and the callee's header.
pub struct TailCall;

impl Step for TailCall {
    const ID: u64 = identify("TailCall", 0);
    const PORTS: [Port; 4] = CALLEE;

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let callee = m.read(at.a);
        let (entry, flags) = m.find(callee)?;
        let (dst, src, count) = (m.next_slot(), m.next_slot(), m.next());
        let shift = i64::from(m.next::<i32>());
        if shift == 0 && flags == 0 {
            move_slots(dst, src, count);
            return m.jump(entry);
        }
        let header = load(m.frame);
        move_slots(dst, src, count);
        m.frame = m.frame.wrapping_byte_offset(shift as isize);
        let distance = header.distance.wrapping_add_signed(shift) | flags;
        store(m.frame, Header { distance, ..header });
        m.jump(entry)
    }
}

/// Returns a `V` in the accumulator, unless that is `()`.
pub struct Return<V>(PhantomData<V>);

impl<V: Value> Step for Return<V> {
    const ID: u64 = identify("Return", identify(V::NAME, 0));
    const PORTS: [Port; 4] = [Port::source::<V>(), Port::NONE, Port::NONE, Port::NONE];

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        if size_of::<V>() > 0 {
            let result: V = m.read(at.a);
            m.write(Place::Accumulator, result);
        }
        let Header { return_address, distance, pins } = load(m.frame);
        let target = ptr::with_exposed_provenance(return_address as usize);
        (m.frame, m.pins) = (m.frame.wrapping_byte_sub(distance as usize), pins);
        if distance & Header::FOREIGN == 0 {
            return m.jump(target);
        }
        cold_path();
        (m.ip, m.frame) = (target, m.frame.wrapping_byte_add(Header::FOREIGN as usize));
        Err(Stop::Exit(Exit::Foreign))
    }
}
