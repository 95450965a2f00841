//! `waxen assemble` against the `wat` crate, which is the assembler of wasm-tools.

use wasmparser::{Parser, Payload};
use waxen_check::Options;

use crate::{assert_none, spec};

/// Each section's id and content, but for the names.
fn sections(binary: &[u8]) -> Vec<(u8, &[u8])> {
    let payloads = Parser::new(0).parse_all(binary).map(Result::unwrap);
    payloads
        .filter(|it| !matches!(it, Payload::CustomSection(custom) if custom.name() == "name"))
        .filter_map(|payload| payload.as_section())
        .map(|(id, range)| (id, &binary[range.start as usize..range.end as usize]))
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn spec_modules_have_the_bytes_of_wasm_tools_apart_from_names() {
    let options = Options { check: false, strict: true, ..Options::default() };
    let (mut compared, mut failures) = (0, Vec::new());
    for case in spec::well_formed_modules() {
        let Ok(theirs) = wat::parse_bytes(&case.text) else { continue };
        compared += 1;
        let ours = waxen_parser::text::parse(&case.text)
            .and_then(|module| Ok(waxen_check::assemble(&module, &options)?));
        match ours {
            Ok(ours) if sections(&ours) == sections(&theirs) => {}
            Ok(_) => failures.push(format!("{}: other bytes", case.place)),
            Err(errors) => failures.push(format!("{}: {}", case.place, errors[0].message)),
        }
    }
    assert_none(&failures);
    assert!(compared > 5000, "only {compared} modules were compared");
}
