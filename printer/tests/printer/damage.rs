//! Binaries that cannot be read whole.

use crate::{FLAT, FOLDED, assemble, print_damaged};

const THREE_FUNCS: &str =
    "(import \"m\" \"f\" (func)) (func (block i32.const 7 nop drop)) (func i32.const 8 drop)";

#[test]
fn a_bad_opcode_costs_only_the_rest_of_its_function() {
    let mut binary = assemble(THREE_FUNCS);
    let offset = binary.windows(2).position(|bytes| bytes == [0x41, 7]).unwrap() + 2;
    binary[offset] = 0xff;
    for options in [FLAT, FOLDED] {
        let (text, errors) = print_damaged(&binary, options);
        let [error] = &errors[..] else { panic!("{errors:?}") };
        assert_eq!(error.span.start as usize, offset);
        assert!(error.message.ends_with("in function 1 of the code section"), "{errors:?}");
        assert!(["const 7", "is damaged", "const 8"].iter().all(|it| text.contains(it)));
        assemble(&text);
    }
}

#[test]
fn a_file_that_is_cut_short_shows_what_it_has() {
    let binary = assemble(THREE_FUNCS);
    let (text, errors) = print_damaged(&binary[..binary.len() - 2], FLAT);
    assert_eq!(errors[0].message, "unexpected end of the file, in function 2 of the code section");
    assert!(text.contains("i32.const 8"), "{text}");
}

#[test]
fn a_damaged_section_does_not_hide_the_next() {
    let (text, errors) =
        print_damaged(b"\0asm\x01\0\0\0\x01\x02\x01\x99\x05\x03\x01\x00\x09", FLAT);
    assert!(errors[0].message.ends_with("in the type section"), "{errors:?}");
    assert!(text.contains("(memory (;0;) 9)"), "{text}");
}

#[test]
fn huge_counts_allocate_nothing() {
    let header = b"\0asm\x01\0\0\0";
    for id in [1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 13] {
        let binary = [&header[..], &[id, 5, 0xff, 0xff, 0xff, 0xff, 0x0f]].concat();
        assert_eq!(print_damaged(&binary, FLAT).1.len(), 1);
    }
    let func =
        b"\x01\x04\x01\x60\0\0\x03\x02\x01\0\x0a\x0a\x01\x08\x01\xff\xff\xff\xff\x0f\x7f\x0b";
    let (_, errors) = print_damaged(&[&header[..], func].concat(), FLAT);
    assert!(errors[0].message.contains("the limit is 50000"), "{errors:?}");
}

#[test]
fn a_limit_of_the_reader_is_stated() {
    let (_, errors) = print_damaged(b"\0asm\x01\0\0\0\x01\x04\x01\x60\xe9\x07", FLAT);
    assert!(errors[0].message.contains("parameters: the limit is 1000"), "{errors:?}");
}

#[test]
fn a_missing_data_count_is_not_silently_made_up() {
    let mut binary = assemble("(data \"\") (func data.drop 0)");
    let count = binary.windows(3).position(|bytes| bytes == [12, 1, 1]).unwrap();
    binary.drain(count..count + 3);
    let (text, errors) = print_damaged(&binary, FLAT);
    assert_eq!(errors[0].message, "data count section required, in function 0 of the code section");
    assert!(text.contains("data.drop 0"), "{text}");
}
