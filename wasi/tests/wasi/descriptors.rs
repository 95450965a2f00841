//! Numbers, flags and rights.

use std::fs;

use crate::program::*;

const OPEN: i64 = 1 << 13;

#[test]
fn folders_are_announced_by_their_guest_names() {
    let mut program = Program::new();
    program.must("fd_prestat_get", &[Int(ROOT), Int(OUT)]);
    assert_eq!([program.int(OUT), program.int(OUT + 4)], [0, 6]);
    program.must("fd_prestat_dir_name", &[Int(ROOT), Int(BUFFER), Int(6)]);
    assert_eq!(program.bytes(BUFFER, 6), b"/guest");
    assert_eq!(program.call("fd_prestat_dir_name", &[Int(ROOT), Int(BUFFER), Int(5)]), 37);
    assert_eq!(program.call("fd_prestat_get", &[Int(ROOT + 1), Int(OUT)]), BADF);
}

#[test]
fn numbers_are_reused_and_moved() {
    let mut program = Program::new();
    assert_eq!(program.open("a", CREATE, ALL), Ok(4));
    assert_eq!(program.open("b", CREATE, ALL), Ok(5));
    program.must("fd_renumber", &[Int(4), Int(1)]);
    assert_eq!(program.write(4, "lost"), Err(BADF));
    program.write(1, "moved").unwrap();
    assert_eq!(fs::read(program.host("a")).unwrap(), b"moved");
    assert_eq!(program.call("fd_renumber", &[Int(5), Int(4)]), BADF);
    program.must("fd_renumber", &[Int(5), Int(5)]);
    assert_eq!(program.open("c", CREATE, ALL), Ok(4));
    program.must("fd_close", &[Int(5)]);
    assert_eq!(program.call("fd_close", &[Int(5)]), BADF);
}

#[test]
fn rights_can_only_shrink() {
    let mut program = Program::new();
    let fd = program.open("file", CREATE, READ | WRITE).unwrap();
    program.must("fd_fdstat_set_rights", &[Int(fd), Long(READ), Long(0)]);
    assert_eq!(program.call("fd_seek", &[Int(fd), Long(1), Int(0), Int(OUT)]), NOTCAPABLE);
    assert_eq!(program.write(fd, "x"), Err(NOTCAPABLE));
    assert_eq!(program.call("fd_fdstat_set_rights", &[Int(fd), Long(WRITE), Long(0)]), NOTCAPABLE);
    program.must("fd_fdstat_get", &[Int(fd), Int(OUT)]);
    assert_eq!([program.long(OUT), program.long(OUT + 8)], [4, READ]);
}

#[test]
fn opening_withholds_only_reading_and_writing() {
    let mut program = Program::new();
    let dir = program.open(".", DIRECTORY, OPEN).unwrap();
    let file = program.open_at(dir, "file", CREATE, WRITE).unwrap();
    program.must("fd_filestat_get", &[Int(file), Int(OUT)]);
    assert_eq!(program.read(file), Err(BADF));
}

#[test]
fn a_directory_passes_on_only_its_own_rights() {
    let mut program = Program::new();
    fs::write(program.host("file"), "kept").unwrap();
    let dir = program.open(".", DIRECTORY, OPEN).unwrap();
    program.must("fd_fdstat_set_rights", &[Int(dir), Long(OPEN), Long(READ)]);
    let file = program.open_at(dir, "file", 0, READ).unwrap();
    assert_eq!(program.write(file, "x"), Err(BADF));
    assert_eq!(program.open_at(dir, "file", 0, WRITE), Err(NOTCAPABLE));
    assert_eq!(program.open_at(dir, "file", 8, READ), Err(NOTCAPABLE));
    assert_eq!(program.open_at(dir, "new", CREATE, READ), Err(NOTCAPABLE));
    assert_eq!(program.call("path_unlink_file", &[Int(dir), Text("file")]), NOTCAPABLE);
    assert_eq!(program.read(file).as_deref(), Ok("kept"));
}

#[test]
#[cfg(unix)]
fn appending_can_be_switched_on() {
    let mut program = Program::new();
    fs::write(program.host("file"), "one").unwrap();
    let fd = program.open("file", 0, ALL).unwrap();
    program.must("fd_fdstat_set_flags", &[Int(fd), Int(1)]);
    program.write(fd, "two").unwrap();
    assert_eq!(fs::read(program.host("file")).unwrap(), b"onetwo");
    assert_eq!(program.call("fd_fdstat_set_flags", &[Int(fd), Int(16)]), 58);
    assert_eq!(program.call("fd_fdstat_set_flags", &[Int(fd), Int(32)]), INVAL);
}
