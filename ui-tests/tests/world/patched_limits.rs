//! What a patch does to lifetimes, limits, innate effects, flights and room.

use ledger_runtime::{AbilityId, Actor, Apply, ArchetypeId, EffectId, EventId, LoadError, PileId, Room, StatId, Ticks};

use crate::Outcome;
use crate::game::{Game, World, rules};

/// How many times an event is raised before an effect ends, if that takes under ten.
fn raised_until_ended(game: &mut Game, event: &str, unit: Actor, effect: &str) -> Option<u32> {
    (1..10).find(|_| game.world.raise(game.id::<EventId>(event)).is_ok() && !game.has(unit, effect))
}

fn stunned(lasts: &str) -> (Game, Actor) {
    let mut game = Game::new(&format!("event Turn Round\narchetype Unit\neffect Stun\n  {lasts}\n"));
    let unit = game.make("Unit");
    game.apply(unit, "Stun");
    assert_eq!(game.world.raise(game.id::<EventId>("Turn")), Ok(()));
    (game, unit)
}

#[test]
fn a_count_is_kept_unless_it_is_of_another_event() {
    let renamed = [("event Turn", "renamed event Turn to Go\nevent Go"), ("3 Turn", "5 Go")];
    for (edits, event, left) in
        [(&[("3 Turn", "5 Turn")][..], "Turn", 2), (&renamed, "Go", 2), (&[("3 Turn", "5 Round")], "Round", 5)]
    {
        let (mut game, unit) = stunned("lasts 3 Turn");
        game.patch_cleanly(edits);
        assert_eq!(raised_until_ended(&mut game, event, unit, "Stun"), Some(left));
    }
}

#[test]
fn a_time_becomes_a_count_unless_it_was_applied_for_that_time() -> Outcome {
    let (mut game, unit) = stunned("lasts 1s");
    let other = game.make("Unit");
    game.world.apply(other, Apply::new(game.id::<EffectId>("Stun")).lasting(Ticks::new(10)))?;
    game.patch_cleanly(&[("lasts 1s", "lasts 2 Turn")]);
    game.tick(10);
    assert!(!game.has(other, "Stun"));
    assert_eq!(raised_until_ended(&mut game, "Turn", unit, "Stun"), Some(2));
    Ok(())
}

#[test]
fn nothing_is_made_endless() {
    let (mut game, unit) = stunned("lasts 1s");
    game.patch_cleanly(&[("  lasts 1s\n", "")]);
    game.tick(10);
    assert!(!game.has(unit, "Stun"));
    assert_eq!(stunned("lasts 3 Turn").0.patch(&[("  lasts 3 Turn\n", "")]), ["effect Stun"]);
}

#[test]
fn limits_that_are_expressions_clamp_only_under_a_patch() -> Outcome {
    let mut game = Game::new(
        "stat Cap default 4\npool Health max Cap\narchetype Unit\n  full Health
effect Rage\n  stacks up to holder.Cap\neffect Cut\n  again separate up to holder.Cap\n",
    );
    let unit = game.make("Unit");
    (0..4).for_each(|_| ["Rage", "Cut"].into_iter().for_each(|effect| game.apply(unit, effect)));
    game.world.set_base(unit, game.id::<StatId>("Cap"), 2)?;
    let stacks = |game: &Game| {
        ["Rage", "Cut"].map(|name| game.world.get(unit).map(|unit| unit.stacks(game.id::<EffectId>(name))))
    };
    game.patch_cleanly(&[]);
    assert_eq!(stacks(&game), [Some(4); 2]);
    assert_eq!(game.patch(&[("default 4", "default 5")]), ["effect Cut"; 2]);
    assert_eq!(stacks(&game), [Some(2); 2]);
    Ok(())
}

#[test]
fn an_instance_that_is_lost_takes_its_channel_and_no_health() {
    let mut game = Game::new(
        "stat Most default 100\npool Health max Most\narchetype Unit\n  full Health\nability Hum\n  channel 9s every 1s
effect Song\n  again separate\n  Most - 10\n  grants Hum\n",
    );
    let unit = game.make("Unit");
    (0..2).for_each(|_| game.apply(unit, "Song"));
    game.act(unit, "Hum");
    assert_eq!(game.patch(&[("  again separate\n", ""), ("- 10", "- 20")]), ["effect Song", "activation Hum"]);
    assert_eq!(game.pool(unit, "Health"), 80.0);
}

