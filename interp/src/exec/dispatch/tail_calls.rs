//! Handlers that keep the machine in argument registers, and end by jumping to the next.
#![cfg_attr(feature = "profile", expect(dead_code, reason = "nothing is fused"))]
#![expect(improper_ctypes_definitions, reason = "only Rust calls these functions")]

use std::hint::{black_box, cold_path};
use std::ptr;

use crate::Trap;
use crate::exec::{Exit, Flow, Header, Machine, Places, Registers, Step, Stop};
use crate::ops::{Accumulators, VectorRegister};

/// Whether a word with the places follows the address of each handler.
pub const READS_PLACES: bool = false;

/// Gives an item the convention that has the most argument registers.
#[cfg(target_arch = "x86_64")]
macro_rules! convention {
    (type $name:ident = fn $($rest:tt)*) => { pub type $name = unsafe extern "sysv64" fn $($rest)* };
    ($(#[$meta:meta])* $vis:vis fn $($rest:tt)*) => { $(#[$meta])* $vis unsafe extern "sysv64" fn $($rest)* };
}
#[cfg(not(target_arch = "x86_64"))]
macro_rules! convention {
    (type $name:ident = fn $($rest:tt)*) => { pub type $name = unsafe extern "C" fn $($rest)* };
    ($(#[$meta:meta])* $vis:vis fn $($rest:tt)*) => { $(#[$meta])* $vis unsafe extern "C" fn $($rest)* };
}

convention! {
    type Handler = fn(
        *const u32, *mut Header, *mut u8, u64, u64, u64, f32, f64, VectorRegister, f64, f64,
    ) -> Exit;
}

/// Defines a handler for any [`Sequence`]. The integer registers are all taken, so the two
/// addresses that are seldom needed travel as floats.
macro_rules! handler {
    ($name:ident needs $features:literal) => {
        convention! {
            #[cfg_attr(target_arch = "x86_64", target_feature(enable = $features))]
            pub fn $name<S: Sequence>(
                ip: *const u32, frame: *mut Header, memory: *mut u8, int: u64, pin0: u64, pin1: u64,
                f32: f32, f64: f64, vector: VectorRegister, stack_end: f64, home: f64,
            ) -> Exit {
                let accumulators = Accumulators { int, f32, f64, vector };
                let stack_end = stack_end.to_bits() as usize;
                let home = ptr::with_exposed_provenance_mut(home.to_bits() as usize);
                let pins = [pin0, pin1];
                handle::<S>(Machine { ip, frame, memory, pins, accumulators, stack_end, home })
            }
        }
    };
}

handler!(single needs "sse4.2,popcnt");
handler!(fused needs "avx2,bmi1,bmi2,lzcnt,popcnt");

/// Whether the processor can run superinstructions, which on x86-64 those from 2015 on can.
pub fn can_fuse() -> bool {
    cfg_select! {
        target_arch = "x86_64" => {
            use is_x86_feature_detected as has;
            has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt")
        }
        _ => { true }
    }
}

/// Refuses the x86-64 processors that lack SSE4.2, which are from before 2011.
pub fn check_processor() -> crate::Result<()> {
    #[cfg(target_arch = "x86_64")]
    if !(is_x86_feature_detected!("sse4.2") && is_x86_feature_detected!("popcnt")) {
        return Err(crate::Error::Limit("the interpreter needs a processor with SSE4.2".into()));
    }
    Ok(())
}

/// One or more steps, each with its places.
pub trait Sequence {
    fn run(m: &mut Machine) -> Flow;
}

pub struct Placed<S, const A: u8, const B: u8, const C: u8, const D: u8>(S);

impl<S: Step, const A: u8, const B: u8, const C: u8, const D: u8> Sequence
    for Placed<S, A, B, C, D>
{
    #[inline(always)]
    fn run(m: &mut Machine) -> Flow {
        S::run(m, const { Places::numbered([A, B, C, D]) })
    }
}

/// A step with its places as the bytes of a number, and what follows it.
pub struct Then<S, const AT: u32, Rest>(S, Rest);

impl<S: Step, const AT: u32, Rest: Sequence> Sequence for Then<S, AT, Rest> {
    #[inline(always)]
    fn run(m: &mut Machine) -> Flow {
        S::run(m, const { Places::numbered(AT.to_le_bytes()) })?;
        Rest::run(m)
    }
}

impl Sequence for () {
    #[inline(always)]
    fn run(_: &mut Machine) -> Flow {
        Ok(())
    }
}

#[inline(always)]
fn handle<S: Sequence>(mut m: Machine) -> Exit {
    match S::run(&mut m) {
        Ok(()) => start(m),
        Err(Stop::Jump) => {
            // SAFETY: it is empty. It keeps a branch from becoming a conditional move, which would
            // leave the processor one jump to predict where it could have had two.
            unsafe { std::arch::asm!("", options(nomem, nostack, preserves_flags)) };
            start(m)
        }
        Err(Stop::Trap(trap)) => {
            cold_path();
            // SAFETY: `run` keeps its exclusive borrow of the registers until the machine is gone.
            unsafe { leave_by_trap(m.ip, m.frame, m.home, m.accumulators.int, trap) }
        }
        Err(Stop::Exit(exit)) => {
            cold_path();
            m.save();
            exit
        }
    }
}

convention! {
    #[cold]
    #[inline(never)]
    fn leave_by_trap(
        ip: *const u32, frame: *mut Header, home: *mut Registers, accumulator: u64, trap: Trap,
    ) -> Exit {
        // SAFETY: as the caller says.
        let home = unsafe { &mut *home };
        (home.ip, home.frame) = (ip.addr(), frame.addr());
        (home.accumulator, home.trap) = (accumulator, Some(trap));
        // A result that the optimiser knew would be returned by each handler, after a real call.
        black_box(Exit::Trap)
    }
}

#[inline(always)]
pub(super) fn start(mut m: Machine) -> Exit {
    let handler: Handler = m.next();
    let Machine { ip, frame, memory, pins: [pin0, pin1], accumulators, stack_end, home } = m;
    let Accumulators { int, f32, f64, vector } = accumulators;
    let stack_end = f64::from_bits(stack_end as u64);
    let home = f64::from_bits(home.expose_provenance() as u64);
    // SAFETY: threading wrote the handler, after `check_processor` had found what it needs.
    unsafe { handler(ip, frame, memory, int, pin0, pin1, f32, f64, vector, stack_end, home) }
}

/// Gives `$next` for the constant `$number` that equals `$place`. Naming a function only within a
/// constant keeps the compiler from even considering it for the places that are not allowed.
macro_rules! with_place {
    ($place:expr, |$number:ident| $allowed:expr, $next:expr) => {
        with_place!($place, |$number| $allowed, $next, 0 1 2 3 4 5 6)
    };
    ($place:expr, |$number:ident| $allowed:expr, $next:expr, $($each:literal)*) => {
        match $place as u8 {
            $($each => untabulated(const {
                const $number: u8 = $each;
                if $allowed { Some($next) } else { None }
            }),)*
            _ => None,
        }
    };
}

/// Keeps a `match` from becoming a table of addresses, which every start of the program would relocate.
#[inline(always)]
fn untabulated<F>(function: Option<F>) -> Option<F> {
    function.map(black_box)
}

type Selector = fn(Places) -> Option<Handler>;

pub(super) fn select<S: Step>(at: Places) -> Handler {
    with_place!(at.a, |A| S::PORTS[0].allows(A), select_b::<S, A> as Selector)
        .and_then(|select| select(at))
        .expect("threading asks only for the places that a step allows")
}

#[inline]
#[expect(clippy::absurd_extreme_comparisons, reason = "`B` is each place in turn")]
fn select_b<S: Step, const A: u8>(at: Places) -> Option<Handler> {
    with_place!(
        at.b,
        |B| S::PORTS[1].allows(B) && (A <= B || !S::COMMUTES),
        select_c::<S, A, B> as Selector
    )?(at)
}

#[inline]
fn select_c<S: Step, const A: u8, const B: u8>(at: Places) -> Option<Handler> {
    with_place!(at.c, |C| S::PORTS[2].allows(C), select_result::<S, A, B, C> as Selector)?(at)
}

#[inline]
fn select_result<S: Step, const A: u8, const B: u8, const C: u8>(at: Places) -> Option<Handler> {
    with_place!(at.result, |D| S::PORTS[3].allows(D), single::<Placed<S, A, B, C, D>> as Handler)
}
