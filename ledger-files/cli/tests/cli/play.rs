use crate::folder::{Folder, PLAY, RULES, noise};

const ARMOURED: &str = "\
types Physical carried
effect Armoured
  before Damage of holder having Physical
    scale 40%
  after Heal of holder
    lose 1 Health
archetype Brute from Creep
  has Armoured
";

fn played(rules: &str, steps: &str) -> Folder {
    let play = format!("catalog rules.ledger\nplay \"the play\"\n{steps}\n");
    Folder::with(&[("rules.ledger", &format!("{RULES}{rules}")), ("the.play", &play)])
}

#[test]
fn a_folder_of_plays_is_counted() {
    let folder = Folder::with(&[("a/rules.ledger", RULES), ("a/one.play", PLAY), ("a/two.play", PLAY)]);
    assert_eq!(folder.run("play a/one.play").exits(0).out, "1 play, 3 steps, all passing\n");
    assert_eq!(folder.run("play a").exits(0).out, "2 plays, 6 steps, all passing\n");
}

#[test]
fn a_failing_step_gives_its_place_and_what_it_expected_and_got_and_other_plays_go_on() {
    let folder =
        Folder::with(&[("rules.ledger", RULES), ("a.play", &PLAY.replace("deal 10", "deal 15")), ("b.play", PLAY)]);
    let expected = "\
a.play:6: \"a hit lands\" fails
      step: expect c.Health = 90 from content: 100 - 10
  expected: c.Health = 90
       got: c.Health = 85

2 plays, 6 steps, 1 failing
";
    assert_eq!(folder.run("play a.play b.play").exits(1).out, expected);
}

#[test]
fn every_expectation_can_fail() {
    let rules = "tags Hot\nability Dash\n  cooldown 1s\nability Split\n  lose 1 / (holder.Health - 100) Health\n\
                 archetype Hero from Creep\n  grants Dash Split\n";
    for (steps, got) in [
        ("expect h has Hot", "h has Creep Hero"),
        ("expect h lacks Creep", "h has Creep Hero"),
        ("expect h gone", "h alive"),
        ("destroy h\nexpect h alive", "h gone"),
        ("expect h at (1, 0)", "h at (0, 0)"),
        ("expect refused Busy", "done"),
        ("expect h cannot Dash OnCooldown", "it can"),
        ("act h Dash\nexpect h can Dash", "refused OnCooldown"),
        ("act h Dash\nact h Dash", "refused OnCooldown"),
        ("act h Dash\ntry act h Dash\nexpect done", "refused OnCooldown"),
        ("act h Split", "fault DivideByZero at rules.ledger:10"),
        ("expect fault NoRoom", "no fault"),
        ("expect request Push h", "no request"),
        ("deal 1 to h\nexpect 2 event Damage", "1 such event"),
        ("deal 1 to h\nexpect no event Change", "1 such event"),
        ("deal 1 to h\nexpect event Damage having Hot", "0 such events"),
        ("deal 1 to h\nexpect event Damage credited to h", "0 such events"),
        ("deal 1 to h\nexpect event Damage amount 2", "0 such events"),
        ("expect h.Health = 97 give or take 2.999999 from content: too far", "h.Health = 100"),
        ("wait until h.Health < 1 within 2t", "h.Health = 100 after 2t"),
        ("repeat until h.Health < 1 at most 3\n  deal 1 to h", "h.Health = 97 after 3 turns"),
        ("find f flight", "none"),
        ("tick 4000000000", "a step that would pass that limit"),
    ] {
        let ran = played(rules, &format!("make h Hero at (0, 0)\n{steps}")).run("play the.play").exits(1);
        let line = 3 + steps.lines().filter(|line| !line.starts_with(' ')).count();
        ran.says(&format!("the.play:{line}:")).says(&format!("got: {got}"));
    }
}

#[test]
fn no_play_is_an_error() {
    let folder = Folder::with(&[("a/rules.ledger", RULES), ("none.play", "catalog a\n")]);
    folder.run("play a").exits(2).complains("there is no play in a");
    folder.run("play none.play").exits(2).complains("there is no play in none.play");
    folder.run("play a/rules.ledger").exits(2).complains("is a catalog");
    folder.run("play lost.play").exits(2).complains("can't read lost.play");
}

#[test]
fn a_refused_file_fails_the_run_and_the_others_are_played() {
    let folder = Folder::with(&[("rules.ledger", RULES), ("hit.play", PLAY)]);
    folder.write("noise.play", noise(5000));
    folder.run("play .").exits(1).says("error[L01").says("1 play, 3 steps, 1 file refused");
}

#[test]
fn the_journal_is_a_tree_of_events_and_rules() {
    let folder = played(ARMOURED, "make b Brute\ndeal 10 to b Physical by b\ntick");
    let expected = "\
the.play:4: deal 10 to b Physical by b, in \"the play\"
└─ Damage 10 Health of b, credited to b, having Physical
   ├─ before: Armoured on b (rules.ledger:8): 10 -> 4
   └─ lands 4

1 play, 3 steps, all passing
";
    assert_eq!(folder.run("play the.play --journal 4").exits(0).out, expected);
    folder.run("play the.play --journal 5").exits(0).says("nothing happens");
    folder.run("play the.play --journal 1").exits(2).complains("no step of a play is on line 1");
}

