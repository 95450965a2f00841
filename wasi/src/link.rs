//! The list of WASI's functions, and how each reaches its method of [`Call`].

use waxen_interp::{Caller, Error, Linker};

use crate::calls::{Call, Opening, Times};
use crate::errno::{self, Errno};
use crate::memory::Memory;
use crate::{ClosedPipe, Exit, Wasi};

const MODULE: &str = "wasi_snapshot_preview1";

/// Defines every function of `wasi_snapshot_preview1`. `wasi` finds the [`Wasi`] in a store's data.
pub fn add_to_linker<T: 'static>(linker: &mut Linker<T>, wasi: fn(&mut T) -> &mut Wasi) {
    // A row calls the method of its own name with its parameters, unless it says otherwise after `=>`.
    macro_rules! define {
        (@call $call:ident $_:tt $method:ident $arguments:tt) => { $call.$method $arguments };
        (@call $call:ident [$name:ident $_:tt] $arguments:tt) => { $call.$name $arguments };
        (@call $call:ident [$name:ident $arguments:tt]) => { $call.$name $arguments };
        ($serve:ident: $($name:ident($($parameter:ident: $ty:ty),*) $(=> $($method:ident)? ($($arguments:tt)*))?;)*) => {$(
            let function = move |mut caller: Caller<'_, T>, $($parameter: $ty),*| {
                $serve(&mut caller, wasi, |call| {
                    define!(@call call [$name ($($parameter),*)] $($($method)? ($($arguments)*))?)
                })
            };
            linker.func_wrap(MODULE, stringify!($name), function);
        )*};
    }
    // These see to the spool themselves, or cannot be seen from outside.
    define! {
        serve:
        clock_time_get(clock: u32, _precision: u64, out: u32) => (clock, out);
        fd_read(fd: u32, vectors: u32, count: u32, out: u32) => (fd, (vectors, count), out);
        fd_write(fd: u32, vectors: u32, count: u32, out: u32) => (fd, (vectors, count), out);
    }
    define! {
        flush_and_serve:
        args_get(pointers: u32, strings: u32);
        args_sizes_get(count: u32, size: u32);
        clock_res_get(clock: u32, out: u32);
        environ_get(pointers: u32, strings: u32);
        environ_sizes_get(count: u32, size: u32);
        fd_advise(fd: u32, _offset: u64, _length: u64, advice: u32) => (fd, advice);
        fd_allocate(fd: u32, offset: u64, length: u64);
        fd_close(fd: u32);
        fd_datasync(fd: u32);
        fd_fdstat_get(fd: u32, out: u32);
        fd_fdstat_set_flags(fd: u32, flags: u32);
        fd_fdstat_set_rights(fd: u32, rights: u64, inheritable: u64);
        fd_filestat_get(fd: u32, out: u32);
        fd_filestat_set_size(fd: u32, size: u64);
        fd_filestat_set_times(fd: u32, accessed: u64, modified: u64, which: u32)
            => (fd, Times::new(accessed, modified, which)?);
        fd_pread(fd: u32, vectors: u32, count: u32, at: u64, out: u32) => (fd, (vectors, count), at, out);
        fd_prestat_dir_name(fd: u32, buffer: u32, room: u32);
        fd_prestat_get(fd: u32, out: u32);
        fd_pwrite(fd: u32, vectors: u32, count: u32, at: u64, out: u32) => (fd, (vectors, count), at, out);
        fd_readdir(fd: u32, buffer: u32, room: u32, cookie: u64, out: u32);
        fd_renumber(from: u32, to: u32);
        fd_seek(fd: u32, offset: i64, whence: u32, out: u32);
        fd_sync(fd: u32);
        fd_tell(fd: u32, out: u32);
        path_create_directory(fd: u32, path: u32, length: u32) => ((fd, path, length));
        path_filestat_get(fd: u32, lookup: u32, path: u32, length: u32, out: u32)
            => ((fd, path, length), lookup, out);
        path_filestat_set_times(fd: u32, lookup: u32, path: u32, length: u32, accessed: u64, modified: u64, which: u32)
            => ((fd, path, length), lookup, Times::new(accessed, modified, which)?);
        path_link(fd: u32, lookup: u32, path: u32, length: u32, new_fd: u32, new_path: u32, new_length: u32)
            => ((fd, path, length), lookup, (new_fd, new_path, new_length));
        path_open(fd: u32, lookup: u32, path: u32, length: u32, how: u32, rights: u64, inheritable: u64, flags: u32, out: u32)
            => ((fd, path, length), Opening::new(lookup, how, rights, inheritable, flags)?, out);
        path_readlink(fd: u32, path: u32, length: u32, buffer: u32, room: u32, out: u32)
            => ((fd, path, length), buffer, room, out);
        path_remove_directory(fd: u32, path: u32, length: u32) => ((fd, path, length));
        path_rename(fd: u32, path: u32, length: u32, new_fd: u32, new_path: u32, new_length: u32)
            => ((fd, path, length), (new_fd, new_path, new_length));
        path_symlink(target: u32, target_length: u32, fd: u32, path: u32, length: u32)
            => (target, target_length, (fd, path, length));
        path_unlink_file(fd: u32, path: u32, length: u32) => ((fd, path, length));
        poll_oneoff(subscriptions: u32, events: u32, count: u32, out: u32);
        random_get(buffer: u32, length: u32);
        sock_accept(fd: u32, _flags: u32, _out: u32) => no_socket(fd);
        sock_recv(fd: u32, _vectors: u32, _count: u32, _flags: u32, _out: u32, _out_flags: u32) => no_socket(fd);
        sock_send(fd: u32, _vectors: u32, _count: u32, _flags: u32, _out: u32) => no_socket(fd);
        sock_shutdown(fd: u32, _how: u32) => no_socket(fd);
    }
    linker.func_wrap(MODULE, "proc_exit", |_: Caller<'_, T>, status: u32| {
        Err::<(), _>(Error::host(Exit(status)))
    });
    linker.func_wrap(MODULE, "proc_raise", |_: Caller<'_, T>, _signal: u32| Errno::Nosys as u32);
    linker.func_wrap(MODULE, "sched_yield", |_: Caller<'_, T>| {
        std::thread::yield_now();
        errno::number(Ok(()))
    });
}

