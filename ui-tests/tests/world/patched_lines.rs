//! Lines that keep state are known by what they say, and through renamings.

use ledger_runtime::{EffectId, EventId, StatId};

use crate::game::Game;

const PURSE: &str = "
pool Gold
pool Grain
archetype Unit
  start Gold 0
  start Grain 0
  has Farm
effect Farm
";
const GOLD: &str = "  every 6s\n    gain 100 Gold\n";
const GRAIN: &str = "  every 4s\n    gain 1 Grain\n";

/// The ticks after a patch at 3s until gold is first paid, and what was dropped.
fn until_paid(old: &[&str], new: &[&str]) -> (u32, Vec<String>) {
    let mut game = Game::new(&format!("{PURSE}{}", old.concat()));
    let unit = game.make("Unit");
    game.tick(30);
    let (dropped, gold) = (game.patch(&[(&old.concat(), &new.concat())]), game.pool(unit, "Gold"));
    let waited = (1..200).find(|_| {
        game.tick(1);
        game.pool(unit, "Gold") != gold
    });
    (waited.unwrap_or(0), dropped)
}

#[test]
fn each_round_pairs_a_line_among_others() {
    let new = "  every 9s\n    lose 1 Grain\n    lose 1 Grain\n";
    for edited in [
        GOLD,
        "  every 6s\n    gain 5 Gold\n    gain 5 Gold\n",
        "  every 7s\n    gain 100 Gold\n",
        "  every 80t\n    gain 2 * 50% Gold\n",
    ] {
        assert_eq!(until_paid(&[GOLD, GRAIN], &[new, GRAIN, edited]), (30, vec![]), "{edited}");
    }
}

#[test]
fn the_only_lines_left_are_one_line_and_two_are_not() {
    let (rewritten, new) = ("  every 7s\n    gain 1 Gold\n    gain 1 Gold\n", "  every 9s\n    lose 1 Grain\n");
    assert_eq!(until_paid(&[GOLD, GRAIN], &[GRAIN, rewritten]), (30, vec![]));
    assert_eq!(until_paid(&[GOLD, GRAIN], &[GRAIN, new, rewritten]), (70, vec!["a line of Farm".to_owned()]));
}

#[test]
fn a_deleted_beat_is_reported_and_moves_to_no_other_line() {
    assert_eq!(until_paid(&[GRAIN, GOLD], &[GOLD]), (30, vec!["a line of Farm".to_owned()]));
}

#[test]
fn a_kept_beat_is_within_one_new_period() {
    assert_eq!(until_paid(&[GOLD], &["  every 1s\n    gain 100 Gold\n"]).0, 10);
    assert_eq!(until_paid(&[GOLD], &["  every random(1s, 2s)\n    gain 100 Gold\n"]).0, 20);
}

#[test]
fn a_drawn_period_is_left_alone_by_a_patch_elsewhere() {
    let mut game = Game::new(&format!("{PURSE}  every random(1s, 60s)\n    gain 1 Gold\n"));
    (0..20).for_each(|_| _ = game.make("Unit"));
    let before = game.world.checksum();
    game.patch_cleanly(&[("pool Gold", "tags Unused\npool Gold")]);
    assert_eq!(game.world.checksum(), before);
}

#[test]
fn layout_comments_and_templates_are_not_part_of_a_line() {
    let mut game = Game::new(&format!("{PURSE}{GOLD}{GRAIN}"));
    game.make("Unit");
    game.tick(30);
    let before = game.world.checksum();
    let templated = "  every   6000ms # a harvest\n\n    do Pay((100))\n";
    game.patch_cleanly(&[(GOLD, templated), ("pool Gold", "template steps Pay(N)\n  gain N Gold\npool Gold")]);
    assert_eq!(game.world.checksum(), before);
}

