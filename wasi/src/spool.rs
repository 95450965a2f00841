//! Joins a program's small writes to a pipe, since each system call wakes the reader.
//!
//! What is held goes out before the program does anything else that could be seen or that waits, and
//! else a moment later, from another thread. A pipe is a buffer already, and fails only by being
//! closed, so no error is put off that the program could have acted on.

use std::fs::File;
use std::io::{self, IoSlice, Write};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::abi::Rights;
use crate::descriptor::patiently;
use crate::sys;

/// So many writes go straight out, so that a short run starts no thread.
const DIRECT_WRITES: u64 = 64;
const LONGEST_DELAY: Duration = Duration::from_millis(1);
/// `PIPE_BUF`: the system never mixes a write of this size with those of other processes.
const LONGEST_PIECE: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };
/// Pieces that follow each other at once find the reader awake.
const MOST_PIECES: usize = 8;

#[derive(Default)]
pub struct Spool {
    writes: u64,
    /// With the way to tell the other thread that something is held.
    started: Option<(Arc<Mutex<Held>>, SyncSender<()>)>,
}

struct Held {
    pipe: File,
    /// Each is of whole writes.
    pieces: Vec<Vec<u8>>,
}

impl Spool {
    /// Takes `buffers` for `file`, which is always the same one, and gives their length.
    /// If it declines, the caller must [flush](Self::flush) before it writes them.
    pub fn hold(&mut self, file: &File, buffers: &[IoSlice]) -> io::Result<Option<usize>> {
        self.writes += 1;
        if self.writes == DIRECT_WRITES && sys::is_pipe(file) {
            self.started = start(file).ok();
        }
        let length = buffers.iter().map(|buffer| buffer.len()).sum();
        let Some((held, alarm)) = self.started.as_ref().filter(|_| length <= LONGEST_PIECE) else {
            return Ok(None);
        };
        let mut held = lock(held);
        let piece = match held.pieces.last_mut() {
            Some(piece) if piece.len() + length <= LONGEST_PIECE => piece,
            _ => {
                // It fails only if the alarm is set already.
                let _ = alarm.try_send(());
                held.new_piece()?
            }
        };
        buffers.iter().for_each(|buffer| piece.extend_from_slice(buffer));
        Ok(Some(length))
    }

    pub fn is_in_use(&self) -> bool {
        self.started.is_some()
    }

    pub fn flush(&self) -> io::Result<()> {
        self.started.as_ref().map_or(Ok(()), |(held, _)| lock(held).flush())
    }
}

impl Drop for Spool {
    fn drop(&mut self) {
        // If the pipe is closed, nobody wants the rest.
        let _ = self.flush();
    }
}

fn start(pipe: &File) -> io::Result<(Arc<Mutex<Held>>, SyncSender<()>)> {
    let held = Arc::new(Mutex::new(Held { pipe: pipe.try_clone()?, pieces: Vec::new() }));
    let (shared, (alarm, alarms)) = (held.clone(), mpsc::sync_channel(1));
    thread::Builder::new().spawn(move || {
        for () in alarms {
            thread::sleep(LONGEST_DELAY);
            // The pieces stay after a failure, so the program meets it too.
            let _ = lock(&shared).flush();
        }
    })?;
    Ok((held, alarm))
}

fn lock(held: &Mutex<Held>) -> MutexGuard<'_, Held> {
    held.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Held {
    fn new_piece(&mut self) -> io::Result<&mut Vec<u8>> {
        if self.pieces.len() == MOST_PIECES {
            self.flush()?;
        }
        Ok(self.pieces.push_mut(Vec::with_capacity(LONGEST_PIECE)))
    }

    /// A pipe takes all of a piece, or nothing.
    fn flush(&mut self) -> io::Result<()> {
        for piece in &self.pieces {
            patiently(&self.pipe, Rights::FD_WRITE, |mut pipe| pipe.write_all(piece))?;
        }
        self.pieces.clear();
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{PipeReader, Read};
    use std::os::fd::OwnedFd;

    use super::*;

    fn hold(spool: &mut Spool, file: &File, bytes: &[u8]) -> io::Result<Option<usize>> {
        spool.hold(file, &[IoSlice::new(bytes)])
    }

    fn busy_spool(file: &File) -> Spool {
        let mut spool = Spool::default();
        (1..DIRECT_WRITES).for_each(|_| assert_eq!(hold(&mut spool, file, b"-").unwrap(), None));
        spool
    }

    fn pipe() -> (PipeReader, File) {
        let (reader, writer) = io::pipe().unwrap();
        (reader, OwnedFd::from(writer).into())
    }

    #[test]
    fn what_is_held_goes_out_unasked() {
        let (mut reader, pipe) = pipe();
        let (mut spool, mut word) = (busy_spool(&pipe), [0; 4]);
        for text in [b"once", b"more"] {
            assert_eq!(hold(&mut spool, &pipe, text).unwrap(), Some(4));
            reader.read_exact(&mut word).unwrap();
            assert_eq!(&word, text);
        }
    }

    #[test]
    fn a_closed_pipe_is_noticed() {
        let (_, pipe) = pipe();
        let mut spool = busy_spool(&pipe);
        hold(&mut spool, &pipe, b"lost").unwrap();
        assert_eq!(spool.flush().unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    }

    #[test]
    fn nothing_is_held_for_a_file() {
        let file = tempfile::tempfile().unwrap();
        assert_eq!(hold(&mut busy_spool(&file), &file, b"now").unwrap(), None);
    }
}