fn flush_and_serve<T: 'static>(
    caller: &mut Caller<'_, T>,
    wasi: fn(&mut T) -> &mut Wasi,
    function: impl FnOnce(&mut Call) -> errno::Result,
) -> Result<u32, Error> {
    serve(caller, wasi, |call| {
        call.wasi.flush()?;
        function(call)
    })
}

fn serve<T: 'static>(
    caller: &mut Caller<'_, T>,
    wasi: fn(&mut T) -> &mut Wasi,
    function: impl FnOnce(&mut Call) -> errno::Result,
) -> Result<u32, Error> {
    let memory = memory_of(caller, wasi)?;
    let (memory, data) = match memory.shared(caller) {
        Some(shared) => (Memory::Shared(shared), caller.data_mut()),
        None => {
            let (bytes, data) = memory.data_and_store_mut(caller);
            (Memory::Own(bytes), data)
        }
    };
    match function(&mut Call { wasi: wasi(data), memory }) {
        Err(Errno::Pipe) => Err(Error::host(ClosedPipe)),
        outcome => Ok(errno::number(outcome)),
    }
}

fn memory_of<T>(
    caller: &mut Caller<'_, T>,
    wasi: fn(&mut T) -> &mut Wasi,
) -> Result<waxen_interp::Memory, Error> {
    let instance = caller.instance();
    if let Some((last, memory)) = wasi(caller.data_mut()).caller
        && Some(last) == instance
    {
        return Ok(memory);
    }
    let missing = || Error::host("a module that calls WASI must export its memory as \"memory\"");
    let memory = instance.and_then(|it| it.get_memory(caller, "memory")).ok_or_else(missing)?;
    wasi(caller.data_mut()).caller = instance.zip(Some(memory));
    Ok(memory)
}
