//! Changing content a few words or lines at a time, since changed bytes seldom get past the first word of a line.

use std::sync::LazyLock;

use ledger_files::internal::Form;

const ODD: &[&str] = &[
    "",
    "\n",
    "\r",
    "\t",
    "\n  ",
    "\n    ",
    "(",
    ")",
    ",",
    ",\n",
    ".",
    "-",
    "%",
    "=",
    "#",
    "//",
    "\"",
    "{",
    "{N}",
    ":",
    "0",
    "1,5",
    ".5",
    "3s",
    "4000000001",
    "(1 / 0)",
    "×",
    "é",
    "\u{a0}",
    "\u{feff}",
    "<<<<<<<",
    "allow L0913\n",
    "holder",
    "none",
    "it",
    "target",
    "event.amount",
    "self.left",
    "Self",
    "_",
    "one other",
    "all actors",
];

/// A small generator whose draws never change, so that a failure repeats.
pub struct Dice(pub u64);

impl Dice {
    /// A number from 0 up to `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    /// One of `items`.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// `text` with one word or line put in, or put in another's place.
pub fn mutate(text: &str, dice: &mut Dice) -> String {
    static KEYWORDS: LazyLock<Vec<&str>> =
        LazyLock::new(|| Form::all().iter().flat_map(|form| form.keywords()).collect());
    let mut lines: Vec<&str> = text.split('\n').collect();
    let (at, other) = (dice.below(lines.len()), *dice.pick(&lines));
    let mut words: Vec<&str> = lines[at].split(' ').collect();
    let word = match dice.below(5) {
        0 => {
            lines.splice(at..at + dice.below(2), [other]);
            return lines.join("\n");
        }
        1 => *dice.pick(ODD),
        2 => *dice.pick(&KEYWORDS),
        _ => *dice.pick(&other.trim_start().split(' ').collect::<Vec<_>>()),
    };
    let place = dice.below(words.len());
    words.splice(place..place + dice.below(2), [word]);
    let line = words.join(" ");
    lines[at] = &line;
    lines.join("\n")
}
