//! Tests of decoding, naming and printing together. The `wat` crate is the oracle that assembles.

mod code;
mod damage;
mod generated;
mod names;
mod source;

use waxen_ast::Diagnostic;
use waxen_printer::Options;

const FLAT: Options = Options { fold: false, layout: waxen_printer::Layout::Waxen };
const FOLDED: Options = Options { fold: true, ..FLAT };

fn print_damaged(binary: &[u8], options: Options) -> (String, Vec<Diagnostic>) {
    let (mut text, mut errors) = (Vec::new(), Vec::new());
    let module = waxen_printer::name(waxen_parser::binary::decode(binary, &mut errors));
    waxen_printer::print(&module, options, &mut text, &mut errors).unwrap();
    (String::from_utf8(text).unwrap(), errors)
}

fn print(binary: &[u8], options: Options) -> String {
    let (text, errors) = print_damaged(binary, options);
    assert_eq!(errors, []);
    text
}

fn assemble(text: &str) -> Vec<u8> {
    wat::parse_str(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Checks that both styles of text assemble to `binary` again.
fn assert_round_trip(binary: &[u8]) {
    for options in [FLAT, FOLDED] {
        let text = print(binary, options);
        assert!(assemble(&text) == binary, "the bytes changed:\n{text}");
    }
}
