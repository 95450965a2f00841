//! Files and directories.

use std::fs;

use crate::program::*;

#[test]
fn opening_fails_as_in_posix() {
    let mut program = Program::new();
    let file = program.open("file", CREATE, ALL).unwrap();
    assert_eq!(program.open("missing", 0, READ), Err(NOENT));
    assert_eq!(program.open("file", CREATE | 4, ALL), Err(EXIST));
    assert_eq!(program.open("file", DIRECTORY, READ), Err(NOTDIR));
    assert_eq!(program.open(".", DIRECTORY, WRITE), Err(ISDIR));
    assert_eq!(program.open("nul\0", CREATE, ALL), Err(INVAL));
    assert_eq!(program.open_at(file, "below", 0, READ), Err(NOTDIR));
    assert_eq!(program.read(ROOT), Err(BADF));
}

#[test]
fn transfers_use_every_buffer_and_keep_the_position() {
    let mut program = Program::new();
    let fd = program.open("file", CREATE, READ | WRITE | SEEK).unwrap();
    program.write(fd, "0123456789").unwrap();
    program.poke(BUFFER, b"ab-c");
    program.vectors(&[(BUFFER, 2), (0, 0), (BUFFER + 3, 1)]);
    let at = |offset| [Int(fd), Int(VECTORS), Int(3), Long(offset), Int(OUT)];
    assert_eq!(program.counted("fd_pwrite", &at(1)), Ok(3));
    assert_eq!(program.counted("fd_pread", &at(2)), Ok(3));
    assert_eq!(program.bytes(BUFFER, 4), b"bc-4");
    assert_eq!(program.counted("fd_tell", &[Int(fd), Int(OUT)]), Ok(10));
    assert_eq!(program.counted("fd_seek", &[Int(fd), Long(-7), Int(2), Int(OUT)]), Ok(3));
    assert_eq!(program.read(fd).as_deref(), Ok("c456789"));
    assert_eq!(program.call("fd_seek", &[Int(fd), Long(-11), Int(1), Int(OUT)]), INVAL);
}

#[test]
fn a_shared_memory_serves_as_well() {
    let mut program = Program::with_memory(Default::default(), true);
    let [writer, reader] = [WRITE, READ].map(|right| program.open("file", CREATE, right).unwrap());
    assert_eq!(program.write(writer, "text"), Ok(4));
    program.poke(BUFFER, b"gone");
    assert_eq!(program.read(reader).as_deref(), Ok("text"));
    assert_eq!(program.call("random_get", &[Int(65_535), Int(2)]), FAULT);
}

#[test]
fn sizes_and_times_can_be_set() {
    let mut program = Program::new();
    let fd = program.open("file", CREATE, ALL).unwrap();
    program.must("fd_filestat_set_size", &[Int(fd), Long(10)]);
    program.must("fd_allocate", &[Int(fd), Long(15), Long(5)]);
    program.must("fd_allocate", &[Int(fd), Long(0), Long(5)]);
    program.must("fd_filestat_set_times", &[Int(fd), Long(3_000_000_000), Long(9), Int(1)]);
    let modified = [Int(ROOT), Int(0), Text("file"), Long(9), Long(4_000_000_000), Int(4)];
    program.must("path_filestat_set_times", &modified);
    program.must("fd_filestat_get", &[Int(fd), Int(OUT)]);
    let fields = [16, 24, 32, 40, 48].map(|offset| program.long(OUT + offset));
    assert_eq!(fields, [4, 1, 20, 3_000_000_000, 4_000_000_000]);
    assert_eq!(program.call("fd_filestat_set_times", &[Int(fd), Long(0), Long(0), Int(3)]), INVAL);
    program.must("fd_datasync", &[Int(fd)]);
}

