//! The steps that touch memories and the heap.

use std::marker::PhantomData;
use std::ptr;

use super::machine::{load, store};
use super::{Exit, Flow, Machine, Places, Port, Step, Stop, identify};
use crate::Trap;
use crate::ops::Value;
use crate::runtime::{Memory, entity};

/// A way from an address and a word of code to the place of a `V`.
pub trait Space {
    const ID: u64;
    type Address: Value;

    fn locate<V>(m: &mut Machine, address: Self::Address) -> Result<*mut V, Trap>;
}

/// The default memory. The word is the offset of the end of the access.
pub struct Linear;

impl Space for Linear {
    const ID: u64 = 0;
    type Address = u32;

    #[inline(always)]
    fn locate<V>(m: &mut Machine, address: u32) -> Result<*mut V, Trap> {
        let end = u64::from(address) + u64::from(m.next::<u32>());
        Ok(m.before(end)?.cast::<V>().wrapping_sub(1))
    }
}

/// The same with 64-bit addresses.
pub struct Linear64;

impl Space for Linear64 {
    const ID: u64 = 3;
    type Address = u64;

    #[inline(always)]
    fn locate<V>(m: &mut Machine, address: u64) -> Result<*mut V, Trap> {
        let end = address.saturating_add(m.next::<u32>().into());
        Ok(m.before(end)?.cast::<V>().wrapping_sub(1))
    }
}

/// The fields of a struct. The word is the offset.
pub struct Struct;

impl Space for Struct {
    const ID: u64 = 1;
    type Address = u64;

    #[inline(always)]
    fn locate<V>(m: &mut Machine, address: u64) -> Result<*mut V, Trap> {
        let field = address + u64::from(m.next::<u32>());
        if address == 0 { Err(Trap::NullStruct) } else { Native::locate(m, field) }
    }
}

/// The machine's own memory. There is no word.
pub struct Native;

impl Space for Native {
    const ID: u64 = 2;
    type Address = u64;

    #[inline(always)]
    fn locate<V>(_: &mut Machine, address: u64) -> Result<*mut V, Trap> {
        Ok(ptr::with_exposed_provenance_mut(address as usize))
    }
}

impl Machine {
    /// The address of the byte at `end`, if all before it are in the default memory.
    #[inline(always)]
    fn before(&self, end: u64) -> Result<*mut u8, Trap> {
        // SAFETY: every memory keeps its length in the word before its first byte. Another
        // thread can only make it larger, by one aligned store; unlike an atomic load, a volatile one
        // becomes part of the comparison.
        match end <= unsafe { self.memory.cast::<u64>().sub(1).read_volatile() } {
            true => Ok(self.memory.wrapping_add(end as usize)),
            false => Err(Trap::MemoryOutOfBounds),
        }
    }

    /// Takes the address of a memory from the code, and locates `count` of its bytes.
    #[inline(always)]
    fn span(&mut self, start: u64, count: u64) -> Result<*mut u8, Trap> {
        entity::<Memory>(self.next()).checked(start, count)
    }
}

pub struct Load<S, V>(PhantomData<(S, V)>);

impl<S: Space, V: Value> Step for Load<S, V> {
    const ID: u64 = identify("Load", identify(V::NAME, S::ID));
    const PORTS: [Port; 4] =
        [Port::source::<S::Address>(), Port::NONE, Port::NONE, Port::result::<V>()];

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let address = m.read(at.a);
        let value = load(S::locate::<V>(m, address)?);
        m.write(at.result, value);
        Ok(())
    }
}

pub struct Store<S, V>(PhantomData<(S, V)>);

impl<S: Space, V: Value> Step for Store<S, V> {
    const ID: u64 = identify("Store", identify(V::NAME, S::ID));
    const PORTS: [Port; 4] =
        [Port::source::<S::Address>(), Port::source::<V>(), Port::NONE, Port::NONE];

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let (address, value) = (m.read(at.a), m.read::<V>(at.b));
        store(S::locate(m, address)?, value);
        Ok(())
    }
}

const BULK_PORTS: [Port; 4] =
    [Port::source::<u64>(), Port::source::<u64>(), Port::source::<u64>(), Port::NONE];

/// Its words are the addresses of the memories to write and to read.
pub struct CopyMemory;

impl Step for CopyMemory {
    const ID: u64 = identify("CopyMemory", 0);
    const PORTS: [Port; 4] = BULK_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let (to, from, count) = (m.read(at.a), m.read(at.b), m.read(at.c));
        // SAFETY: `span` checks that each is within its memory.
        unsafe { m.span(to, count)?.copy_from(m.span(from, count)?, count as usize) };
        Ok(())
    }
}

/// Its word is the address of the memory.
pub struct FillMemory;

impl Step for FillMemory {
    const ID: u64 = identify("FillMemory", 0);
    const PORTS: [Port; 4] = BULK_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let (to, byte, count) = (m.read(at.a), m.read::<u64>(at.b), m.read(at.c));
        // SAFETY: `span` checks that it is within the memory.
        unsafe { m.span(to, count)?.write_bytes(byte as u8, count as usize) };
        Ok(())
    }
}

/// Takes a free cell into the accumulator. Its words are the list of such cells, a type and a site.
pub struct Allocate;

impl Step for Allocate {
    const ID: u64 = identify("Allocate", 0);
    const PORTS: [Port; 4] = [Port::NONE; 4];

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        let (list, ty, _site): (*mut u64, u64, u64) = (m.next(), m.next(), m.next());
        m.accumulators.int = load(list);
        if m.accumulators.int == 0 {
            return Err(Stop::Exit(Exit::Serve));
        }
        let header = ptr::with_exposed_provenance_mut(m.accumulators.int as usize);
        store(list, load(header));
        store(header, ty);
        Ok(())
    }
}