#[test]
fn a_cooldown_comes_back_when_due_or_sooner_and_changes_kind_afresh() {
    let after = |old: &str, new: &str| {
        let mut game =
            Game::new(&format!("event Turn\narchetype Unit\n  grants Dash\nability Dash\n  cooldown {old}\n"));
        let unit = game.make("Unit");
        game.act(unit, "Dash");
        game.tick(10);
        game.patch_cleanly(&[(old, new)]);
        let is_ready = |game: &Game| game.world.can(unit, game.id::<AbilityId>("Dash"), ()).is_ok();
        (1..200).find(|_| {
            game.tick(1);
            game.world.raise(game.id::<EventId>("Turn")).is_ok() && is_ready(&game)
        })
    };
    assert_eq!(after("6s", "9s"), Some(50));
    assert_eq!(after("6s", "2s"), Some(20));
    assert_eq!(after("6s shared Legs", "2s shared Legs"), Some(20));
    assert_eq!(after("6s", "70 Turn"), Some(70));
    assert_eq!(after("3 Turn", "6s"), Some(60));
    assert_eq!(after("9 Turn", "2 Turn"), Some(2));
}

#[test]
fn a_had_effect_is_lost_whoever_has_applied_it_since() -> Outcome {
    let mut game = Game::new("effect Hide\narchetype Unit\n  has Hide\n");
    let (unit, other) = (game.make("Unit"), game.make("Unit"));
    game.world.apply(unit, Apply::new(game.id::<EffectId>("Hide")).by(other))?;
    assert_eq!(game.patch(&[("  has Hide\n", "")]), ["effect Hide"; 2]);
    Ok(())
}

#[test]
fn a_pile_that_now_gives_does_so_and_an_ended_gift_stays_ended() -> Outcome {
    let mut game = Game::new(
        "pile Bag\npile Belt gives\neffect Charm\n  lasts 1s\narchetype Gem\n  gives Charm\narchetype Unit\n",
    );
    let (bagged, belted) = (game.make("Unit"), game.make("Unit"));
    for (keeper, pile) in [(bagged, "Bag"), (belted, "Belt")] {
        game.world.make_in(game.id::<ArchetypeId>("Gem"), keeper, game.id::<PileId>(pile))?;
    }
    game.tick(10);
    game.patch_cleanly(&[("pile Bag", "pile Bag gives")]);
    assert_eq!([bagged, belted].map(|unit| game.has(unit, "Charm")), [true, false]);
    Ok(())
}

const ARCHERY: &str = "
stat Power default 1
stat Skill default 2
pool Health
damage Health
archetype Unit
  base Power 10
  base Skill 20
  start Health 100
  grants Shoot
ability Shoot
  flies
  start
    let bonus = 3
  deal bonus + holder.Power to target
";

/// What an arrow that is in the air at a patch deals, or else what was dropped.
fn dealt(edits: &[(&str, &str)], is_archer_gone: bool) -> Outcome<Result<f64, Vec<String>>> {
    let mut game = Game::new(&ARCHERY.replace("  flies", "  flies meets others"));
    let (archer, mark) = (game.make("Unit"), game.make("Unit"));
    game.act(archer, "Shoot");
    game.world.set_base(archer, game.id::<StatId>("Power"), 50)?;
    if is_archer_gone {
        game.world.destroy(archer)?;
    }
    let dropped = game.patch(edits);
    let Some(arrow) = game.world.flights().next().map(|arrow| arrow.flight()) else { return Ok(Err(dropped)) };
    game.world.report_meeting(arrow, mark)?;
    Ok(Ok(100.0 - game.pool(mark, "Health")))
}

#[test]
fn a_flight_takes_what_it_had_not_kept_from_its_caster() -> Outcome {
    let skilled = [("holder.Power", "holder.Power + holder.Skill")];
    assert_eq!([dealt(&skilled, false)?, dealt(&skilled, true)?], [Ok(33.0), Ok(15.0)]);
    assert_eq!(dealt(&[("Power", "Might"), ("pool", "renamed stat Power to Might\npool")], false)?, Ok(13.0));
    assert_eq!(dealt(&[("bonus", "extra")], false)?, Err(vec!["flight Shoot".to_owned()]));
    Ok(())
}

