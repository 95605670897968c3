//! `ledger batch` with constants that vary.

use serde_json::{Value, json};

use crate::folder::Folder;

const RULES: &str = "\
rate 10
let Bonus = 2
let Odds = 30%
let Lasting = 2s
stat MaxHealth default 100
pool Health max MaxHealth
damage Health
effect Glow
  lasts Lasting
  stacks
ability Tap
  deal roll(1, 6) + Bonus to holder
ability Thump
  deal roll(2, 6) + Bonus to holder
ability Gamble
  if chance(Odds)
    deal 10 to holder
archetype Small
  full Health
  grants Tap Thump Gamble
archetype Large from Small
  base MaxHealth 200
";

const TAP: &str = "act a Move\nmeasure Lost = a.MaxHealth - a.Health\nmeasure Size = a.MaxHealth";

fn lab(steps: &str) -> Folder {
    let play = format!("catalog rules.ledger\nlet Kind = Small\nlet Move = Tap\nplay \"p\"\nmake a Kind\n{steps}\n");
    Folder::with(&[
        ("rules.ledger", RULES),
        ("old.ledger", &RULES.replace("roll(1, 6)", "roll(1, 4)")),
        ("a.play", &play),
    ])
}

fn report(folder: &Folder, flags: &str) -> Value {
    folder.run(&format!("batch a.play --json {flags}")).exits(0).json()
}

fn of_each_variant(report: &Value, measure: usize, field: &str) -> Value {
    let of = |variant: &Value| variant["plays"][0]["measures"][measure].pointer(field).cloned().unwrap_or_default();
    report["variants"].as_array().unwrap().iter().map(of).collect()
}

fn holds(interval: &Value, truth: f64, widest: f64) -> bool {
    let [low, high]: [f64; 2] = serde_json::from_value(interval.clone()).unwrap();
    assert!(high - low < widest, "too wide to mean anything: {low} to {high}");
    (low..=high).contains(&truth)
}

#[test]
fn set_changes_constants_of_the_catalog_and_of_the_play() {
    let folder = lab("force 0 0\nact a Move\nexpect a.Health = 188");
    folder.run("play a.play").exits(1);
    folder.run("play a.play --set Bonus=10 --set Kind=Large --set Move=Thump").exits(0);
    folder.run("play a.play --set Bonus=5*2+1 --set Kind=Large").exits(0);
    folder.run("play a.play --set Bonsu=1").exits(2).complains("no constant named Bonsu; did you mean Bonus?");
    folder.run("play a.play --set Kind=Lrage").exits(1).says("the command line").says("Large");
    folder.run("batch a.play --runs 1 --set Bonus=3").exits(1).says("ledger play a.play --seed 1 --set Bonus=3");
}

#[test]
fn a_value_of_the_wrong_kind_is_named_in_its_refusal() {
    let folder = lab(TAP);
    folder.run("play a.play --set Bonus=3s").exits(1).says("that is with Bonus=3s");
    folder.run("batch a.play --runs 1 --set Bonus=3s").exits(1).complains("that is with Bonus=3s");
    for (setting, needed) in [("Kind=5", "an archetype"), ("Move=2s", "an ability")] {
        let ran = folder.run(&format!("play a.play --set {setting}")).exits(1);
        ran.says(&format!("is an amount, but {needed} is needed here")).says("the command line");
    }
}

#[test]
fn a_plays_constants_may_use_each_other_and_go_anywhere_at_the_top_level() {
    let folder = lab(
        "repeat Twice\n  set a.Health -= Half\nexpect a.Health = 96\nmeasure Half = Half\nlet Twice = Half\nlet Half = Bonus",
    );
    assert_eq!(report(&folder, "--runs 1")["plays"][0]["measures"][0]["name"], "Half");
    for (line, cause) in [
        ("let Bonus = 3", "the catalog has a constant named Bonus too"),
        ("let Move = Thump", "defined twice"),
        ("let A = B + 1\nlet B = A", "cycle"),
        ("let A = random(1, 2)", "a constant is needed"),
        ("let a = Large", "already a constant"),
    ] {
        lab(&format!("tick\n{line}")).run("play a.play").exits(1).says(cause);
    }
    let doubling: String = (0..60).map(|n| format!("let C{} = C{n} + C{n}\n", n + 1)).collect();
    lab(&format!("tick C60\nlet C0 = 1\n{doubling}")).run("play a.play").exits(1).says("over 200 parts");
}

