//! Rollback, under the sync test of `ggrs`.

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use ledger_runtime::{Mismatch, Room};

use crate::orders::{Dice, give, muster};
use crate::rules::{Effect, World};
use crate::{Outcome, content};

// ANCHOR: game
/// How many frames back a rollback can go, and one more.
const KEPT: usize = 9;

struct Match;

impl Config for Match {
    type Input = u64;
    type InputPredictor = PredictRepeatLast;
    /// Which of the game's snapshots holds the frame.
    type State = usize;
    type Address = ();
}

struct Game {
    world: World,
    /// Made once, so that no frame allocates.
    snapshots: [World; KEPT],
}

impl Game {
    fn answer(&mut self, request: GgrsRequest<Match>) -> Outcome {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let snapshot = usize::try_from(frame)? % KEPT;
                self.snapshots[snapshot].copy_from(&self.world)?;
                cell.save(frame, Some(snapshot), Some(self.world.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.world.copy_from(&self.snapshots[cell.load().ok_or("that frame was never saved")?])?;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                for (input, _) in inputs {
                    // An order may be refused, which is the same for every player.
                    _ = give(&mut self.world, input);
                }
                self.world.tick();
            }
        }
        Ok(())
    }
}
// ANCHOR_END: game

/// Plays a fight for two, rolling back and playing seven frames again at every frame.
fn sync_test(mut after_each_request: impl FnMut(&mut World)) -> Outcome {
    let mut session = SessionBuilder::<Match>::new().with_check_distance(7).start_synctest_session()?;
    let mut game = Game { world: World::new(5), snapshots: std::array::from_fn(|_| World::new(0)) };
    muster(&mut game.world)?;
    let mut dice = Dice(11);
    for _ in 0..150 {
        (0..2).try_for_each(|player| session.add_local_input(player, dice.below(u64::MAX)))?;
        for request in session.advance_frame()? {
            game.answer(request)?;
            after_each_request(&mut game.world);
        }
    }
    Ok(())
}

#[test]
fn a_fight_with_draws_flights_and_auras_stays_in_sync() -> Outcome {
    let (mut flights, mut auras, mut last) = (false, false, World::new(0));
    sync_test(|world| {
        flights |= world.flights().next().is_some();
        auras |= world.actors().any(|actor| world.has(actor, Effect::Inspired));
        last.clone_from(world);
    })?;
    assert!(flights && auras && serde_json::to_string(&last.save())?.contains("Stream"));
    Ok(())
}

#[test]
fn the_sync_test_notices_state_kept_outside_the_world() {
    let mut requests = 0;
    let outcome = sync_test(|world| {
        requests += 1;
        world.reseed(requests);
    });
    assert!(matches!(outcome.unwrap_err().downcast_ref(), Some(GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn only_worlds_with_the_same_rules_and_room_copy() -> Outcome {
    let (mut world, mut other) = (World::new(1), World::with_room(1, Room::for_actors(9))?);
    assert_eq!(world.copy_from(&other), Err(Mismatch::Room));
    other = World::new(1);
    other.reload(content::loaded(&[]), |_| {})?;
    assert_eq!(world.copy_from(&other), Err(Mismatch::Rules));
    world.clone_from(&other);
    assert_eq!(world.copy_from(&other), Ok(()));
    Ok(())
}