#[test]
fn lines_are_compared_once_renamings_are_made() {
    let quests = "  when holder.Gold >= 0\n    gain 1 Gold\n  when holder.Grain >= 1\n    gain 1 Grain\n";
    let mut game = Game::new(&format!("{PURSE}{quests}"));
    let unit = game.make("Unit");
    let swapped = "  when holder.Grain >= 1\n    gain 1 Grain\n  when holder.Gold >= 0\n    gain 1 Gold\n";
    let renamed = "renamed pool Gold to Silver\nrenamed pool Silver to Coin\nrenamed pool Grain to Wheat\narchetype";
    game.patch_cleanly(&[(quests, swapped), ("Gold", "Coin"), ("Grain", "Wheat"), ("archetype", renamed)]);
    assert_eq!(game.pool(unit, "Coin"), 1.0);

    // The renamings may go once no save needs them.
    let (swapped, quests) =
        [swapped, quests].map(|lines| lines.replace("Gold", "Coin").replace("Grain", "Wheat")).into();
    game.patch_cleanly(&[(renamed, "archetype"), (&swapped, &quests)]);
    assert_eq!(game.pool(unit, "Coin"), 1.0);
}

#[test]
fn a_mark_follows_its_line_through_a_renaming_or_is_reported() {
    let mut game = Game::new(
        "pool Health\ndamage Health\narchetype Unit\n  start Health 50\n  grants Toll
ability Toll\n  deal 10 to holder once per 60s\n",
    );
    let unit = game.make("Unit");
    game.act(unit, "Toll");
    let inserted = "renamed ability Toll to Fee\nability Fee\n  heal 1 to holder once per 1s\n";
    game.patch_cleanly(&[("ability Toll\n", inserted), ("grants Toll", "grants Fee")]);
    game.act(unit, "Fee");
    assert_eq!(game.pool(unit, "Health"), 41.0);
    assert_eq!(game.patch(&[("  deal 10 to holder once per 60s\n", "")]), ["a line of Fee"]);
}

#[test]
fn a_new_sampled_aura_finds_its_actors_at_once() {
    let mut game = Game::new("effect Glow\neffect Lamp\narchetype Unit\n  has Lamp\n");
    let (unit, _) = (game.make("Unit"), game.make("Unit"));
    game.patch_cleanly(&[("effect Lamp\n", "effect Lamp\n  aura Glow on all others every 60s\n")]);
    assert!(game.has(unit, "Glow"));
}

#[test]
fn members_of_a_family_and_vars_follow_all_their_renamings() -> crate::Outcome {
    let mut game = Game::new("types Fire\nstat More by Fire\neffect Ward\n  var charge = 3\narchetype Unit\n");
    let unit = game.make("Unit");
    game.world.set_base(unit, game.id::<StatId>("More.Fire"), 7)?;
    game.apply(unit, "Ward");
    let renamed = "renamed tag Fire to Flame\nrenamed stat More to Extra\nrenamed effect Ward to Aegis
renamed var Ward.charge to Aegis.reserve\narchetype";
    let edits =
        [("Fire", "Flame"), ("More", "Extra"), ("Ward", "Aegis"), ("charge = 3", "reserve"), ("archetype", renamed)];
    game.patch_cleanly(&edits);
    assert_eq!(game.world.stat(unit, game.id::<StatId>("Extra.Flame")), Some(7.into()));
    let aegis = game.world.get(unit).and_then(|view| view.effect(game.id::<EffectId>("Aegis"))).ok_or("dropped")?;
    assert_eq!(aegis.var(game.id::<ledger_runtime::VarId>("reserve")).number(), Some(3.into()));
    Ok(())
}

#[test]
fn a_renamed_stream_keeps_its_sequence() {
    let text =
        "pool Gold\nability Throw\n  gain roll(1, 1000, Dice) Gold\narchetype Unit\n  start Gold 0\n  grants Throw\n";
    let gold = [&[][..], &[("Dice", "Luck"), ("pool", "renamed stream Dice to Luck\npool")]].map(|edits| {
        let mut game = Game::new(text);
        let unit = game.make("Unit");
        game.act(unit, "Throw");
        game.patch_cleanly(edits);
        game.act(unit, "Throw");
        game.pool(unit, "Gold")
    });
    assert_eq!(gold[0], gold[1]);
}

