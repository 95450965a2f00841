//! The shapes of vector operations, on arrays, from which the compiler makes vector instructions.

use std::ops::{Mul, Neg};

use bytemuck::Pod;

use super::V128;

/// As the standard function, which the optimiser does not always inline.
#[inline(always)]
pub fn from_fn<R: Pod, const N: usize>(f: impl Fn(usize) -> R) -> [R; N] {
    let (mut lanes, mut lane) = ([R::zeroed(); N], 0);
    while lane < N {
        lanes[lane] = f(lane);
        lane += 1;
    }
    lanes
}

#[inline(always)]
pub fn map<T: Pod, R: Pod, const N: usize>(a: [T; N], f: impl Fn(T) -> R) -> [R; N] {
    from_fn(
        #[inline(always)]
        |lane| f(a[lane]),
    )
}

#[inline(always)]
pub fn zip<T: Pod, R: Pod, const N: usize>(a: [T; N], b: [T; N], f: impl Fn(T, T) -> R) -> [R; N] {
    from_fn(
        #[inline(always)]
        |lane| f(a[lane], b[lane]),
    )
}

/// All ones in the lanes where `holds`.
#[inline(always)]
pub fn compare<T: Pod, R: Pod + From<bool> + Neg<Output = R>, const N: usize>(
    a: [T; N],
    b: [T; N],
    holds: impl Fn(T, T) -> bool,
) -> [R; N] {
    zip(a, b, |a, b| -R::from(holds(a, b)))
}

/// The lower half of the lanes, widened.
#[inline(always)]
pub fn low<T: Pod, R: Pod + From<T>, const N: usize, const HALF: usize>(a: [T; N]) -> [R; HALF] {
    from_fn(
        #[inline(always)]
        |lane| a[lane].into(),
    )
}

/// The upper half of the lanes, widened.
#[inline(always)]
pub fn high<T: Pod, R: Pod + From<T>, const N: usize, const HALF: usize>(a: [T; N]) -> [R; HALF] {
    from_fn(
        #[inline(always)]
        |lane| a[HALF + lane].into(),
    )
}

/// The lanes of `a` and then those of `b`, each passed through `f`.
#[inline(always)]
pub fn narrow<T: Pod, R: Pod, const N: usize, const TWICE: usize>(
    a: [T; N],
    b: [T; N],
    f: impl Fn(T) -> R,
) -> [R; TWICE] {
    from_fn(
        #[inline(always)]
        |lane| f(if lane < N { a[lane] } else { b[lane - N] }),
    )
}

/// Combines neighbouring lanes.
#[inline(always)]
pub fn pairs<T: Pod, const N: usize, const HALF: usize>(
    a: [T; N],
    f: impl Fn(T, T) -> T,
) -> [T; HALF] {
    from_fn(
        #[inline(always)]
        |lane| f(a[2 * lane], a[2 * lane + 1]),
    )
}

/// The products of the lanes, at twice their width.
#[inline(always)]
pub fn products<T: Pod, R: Pod + From<T> + Mul<Output = R>, const N: usize>(
    a: [T; N],
    b: [T; N],
) -> [R; N] {
    zip(a, b, |a, b| R::from(a) * R::from(b))
}

#[inline(always)]
pub fn dot_bytes(a: [i8; 16], b: [i8; 16]) -> [i16; 8] {
    pairs(products(a, b), i16::saturating_add)
}

#[inline(always)]
pub fn q15_product(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + 0x4000) >> 15).min(i16::MAX.into()) as i16
}

#[inline(always)]
pub fn bitselect(a: V128, b: V128, mask: V128) -> V128 {
    from_fn(
        #[inline(always)]
        |half| (a[half] & mask[half]) | (b[half] & !mask[half]),
    )
}

#[inline(always)]
pub fn is_zero<T: Pod, const N: usize>(a: [T; N]) -> bool {
    bytemuck::must_cast::<_, u128>(a) == 0
}

/// The sign of each byte, gathered by a multiplication.
#[inline(always)]
pub fn byte_signs(bytes: u64) -> u32 {
    ((bytes & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}

/// The sign of each lane.
#[inline(always)]
pub fn bitmask<T: Pod + Default + PartialOrd, const N: usize>(a: [T; N]) -> u32 {
    (0..N).fold(0, |mask, lane| mask | u32::from(a[lane] < T::default()) << lane)
}

/// The bytes of `a` at `indices`, and zero for an index past them.
/// No compiler finds the one instruction that does this, so the fast builds name it.
#[inline(always)]
#[cfg_attr(tail_calls, expect(unsafe_code))]
pub fn swizzle(a: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
    cfg_select! {
        all(tail_calls, target_arch = "x86_64") => {
            use bytemuck::must_cast as cast;
            let indices = map(indices, |index| index.saturating_add(0x70));
            // SAFETY: no module is made before `check_processor` has found SSE4.2.
            cast(unsafe { std::arch::x86_64::_mm_shuffle_epi8(cast(a), cast(indices)) })
        }
        all(tail_calls, target_arch = "aarch64") => {
            use bytemuck::must_cast as cast;
            // SAFETY: NEON is part of AArch64.
            cast(unsafe { std::arch::aarch64::vqtbl1q_u8(cast(a), cast(indices)) })
        }
        _ => { map(indices, |index| a.get(usize::from(index)).copied().unwrap_or(0)) }
    }
}
