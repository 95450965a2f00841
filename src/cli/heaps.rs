//! How glibc's allocator takes address space. Other allocators are left as they are.

#![allow(unsafe_code)]

/// The address space that glibc reserves for a thread's heap.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
const HEAP: usize = 64 << 20;

/// Under a cap on address space, threads share a few heaps.
pub fn share_under_a_cap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let mut cap = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: `cap` may be written.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut cap) };
        if cap.rlim_cur != libc::RLIM_INFINITY {
            tune(libc::M_ARENA_MAX, 1 + cap.rlim_cur as usize / (8 * HEAP));
        }
    }
}

/// For a large input: a heap is opened whole, not with a system call for every few pages.
pub fn grow_at_once() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        tune(libc::M_TOP_PAD, HEAP);
        // That stops glibc from raising this by itself.
        tune(libc::M_MMAP_THRESHOLD, 2 << 20);
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn tune(setting: libc::c_int, value: usize) {
    // SAFETY: no setting changes memory that is in use.
    unsafe { libc::mallopt(setting, value as libc::c_int) };
}
