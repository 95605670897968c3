//! What is recorded of a transcript: one line of `digests.txt`.

use crate::catalogs::mix;
use crate::play::Step;

const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/";

fn absorb(digest: u64, text: &str) -> u64 {
    let (words, rest) = text.as_bytes().as_chunks();
    let digest = words.iter().fold(digest, |digest, word| mix(digest ^ u64::from_le_bytes(*word)));
    rest.iter().fold(mix(digest ^ text.len() as u64), |digest, byte| mix(digest ^ u64::from(*byte)))
}

/// The seed, the digest of its catalog's text, that of its whole transcript, and a digit of the digest after each order.
pub fn line(seed: u64, catalog: &str, steps: &[Step]) -> String {
    let (mut digest, mut trail) = (0, String::new());
    for step in steps {
        digest =
            [&step.order, &step.reads, &step.journal].into_iter().fold(digest, |digest, text| absorb(digest, text));
        trail.push(DIGITS[digest as usize % DIGITS.len()].into());
    }
    format!("{seed} {:08x} {digest:016x} {trail}", absorb(0, catalog) as u32)
}

/// Says where a line parts from the recorded one, if it does.
pub fn difference(recorded: &str, line: &str, steps: &[Step]) -> Option<String> {
    let [recorded, line] = [recorded, line].map(|line| line.split(' ').collect::<Vec<_>>());
    if recorded == line {
        return None;
    }
    if recorded[1] != line[1] {
        return Some("its catalog is not the recorded one: the generator has changed".into());
    }
    let same = recorded[3].bytes().zip(line[3].bytes()).take_while(|(recorded, digit)| recorded == digit).count();
    let number = same.min(steps.len() - 1);
    Some(format!("it differs from the record at order {number} (or, rarely, just before): {}", steps[number].order))
}
