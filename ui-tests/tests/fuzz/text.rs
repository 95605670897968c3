//! Mutants of real content.

use std::path::Path;

use ledger_files::internal::{Mistake, Reader};
use ui_tests::fuzz::{self, Dice, mutate};

const RUNS: usize = 800;
const PLAY: &str = "setup\n  make red Side\nplay \"p\"\n  make a Hero at (0, 0) with team = red\n  make b Hero in a.Hand\n  \
    act a Bolt at (1, 2)\n  find f flight\n  report f meets b\n  force Dice 0.5\n  repeat 2\n    try act a Hit at b\n  \
    apply Burn to all others of a for 2s with dose = Twice(1)\n  expect a.Health = 100 from content: full\n";

fn seeds(extension: &str) -> Vec<String> {
    let files = Reader::new().find(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("witnesses")], extension).unwrap();
    let examples = Mistake::all().into_iter().flat_map(|mistake| [mistake.wrong, mistake.right]).map(Mistake::split);
    let examples = examples.filter_map(|(catalog, play)| if extension == "play" { play } else { Some(catalog) });
    files.iter().map(|file| std::fs::read_to_string(file).unwrap()).chain(examples.map(str::to_owned)).collect()
}

/// Runs `target` on mutants of `seeds`, and checks that they reach both of its outcomes.
fn run(target: fn(&[u8]) -> bool, seeds: &[String]) {
    let (mut dice, mut accepted) = (Dice(1), 0);
    for _ in 0..RUNS {
        let seed = dice.pick(seeds).clone();
        let text = (0..=dice.below(3)).fold(seed, |text, _| mutate(&text, &mut dice));
        let outcome = std::panic::catch_unwind(|| target(text.as_bytes()));
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("the input was {text:?}")));
    }
    assert!((RUNS / 100..RUNS).contains(&accepted), "{accepted} of {RUNS} were accepted");
}

#[test]
fn catalog() {
    run(fuzz::catalog, &seeds("ledger"));
}

#[test]
fn play() {
    let mut seeds = seeds("play");
    seeds.resize(2 * seeds.len(), PLAY.to_owned());
    run(fuzz::play, &seeds);
}

#[test]
fn formatter() {
    run(fuzz::formatter, &[seeds("ledger"), seeds("play")].concat());
}
