use ledger_files::internal::model::Kind;
use ledger_files::internal::play::Playable;
use ledger_files::internal::{Catalogs, Reader};
use serde_json::Value;

use crate::folder::{Folder, Ran};

const DUEL: &str = "\
rate 10
stat MaxHealth default 100
pool Health max MaxHealth
pool Shield max 5
damage Health
link team
allegiance team
event Died
stages Armour Shields
effect Mortal
  falls at no Health raising Died
effect Plated
  before Damage of holder at Armour
    scale 50%
  before Damage of holder at Shields
    absorb from Shield
ability Strike
  target one enemy
  cooldown 1s
  deal 30 to target
ability Swing
  target one enemy
  deal random(10, 40) to target
archetype Side
archetype Fighter
  full Health
  has Mortal
  auto Strike
archetype Knight
  full Health Shield
  has Plated
  grants Swing
";

const MIRROR: &str = "\
make red Side
make blue Side
make a Fighter with team = red
make b Fighter with team = blue
wait until has(a, Fallen) or has(b, Fallen) within 10s
measure First = has(b, Fallen)";

/// Draws reals, traces rules, and fails at some seeds.
const SKIRMISH: &str = "\
make red Side
make blue Side
make a Knight with team = red
make b Knight with team = blue
repeat roll(1, 4)
  act a Swing at b
heal 20 to b by b
measure Left = b.Health
expect b.Health > 80 from content: most swings are light";

fn with_play(rules: &str, steps: &str) -> Folder {
    let play = format!("catalog duel.ledger\nplay \"a duel\"\n{steps}\n");
    Folder::with(&[("duel.ledger", &format!("{DUEL}{rules}")), ("duel.play", &play)])
}

fn first_measure(ran: Ran) -> Value {
    ran.exits(0).json()["plays"][0]["measures"][0].take()
}

fn shard(folder: &Folder, name: &str, flags: &str) {
    folder.write(name, folder.run(&format!("batch duel.play --json {flags}")).out);
}

#[test]
fn the_first_made_wins_a_mirror_duel_until_ties_are_drawn() {
    let wins =
        |rules| first_measure(with_play(rules, MIRROR).run("batch duel.play --runs 400 --json"))["mean"].as_f64();
    assert_eq!(wins(""), Some(1.0));
    let drawn = wins("ties drawn").unwrap();
    assert!((0.42..0.58).contains(&drawn), "{drawn}");
}

#[test]
fn intervals_hold_the_true_mean_about_95_times_in_100() {
    let folder = with_play("", "measure Dice = roll(2, 6)");
    let holds = |batch: &u32| {
        let words = format!("batch duel.play --runs 100 --from-seed {} --json", batch * 100 + 1);
        let [low, high]: [f64; 2] =
            serde_json::from_value(first_measure(folder.run(&words))["interval"].take()).unwrap();
        assert!(high - low < 1.3, "too wide to mean anything: {low} to {high}");
        (low..=high).contains(&7.0)
    };
    let held = (0..100).filter(holds).count();
    assert!(held >= 88, "{held}");
}

#[test]
fn the_terminal_gets_the_mean_the_percentiles_and_a_histogram() {
    let folder = with_play("", "force 0 0.2 0.2 0.99\nrepeat 4\n  measure Die = roll(1, 6)\nmeasure Time = 15t");
    let ran = folder.run("batch duel.play --runs 10").exits(0).says("duel.play: 10 runs, seeds 1 to 10");
    let ran = ran.says("Die: mean 2.75 (95% interval").says("min 1, p5 1, p25 1, median 2, p75 2, p95 6, p99 6, max 6");
    let ran = ran.says(&format!("1  10 {}\n    2  20 {}\n    3   0\n", "█".repeat(20), "█".repeat(40)));
    assert_eq!(ran.says("Time: mean 1.5s").err, "", "there is no progress bar in a pipe");
}

#[test]
fn threads_and_shards_print_the_same_bytes() {
    let folder = with_play("", SKIRMISH);
    shard(&folder, "a.json", "--why --runs 70");
    shard(&folder, "b.json", "--why --runs 1 --from-seed 71");
    shard(&folder, "c.json", "--why --runs 129 --from-seed 72");
    folder.write("ca.json", folder.run("batch --merge c.json a.json --json").out);
    folder.write("all.json", ["b.json", "c.json", "a.json"].map(|name| folder.read(name)).concat());
    for form in ["--why", "--why --json"] {
        let report = |how: &str| {
            (folder.run(&format!("batch {how} {form} --html page.html")).exits(1).out, folder.read("page.html"))
        };
        let one_thread = report("duel.play --runs 200 --threads 1");
        assert!(one_thread.0.contains("Plated") && one_thread.0.contains("failed"));
        for how in [
            "duel.play --runs 200",
            "duel.play --runs 200 --threads 7",
            "--merge c.json a.json b.json",
            "--merge ca.json b.json",
            "--merge all.json",
        ] {
            assert_eq!(report(how), one_thread, "{how}");
        }
    }
}

#[test]
fn a_failure_is_counted_and_its_seed_replays_it() {
    let folder = with_play("", SKIRMISH);
    let play = folder.run("batch duel.play --runs 50 --json").exits(1).json()["plays"][0].take();
    let (failure, failed) = (&play["failures"][0], play["failed"].as_u64().unwrap());
    assert!(failed > 0 && play["passed"] == 50 - failed && play["measures"][0]["count"] == 50 - failed);
    let replay = format!("play duel.play --seed {}", failure["seed"]);
    folder.run("batch duel.play --runs 50").says(&format!("{failed} failed")).says(&format!("ledger {replay}\n"));
    folder.run(&replay).exits(1).says("duel.play:11").says(failure["got"].as_str().unwrap());
}

