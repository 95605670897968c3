#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ui_tests::fuzz::catalog(bytes);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    ledger_fuzz::mutate_text(data, size, max_size, seed)
});
