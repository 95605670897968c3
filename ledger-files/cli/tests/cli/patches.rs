//! The play steps `patch` and `expect dropped`.

use crate::folder::Folder;

const BEFORE: &str = "pool Ore\nfact Near\neffect Curse\narchetype Ghost\narchetype Miner\n  start Ore 0\n";

const AFTER: &str = "\
pool Ore
fact Far
fact Near
template value Doubled(n) = n * 2
effect Digging
  start
    gain 5 Ore
  after Loss of holder
    gain 1 Ore
archetype Miner
  start Ore 0
  has Digging
";

fn played(steps: &str) -> Folder {
    let play = format!("catalog before.ledger\nplay \"p\"\n  make a Miner\n{steps}");
    Folder::with(&[("before.ledger", BEFORE), ("next one/after.ledger", AFTER), ("a.play", &play)])
}

#[test]
fn later_steps_have_the_patch_s_names_and_templates_and_the_game_s_answers() {
    let steps = "  fact Near a a = 3\n  patch next one\n  expect a has Digging\n  \
                 expect Doubled(a.Ore) + fact(Near, a, a) = 13 from content: 2 x 5 + 3\n";
    played(steps).run("play a.play").exits(0).says("1 play, 5 steps, all passing");
    played("  patch next one\n  apply Curse to a\n").run("check a.play").exits(1).says("a.play:5:9").says("Curse");
}

#[test]
fn each_play_starts_where_the_setup_left_off() {
    let folder = played("  patch next one\nplay \"q\"\n  make g Ghost\n");
    folder.run("play a.play").exits(0);
    let play = "catalog before.ledger\nsetup\n  make a Miner\n  patch next one\n\
                play \"p\"\n  patch before.ledger\n  expect dropped Digging\nplay \"q\"\n  expect a has Digging\n";
    folder.write("a.play", play);
    folder.run("play a.play").exits(0);
}

#[test]
fn a_patch_fails_unless_all_that_it_drops_is_named_before_the_next() {
    let steps = "  make g Ghost\n  apply Curse to a\n  patch next one\n  expect dropped Ghost\n  tick\n";
    played(steps).run("play a.play").exits(1).says("a.play:6:").says("got: dropped effect Curse\n");
    played(&format!("{steps}  expect dropped Curse\n")).run("play a.play").exits(0);
    played(&format!("{steps}  patch next one\n  expect dropped Curse\n")).run("play a.play").exits(1).says("a.play:6:");
    played("  expect dropped no Curse\n").run("play a.play").exits(1).says("no `patch` before it");
}

#[test]
fn a_patch_that_is_missing_or_refused_is_named() {
    played("  patch nowhere.ledger\n").run("play a.play").exits(2).complains("named at a.play:4:9");
    let folder = played("  patch bad.ledger\n");
    folder.write("bad.ledger", "archetype Miner\n  has Nothing\n");
    folder.run("play a.play").exits(1).says("bad.ledger:2:7");
}

#[test]
fn the_journal_and_coverage_follow_a_patch() {
    let folder = played("  apply Curse to a\n  patch next one\n  expect dropped Curse\n");
    folder.run("play a.play --journal 5").exits(0).says("Gain 5 Ore of a").says("dropped effect Curse");
    folder.run("play a.play --coverage").exits(0).says("after.ledger:8: no play ran this rule of Digging");
}
