//! No path leads out of the folder that a program was given.

use std::fs;
use std::os::unix::fs::symlink;

use crate::program::*;

const PERM: i32 = 63;

/// A program with a file, a link and an empty folder beside its own, and the paths that aim there.
fn surrounded() -> (Program, [String; 5]) {
    let mut program = Program::new();
    fs::write(program.host("../private"), "private").unwrap();
    fs::create_dir(program.host("../empty")).unwrap();
    symlink("private", program.host("../link")).unwrap();
    fs::write(program.host("own"), "own").unwrap();
    fs::create_dir(program.host("sub")).unwrap();
    let absolute = program.host("..").canonicalize().unwrap();
    symlink(&absolute, program.host("absolute")).unwrap();
    program.must("path_symlink", &[Text(".."), Int(ROOT), Text("up")]);
    let ways = ["..", "sub/../..", "up", "absolute", absolute.to_str().unwrap()];
    (program, ways.map(str::to_owned))
}

#[test]
fn every_function_refuses_every_way_out() {
    let (mut program, ways) = surrounded();
    for way in ways {
        let paths = ["private", "empty", "link", "new"].map(|name| format!("{way}/{name}"));
        let [private, empty, link, new] = paths.each_ref().map(|path| Text(path));
        let (root, own, follow) = (Int(ROOT), Text("own"), Int(1));
        let calls: [(&str, &[Argument]); 11] = [
            ("path_create_directory", &[root, new]),
            ("path_filestat_get", &[root, follow, private, Int(OUT)]),
            ("path_filestat_set_times", &[root, follow, private, Long(0), Long(0), Int(5)]),
            ("path_link", &[root, Int(0), private, root, Text("copy")]),
            ("path_link", &[root, Int(0), own, root, new]),
            ("path_readlink", &[root, link, Int(BUFFER), Int(100), Int(OUT)]),
            ("path_remove_directory", &[root, empty]),
            ("path_rename", &[root, private, root, Text("moved")]),
            ("path_rename", &[root, own, root, new]),
            ("path_symlink", &[own, root, new]),
            ("path_unlink_file", &[root, private]),
        ];
        for (name, arguments) in calls {
            assert_eq!(program.call(name, arguments), PERM, "{name} by {way}");
        }
        assert_eq!(program.open(&way, DIRECTORY, READ), Err(PERM));
        assert_eq!(program.open(&paths[0], 0, READ), Err(PERM));
        assert_eq!(program.open(&paths[3], CREATE, ALL), Err(PERM));
    }
    assert_eq!(fs::read(program.host("../private")).unwrap(), b"private");
    assert_eq!(fs::read_dir(program.host("..")).unwrap().count(), 4);
}

#[test]
fn a_final_link_is_not_followed_outside() {
    let (mut program, _) = surrounded();
    program.must("path_symlink", &[Text("../private"), Int(ROOT), Text("old")]);
    program.must("path_symlink", &[Text("../new"), Int(ROOT), Text("new")]);
    assert_eq!(program.open("old", 0, READ), Err(PERM));
    assert_eq!(program.open("new", CREATE, ALL), Err(PERM));
    let link = [Int(ROOT), Int(1), Text("old"), Int(ROOT), Text("copy")];
    assert_eq!(program.call("path_link", &link), PERM);
    assert!(!program.host("../new").exists());
}

#[test]
fn an_opened_directory_is_a_sandbox_of_its_own() {
    let (mut program, _) = surrounded();
    let sub = program.open("sub", DIRECTORY, ALL & !WRITE).unwrap();
    assert_eq!(program.open_at(sub, "../own", 0, READ), Err(PERM));
    assert!(program.open("sub/../own", 0, READ).is_ok());
}
