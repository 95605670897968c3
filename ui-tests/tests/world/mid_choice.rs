//! Saves, copies, rollbacks and reloads while bodies are paused.

use ledger_runtime::{Actor, ArchetypeId, LoadError, PileId};

use crate::Outcome;
use crate::game::{Game, World, rules};

const TABLE: &str = "
pool Gold
pile Hand
tags Lucky carried
archetype Card
archetype Joker
archetype Player
  start Gold 0
  has Greed
  grants Trade Invest
effect Greed
  after Gain Gold of holder having Lucky
    gain 100 Gold
ability Trade
  tags Lucky
  let price = 7
  repeat 2
    choose from all actors in holder.Hand as card
      destroy card
      gain price Gold
ability Invest
  wait 1s
  gain 5 Gold
";

/// A player who is asked for the first of two cards, and the cards in hand.
fn trading(hand: &[&str]) -> Outcome<(Game, Actor, Vec<Actor>)> {
    let mut game = Game::new(TABLE);
    let player = game.make("Player");
    let deal = |name: &&str| game.world.make_in(game.id::<ArchetypeId>(name), player, game.id::<PileId>("Hand"));
    let cards = hand.iter().map(deal).collect::<Result<_, _>>()?;
    game.act(player, "Trade");
    Ok((game, player, cards))
}

#[test]
fn a_save_a_clone_and_a_rollback_all_go_on_from_the_choice() -> Outcome {
    let (mut game, player, cards) = trading(&["Card"; 3])?;
    let (snapshot, bytes) = (game.world.clone(), postcard::to_allocvec(&game.world.save())?);
    let finish = |game: &mut Game| -> Outcome<_> {
        game.world.answer(player, [cards[2]])?;
        game.world.answer(player, [cards[0]])?;
        Ok((game.pool(player, "Gold"), game.world.checksum()))
    };
    let expected = finish(&mut game)?;
    assert_eq!(expected.0, 214.0, "the price, and the chain's carried tag, last through both pauses");
    assert_ne!(expected.1, snapshot.checksum());

    game.world.copy_from(&snapshot)?;
    assert_eq!(finish(&mut game)?, expected);
    game.world.load(&mut postcard::Deserializer::from_bytes(&bytes), |dropped| panic!("dropped {dropped}"))?;
    assert_eq!(game.world.checksum(), snapshot.checksum());
    assert_eq!(finish(&mut game)?, expected);
    Ok(())
}

#[test]
fn a_choice_outlives_new_numbers_names_and_neighbours() -> Outcome {
    let (mut game, player, cards) = trading(&["Card"; 2])?;
    let renamed = "renamed ability Trade to Barter\nrenamed pile Hand to Grip\nability Nap\n  wait 1t\npool";
    game.patch_cleanly(&[("= 7", "= 9"), ("100", "0"), ("Trade", "Barter"), ("Hand", "Grip"), ("pool", renamed)]);
    game.world.answer(player, [cards[1]])?;
    game.world.answer(player, [cards[0]])?;
    assert_eq!(game.pool(player, "Gold"), 14.0, "the price had been worked out");
    Ok(())
}

#[test]
fn a_body_whose_steps_have_changed_is_dropped_with_its_choice() -> Outcome {
    let (mut game, player, cards) = trading(&["Card"; 2])?;
    assert_eq!(game.patch(&[("      destroy card\n", "")]), ["a paused body of Trade"]);
    assert_eq!(game.world.answer(player, [cards[0]]), Err(ledger_runtime::Refused::NoChoice));
    game.act(player, "Invest");
    Ok(())
}

#[test]
fn an_option_that_a_patch_drops_is_no_longer_one() -> Outcome {
    let (mut game, player, cards) = trading(&["Joker", "Card"])?;
    assert_eq!(game.patch(&[("archetype Joker\n", "")]), ["archetype Joker"]);
    assert_eq!(game.world.answer(player, [cards[0]]), Err(ledger_runtime::Refused::BadChoice));
    assert_eq!(game.patch(&[("archetype Card\n", "")]), ["archetype Card"]);
    game.act(player, "Invest");
    Ok(())
}

#[test]
fn a_wait_keeps_its_end_in_seconds() {
    let mut game = Game::new(TABLE);
    let player = game.make("Player");
    game.act(player, "Invest");
    game.tick(4);
    game.patch_cleanly(&[("wait 1s", "wait 9s"), ("gain 5", "gain 6"), ("rate 10", "rate 20")]);
    game.tick(11);
    assert_eq!(game.pool(player, "Gold"), 0.0);
    game.tick(1);
    assert_eq!(game.pool(player, "Gold"), 6.0);
}

#[test]
fn a_rules_body_stays_with_its_line() {
    let mut game =
        Game::new("pool Gold\narchetype Unit\n  start Gold 0\neffect Gift\n  start\n    wait 1s\n    gain 5 Gold\n");
    let unit = game.make("Unit");
    game.apply(unit, "Gift");
    game.patch_cleanly(&[("  start\n", "  every 9s\n    wait 2s\n    lose 1 Gold\n  start\n")]);
    game.tick(10);
    assert_eq!(game.pool(unit, "Gold"), 5.0);
}

#[test]
fn a_world_grows_for_the_bodies_that_it_opens() -> Outcome {
    let mut game = Game::new(TABLE);
    let player = game.make("Player");
    (0..3).for_each(|_| game.act(player, "Invest"));
    let mut small = World::with_catalog(rules(&format!("rate 10\nroom pauses 1{TABLE}")), 0, None)?;
    assert!(matches!(small.load(serde_json::to_value(game.world.save())?, |_| {}), Err(LoadError::NoRoom("pauses"))));
    small.open(&game.world.save().into(), |dropped| panic!("dropped {dropped}"))?;
    assert_eq!(small.checksum(), game.world.checksum());
    Ok(())
}
