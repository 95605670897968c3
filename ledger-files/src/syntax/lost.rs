//! What errors have swallowed, so that one mistake gives one error and hides no other.

use std::collections::BTreeSet;

/// Past this many words, it is cheaper to suppose that anything may be among them.
const MOST_WORDS: usize = 10_000;

/// The lines that could not be read, as far as they may have defined names.
#[derive(Clone, Debug, Default)]
pub struct Lost {
    anything: bool,
    words: BTreeSet<String>,
}

impl Lost {
    /// Any name may have been lost.
    pub(crate) fn add_anything(&mut self) {
        self.anything = true;
    }

    /// This word stood on a line that was lost.
    pub(crate) fn add(&mut self, word: &str) {
        self.anything |= self.words.len() >= MOST_WORDS || word.contains('{');
        if !self.anything {
            self.words.insert(word.to_owned());
        }
    }

    pub(crate) fn merge(&mut self, other: &Lost) {
        self.anything |= other.anything;
        other.words.iter().for_each(|word| self.add(word));
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.anything && self.words.is_empty()
    }

    /// Whether a lost line may have defined a name, or a part of a dotted one, that is written so.
    pub(crate) fn may_define(&self, written: &str) -> bool {
        let is_pasted = written.contains('{') && !self.is_empty();
        self.anything || is_pasted || written.split('.').any(|word| self.words.contains(word.trim()))
    }
}
