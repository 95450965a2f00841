//! Whether work is spread, and over which threads.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::{Once, OnceLock};

/// With fewer batches than this, starting threads costs more than it saves.
const FEWEST_PARALLEL_BATCHES: usize = 4;

static OWN_POOL: OnceLock<Option<NonZeroUsize>> = OnceLock::new();

thread_local! {
    static IS_ALONE: Cell<bool> = const { Cell::new(false) };
}

/// Keeps this thread's work to itself from now on. The pool's threads may all be waiting for it.
pub fn work_alone() {
    IS_ALONE.set(true);
}

/// For a program of our own: work is spread over this many `threads`, or by default one for each core.
/// The first thread that has such work is one of them, which saves starting and waking another.
pub fn use_own_pool(threads: Option<NonZeroUsize>) {
    OWN_POOL.get_or_init(|| threads);
}

/// Whether this many `batches` go to several threads, which are then ready.
pub fn spreads(batches: usize) -> bool {
    static START: Once = Once::new();
    if batches < FEWEST_PARALLEL_BATCHES || IS_ALONE.get() {
        return false;
    }
    if let Some(threads) = OWN_POOL.get() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
        // The only failure that matters is that a pool exists, and that one then serves.
        START.call_once(|| _ = pool.use_current_thread().build_global());
    }
    rayon::current_num_threads() > 1
}
