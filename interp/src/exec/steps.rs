//! The steps that compute, copy and branch.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};

use super::machine::{load, store};
use super::{Exit, Flow, Machine, Place, Places, Port, Step, Stop, identify};
use crate::Trap;
use crate::ops::{Flags, Function, Shape, Value};

const NO_PORTS: [Port; 4] = [Port::NONE; 4];

/// Every row of the tables of operations is a step.
impl<F: Function> Step for F {
    const ID: u64 = identify(F::NAME, 0);
    const PORTS: [Port; 4] = [
        match Shape::of::<F>().first_may_be_constant {
            true => Port::source::<F::A>(),
            false => Port::variable::<F::A>(),
        },
        later_source::<F::B>(F::FLAGS & Flags::FIXED_B != 0),
        later_source::<F::C>(F::FLAGS & Flags::FIXED_C != 0),
        Port::result::<F::Result>(),
    ];
    const COMMUTES: bool = F::FLAGS & Flags::COMMUTES != 0;
    const IS_PADDED: bool = F::FLAGS & Flags::TRAPS != 0;

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let result = evaluate::<F>(m, at)?;
        m.write(at.result, result);
        Ok(())
    }
}

const fn later_source<V: Value>(is_fixed: bool) -> Port {
    if is_fixed { Port::fixed::<V>() } else { Port::source::<V>() }
}

#[inline(always)]
fn evaluate<F: Function>(m: &mut Machine, at: Places) -> Result<F::Result, Trap> {
    let (a, b, c) = (m.read(at.a), m.read(at.b), m.read(at.c));
    if F::IS_PADDED {
        m.next::<u32>();
    }
    let result = F::apply(a, b, c);
    if const { F::FLAGS & Flags::BLAMES_A != 0 } && result.is_err() {
        m.write(Place::Accumulator, a);
    }
    result
}

pub struct Copy<V>(PhantomData<V>);

impl<V: Value> Step for Copy<V> {
    const ID: u64 = identify("Copy", identify(V::NAME, 0));
    const PORTS: [Port; 4] =
        [Port::source::<V>(), Port::NONE, Port::NONE, Port::destination::<V>()];

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let value: V = m.read(at.a);
        m.write(at.result, value);
        Ok(())
    }
}

/// Copies slots downwards. Its words are the destination, the source and the count.
pub struct Move;

impl Step for Move {
    const ID: u64 = identify("Move", 0);
    const PORTS: [Port; 4] = NO_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        move_slots(m.next_slot(), m.next_slot(), m.next());
        Ok(())
    }
}

#[inline(always)]
pub(super) fn move_slots(dst: *mut u64, src: *mut u64, count: u32) {
    for index in 0..count as usize {
        // SAFETY: both runs are within the frame. Volatile keeps the short loop from becoming a call.
        unsafe { dst.add(index).write_volatile(src.add(index).read()) };
    }
}

/// Zeroes `COUNT` slots. Its word is the first.
pub struct Zero<const COUNT: usize>;

impl<const COUNT: usize> Step for Zero<COUNT> {
    const ID: u64 = identify("Zero", COUNT as u64);
    const PORTS: [Port; 4] = NO_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        store(m.next_slot(), [0u64; COUNT]);
        Ok(())
    }
}

/// Its word is the target.
pub struct Jump;

impl Step for Jump {
    const ID: u64 = identify("Jump", 0);
    const PORTS: [Port; 4] = NO_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        let target = m.next();
        m.jump(target)
    }
}

/// Jumps if the truth of the test is `WHEN`. Its word is the target.
pub struct Branch<F, const WHEN: bool>(PhantomData<F>);

impl<F: Function<Result = u32>, const WHEN: bool> Step for Branch<F, WHEN> {
    const ID: u64 = identify("Branch", F::ID ^ WHEN as u64);
    const PORTS: [Port; 4] = [F::PORTS[0], F::PORTS[1], Port::NONE, Port::NONE];
    const COMMUTES: bool = F::COMMUTES;

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let (holds, target) = (evaluate::<F>(m, at)? != 0, m.next());
        if holds == WHEN { m.jump(target) } else { Ok(()) }
    }
}

/// Traps if the truth of the test is `WHEN`. Its word is the trap.
pub struct TrapIf<F, const WHEN: bool>(PhantomData<F>);

impl<F: Function<Result = u32>, const WHEN: bool> Step for TrapIf<F, WHEN> {
    const ID: u64 = identify("TrapIf", F::ID ^ WHEN as u64);
    const PORTS: [Port; 4] = Branch::<F, WHEN>::PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let (holds, trap) = (evaluate::<F>(m, at)? != 0, m.next::<Trap>());
        if holds == WHEN { Err(trap.into()) } else { Ok(()) }
    }
}

/// Its words are the index of the last target, and the targets.
pub struct BranchTable;

impl Step for BranchTable {
    const ID: u64 = identify("BranchTable", 0);
    const PORTS: [Port; 4] = [Port::variable::<u32>(), Port::NONE, Port::NONE, Port::NONE];

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let index = m.read::<u32>(at.a).min(m.next());
        m.ip = m.ip.wrapping_add(2 * index as usize);
        Jump::run(m, at)
    }
}

/// Its word is the trap.
pub struct Fail;

impl Step for Fail {
    const ID: u64 = identify("Fail", 0);
    const PORTS: [Port; 4] = NO_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        Err(Stop::Trap(m.next()))
    }
}

/// Returns to the runtime. Its words are the exit and a site.
pub struct Leave;

impl Step for Leave {
    const ID: u64 = identify("Leave", 0);
    const PORTS: [Port; 4] = NO_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        let exit: Exit = m.next();
        m.next::<u64>();
        Err(Stop::Exit(exit))
    }
}

/// Its source is a size, and its words are the address of the store's fuel and a cost.
pub struct UseFuel;

/// How many bytes or elements a unit of fuel pays for.
const SIZE_PER_FUEL: u64 = 16;

impl Step for UseFuel {
    const ID: u64 = identify("UseFuel", 0);
    const PORTS: [Port; 4] = [Port::source::<u64>().or_zero(), Port::NONE, Port::NONE, Port::NONE];

    #[inline(always)]
    fn run(m: &mut Machine, at: Places) -> Flow {
        let (size, fuel, cost): (u64, *mut u64, u32) = (m.read(at.a), m.next(), m.next());
        let cost = u64::from(cost) + size / SIZE_PER_FUEL;
        store(fuel, load(fuel).checked_sub(cost).ok_or(Trap::OutOfFuel)?);
        Ok(())
    }
}

/// Adds one to the counter whose address is its word.
#[cfg(all(tail_calls, feature = "profile"))]
pub struct Count;

#[cfg(all(tail_calls, feature = "profile"))]
impl Step for Count {
    const ID: u64 = identify("Count", 0);
    const PORTS: [Port; 4] = NO_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        let counter: &std::sync::atomic::AtomicU64 = m.next();
        counter.store(counter.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
        Ok(())
    }
}

/// Its word is the address of the store's flag.
pub struct CheckInterrupt;

impl Step for CheckInterrupt {
    const ID: u64 = identify("CheckInterrupt", 0);
    const PORTS: [Port; 4] = NO_PORTS;

    #[inline(always)]
    fn run(m: &mut Machine, _: Places) -> Flow {
        let is_interrupted = m.next::<&AtomicBool>().load(Ordering::Relaxed);
        if is_interrupted { Err(Trap::Interrupted.into()) } else { Ok(()) }
    }
}