#[test]
fn the_journal_splits_a_wait_by_tick_and_says_what_stopped_a_change() {
    let rules = "\
effect Dripping
  every 2t
    deal 1 to holder
    heal 1 to holder
  blocks Damage
  before Heal of holder
    prevent
";
    let expected = "\
└─ tick 2
   ├─ Damage 1 Health of c, credited to c (rules.ledger:8)
   │  └─ blocked by Dripping (rules.ledger:10)
   └─ Heal 1 Health of c, credited to c (rules.ledger:9)
      ├─ before: Dripping on c (rules.ledger:11): 1 -> 1
      └─ prevented

";
    played(rules, "make c Creep\napply Dripping to c\ntick 3").run("play the.play --journal 5").exits(0).says(expected);
}

#[test]
fn coverage_names_what_no_play_ran() {
    let folder = played(ARMOURED, "make b Brute\ndeal 10 to b Physical");
    let ran = folder.run("play . --coverage").exits(0).says("1 of 2 rules and 1 of 2 steps ran");
    ran.says("rules.ledger:10: no play ran this rule of").says("rules.ledger:11: no play ran this step of");
    folder.write("more/heal.play", "catalog ../rules.ledger\nplay \"heal\"\nmake b Brute\nheal 1 to b");
    folder.run("play . --coverage").exits(0).says("2 of 2 rules and 2 of 2 steps ran");
}

#[test]
fn a_seed_stands_in_for_the_plays_own() {
    let drawn = |steps: &str, flags: &str| {
        let folder = played("", &format!("{steps}\nexpect random(0, 1) < 0 from content: never"));
        folder
            .run(&format!("play the.play {flags}"))
            .exits(1)
            .out
            .lines()
            .find(|line| line.contains("got:"))
            .unwrap()
            .to_owned()
    };
    assert_eq!(drawn("", ""), drawn("", "--seed 1"));
    assert_ne!(drawn("", ""), drawn("", "--seed 7"));
    assert_eq!(drawn("seed 7", ""), drawn("", "--seed 7"));
    assert_eq!(drawn("seed 7", ""), drawn("seed 3", "--seed 7"));
}

#[test]
fn a_catalog_is_compiled_and_loaded_once_however_its_plays_spell_it() {
    use std::sync::Arc;

    use ledger_files::internal::play::Playables;
    use ledger_files::internal::{Catalogs, Reader};

    let naming = |path: &str| PLAY.replace("rules.ledger", path);
    let folder = Folder::with(&[
        ("rules.ledger", RULES),
        ("a.play", PLAY),
        ("b/rules.ledger", &RULES.replace("100", "50")),
        ("b/other.play", &PLAY.replace("= 90", "= 40")),
        ("c/same.play", &naming("../rules.ledger")),
    ]);
    let (mut reader, mut catalogs, mut playables) = (Reader::new(), Catalogs::default(), Playables::default());
    let [first, other, same] = ["a.play", "b/other.play", "c/same.play"]
        .map(|name| playables.load(catalogs.play(&mut reader, &folder.path(name)).unwrap()));
    assert!(Arc::ptr_eq(&first.rules, &same.rules) && !Arc::ptr_eq(&first.rules, &other.rules));

    // One play's errors are not its catalog's.
    folder.write("a0.play", PLAY.replace("c Creep", "c Crepe"));
    folder.run("play .").exits(1).says("3 plays, 9 steps, 1 file refused");
}

const CARDS: &str = "\
event Offered
command Flash
tags NeedsCoin
tally Offers sums Offered of holder
ability Offer
  meta text = \"Worth \\\"{2 + 2}\\\"\"
  raise Offered amount 4
  request Flash point(1, 2)
  choose from all archetypes having Toad as kind
    turn holder into kind
ability Buy
  requires false else NeedsCoin
effect Haggling
  before Offered
    scale 2
archetype Toad
archetype Trader
  has Haggling
  grants Offer Buy
";

#[test]
fn the_journal_shows_answers_tallies_pauses_and_turning() {
    let folder = played(CARDS, "make t Trader\nact t Offer\nanswer t with Toad");
    (folder.run("play the.play --journal 4").exits(0))
        .says("before: Haggling on t")
        .says(": 4 -> 8")
        .says("tally Offers of t comes to 8")
        .says("request Flash (1, 2) by 1 as t")
        .says("a body of t waits for a choice by t (rules.ledger:");
    folder.run("play the.play --journal 5").exits(0).says("a paused body of t goes on").says("t turns into Toad");
}

#[test]
fn coverage_counts_a_step_after_a_pause_only_once_it_has_run() {
    let never = "no play ran this step of Offer: turn holder into kind";
    played(CARDS, "make t Trader\nact t Offer").run("play the.play --coverage").exits(0).says(never);
    let ran = played(CARDS, "make t Trader\nact t Offer\nanswer t with 1").run("play the.play --coverage").exits(0);
    assert!(!ran.out.contains("of Offer"), "{}", ran.out);
}

#[test]
fn a_wrong_answer_text_reason_or_point_fails_with_what_was_so() {
    for (step, got) in [
        ("answer t with Trader", "got: refused BadChoice"),
        ("answer t with t", "got: refused BadChoice"),
        ("answer t with 0", "got: refused BadChoice"),
        ("expect meta text of Offer for t = \"Worth 4\"", "got: \"Worth \\\"4\\\"\""),
        ("expect request Flash t", "got: request Flash (1, 2)"),
        ("expect request Flash (1, 2)\nanswer t with Toad\nanswer t", "got: refused NoChoice"),
        ("make u Trader\nexpect u can Buy", "got: refused Unmet (NeedsCoin, at rules.ledger:"),
    ] {
        played(CARDS, &format!("make t Trader\nact t Offer\n{step}")).run("play the.play").exits(1).says(got);
    }
}
