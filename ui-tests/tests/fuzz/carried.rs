//! Spreadsheets, bundles and recordings, whole and with a byte changed.

use ui_tests::fuzz::{bundle, recording, sheet};

fn survives_changes(takes: fn(&[u8]) -> bool, whole: &[u8]) {
    assert!(takes(whole));
    let changed = |place: usize| {
        let mut bytes = whole.to_vec();
        bytes[place] ^= 1 << (place % 7);
        takes(&bytes)
    };
    let refused = (0..whole.len()).step_by(whole.len().div_ceil(60)).filter(|&place| !changed(place)).count();
    assert!(refused > 0);
}

#[test]
fn changed_files_are_refused_or_sound() {
    survives_changes(sheet, include_bytes!("../../src/fuzz/seed.csv"));
    survives_changes(bundle, include_bytes!("../shipping/golden/bundle-1.postcard"));
    survives_changes(recording, include_bytes!("../shipping/golden/recording-1.postcard"));
}
