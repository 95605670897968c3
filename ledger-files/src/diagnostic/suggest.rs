//! "Did you mean".

/// Past this many bytes a word is no typo of anything.
const LONGEST: usize = 64;

/// The candidate that `word` is most likely a misspelling of; the earliest, on a tie.
///
/// It reads every candidate once, but measures few. Once [`Diagnostics::is_full`](super::Diagnostics::is_full), don't
/// ask: that keeps a big catalog with many unknown names linear.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST {
        return None;
    }
    let lower = word.to_lowercase();
    let letters = letters_of(word);
    let length = word.chars().count();
    let mut allowed = ((length + 1) / 4 + usize::from(length == 5 || length == 6)).min(3);
    let mut best = None;
    for candidate in candidates {
        // An edit adds at most one letter and takes away at most one.
        let unlike = (letters ^ letters_of(candidate)).count_ones() as usize;
        if candidate == word || unlike > 2 * allowed || candidate.chars().count().abs_diff(length) > allowed {
            continue;
        }
        match strsim::osa_distance(&lower, &candidate.to_lowercase()) {
            0 => return Some(candidate),
            distance if distance <= allowed => (best, allowed) = (Some(candidate), distance - 1),
            _ => {}
        }
    }
    best
}

/// The set of a word's ASCII characters, whatever their case.
fn letters_of(word: &str) -> u128 {
    word.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << byte.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_typos_and_wrong_case_but_not_strangers() {
        let names = ["Might", "Armor", "MaxHealth", "Burning", "Größe"];
        assert_eq!(closest("Mihgt", names), Some("Might"));
        assert_eq!(closest("Armour", names), Some("Armor"));
        assert_eq!(closest("maxhealth", names), Some("MaxHealth"));
        assert_eq!(closest("Grösse", names), Some("Größe"));
        assert_eq!(closest("Speed", names), None);
        assert_eq!(closest("x", ["a", "y"]), None);
    }
}
