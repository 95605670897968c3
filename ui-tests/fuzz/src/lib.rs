//! What the text targets share.

use ui_tests::fuzz::{Dice, mutate};

/// Changes words and lines three times in four, and bytes otherwise.
pub fn mutate_text(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    if seed.is_multiple_of(4) {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let text = mutate(&String::from_utf8_lossy(&data[..size]), &mut Dice(seed.into()));
    let size = text.len().min(max_size);
    data[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
}
