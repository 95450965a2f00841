//! What `wat2wasm` promises to the scripts that call it.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

const HEADER: &[u8] = b"\0asm\x01\0\0\0";

/// Runs in a new folder that holds `text` as `sub/a.b.wat`.
fn run(text: &str, arguments: &str) -> (Output, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    fs::write(folder.path().join("sub/a.b.wat"), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wat2wasm"));
    command.args(arguments.split_whitespace()).current_dir(&folder).env_remove("FORCE_COLOR");
    (command.output().unwrap(), folder)
}

/// The binary without its header, in hexadecimal.
#[track_caller]
fn sections(text: &str, flags: &str) -> String {
    let (output, _) = run(text, &format!("sub/a.b.wat -o - {flags}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout.strip_prefix(HEADER).unwrap().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[track_caller]
fn failure(text: &str, arguments: &str) -> String {
    let (output, _) = run(text, arguments);
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_default_output_is_in_the_current_folder() {
    let (output, folder) = run("(module)", "sub/a.b.wat");
    assert_eq!((&output.stdout[..], &output.stderr[..]), (&b""[..], &b""[..]));
    assert_eq!(fs::read(folder.path().join("a.b.wasm")).unwrap(), HEADER);
}

#[test]
fn flags_may_be_shortened_clustered_and_repeated() {
    let (_, folder) =
        run("", "--debug-n --no-canonicalize-leb128 -o x -ro y --no-ch -- sub/a.b.wat");
    assert!(folder.path().join("y").exists() && !folder.path().join("x").exists());
    assert_eq!(run("", "--version").0.stdout, b"1.0.40\n");
}

#[test]
fn every_failure_has_status_one() {
    assert!(failure("", "--bogus sub/a.b.wat").starts_with("wat2wasm: unknown option '--bogus'"));
    failure("", "");
    failure("", "missing.wat");
    failure("(module)", "sub/a.b.wat -o missing/out.wasm");
    failure("(module)", "sub/a.b.wat -o sub/a.b.wat");
    failure("(module) (module)", "sub/a.b.wat");
    failure("(func (call $f))", "sub/a.b.wat --no-check");
}

#[test]
fn an_error_counts_bytes_and_quotes_its_line() {
    assert_eq!(
        failure("(func $main\n(;é;) call $mian)", "sub/a.b.wat"),
        "sub/a.b.wat:2:13: error: unknown function `$mian`\n(;é;) call $mian)\n           ^^^^^\n\
         hint: did you mean `$main`?\n"
    );
}

#[test]
fn the_last_flag_of_a_feature_decides() {
    let vector = "(func (local v128))";
    let refusal = failure(vector, "sub/a.b.wat --enable-all --disable-simd");
    assert!(refusal.ends_with("hint: `--disable-simd` refuses it\n"), "{refusal}");
    assert_eq!(sections(vector, "--disable-simd --enable-simd"), sections(vector, ""));
    assert_eq!(sections(vector, "--disable-simd --enable-all"), sections(vector, ""));
    failure(r#"(@custom "a" "")"#, "sub/a.b.wat --disable-annotations");
}

#[test]
fn forms_are_the_shortest() {
    let text = "(type (func)) (table funcref (elem (ref.func 0)))
        (func (if (type 0) (i32.const 0) (then) (else)))";
    let (head, code) = ("010401600000030201000405017001010109", "0a09010700410004400b0b");
    assert_eq!(sections(text, ""), format!("{head}07010041000b0100{code}"));
    assert_eq!(sections(text, "--enable-all"), format!("{head}09010441000b01d2000b{code}"));
}

#[test]
fn annotations_of_encoding_are_ignored() {
    let padded = b"\x01\x84\0\x01\x60\0\0\x03\x02\x01\0\x0a\x09\x01\x86\0\0\x41\x80\0\x1a\x0b";
    let padded = [HEADER, padded].concat();
    let text = waxen::print(&padded).unwrap();
    assert!(text.contains("@encoding"));
    assert_eq!(sections(&text, ""), sections("(func (drop (i32.const 0)))", ""));
}

#[test]
fn imports_are_grouped_only_on_request() {
    let text = r#"(import "m" "a" (memory 0)) (import "m" "b" (memory 0))"#;
    assert_eq!(sections(text, "--enable-all"), "020f02016d0161020000016d0162020000");
    assert_eq!(sections(text, "--enable-compact-imports"), "021001016d007f0201610200000162020000");
}

#[test]
fn wabts_defects_are_not_copied() {
    let hinted = r#"(func (@metadata.code.branch_hint "\01") (if (i32.const 0) (then)))"#;
    assert!(sections(hinted, "--enable-all").contains("0100010301010a"), "the `if` is at 3");
    assert!(sections("(func (select (result)))", "--no-check").ends_with("1c000b"));
    assert_eq!(
        sections("(type (func (param (ref func))))", "--enable-exceptions"),
        "0106016001647000"
    );
}

#[test]
fn quoted_and_binary_modules_are_read() {
    let memory = sections("(memory 1)", "");
    assert_eq!(sections(r#"(module quote "(memory" " 1)")"#, ""), memory);
    assert_eq!(
        sections(r#"(module binary "\00asm\01\00\00\00" "\05\04\01\00\81\00")"#, ""),
        memory
    );
}

#[test]
fn listings_show_every_byte() {
    let (output, _) = run("(memory 1)", "-dv sub/a.b.wat");
    let dump = String::from_utf8(output.stdout).unwrap();
    assert_eq!(dump.trim_end(), "0000000: 0061 736d 0100 0000 0503 0100 01");
    let listing = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        listing.split_whitespace().collect::<Vec<_>>().join(" "),
        "0000000: 0061 736d ; magic number 0000004: 0100 0000 ; version \
         0000008: 0503 01 ; section \"Memory\" (5), 3 bytes 000000b: 0001 ; (memory 1)"
    );
}

#[test]
fn old_segments_may_all_name_their_memory() {
    let segments =
        |id| format!(r#"(memory $m 1) (data {id} (i32.const 0) "a") (data {id} (i32.const 1))"#);
    assert_eq!(sections(&segments("$m"), ""), sections(&segments(""), ""));
}

#[test]
fn notes_on_the_encoding_are_ignored() {
    assert_eq!(sections("(@encoding (limit 5)) (memory 1)", ""), sections("(memory 1)", ""));
}