#[test]
fn a_once_stays_with_its_line() -> crate::Outcome {
    let lines = "  after Bell\n    once\n      gain 100 Gold\n";
    let mut game = Game::new(&format!("event Bell{PURSE}{lines}"));
    let (unit, bell) = (game.make("Unit"), game.id::<EventId>("Bell"));
    game.world.raise(bell)?;
    game.patch_cleanly(&[("    once\n", "    once\n      gain 1 Grain\n    once\n")]);
    game.world.raise(bell)?;
    assert_eq!([game.pool(unit, "Gold"), game.pool(unit, "Grain")], [100.0, 1.0]);
    assert_eq!(game.patch(&[("    once\n      gain 100 Gold\n", "")]), ["a line of Farm"]);
    Ok(())
}

const COMET: &str = "
pool Gold
pool Grain
archetype Unit
  start Gold 0
  start Grain 0
  grants Comet
ability Comet
  flies speed 1 range 100 fan 2 over 10
  every 6s
    gain 100 Gold
";

#[test]
fn a_flights_beat_stays_with_its_line() {
    let mut game = Game::new(COMET);
    let unit = game.make("Unit");
    game.act(unit, "Comet");
    game.tick(30);
    game.patch_cleanly(&[("  every 6s", "  every 2s\n    gain 1 Grain\n  every 6s")]);
    let mut after = |ticks| {
        game.tick(ticks);
        [game.pool(unit, "Gold"), game.pool(unit, "Grain")]
    };
    assert_eq!([19, 1, 9, 1].map(&mut after), [[0.0, 0.0], [0.0, 2.0], [0.0, 2.0], [200.0, 2.0]]);
    assert_eq!(game.patch(&[("  every 2s\n    gain 1 Grain\n", ""), ("6s", "1s")]), ["a line of Comet"; 2]);
    game.tick(10);
    assert_eq!(game.pool(unit, "Gold"), 400.0);
}

#[test]
fn a_fan_that_gains_a_once_is_still_one_activation() {
    let mut game = Game::new(COMET);
    let unit = game.make("Unit");
    game.act(unit, "Comet");
    game.patch_cleanly(&[("    gain 100 Gold", "    once\n      gain 100 Gold")]);
    game.tick(130);
    assert_eq!(game.pool(unit, "Gold"), 100.0);
}

#[test]
fn a_flight_remembers_its_once_after_its_caster_has_gone() -> crate::Outcome {
    let mut game = Game::new(&COMET.replace("    gain 100 Gold", "    once\n      gain 1 Gold to all actors"));
    let (caster, other) = (game.make("Unit"), game.make("Unit"));
    game.act(caster, "Comet");
    game.tick(60);
    game.world.destroy(caster)?;
    game.patch_cleanly(&[]);
    game.tick(1000);
    assert_eq!(game.pool(other, "Gold"), 1.0);
    assert!(!crate::content::kinds_of_record(&game.world).contains("Once"), "the mark is freed with the last flight");
    Ok(())
}

#[test]
fn a_beats_count_and_what_it_carries_outlive_a_patch() {
    let gold = [false, true].map(|is_patched| {
        let mut game = Game::new(&format!("time exact{PURSE}  every 250ms\n    gain beat() Gold\n"));
        let unit = game.make("Unit");
        for _ in 0..10 {
            game.tick(1);
            if is_patched {
                game.patch_cleanly(&[("effect Farm\n", "effect Farm\n  when holder.Gold < 0\n    gain 1 Grain\n")]);
            }
        }
        game.pool(unit, "Gold")
    });
    assert_eq!(gold, [10.0; 2], "1 + 2 + 3 + 4");
}
