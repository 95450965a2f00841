//! The system's allocator, on huge pages where that is glibc's. Page faults would otherwise take a
//! fifth of the time on a large input. Allocators that use huge pages by themselves double the memory
//! for a medium one.

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub use std::alloc::System as Allocator;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use glibc::Allocator;

/// Each thread's heap reserves address space. Under a cap on that, threads share a few heaps.
pub fn share_heaps_under_a_cap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::share_heaps_under_a_cap();
}

/// Tells that much will be allocated. A heap's first 2 MB keep small pages even so, and a thread with
/// little to do takes little memory.
pub fn prefer_huge_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::prefer_huge_pages();
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod glibc {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::hint::black_box;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::atomic::{AtomicBool, AtomicUsize};

    const PAGE: usize = 4 << 10;
    const HUGE_PAGE: usize = 2 << 20;

    /// The size and alignment of a thread's heap.
    const HEAP: usize = 64 << 20;

    static IS_PREFERRED: AtomicBool = AtomicBool::new(false);

    pub fn share_heaps_under_a_cap() {
        let mut cap = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: `cap` may be written.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut cap) };
        if cap.rlim_cur != libc::RLIM_INFINITY {
            let heaps = 1 + cap.rlim_cur as usize / (8 * HEAP);
            // SAFETY: this only chooses how the allocator takes address space.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, heaps as i32) };
        }
    }

    pub fn prefer_huge_pages() {
        if !IS_PREFERRED.swap(true, Relaxed) {
            // SAFETY: these only choose how the allocator takes address space.
            unsafe {
                // A huge page is given only where all of it may be written.
                libc::mallopt(libc::M_TOP_PAD, HEAP as i32);
                libc::mallopt(libc::M_MMAP_THRESHOLD, HUGE_PAGE as i32);
            }
            // This thread's heap exists already, and is padded only when it grows.
            black_box(Vec::<u8>::with_capacity(HUGE_PAGE / 2));
        }
    }

    /// The allocator of our binaries.
    pub struct Allocator;

    // SAFETY: every call goes to `System` as it is, and its result comes back as it is.
    unsafe impl GlobalAlloc for Allocator {
        #[inline]
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: the caller's promises are the same.
            advised(unsafe { System.alloc(layout) }, layout.size())
        }

        #[inline]
        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            // SAFETY: the caller's promises are the same.
            advised(unsafe { System.realloc(block, layout, size) }, size)
        }

        /// Most of such a block may never be touched.
        #[inline]
        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            // SAFETY: the caller's promises are the same.
            unsafe { System.alloc_zeroed(layout) }
        }

        #[inline]
        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: the caller's promises are the same.
            unsafe { System.dealloc(block, layout) }
        }
    }

    #[inline]
    fn advised(block: *mut u8, size: usize) -> *mut u8 {
        if size >= PAGE && IS_PREFERRED.load(Relaxed) && !block.is_null() {
            advise_around(block.addr(), size);
        }
        block
    }

    #[inline(never)]
    fn advise_around(start: usize, size: usize) {
        static ADVISED: [AtomicUsize; 256] = [const { AtomicUsize::new(0) }; _];
        if size >= HUGE_PAGE {
            // It may be a mapping of its own, which can only be moved if all of it has one advice.
            advise(start / PAGE * PAGE, start + size + size_of::<usize>());
            return;
        }
        // It is in a heap, of which the rest is yet to be touched.
        let next = (start + size).next_multiple_of(HUGE_PAGE);
        let advised = &ADVISED[next / HUGE_PAGE % ADVISED.len()];
        if advised.load(Relaxed) != next {
            advised.store(next, Relaxed);
            advise(next, next.next_multiple_of(HEAP));
        }
    }

    fn advise(start: usize, end: usize) {
        let address = std::ptr::without_provenance_mut(start);
        // SAFETY: this advice changes no memory's content, wherever it is given.
        unsafe { libc::madvise(address, end - start, libc::MADV_HUGEPAGE) };
    }
}
