#![no_main]

#[path = "../../interp/tests/interp/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        [0, b'a', b's', b'm', ..] => promises::ends_with_its_fuel(bytes),
        [..0x80, entropy @ ..] => promises::agrees_with_wasmi(entropy),
        [_, entropy @ ..] => promises::bears_strain(entropy),
        [] => false,
    };
});
