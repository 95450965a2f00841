//! The state that handlers pass to each other in registers, and their only ways to touch it.

use std::ptr;

use bytemuck::{Pod, Zeroable};

use super::{Place, Stop};
use crate::Trap;
use crate::ops::{Accumulators, HEADER_SLOTS, Register, Value};

pub struct Machine {
    /// The next word of code.
    pub(super) ip: *const u32,
    /// The header of the running frame. Operands name slots by their distance from it in bytes.
    pub(super) frame: *mut Header,
    /// The first byte of the default memory, whose length is the word before.
    pub(super) memory: *mut u8,
    pub(super) pins: [u64; 2],
    pub(super) accumulators: Accumulators,
    /// The address that no frame may pass.
    pub(super) stack_end: usize,
    /// Where the state is left on the way out.
    pub(super) home: *mut Registers,
}

/// What is kept of a machine while the runtime works. Addresses are numbers here.
///
/// The pins lie apart, for reading both at once just after two stores would stall the processor.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Registers {
    pub pin0: u64,
    pub ip: usize,
    pub accumulator: u64,
    pub frame: usize,
    pub memory: usize,
    pub pin1: u64,
    pub trap: Option<Trap>,
}

/// What a callee keeps for its caller, between its arguments and its other locals.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Header {
    pub return_address: u64,
    /// The bytes back to the caller's header, plus [`Header::FOREIGN`] if that applies.
    pub distance: u64,
    pub pins: [u64; 2],
}

const _: () = assert!(size_of::<Header>() == 8 * HEADER_SLOTS as usize);

impl Header {
    /// The caller is of another instance, so a return must find its memory again.
    pub const FOREIGN: u64 = 1;
}

/// Why the handlers have returned to the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Exit {
    Trap,
    /// The frame of the function that is being entered does not fit the stack.
    Overflow,
    /// A function has returned to a caller of another instance.
    Foreign,
    /// The op before the instruction pointer wants its site's service.
    Serve,
    /// A function that has no code yet has been called.
    Compile,
    /// A host function has been called, by the instance in the accumulator.
    Host,
    /// The first function on the stack has returned.
    Finish,
}

impl Machine {
    #[inline]
    pub(super) fn new(home: &mut Registers, stack_end: usize) -> Self {
        let (f32, f64, vector) = Zeroable::zeroed();
        Self {
            ip: ptr::with_exposed_provenance(home.ip),
            frame: ptr::with_exposed_provenance_mut(home.frame),
            memory: ptr::with_exposed_provenance_mut(home.memory),
            pins: [home.pin0, home.pin1],
            accumulators: Accumulators { int: home.accumulator, f32, f64, vector },
            stack_end,
            home,
        }
    }

    #[inline(always)]
    pub(super) fn save(&self) {
        // SAFETY: `run` keeps its exclusive borrow of the registers until the machine is gone.
        let home = unsafe { &mut *self.home };
        (home.ip, home.frame, home.memory) =
            (self.ip.addr(), self.frame.addr(), self.memory.addr());
        (home.accumulator, [home.pin0, home.pin1]) = (self.accumulators.int, self.pins);
    }

    /// Takes a `T` from the code.
    #[inline(always)]
    pub(super) fn next<T: Copy>(&mut self) -> T {
        // SAFETY: threading wrote a `T` here, padded to whole words.
        unsafe {
            let value = self.ip.cast::<T>().read_unaligned();
            self.ip = self.ip.add(size_of::<T>().div_ceil(4));
            value
        }
    }

    /// Takes the name of a slot from the code.
    #[inline(always)]
    pub(super) fn next_slot<T>(&mut self) -> *mut T {
        let distance: i32 = self.next();
        self.frame.wrapping_byte_offset(distance as isize).cast()
    }

    #[inline(always)]
    pub(super) fn read<V: Value>(&mut self, place: Place) -> V {
        V::from_register(match place {
            Place::None => Zeroable::zeroed(),
            Place::Accumulator => *Register::accumulator(&mut self.accumulators),
            Place::Pin0 => *Register::pinned(&mut self.pins[0]),
            Place::Pin1 => *Register::pinned(&mut self.pins[1]),
            Place::Slot | Place::Both => load(self.next_slot()),
            Place::Immediate => return self.next(),
        })
    }

    #[inline(always)]
    pub(super) fn write<V: Value>(&mut self, place: Place, value: V) {
        let value = value.into_register();
        if let Place::Slot | Place::Both = place {
            store(self.next_slot(), value);
        }
        match place {
            Place::Accumulator | Place::Both => {
                *Register::accumulator(&mut self.accumulators) = value;
            }
            Place::Pin0 => *Register::pinned(&mut self.pins[0]) = value,
            Place::Pin1 => *Register::pinned(&mut self.pins[1]) = value,
            Place::None | Place::Slot | Place::Immediate => {}
        }
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, target: *const u32) -> Result<(), Stop> {
        self.ip = target;
        Err(Stop::Jump)
    }
}

/// Reads a slot, a field, or bytes of a memory.
#[inline(always)]
pub(super) fn load<T: Pod>(address: *const T) -> T {
    // SAFETY: a slot is within the frame that `Enter` made room for, a field is within an object of
    // its type, which the collector keeps alive, and any other address has had its bounds checked.
    unsafe { address.read_unaligned() }
}

/// Writes what [`load`] reads.
#[inline(always)]
pub(super) fn store<T: Pod>(address: *mut T, value: T) {
    // SAFETY: as for `load`, and no Rust reference to such a place exists while handlers run.
    unsafe { address.write_unaligned(value) }
}

// SAFETY: a header is four words, with no padding.
unsafe impl Zeroable for Header {}
// SAFETY: as above.
unsafe impl Pod for Header {}
