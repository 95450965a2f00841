#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    waxen_fuzz::promises::binary(bytes);
});
