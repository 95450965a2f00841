//! Arguments, environment, streams, clocks, polling and exit.

use std::fs::{self, File};

use waxen_wasi::{Exit, Wasi};

use crate::program::*;

#[test]
fn arguments_and_variables_are_laid_out_as_c_strings() {
    let wasi = Wasi::new().args(["cat", "é"]).env("A", "old").env("AB", "2").env("A", "1");
    let mut program = Program::with(wasi);
    program.must("args_sizes_get", &[Int(0), Int(4)]);
    assert_eq!([program.int(0), program.int(4)], [2, 7]);
    program.must("args_get", &[Int(0), Int(BUFFER)]);
    assert_eq!([program.int(0), program.int(4)], [BUFFER, BUFFER + 4]);
    assert_eq!(program.bytes(BUFFER, 7), "cat\0é\0".as_bytes());
    program.must("environ_get", &[Int(0), Int(BUFFER)]);
    assert_eq!(program.bytes(BUFFER, 9), b"AB=2\0A=1\0");
}

#[test]
fn nothing_of_the_host_is_given_by_default() {
    let mut program = Program::new();
    assert_eq!(program.counted("environ_sizes_get", &[Int(OUT), Int(4)]), Ok(0));
    assert_eq!(program.read(0).as_deref(), Ok(""));
}

#[test]
fn streams_are_the_embedders() {
    let output = tempfile::NamedTempFile::new().unwrap();
    let wasi = Wasi::new().stdin(&b"in"[..]).stdout(File::create(&output).unwrap());
    let mut program = Program::with(wasi);
    assert_eq!(program.read(0).as_deref(), Ok("in"));
    assert_eq!(program.write(1, "out"), Ok(3));
    assert_eq!(fs::read(output).unwrap(), b"out");
    assert_eq!(program.write(0, "x"), Err(BADF));
    assert_eq!(program.read(1), Err(BADF));
}

#[test]
fn exit_carries_its_status() {
    let error = Program::new().invoke("proc_exit", &[Int(7)], "").unwrap_err();
    assert_eq!(error.downcast_ref(), Some(&Exit(7)));
}

#[test]
fn clocks_and_randomness_answer() {
    let mut program = Program::new();
    program.must("clock_time_get", &[Int(0), Long(0), Int(OUT)]);
    assert!(program.long(OUT) > 1_600_000_000 * 1_000_000_000);
    program.must("clock_res_get", &[Int(1), Int(OUT)]);
    assert!(program.long(OUT) > 0);
    assert_eq!(program.call("clock_time_get", &[Int(4), Long(0), Int(OUT)]), INVAL);
    program.must("random_get", &[Int(BUFFER), Int(32)]);
    assert_ne!(program.bytes(BUFFER, 16), program.bytes(BUFFER + 16, 16));
}

#[test]
fn bad_addresses_are_faults() {
    let mut program = Program::with(Wasi::new().args(["name"]));
    assert_eq!(program.call("random_get", &[Int(65_535), Int(2)]), FAULT);
    assert_eq!(program.call("args_get", &[Int(0), Int(-1)]), FAULT);
    assert_eq!(program.call("fd_write", &[Int(1), Int(0), Int(-1), Int(OUT)]), FAULT);
    assert_eq!(program.call("poll_oneoff", &[Int(0), Int(0), Int(-1), Int(OUT)]), FAULT);
    program.vectors(&[(BUFFER, i32::MAX)]);
    assert_eq!(program.call("fd_read", &[Int(0), Int(VECTORS), Int(1), Int(OUT)]), FAULT);
}

/// The user data and error number of each event.
fn poll(program: &mut Program, subscriptions: &[[i64; 6]]) -> Vec<(i64, i32)> {
    program.poke_words(VECTORS, subscriptions.as_flattened());
    let arguments = [Int(VECTORS), Int(BUFFER), Int(subscriptions.len() as i32), Int(OUT)];
    let events = (0..program.counted("poll_oneoff", &arguments).unwrap()).map(|n| BUFFER + 32 * n);
    events.map(|event| (program.long(event), program.int(event + 8) & 0xffff)).collect()
}

#[test]
fn polling_reports_only_what_has_happened() {
    let mut program = Program::new();
    let never = [1, 0, 1, -1, 0, 0];
    assert_eq!(poll(&mut program, &[never, [2, 0, 1, 1_000_000, 0, 0]]), [(2, 0)]);
    let long_past = [3, 0, 0, 1_000_000_000_000_000_000, 0, 1];
    assert_eq!(poll(&mut program, &[never, long_past]), [(3, 0)]);
    assert_eq!(poll(&mut program, &[never, [4, 1, 99, 0, 0, 0]]), [(4, BADF)]);
    fs::write(program.host("file"), "text").unwrap();
    let fd = program.open("file", 0, ALL).unwrap().into();
    assert_eq!(poll(&mut program, &[[5, 1, fd, 0, 0, 0], never]), [(5, 0)]);
    assert_eq!(program.call("poll_oneoff", &[Int(0), Int(0), Int(0), Int(OUT)]), INVAL);
}

#[test]
fn nothing_is_a_socket() {
    let mut program = Program::new();
    assert_eq!(program.call("sock_shutdown", &[Int(1), Int(0)]), 57);
    assert_eq!(program.call("sock_accept", &[Int(9), Int(0), Int(OUT)]), BADF);
}
