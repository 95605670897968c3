//! `ledger replay`, and the play step of that name.

use ledger_runtime::{Located, Order, Recording, Space};

use crate::folder::{Folder, noise};

mod rules {
    ledger_macros::ledger!("tests/cli/replay.ledger");
}
use rules::{Ability, Archetype, Link, Pile};

const RULES: &str = include_str!("replay.ledger");

struct Fog;

impl Space for Fog {
    fn sees(&self, _: Located, seen: Located) -> bool {
        seen.point().x() < 5
    }
}

/// A game in which a wolf is called, and bites twice.
fn game(has_fog: bool, shuffles: bool) -> Recording {
    let mut world = rules::World::new(7);
    let mut recording = Recording::new(&world);
    let mut give = |order: Order| {
        _ = match has_fog {
            true => recording.give(&mut world.lend(&mut Fog), &order),
            false => recording.give(&mut world, &order),
        };
        world.actors().last().unwrap()
    };
    let (druid, deer) = (give(Order::make_at(Archetype::Druid, (0, 0))), give(Order::make_at(Archetype::Deer, (2, 0))));
    give(Order::set_link(druid, Link::Team, druid));
    give(Order::set_link(deer, Link::Team, deer));
    let wolf = give(Order::act(druid, Ability::Call, ()));
    shuffles.then(|| give(Order::shuffle(druid, Pile::Bag)));
    let bite = Order::act(wolf, Ability::Bite, deer);
    _ = [bite.clone(), bite.clone(), Order::tick(), Order::tick(), Order::place(deer, (6, 0)), bite].map(&mut give);
    recording
}

fn folder(recording: &Recording) -> Folder {
    let folder = Folder::with(&[("rules.ledger", RULES), ("game.json", &serde_json::to_string(recording).unwrap())]);
    folder.write("game.bin", postcard::to_allocvec(recording).unwrap());
    folder
}

#[test]
fn it_agrees_with_the_game_or_names_the_order_that_differs() {
    let folder = folder(&game(true, false));
    folder.write("marked.json", format!("\u{feff}{}\r\n", folder.read("game.json")));
    for file in ["game.json", "game.bin", "marked.json"] {
        assert_eq!(folder.run(&format!("replay {file} rules.ledger")).exits(0).out, "11 orders, all as recorded\n");
    }
    folder.write("rules.ledger", RULES.replace("+ 10", "+ 11"));
    assert_eq!(
        folder.run("replay game.json rules.ledger").exits(1).out,
        "these are not the rules that it was recorded under\norder 6 leaves a different world\n  at tick 0: act wolf3 Bite at deer2\n"
    );
}

#[test]
fn a_game_on_the_plane_becomes_a_play_that_stands_alone() {
    let folder = folder(&game(false, false));
    let play = folder.run("replay game.json rules.ledger --to-play").exits(0).out;
    insta::assert_snapshot!(play);
    let alone = Folder::with(&[("rules.ledger", RULES), ("game.play", &play)]);
    alone.run("play game.play").exits(0).says("all passing");
    alone.run("format --check game.play").exits(0);
}

#[test]
fn a_space_or_an_order_that_no_step_can_say_is_left_to_the_recording() {
    for (recording, start) in
        [(game(true, false), "  replay ../game.bin\n"), (game(true, true), "  replay ../game.bin through 6\n")]
    {
        let folder = folder(&recording);
        folder.write("bugs/.keep", "");
        folder.run("replay game.bin rules.ledger --to-play bugs/fog.play").exits(0);
        let play = folder.read("bugs/fog.play");
        assert!(
            play.starts_with("catalog ../rules.ledger\n") && play.contains(start) && play.contains("refused BadTarget"),
            "{play}"
        );
        folder.run("play bugs").exits(0).says("all passing");
        folder.run("format --check bugs").exits(0);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = folder(&game(false, false));
    folder.write("cut.bin", &std::fs::read(folder.path("game.bin")).unwrap()[..90]);
    folder.write("noise", noise(500));
    folder.run("replay cut.bin rules.ledger").exits(2).complains("can't replay cut.bin: the recording is cut short");
    folder.run("replay noise rules.ledger").exits(2).complains("it is no recording");
    folder.run("replay none.json rules.ledger").exits(2).complains("no such file");
    folder.run("replay --to-play game.json game.bin rules.ledger").exits(2).complains("name a .play file");

    let play = |step: &str| {
        folder.write("bug.play", format!("catalog rules.ledger\nplay \"a bug\"\n  {step}\n"));
        folder.run("play bug.play")
    };
    play("replay game.json through 12").exits(1).says("got: one of 11 orders");
    play("replay game.json through many").exits(1).says("'replay' takes one recording");
    play("replay noise").exits(1).says("it is no recording");
    play("replay none.json").exits(2).complains("named at bug.play:3:10");
    play("find third actor 3").exits(1).says("an actor to call third");
}

#[test]
fn its_page_has_a_frame_for_each_order_as_far_as_one_that_differs() {
    let folder = folder(&game(true, false));
    folder.run("replay game.bin rules.ledger --html a.html").exits(0);
    let whole = crate::inspector::inspected(&folder.read("a.html"));
    assert!(whole["failure"].is_null() && whole["frames"][4]["order"].as_str().unwrap().ends_with("Call"), "{whole}");
    folder.write("rules.ledger", RULES.replace("deal ", "deal 1 + "));
    folder.run("replay game.bin rules.ledger --html a.html").exits(1);
    let cut = crate::inspector::inspected(&folder.read("a.html"));
    assert!(cut["frames"][5]["order"].as_str().unwrap().contains("Bite") && cut["frames"][6].is_null(), "{cut}");
    assert!(cut["failure"].as_str().unwrap().contains("different world"));
}