#[test]
fn a_sweep_pairs_its_variants_and_a_grid_has_every_combination() {
    let folder = lab(TAP);
    let sweep = report(&folder, "--runs 50 --sweep Bonus=-1..2:1.5");
    assert_eq!(of_each_variant(&sweep, 0, "/difference/interval"), json!([null, [1.5, 1.5], [3.0, 3.0]]));
    let grid = report(&folder, "--runs 5 --sweep Kind=Small,Large --sweep Lasting=1s..3s");
    assert_eq!(of_each_variant(&grid, 1, "/mean"), json!([100.0, 100.0, 100.0, 200.0, 200.0, 200.0]));
    assert_eq!(grid["variants"][4]["set"], json!({"Kind": "Large", "Lasting": "2s"}));
    let times = report(&folder, "--runs 1 --sweep Lasting=250ms..750ms:250ms");
    assert_eq!(times["variants"][1]["set"]["Lasting"], "500ms");
    folder.run("batch a.play --runs 1 --sweep Kind=Small,Tap").exits(1).complains("that is with Kind=Tap");
    let ranked = folder.run("batch a.play --runs 200 --sweep Move=Gamble,Thump,Tap").exits(0).says("less Thump").out;
    assert!(["    Thump", "    Tap", "    Gamble"].map(|name| ranked.find(name).unwrap()).is_sorted(), "{ranked}");
}

#[test]
fn a_weight_is_one_more_point_percent_or_second() {
    let folder = lab("act a Tap\napply Glow to a\nmeasure All = a.Health + 100 * Odds + left(a, Glow) / 1s * 5");
    let weights = report(&folder, "--runs 20 --weights Bonus Odds Lasting");
    assert_eq!(of_each_variant(&weights, 0, "/difference/mean"), json!([null, -1.0, 1.0, 5.0]));
}

#[test]
fn paired_intervals_hold_the_true_difference_about_95_times_in_100() {
    let folder = lab(TAP);
    let is_held = |batch: &u32| {
        let report = report(&folder, &format!("--runs 60 --from-seed {} --against old.ledger", batch * 60));
        let [lost, size] = [0, 1].map(|measure| &report["plays"][0]["measures"][measure]["difference"]);
        assert_eq!((&lost["real"], &size["real"]), (&json!(true), &json!(false)));
        holds(&lost["interval"], 1.0, 0.5)
    };
    let held = (0..200).filter(is_held).count();
    assert!((180..=198).contains(&held), "{held}");
}

#[test]
fn a_solutions_interval_holds_the_true_value_about_95_times_in_100() {
    let folder = lab("act a Gamble\nmeasure Hit = a.Health < 100");
    let is_held = |batch: &u32| {
        let flags = format!("--runs 100 --from-seed {} --solve Hit=40% --by Odds=0%..100%", batch * 100);
        holds(&report(&folder, &flags)["solution"]["interval"], 0.4, 0.4)
    };
    let held = (0..100).filter(is_held).count();
    assert!((88..=99).contains(&held), "{held}");
}

#[test]
fn solving_finds_exact_falling_and_whole_answers_or_says_that_there_is_none() {
    let folder = lab("measure Line = 20 - 3 * Bonus\nmeasure Hill = Bonus * (8 - Bonus)");
    let value = |flags: &str| report(&folder, &format!("--runs 2 --solve {flags}"))["solution"]["value"].clone();
    assert_eq!(value("Line=10 --by Bonus=0..10"), 3.333333);
    assert_eq!(value("Line=10 --by Bonus=0..10:1"), 3.0);
    assert_eq!([value("Line=20 --by Bonus=0..10"), value("Line=-10 --by Bonus=0..10")], [0.0, 10.0]);
    assert_eq!(value("Line=21 --by Bonus=0..10"), Value::Null);
    folder.run("batch a.play --runs 2 --solve Line=21 --by Bonus=0..10").exits(0).says("not in this range");
    folder.run("batch a.play --runs 2 --solve Hill=12 --by Bonus=0..8").says("Bonus = 2 ").says("another value");
}

#[test]
fn until_error_stops_when_the_interval_is_narrow_enough() {
    let report = report(&lab(TAP), "--until-error 0.1");
    holds(&report["plays"][0]["measures"][0]["interval"], 5.5, 0.2001);
    assert!((1000..1500).contains(&report["runs"].as_u64().unwrap()), "{}", report["runs"]);
    lab(TAP).run("batch a.play --until-error 0.001 --runs 150").says("150 runs").complains("the error is still");
}

