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

#[test]
fn a_recording_whose_space_is_unlike_the_plane_is_sound() {
    let mut json: serde_json::Value =
        serde_json::from_str(include_str!("../shipping/golden/recording-1.json")).unwrap();
    let mut changed = 0;
    let mut values = vec![&mut json];
    while let Some(value) = values.pop() {
        if value.pointer("/0/Distance").is_some() {
            (value[1], changed) = (512_000_000.into(), changed + 1);
        }
        match value {
            serde_json::Value::Array(items) => values.extend(items),
            serde_json::Value::Object(fields) => values.extend(fields.values_mut()),
            _ => {}
        }
    }
    assert!(changed > 0 && recording(json.to_string().as_bytes()));
}
