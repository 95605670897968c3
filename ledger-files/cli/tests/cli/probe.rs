//! `ledger probe`.

use serde_json::Value;

use crate::folder::Folder;

const RULES: &str = "\
rate 10
stat MaxHealth default 10
stat Might
tally Rests counts Commit by holder
pool Health max MaxHealth
pool Gold
damage Health
event Died
link team
allegiance team
effect Mortal
  falls at no Health raising Died
ability Rest
  heal 1 to holder
ability Work
  cooldown 90s
  gain 1 Gold to holder
ability Train
  cost 1 Gold
  set holder.Might += 1
ability Hit
  target one enemy
  cooldown 1s
  deal 4 to target
effect Unheard
  after Revive of holder
    heal 1 to holder
archetype Side
archetype Hero
  full Health
  start Gold 500
  has Mortal Unheard
  grants Rest Work Train Hit
";

fn probing(rules: &str, steps: &str) -> Folder {
    let play = format!(
        "catalog rules.ledger\nsetup\n  make red Side\n  make blue Side\nplay \"other\"\nplay \"p\"\n{steps}\n"
    );
    Folder::with(&[("rules.ledger", &format!("{RULES}{rules}")), ("a.play", &play)])
}

/// Each finding, after seeing that its play fails with these words.
fn findings(folder: &Folder, flags: &str) -> Vec<Value> {
    let ran = folder.run(&format!("probe a.play --json {flags}"));
    let findings = ran.json()["findings"].as_array().unwrap().clone();
    ran.exits(i32::from(!findings.is_empty()));
    for finding in &findings {
        folder.write("found.play", finding["play"].as_str().unwrap());
        let step = match finding["kind"].as_str().unwrap() {
            "fault" => "got: fault",
            "always" => "step: always",
            "loop" => "step: expect",
            _ => "NoChoice",
        };
        folder.run("play found.play").exits(1).says(step).says("1 play,");
    }
    findings
}

fn only(rules: &str, steps: &str) -> Value {
    let mut found = findings(&probing(rules, steps), "--orders 20000");
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

#[test]
fn capped_paid_and_timed_gains_and_a_finished_fight_are_no_findings() {
    let folder = probing("", "make a Hero with team = red\nmake b Hero with team = blue\nalways a.Health <= 10");
    let run = || folder.run("probe a.play --orders 10000").exits(0).says("nothing found");
    assert_eq!(run().says("never reached this rule of Unheard").out, run().out);
}

#[test]
fn a_loop_is_found_and_shrunk() {
    let found = only(
        "ability Sell\n  requires holder.Might >= 1\n  set holder.Might -= 1\n  gain 2 Gold to holder\nextend archetype Hero\n  grants Sell",
        "make a Hero",
    );
    assert!(found["message"].as_str().unwrap().starts_with("a loop of Sell, Train raises a."), "{found:#}");
    assert!(found["play"].as_str().unwrap().matches("act ").count() <= 10, "{found:#}");
}

#[test]
fn a_rare_fault_is_found_with_its_dice() {
    let found = only(
        "ability Risk\n  cooldown 1s\n  heal 1 / (roll(1, 50) - 7) to holder\nextend archetype Hero\n  grants Risk",
        "make a Hero",
    );
    assert!(found["message"].as_str().unwrap().starts_with("fault DivideByZero at rules.ledger:"), "{found:#}");
}

#[test]
fn an_invariant_that_takes_many_orders_to_break_is_broken_with_no_more_than_those() {
    let found = only("", "make a Hero\nalways a.Might < 300");
    let play = found["play"].as_str().unwrap();
    assert!(play.matches("act a Train").count() == 300 && play.matches("act ").count() == 300, "{play}");
}

/// Only the right card is kept, and no line or number shows that it was. The room is for far more than is used.
#[test]
fn cards_that_must_be_collected_in_turn_are_found_in_a_large_world() {
    let cards: String = (1..=9).map(|n| format!("archetype Card{n}\n  tags Prize\n  base Might {n}\n")).collect();
    let collecting = "\
room actors 100000
tags Prize
pile Hand
ability Win
  choose from all archetypes having Prize as prize
    create prize in holder.Hand as card
    if card.Might != count(actors in holder.Hand)
      destroy all actors in holder.Hand
archetype Player
  grants Win
";
    let folder = probing(&format!("{collecting}{cards}"), "make a Player\nalways count(actors in a.Hand) < 6");
    let found = findings(&folder, "--orders 60000");
    assert_eq!(found[0]["play"].as_str().unwrap().matches("act a Win").count(), 6, "{found:#?}");
}

#[test]
fn a_dead_end_is_found() {
    let rules =
        "effect Stone\n  blocks Activate\nability Gaze\n  apply Stone to holder\nextend archetype Hero\n  grants Gaze";
    assert_eq!(only(rules, "make a Hero")["message"], "a has no legal order after Gaze, and waiting brings none");
}

#[test]
fn a_play_that_fails_is_not_probed() {
    probing("", "expect 1 = 2").run("probe a.play --orders 10").exits(1).says("not probed");
}

fn deck(more: &str) -> Folder {
    let [content, balance] =
        ["content", "balance"].map(|name| crate::repository::path(&format!("examples/deck/{name}")));
    let play = std::fs::read_to_string(balance.join("probe.play")).unwrap();
    let catalog = format!("catalog \"{}\" \"{}\" {more}", content.display(), balance.join("lab.ledger").display());
    let play = play.replace("catalog ../content lab.ledger", &catalog);
    Folder::with(&[("a.play", &play), ("planted.ledger", include_str!("planted.ledger"))])
}

#[test]
fn all_five_combinations_planted_in_the_deck_battler_are_found() {
    let found = findings(&deck("planted.ledger"), "--orders 100000");
    let messages: Vec<_> = found.iter().map(|finding| finding["message"].as_str().unwrap()).collect();
    for planted in [
        "Flint, Steel raises hero.Energy",
        "Ebb, Eddy, Flow raises hero.Block",
        "DivideByZero",
        "no legal order",
        "hero.Power <= 50",
    ] {
        assert!(messages.iter().any(|message| message.contains(planted)), "{planted} is not among {messages:#?}");
    }
}

#[test]
fn nothing_is_found_in_the_real_deck_battler() {
    assert_eq!(findings(&deck(""), "--orders 30000"), Vec::<Value>::new());
}
