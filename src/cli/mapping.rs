//! Large inputs, mapped into memory.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::path::Path;

use memmap2::Mmap;

use crate::source::Backing;

/// Maps the `file` that was opened at `path`.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn map(file: &File, path: &Path) -> io::Result<Mmap> {
    // SAFETY: the file must not change while it is mapped. We replace files and never write into
    // them; that no other process does is what every compiler that maps its input assumes.
    let mapping = unsafe { Mmap::map(file) }?;
    #[cfg(unix)]
    bus_errors::explain(&mapping, path);
    Ok(mapping)
}

impl Backing for Mmap {
    /// A large text would otherwise take more memory than its tree.
    #[cfg(unix)]
    fn release(&self, part: waxen_ast::Span) {
        // Whole blocks, so that there are few calls.
        let size = (self.len() / 32).next_power_of_two().clamp(256 << 10, 2 << 20);
        let block = |offset: u32| (offset as usize).min(self.len()) / size * size;
        let (start, end) = (block(part.start), block(part.end));
        if start < end {
            let advice = memmap2::UncheckedAdvice::DontNeed;
            // SAFETY: the mapping is of a file and is never written, so its pages come back as they
            // were. If the advice is refused, they only stay.
            let _ = unsafe { self.unchecked_advise_range(advice, start, end - start) };
        }
    }
}

/// A mapped file that shrinks ends the process by a signal, which would look like a crash.
#[cfg(unix)]
mod bus_errors {
    use std::ops::Range;
    use std::path::Path;
    use std::sync::{Mutex, PoisonError};

    use crate::Report;

    /// The addresses of each mapping so far, and what to say if they fail.
    static MESSAGES: Mutex<Vec<(Range<usize>, String)>> = Mutex::new(Vec::new());

    pub fn explain(mapping: &[u8], path: &Path) {
        let report = Report::about(path.display(), "it shrank or vanished while it was being read");
        let start = mapping.as_ptr().addr();
        let entry = (start..start + mapping.len(), format!("{report}\n"));
        MESSAGES.lock().unwrap_or_else(PoisonError::into_inner).push(entry);
        // SAFETY: zeros are a valid action, and the handler has the type that the flag announces.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = fail as *const () as libc::sighandler_t;
            action.sa_flags = libc::SA_SIGINFO;
            libc::sigaction(libc::SIGBUS, &action, std::ptr::null_mut());
        }
    }

    /// It runs on the thread that read the mapping, and none does that while it holds the lock.
    extern "C" fn fail(_: libc::c_int, fault: &libc::siginfo_t, _: *mut libc::c_void) {
        let messages = MESSAGES.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: a bus error has an address, and these calls are allowed in a signal handler.
        unsafe {
            let address = fault.si_addr().addr();
            let Some((_, message)) = messages.iter().rfind(|it| it.0.contains(&address)) else {
                libc::abort()
            };
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(1)
        }
    }
}