#[test]
fn names_are_made_moved_and_removed() {
    let mut program = Program::new();
    fs::write(program.host("old"), "text").unwrap();
    program.must("path_create_directory", &[Int(ROOT), Text("dir")]);
    program.must("path_rename", &[Int(ROOT), Text("old"), Int(ROOT), Text("dir/new")]);
    program.must("path_link", &[Int(ROOT), Int(0), Text("dir/new"), Int(ROOT), Text("hard")]);
    assert_eq!(program.call("path_remove_directory", &[Int(ROOT), Text("dir")]), 55);
    program.must("path_unlink_file", &[Int(ROOT), Text("dir/new")]);
    program.must("path_remove_directory", &[Int(ROOT), Text("dir/")]);
    assert_eq!(fs::read(program.host("hard")).unwrap(), b"text");
    assert_eq!(fs::read_dir(program.host("")).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_final_slash_asks_for_a_directory() {
    let mut program = Program::new();
    fs::write(program.host("file"), "").unwrap();
    program.must("path_create_directory", &[Int(ROOT), Text("dir/")]);
    program.must("path_symlink", &[Text("dir"), Int(ROOT), Text("link")]);
    let status = |path| [Int(ROOT), Int(0), Text(path), Int(OUT)];
    assert_eq!(program.call("path_filestat_get", &status("file/")), NOTDIR);
    program.must("path_filestat_get", &status("link/"));
    assert_eq!(program.long(OUT + 16), 3);
    let rename = |from, to| [Int(ROOT), Text(from), Int(ROOT), Text(to)];
    for (from, to) in [("file", "new/"), ("file/", "new"), ("link", "new/"), ("file", "link/")] {
        assert_eq!(program.call("path_rename", &rename(from, to)), NOTDIR, "{from} {to}");
    }
    assert_eq!(program.call("path_rename", &rename("", "new/")), NOENT);
    program.must("path_rename", &rename("dir", "new/"));
}

#[test]
fn a_file_that_need_not_be_created_is_opened_only_for_reading() {
    let mut program = Program::new();
    fs::write(program.host("file"), "kept").unwrap();
    let fd = program.open("file", CREATE, READ).unwrap();
    assert_ne!(program.call("fd_filestat_set_size", &[Int(fd), Long(0)]), 0);
    assert_eq!(program.read(fd).as_deref(), Ok("kept"));
}

#[test]
fn buffers_may_overlap() {
    let mut program = Program::new();
    fs::write(program.host("file"), "abcdef").unwrap();
    let fd = program.open("file", 0, READ).unwrap();
    program.vectors(&[(BUFFER, 3), (BUFFER + 1, 3)]);
    assert_eq!(program.counted("fd_read", &[Int(fd), Int(VECTORS), Int(2), Int(OUT)]), Ok(6));
    assert_eq!(program.bytes(BUFFER, 4), b"adef");
}

#[test]
#[cfg(unix)]
fn symbolic_links_are_followed_only_on_request() {
    let mut program = Program::new();
    fs::write(program.host("target"), "text").unwrap();
    program.must("path_symlink", &[Text("target"), Int(ROOT), Text("link")]);
    let readlink = [Int(ROOT), Text("link"), Int(BUFFER), Int(4), Int(OUT)];
    assert_eq!(program.counted("path_readlink", &readlink), Ok(4));
    assert_eq!(program.bytes(BUFFER, 5), b"targ\0");
    for (follow, file_type) in [(0, 7), (1, 4)] {
        program.must("path_filestat_get", &[Int(ROOT), Int(follow), Text("link"), Int(OUT)]);
        assert_eq!(program.long(OUT + 16), file_type);
    }
    let open = [Int(ROOT), Int(0), Text("link"), Int(0), Long(READ), Long(0), Int(0), Int(OUT)];
    assert_eq!(program.call("path_open", &open), 32);
}

#[test]
fn a_listing_in_small_pieces_survives_removals() {
    let mut program = Program::new();
    for name in ["a", "b", "c", "d"] {
        fs::write(program.host(name), "").unwrap();
    }
    let (mut names, mut cookie) = (Vec::new(), 0);
    loop {
        let arguments = [Int(ROOT), Int(BUFFER), Int(30), Long(cookie), Int(OUT)];
        if program.counted("fd_readdir", &arguments) == Ok(0) {
            break;
        }
        cookie = program.long(BUFFER);
        let name = program.bytes(BUFFER + 24, program.int(BUFFER + 16));
        let name = String::from_utf8(name).unwrap();
        if program.int(BUFFER + 20) == 4 {
            program.must("path_unlink_file", &[Int(ROOT), Text(&name)]);
        }
        names.push(name);
    }
    names.sort();
    assert_eq!(names, [".", "..", "a", "b", "c", "d"]);
    assert_eq!(fs::read_dir(program.host("")).unwrap().count(), 0);
}
