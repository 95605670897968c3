//! The steps `bot` and `always`.

use crate::folder::Folder;

const RULES: &str = "\
rate 10
pool Score
pool Charge
ability Small
  gain 1 Score to holder
ability Coin
  if chance(0.5)
    gain 100 Score to holder
  else
    lose 100 Score from holder
ability Prepare
  gain 1 Charge to holder
ability Unleash
  cost 1 Charge
  gain 10 Score to holder
ability Slow
  windup 1s
  gain 5 Score to holder
ability Ask
  choose from all actors having Prize as prize
    gain prize.Score Score to holder
effect Growing
  every 1s
    gain 1 Score to holder
archetype Prize
  start Score 0
archetype Planner from Prize
  start Charge 0
  grants Small Prepare Unleash
archetype Gambler
  start Score 1000
  grants Small Coin
archetype Patient
  start Score 0
  grants Small Slow
archetype Asker
  start Score 0
  grants Ask
";

fn playing(steps: &str) -> Folder {
    Folder::with(&[("rules.ledger", RULES), ("a.play", &format!("catalog rules.ledger\nplay \"p\"\n{steps}\n"))])
}

fn mean(archetype: &str, bot: &str) -> f64 {
    let folder = playing(&format!("make a {archetype}\nrepeat 10\n  bot a {bot}\nmeasure Score = a.Score"));
    folder.run("batch a.play --runs 200 --json").exits(0).json()["plays"][0]["measures"][0]["mean"].as_f64().unwrap()
}

#[test]
fn a_bot_that_maximizes_beats_a_random_one_and_one_that_looks_further_beats_both() {
    assert_eq!(mean("Planner", "maximizing a.Score"), 10.0);
    assert_eq!(mean("Planner", "maximizing a.Score looking 2"), 50.0);
    let random = mean("Planner", "");
    assert!(random > 10.0 && random < mean("Planner", "maximizing a.Score + 5 * a.Charge") - 10.0, "{random}");
}

#[test]
fn a_bot_does_not_foresee_the_dice() {
    // One that did would win every toss that it took, and end near 1,500.
    assert!((950.0..1060.0).contains(&mean("Gambler", "maximizing a.Score")));
    let folder = playing("make a Gambler\nforce 0.9\nbot a maximizing a.Score\nmeasure Lost = a.Score < 1000");
    let lost = folder.run("batch a.play --runs 100 --json").json()["plays"][0]["measures"][0]["mean"].as_f64().unwrap();
    assert!(lost > 0.15, "it never took a toss that was fixed against it: {lost}");
}

#[test]
fn a_bot_waits_out_a_windup_answers_a_choice_and_passes_with_no_order() {
    playing("make a Patient\nbot a maximizing a.Score\nexpect a.Score = 0\nbot a\nexpect refused NoChoice\nwait 1s\nexpect a.Score = 5")
        .run("play a.play")
        .exits(0);
    let prizes = "make tin Prize\nmake gold Prize\nmake lead Prize\nset gold.Score = 7";
    playing(&format!("{prizes}\nmake a Asker\nbot a\nbot a maximizing a.Score\nexpect a.Score = 7"))
        .run("play a.play")
        .exits(0);
    playing("make a Planner\nbot a maximizing a.Score looking 9").run("play a.play").exits(1).says("'looking'");
}

#[test]
fn the_report_splits_each_measure_by_whether_an_ability_was_used() {
    let folder = playing("make a Planner\nbot a\nmeasure Scored = a.Score > 0");
    folder.run("batch a.play --runs 100").exits(0).says("correlation").says("Scored without");
    let bots = folder.run("batch a.play --runs 100 --json").json()["plays"][0]["bots"].take();
    let small = bots.as_array().unwrap().iter().find(|row| row["ability"] == "Small").unwrap();
    assert_eq!([&small["measures"][0]["with"], &small["measures"][0]["without"]], [1.0, 0.0]);
    assert!((0.35..0.65).contains(&small["taken"].as_f64().unwrap()));
}

#[test]
fn always_is_asked_after_every_order_and_tick() {
    let run = |steps: &str| playing(&format!("make a Planner\nalways a.Score < 2\n{steps}")).run("play a.play");
    run("act a Small\nwait 5s\nsave").exits(0);
    run("repeat 3\n  act a Small").exits(1).says("a.play:4:").says("a.Score = 2").says("broken by `act a Small`");
    run("apply Growing to a\nwait 5s\nset a.Score = 0").exits(1).says("a.play:4:").says("tick 20");
    playing("always 1 = 2").run("play a.play").exits(1);
}