#[test]
fn why_accounts_for_every_point() {
    let steps = "make red Side\nmake blue Side\nmake a Knight with team = red\nmake b Knight with team = blue\n\
                 force 0.5\nact a Swing at b\nheal 10 to b by a";
    let why =
        with_play("", steps).run("batch duel.play --runs 3 --why --json").exits(0).json()["plays"][0]["why"].take();
    let (knight, healing) = (&why["damage"]["given"][0], &why["healing"]["taken"][0]);
    let (swing, rules) = (&knight["parts"][0], &knight["parts"][0]["parts"]);
    assert_eq!([&knight["name"], &swing["name"], &rules[0]["at"]], ["Knight", "ability Swing", "duel.ledger:13"]);
    assert_eq!(["sent", "scaled_away", "absorbed", "landed"].map(|part| &swing[part]), [25.0, 12.5, 5.0, 7.5]);
    assert_eq!([&rules[0]["scaled_away"], &rules[1]["absorbed"]], [12.5, 5.0]);
    assert_eq!([&healing["landed"], &healing["excess"]], [7.5, 2.5]);
}

#[test]
fn why_names_the_rule_that_added_and_the_block_that_prevented() {
    let rules = "effect Keen\n  before Heal of holder\n    add 4\neffect Immune\n  blocks Damage\n";
    let steps = "make a Fighter\napply Keen to a\nheal 1 to a\napply Immune to a\ndeal 9 to a";
    let why = with_play(rules, steps).run("batch duel.play --runs 1 --why --json").json()["plays"][0]["why"].take();
    let [keen, immune] = ["healing", "damage"].map(|flow| &why[flow]["given"][0]["parts"][0]["parts"][0]);
    assert_eq!([&keen["name"], &immune["name"]], ["Keen", "Immune"]);
    assert_eq!([&keen["added"], &immune["prevented"]], [4.0, 9.0]);
}

#[test]
fn shards_that_do_not_fit_are_refused() {
    let folder = with_play("", "measure Dice = roll(2, 6)");
    shard(&folder, "a.json", "--runs 10");
    shard(&folder, "overlap.json", "--runs 10 --from-seed 8");
    shard(&folder, "why.json", "--runs 10 --from-seed 11 --why");
    folder.write("duel.ledger", DUEL.replace("deal 30", "deal 31"));
    shard(&folder, "retuned.json", "--runs 10 --from-seed 11");
    let merged = |other: &str| folder.run(&format!("batch --merge a.json {other}"));
    merged("overlap.json").exits(1).complains("a.json and overlap.json: they overlap: both ran seeds 8 to 10");
    merged("a.json").exits(1).complains("they overlap");
    merged("retuned.json").exits(1).complains("different content");
    merged("why.json").exits(1).complains("only one was run with --why");
    merged("--why").exits(2).complains("a.json was run without --why");
    merged("lost.json").exits(2).complains("can't read lost.json");

    let mut miscounted: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    miscounted["shard"]["batches"][0]["seeds"] = serde_json::json!([[30, 20]]);
    for text in ["", "{}", "nonsense", &folder.read("a.json")[..300], &miscounted.to_string()] {
        folder.write("bad.json", text);
        merged("bad.json").exits(2).complains("bad.json is not what `ledger batch --json` prints");
    }
}

#[test]
fn the_page_stands_alone_and_content_stays_text() {
    let folder = with_play("", "");
    folder.write("duel.play", "catalog duel.ledger\nplay \"<script>a & b</script>\"\nmeasure Dice = roll(2, 6)");
    folder.run("batch duel.play --runs 20 --html page.html").exits(0);
    let page = folder.read("page.html");
    assert!(page.contains("&lt;script&gt;a &amp; b") && page.contains("<svg"));
    assert!(!["<script", "src=", "href=", "url("].iter().any(|loader| page.contains(loader)));
}

#[test]
fn bad_usage_is_told_apart_from_refused_content() {
    let folder = with_play("", "make a Nobody");
    for (words, why) in [
        ("duel.play", "--runs"),
        ("duel.play --runs 0", "--runs"),
        ("duel.play --runs 5 --threads 0", "--threads"),
        ("duel.play --runs 2 --from-seed 18446744073709551615", "the last seed"),
        ("duel.play --runs 5 --merge a.json", "--merge"),
        ("duel.play --runs 5 --html duel.play", "would write over duel.play"),
        ("duel.ledger --runs 5", "is a catalog"),
        (". --runs 5", "is a folder"),
    ] {
        folder.run(&format!("batch {words}")).exits(2).complains(why);
    }
    assert_eq!(folder.run("batch duel.play --runs 5 --json").exits(1).complains("Nobody").out, "");
}

#[test]
fn a_measure_that_is_only_ever_0_or_1_has_wilson_s_interval() {
    let folder = with_play("", "measure Never = 0\nmeasure Always = 1\nmeasure Two = 2");
    let ran = folder.run("batch duel.play --runs 20").exits(0);
    let ran = ran.says("Never: mean 0 (95% interval 0 to 0.161)").says("Always: mean 1 (95% interval 0.839 to 1)");
    ran.says("Two: mean 2 (95% interval 2 to 2)");
}

#[test]
fn our_own_balance_plays_measure_wins_as_conditions() {
    for play in ["deck/balance/runs.play", "raid/balance/fight.play", "towers/balance/games.play"] {
        let path = crate::repository::path(&format!("examples/{play}"));
        let compiled = Catalogs::default().play(&mut Reader::new(), &path).unwrap();
        let script = Playable::load(compiled).script;
        assert!((0..script.plays()).all(|play| script.measures(play).contains(&("won".into(), Kind::Condition))));
    }
}
