#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ui_tests::random::probed(bytes);
});