#[test]
fn threads_and_shards_change_no_byte_of_any_design() {
    let folder = lab(&format!("bot a\napply Glow to a\ntick roll(1, 30)\n{TAP}"));
    for design in ["--sweep Move=Tap,Thump,Gamble", "--against old.ledger --sweep Bonus=1,2", "--weights Bonus"] {
        let run =
            |flags: &str| folder.run(&format!("batch a.play --why --each-run --json {flags} {design}")).exits(0).out;
        folder.write("a.json", run("--runs 13"));
        folder.write("b.json", run("--runs 27 --from-seed 14 --threads 3"));
        assert_eq!(folder.run("batch --merge b.json a.json --json").exits(0).out, run("--runs 40 --threads 1"));
    }
    folder.write("b.json", folder.run("batch a.play --runs 1 --from-seed 99 --json").out);
    folder.run("batch --merge a.json b.json").exits(1).complains("different --set, --sweep");
}

#[test]
fn text_stays_text_in_a_spreadsheet_and_a_page() {
    let folder = lab(TAP);
    folder.write("a.play", folder.read("a.play").replace("\"p\"", "\"=1+1, <b>\""));
    let rows = folder.run("batch a.play --runs 3 --csv --sweep Bonus=-1,1 --html a.html").exits(0).out;
    assert!(rows.starts_with("variant,Bonus,play,measure,count,mean,") && rows.lines().count() == 5, "{rows}");
    assert!(rows.contains("\nBonus=-1,-1,\"'=1+1, <b>\",Size,3,100,100,100,0,"), "{rows}");
    assert!(folder.read("a.html").contains("&lt;b&gt;") && folder.read("a.html").contains("<polyline"));
    let each = folder.run("batch a.play --runs 3 --from-seed 7 --csv --each-run").exits(0).out;
    assert!(each.lines().count() == 7 && each.ends_with(",Size,9,100\n"), "{each}");
}

#[test]
fn why_tells_uptime_uses_waste_and_levels() {
    let folder = lab("apply Glow to a stacks 3\nforce 0 0\nact a Tap\nwait 4s\nact a Tap\nheal 10 to a\nwait 1s");
    let why = report(&folder, "--runs 2 --why")["plays"][0]["why"].take();
    assert_eq!(why["effects"], json!([{"archetype": "Small", "name": "Glow", "uptime": 0.4, "stacks": 3.0}]));
    assert_eq!(why["abilities"], json!([{"archetype": "Small", "name": "Tap", "uses": 2.0}]));
    assert_eq!(why["wasted"], json!([{"archetype": "Small", "name": "Health", "gained": 6.0, "wasted": 4.0}]));
    let points = why["timelines"][0]["points"].as_array().unwrap();
    let level = |at: f64| points.iter().find(|point| point["at"] == at).unwrap()["mean"].clone();
    assert_eq!([level(0.0), level(3.8), level(4.0), level(5.0)], [97.0, 97.0, 100.0, 100.0]);
    let turns = report(&lab("act a Tap\nact a Tap"), "--runs 9 --why")["plays"][0]["why"]["timelines"][0].take();
    assert_eq!((&turns["unit"], turns["points"].as_array().unwrap().len()), (&json!("orders"), 3));
}

#[test]
fn a_bad_design_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("--sweep Nothing=1..3", "the constants are Bonus, Kind, Lasting, Move, Odds"),
        ("--sweep Bonus=5..1", "runs backwards"),
        ("--sweep Bonus=1..5:0", "above 0"),
        ("--sweep Bonus=1..5s", "must be alike"),
        ("--sweep Bonus=1..nan", "not a number"),
        ("--sweep Bonus=0..4000000000:0.000001", "too many values"),
        ("--sweep Bonus=1..100 --sweep Odds=1%..100%", "too large: 10000 variants"),
        ("--sweep Bonus=1,,2", "missing"),
        ("--sweep Bonus=1,2 --set Bonus=3", "given twice"),
        ("--sweep Bonus=1,2 --sweep Odds=1%,2% --sweep Kind=Small", "at most two"),
        ("--set Bonus", "no '='"),
        ("--weights Kind", "not a number"),
        ("--solve Lots=1 --by Bonus=1..2", "did you mean Lost?"),
        ("--against nowhere", "nowhere"),
        ("--until-error 0", "above 0"),
    ] {
        lab(TAP).run(&format!("batch a.play --runs 1000000000 {flags}")).exits(2).complains(cause);
    }
}