#[test]
fn a_world_with_its_catalogs_room_grows_at_every_patch() -> Outcome {
    let text = "room actors 4 effects 4\neffect A\neffect B\neffect C\narchetype Unit\n  has A";
    let mut game = Game::new(text);
    (0..4).for_each(|_| _ = game.make("Unit"));
    let saved = game.world.save().into();
    game.patch_cleanly(&[("has A", "has A B")]);
    game.patch_cleanly(&[("has A B", "has A B C")]);
    assert!(game.world.room().effects() >= 12);

    let patched = || rules(&format!("{text} B"));
    let mut world = World::with_catalog(patched(), 0, None)?;
    assert!(matches!(world.load_or_keep(serde_json::to_value(&saved)?, |_| {}), Err(LoadError::NoRoom("effects"))));
    let mut own_room = World::with_catalog(patched(), 0, Room::for_actors(5).with_effects(5))?;
    assert_eq!(own_room.open(&saved, |_| {}), Err(LoadError::NoRoom("effects")));
    Ok(())
}

#[test]
fn a_lent_space_is_the_one_that_a_patch_settles_in() -> Outcome {
    struct Squares;

    impl ledger_runtime::Space for Squares {
        fn distance(
            &self,
            from: ledger_runtime::Located,
            to: ledger_runtime::Located,
        ) -> Option<ledger_runtime::Number> {
            let (from, to) = (from.point(), to.point());
            Some((to.x() - from.x()).to_f64().abs().max((to.y() - from.y()).to_f64().abs()).into())
        }

        fn margin(&self) -> ledger_runtime::Number {
            1.into()
        }
    }

    let text = "effect Glow\neffect Hide\neffect Lamp\n  aura Glow on all others within 1\narchetype Unit\n  has Lamp";
    let mut game = Game::new(text);
    let (kind, patched) = (game.id::<ArchetypeId>("Unit"), || rules(&format!("rate 10\n{text} Hide")));
    game.make("Unit");
    let diagonal = game.world.lend(&mut Squares).make_at(kind, (1, 1))?;
    let (saved, json) = (game.world.save().into(), serde_json::to_value(game.world.save())?);
    game.world.lend(&mut Squares).reload(patched(), |_| {})?;
    assert!(game.has(diagonal, "Glow") && game.has(diagonal, "Hide"));

    let mut others = [0; 3].map(|_| World::with_catalog(patched(), 0, None).expect("its room is small"));
    others[0].lend(&mut Squares).load(&json, |_| {})?;
    others[1].lend(&mut Squares).load_or_keep(&json, |_| {})?;
    others[2].lend(&mut Squares).open(&saved, |_| {})?;
    assert_eq!(others.map(|world| world.checksum()), [game.world.checksum(); 3]);
    Ok(())
}

#[test]
fn an_endless_channel_stays_so_until_it_is_given_a_length() {
    let mut game = Game::new(
        "pool Gold\narchetype Unit\n  start Gold 0\n  grants Pan\nability Pan\n  channel every 1s\n  gain 1 Gold\n",
    );
    let unit = game.make("Unit");
    game.act(unit, "Pan");
    game.patch_cleanly(&[("rate 10", "rate 5")]);
    game.tick(50);
    game.patch_cleanly(&[("channel every", "channel 2s every")]);
    game.tick(50);
    assert_eq!(game.pool(unit, "Gold"), 12.0);
}

#[test]
fn a_cooldown_becomes_its_items_and_is_renamed_with_its_ability() -> Outcome {
    let mut game =
        Game::new("pile Worn gives\narchetype Unit\narchetype Boots\n  gives Dash\nability Dash\n  cooldown 6s\n");
    let (first, second, worn) = (game.make("Unit"), game.make("Unit"), game.id::<PileId>("Worn"));
    let boots = game.world.make_in(game.id::<ArchetypeId>("Boots"), first, worn)?;
    game.act(first, "Dash");
    game.patch_cleanly(&[("6s", "6s kept by item")]);
    game.patch_cleanly(&[("Dash", "Blink"), ("pile", "renamed ability Dash to Blink\npile")]);
    game.world.move_to(boots, second, worn)?;
    game.tick(59);
    assert!(game.world.can(second, game.id::<AbilityId>("Blink"), ()).is_err());
    game.tick(1);
    game.act(second, "Blink");
    Ok(())
}
