//! A real save with a few bytes changed.

use ui_tests::fuzz::{self, Dice, GOLDEN_SAVE};

#[test]
fn save() {
    assert!(fuzz::save(GOLDEN_SAVE));
    let (mut dice, mut opened) = (Dice(1), 0);
    for _ in 0..300 {
        let mut bytes = GOLDEN_SAVE.to_vec();
        for _ in 0..=dice.below(2) {
            let at = dice.below(bytes.len());
            bytes[at] ^= 1 << dice.below(8);
        }
        opened += usize::from(fuzz::save(&bytes));
    }
    assert!((10..290).contains(&opened), "{opened} opened");
}
