#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    waxen_fuzz::promises::wax(bytes);
});

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    waxen_fuzz::mutate_text(buffer, size, max_size, seed)
});
